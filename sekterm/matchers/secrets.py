"""Mask credentials before a text is stored, shown to a model or exported."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from sekterm.library.rule import Rule
from sekterm.library.rule_packs import read_bundled_pack
from sekterm.matchers.placeholders import is_placeholder, looks_generated
from sekterm.matchers.prefilter import Prefilter
from sekterm.matchers.regexes import Search
from sekterm.workspace.notebooks import with_plain_quotes

SECRET_PACK = "regex/secrets.yaml"
MAX_REPEATED = 50
"""How many of a file's credentials are also looked for by value."""

_ASSIGNED = re.compile(r"""[:=]\s*["']?([^"'\s]{4,})["']?\s*$""")


class Masker:
    """Masks what the bundled secret rules find, enabled or not, and what `rules` add to them."""

    def __init__(self, rules: Iterable[Rule] = (), holds_bundled: bool = False) -> None:
        """Reading the bundled pack costs more than surveying a file, so say if `rules` hold it."""
        bundled = () if holds_bundled else read_bundled_pack(SECRET_PACK)
        secret = [rule for rule in (*bundled, *rules) if rule.secret]
        self._prefilter = Prefilter(list({rule.regex: rule for rule in secret}.values()))

    def mask(self, text: str) -> str:
        spans: list[tuple[int, int]] = []
        plain = with_plain_quotes(text)
        for rule, keywords in self._prefilter.select(plain):
            # A rule that runs away here does so in the scan too, where it is reported.
            with suppress(TimeoutError):
                spans += (secret for _, secret in find_secrets(Search(rule, plain), keywords))
        # A generated value is a credential wherever else the file repeats it.
        for value in sorted({text[start:end] for start, end in spans})[:MAX_REPEATED]:
            if looks_generated(value):
                text = text.replace(value, _stars(value))
        pieces, position = [], 0
        for start, end in sorted(spans):
            if end > position:
                start = max(start, position)
                pieces += [text[position:start], _stars(text[start:end])]
                position = end
        return "".join(pieces) + text[position:]


def mask_secrets(text: str) -> str:
    """The text with a `*` for each character of each credential. Lines and columns stay."""
    return _bundled_masker().mask(text)


def find_secrets(
    search: Search, keywords: Sequence[int]
) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The span of each match that holds no placeholder, and the span of its credential."""
    for match in search.matches(keywords):
        if match.groupdict().get("secret"):
            start, end = match.span("secret")
        elif assigned := _ASSIGNED.search(match[0]):
            start, end = (match.start() + offset for offset in assigned.span(1))
        else:
            start, end = match.span()
        if not is_placeholder(match.string[start:end]):
            yield match.span(), (start, end)


def _stars(value: str) -> str:
    return re.sub(r"\S", "*", value)


@cache
def _bundled_masker() -> Masker:
    return Masker()
