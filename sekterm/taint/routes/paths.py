"""The paths and methods of routes, as text."""

import re
from functools import lru_cache

ANY_METHOD = "ANY"
UNKNOWN_PART = "{?}"
WRITING_METHODS = frozenset({"POST", "PUT", "PATCH", "DELETE"})
_METHODS = {name: name for name in (*WRITING_METHODS, "GET", "HEAD", "OPTIONS")} | {"DEL": "DELETE"}
_METHOD_NAME = re.compile(r"(?:on_|do_?|add_|Method)?([A-Za-z]+)")
_PLACEHOLDER = re.compile(r"\$\{[^:{}]*:([^{}]*)\}")
"""A setting with its default."""
_VARIABLE = re.compile(r"[:{<(*]")


def method_named(name: str) -> str:
    """The HTTP method that a name such as `post`, `on_post` or `MethodPost` means, if any."""
    match = _METHOD_NAME.fullmatch(name)
    return _METHODS.get(match[1].upper(), "") if match else ""


def split_method(pattern: str) -> tuple[str, str]:
    """A pattern may start with its method, as in `GET /items`."""
    first, _, rest = pattern.partition(" ")
    return (first, rest.strip()) if rest and first in _METHODS else ("", pattern)


def join(prefix: str, path: str) -> str:
    path = _PLACEHOLDER.sub(r"\1", path).removeprefix("^").removesuffix("$")
    return f"{prefix.rstrip('/')}/{path.lstrip('/')}" if path else prefix


def covers(pattern: str, path: str, below: bool = False) -> bool:
    """Whether every request for `path` matches the pattern or, with `below`, lies under it."""
    wanted, given = _segments(pattern), _segments(path)
    for index, segment in enumerate(wanted):
        last = index == len(wanted) - 1
        if segment == "**" or (last and segment in ("*", "(.*)")):
            return True
        if index == len(given) or not _fits(segment, given[index]):
            return False
    return below or len(wanted) == len(given)


@lru_cache(4096)
def _segments(path: str) -> tuple[str, ...]:
    return tuple(filter(None, path.split("/")))


def _fits(pattern: str, segment: str) -> bool:
    variable = _VARIABLE.search(pattern)
    return segment.startswith(pattern[: variable.start()]) if variable else segment == pattern
