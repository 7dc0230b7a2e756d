"""Choose routes by a line such as `method:POST,PUT guard:none -path:login`."""

import re
from collections.abc import Callable, Iterable

from sekterm.core.errors import InputError
from sekterm.core.routes import Route

_FIELDS: dict[str, Callable[[Route], Iterable[str]]] = {
    "method": lambda route: [route.method],
    "path": lambda route: [route.route],
    "handler": lambda route: [route.handler],
    "guard": lambda route: route.guards,
    "sink": lambda route: [sink.kind for sink in route.sinks],
    "framework": lambda route: [route.framework],
}


def route_filter(text: str) -> Callable[[Route], bool]:
    """Every term must hold. A term holds if its field contains one of its words, in any case."""
    terms = [_term(word) for word in text.split()]
    return lambda route: all(term(route) for term in terms)


def _term(word: str) -> Callable[[Route], bool]:
    match = re.fullmatch(r"(-?)(\w+):(.+)", word.lower())
    if match is None or match[2] not in _FIELDS:
        raise InputError(f"`{word}` is no route filter; use FIELD:WORDS with {', '.join(_FIELDS)}")
    negated, field, words = bool(match[1]), match[2], set(filter(None, match[3].split(",")))

    def holds(route: Route) -> bool:
        values = [value.lower() for value in _FIELDS[field](route)]
        if field == "method" and values == ["any"]:
            return True
        special = ("any" if values else "none") in words
        named = any(word in value for word in words - {"any", "none"} for value in values)
        return (special or named) != negated

    return holds
