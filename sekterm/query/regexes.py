"""A query's regexes. They match a whole string, and neither compiling nor matching can hang."""

import re
import warnings
from functools import cached_property
from math import prod

from sekterm.library.required_words import required_words

SECONDS_PER_MATCH = 1.0

_LARGEST_EXPANSION = 200_000
_QUOTED = re.compile(r"\\\\|\\Q(.*?)(?:\\E|\Z)", re.DOTALL)
_REPEAT = re.compile(r"\{(\d+)|\)\+")
_VERBOSE = re.compile(r"\(\?[a-zA-Z]*x")
_PLAIN = re.compile(r"[\w<>]*")
_ENDING = re.compile(r"[^|]*?(?:^|\\\.|[.*:)])(\w+)")


class Regex:
    """Raises ValueError, with the reason, for a source that cannot be used."""

    def __init__(self, source: str) -> None:
        source = _QUOTED.sub(lambda m: m[0] if m[1] is None else re.escape(m[1]), source)
        self.source = source
        self._pattern = None
        if _PLAIN.fullmatch(source):
            return
        # The `regex` package writes out each repeat that must match, so nested ones multiply.
        copies = prod(int(count[:9] or 1) + 1 for count in _REPEAT.findall(source))
        if copies * len(source) > _LARGEST_EXPANSION:
            raise ValueError("its repeats are too large")
        if _VERBOSE.search(source):
            raise ValueError("the flag `x` is not supported")
        import regex

        try:
            with warnings.catch_warnings(action="ignore"):
                # The standard syntax has no recursion, which could fill the memory.
                re.compile(source)
                self._pattern = regex.compile(source, regex.DOTALL)
        except (re.error, regex.error) as error:
            raise ValueError(str(error).partition(" at position")[0]) from None
        except RecursionError, OverflowError:
            raise ValueError("it is too large") from None

    def matches(self, text: str) -> bool:
        """Raises TimeoutError for a regex that runs away."""
        if self._pattern is None:
            return text == self.source
        return self._pattern.fullmatch(text, timeout=SECONDS_PER_MATCH) is not None

    @cached_property
    def words(self) -> tuple[str, ...]:
        """In lower case: every match holds one of them. Empty if none is known."""
        return required_words(self.source)

    @cached_property
    def ending(self) -> str:
        """Letters with which every match ends, in lower case; empty if none are known."""
        found = _ENDING.fullmatch(self.source)
        return found[1].lower() if found else ""
