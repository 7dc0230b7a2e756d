"""Read the names that programmers choose."""

import re
from functools import cache, lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_LONGEST = 300


@lru_cache(8192)
def words(name: str) -> str:
    """`req.isLoggedIn` and `REQ_is_logged_in` both give `req is logged in`."""
    return " ".join(_WORD.findall(name[-_LONGEST:])).lower()


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # A line break in a pattern's YAML is folded into a space after the bar.
    return re.compile(rf"\b(?:{pattern.strip().replace('| ', '|')})\b")


@lru_cache(65536)
def says(pattern: str, name: str) -> bool:
    """Whether the pattern finds whole words of the name."""
    return _compiled(pattern).search(words(name)) is not None
