"""The words of which every match of a regex holds one, so that a prefilter can run first."""

import re
import warnings
from collections.abc import Iterator
from re import _parser  # type: ignore[attr-defined]
from typing import Any

# The `regex` package gives these a meaning that the standard parser would misread as text.
_EXTENDED = re.compile(r"\[:\^?\w+:\]|(?<!\\)\{[^}]*[eids]<|(?<!\\)\{[eids]\}|\(\?\w*V1")


def required_words(source: str) -> tuple[str, ...]:
    """In lower case. Empty if no such words are known, and every text must be searched."""
    if _EXTENDED.search(source):
        return ()
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(sorted(_best(_parser.parse(source))))
    except re.error, RecursionError, OverflowError:
        return ()


def _best(sequence: Any) -> set[str]:
    """A set is as selective as its shortest word."""
    choices = filter(None, _choices(sequence))
    return max(choices, key=lambda words: (min(map(len, words)), -len(words)), default=set())


def _choices(sequence: Any) -> Iterator[set[str]]:
    run = ""
    for operator, operand in sequence:
        if operator.name == "LITERAL" and operand < 128:
            run += chr(operand).lower()
            continue
        if run:
            yield {run}
        if operator.name == "BRANCH":
            branches = [_best([*_literals(run), *branch]) for branch in operand[1]]
            if all(branches):
                yield set().union(*branches)
        elif operator.name == "SUBPATTERN":
            yield _best([*_literals(run), *operand[3]])
        elif operator.name.endswith("_REPEAT") and operand[0]:
            yield _best(operand[2])
        run = ""
    if run:
        yield {run}


def _literals(text: str) -> list[tuple[Any, int]]:
    return [(_parser.LITERAL, ord(character)) for character in text]
