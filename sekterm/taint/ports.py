"""Ports, such as `arg[1,url].host`: the parts of a call that models name."""

import re
from enum import Enum, auto
from functools import cache

from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.graph.arguments import UNBOUNDED, Argument, argument_at
from sekterm.ir.instructions import ANY, END, ITEM, KEYS, SPREAD, SPREAD_NAMED
from sekterm.ir.units import CALL, NONE, Node

RESULT = -1
"""As `Port.callback`: the callback's result."""
_LAST = -2

_ROOT = re.compile(
    r"(?P<word>self|return|value|key)\b|(?:arg|param)\[(?:(?P<every>\*)|(?P<onwards>\d+)\.\."
    r"|(?P<position>-1|\d+)(?:,\s*(?P<keywords>[^\]]+))?|(?P<only>[^\]]+))\]"
)
_STEP = re.compile(
    r"\.param\[(?P<param>\d+|\*)\]|\.(?P<result>return)\b|\.(?P<inner>arg\[[^\]]+\])"
    r"|\[(?P<keyed>arg\[[^\]]+\])\]|\[(?P<index>[^\]]+)\]|\.(?P<field>[\w$#-]+)"
)
_SPECIAL_KEYS = {"*": ANY, "item": ITEM, "key": KEYS, "end": END}
_WORD_POSITIONS = {"self": 0, "value": 1, "key": 2, "return": NONE}
KEY_POSITION = _WORD_POSITIONS["key"]


class Depth(Enum):
    WHOLE = auto()
    ELEMENTS = auto()
    FIELDS = auto()


class Port(Struct, frozen=True):
    first: int
    """Positions, with 0 for the receiver. `NONE` if it has only keywords, or is the result."""
    last: int
    keywords: tuple[str, ...] = ()
    callback: int = 0
    """The number of a callback's parameter, `UNBOUNDED` for all of them, or `RESULT`."""
    inner: Port | None = None
    path: tuple[str | Port, ...] = ()
    depth: Depth = Depth.ELEMENTS

    @property
    def is_result(self) -> bool:
        return self.first == NONE and not self.keywords

    def accepts(self, argument: Argument, call: Node) -> bool:
        if argument.keyword:
            named = argument.keyword.lstrip("$") in self.keywords or ANY in self.keywords
            return named or (argument.keyword == ANY and bool(self.keywords))
        if self.first == _LAST:
            return argument.first > 0 and argument.last >= _positional_count(call)
        return self.first <= argument.last and argument.first <= self.last

    def positions(self, call: Node) -> list[int]:
        """The indexes into `call.args` that certainly are this port."""
        names = call.value if call.form is CALL else None
        return [
            position
            for position, arg in enumerate(call.args)
            if arg != NONE
            and not (names and position and names[position - 1] in (SPREAD, SPREAD_NAMED))
            and self.accepts(argument_at(call, position), call)
        ]


def _positional_count(call: Node) -> int:
    names = call.value if call.form is CALL else None
    return len(call.args) - 1 if names is None else names.count("") + names.count(SPREAD)


@cache
def port(text: str) -> Port:
    body = text.removesuffix(".**").removesuffix("!")
    depth = {"*": Depth.FIELDS, "!": Depth.WHOLE}.get(text[-1:], Depth.ELEMENTS)
    root = _ROOT.match(body)
    if root is None:
        raise InputError(f"`{text}` is not a port, such as self, return or arg[1]")
    callback, inner, path, at = 0, None, list["str | Port"](), root.end()
    while at < len(body):
        step = _STEP.match(body, at)
        if step is None:
            raise InputError(f"the port `{text}` cannot be read from `{body[at:]}`")
        at = step.end()
        if step["param"]:
            callback = UNBOUNDED if step["param"] == "*" else int(step["param"])
        elif step["result"]:
            callback = RESULT
        elif step["inner"]:
            inner = port(step["inner"])
        elif step["keyed"]:
            path.append(port(step["keyed"]))
        else:
            path.append(step["field"] or _SPECIAL_KEYS.get(step["index"], step["index"]))
    return Port(*_extent(root), callback, inner, tuple(path), depth)


def _extent(root: re.Match[str]) -> tuple[int, int, tuple[str, ...]]:
    if root["word"]:
        return _WORD_POSITIONS[root["word"]], _WORD_POSITIONS[root["word"]], ()
    if root["every"]:
        return 1, UNBOUNDED, (ANY,)
    if root["onwards"]:
        return int(root["onwards"]), UNBOUNDED, ()
    position = (
        NONE if root["only"] else _LAST if root["position"] == "-1" else int(root["position"])
    )
    keywords = root["keywords"] or root["only"] or ""
    return position, position, tuple(filter(None, map(str.strip, keywords.split(","))))


def condition_port(key: str) -> Port:
    """In a condition, a bare word is a keyword."""
    return port(key if _ROOT.match(key) and key not in ("value", "key") else f"arg[{key}]")
