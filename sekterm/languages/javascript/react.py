"""What React calls by itself: a class component's life cycle, and server actions."""

from sekterm.ir.instructions import (
    Arity,
    Body,
    Call,
    Const,
    Function,
    Instruction,
    Load,
    Name,
    Store,
)
from sekterm.languages.forms import last_name
from sekterm.languages.javascript.expressions import THIS

_REACT_BASES = frozenset({"Component", "PureComponent"})
_LIFE_CYCLE = ("componentWillMount", "componentDidMount", "componentDidUpdate", "render")
_DIRECTIVE = "use server"


def is_component(bases: Body) -> bool:
    return bool(bases) and last_name(bases[0]) in _REACT_BASES


def mount(constructor: Function, methods: list[Function]) -> None:
    """React keeps a component's first argument as `props`, then calls its life cycle."""
    at, this = constructor.at, Name(constructor.at, constructor.at, THIS)
    if not constructor.parameters:
        return
    first = constructor.parameters[0]
    given = Name(at, at, first.name)
    props = given if first.arity is Arity.ONE else Load(at, at, given, "0")
    defined = {method.name for method in methods}
    calls = [Call(at, at, Load(at, at, this, name), ()) for name in _LIFE_CYCLE if name in defined]
    constructor.body = [Store(at, at, this, "props", props), *constructor.body, *calls]


def server_action(body: Body) -> list[Instruction]:
    """The directive that starts a body, as a decorator for the functions that it covers."""
    if body and type(first := body[0]) is Const and first.value == _DIRECTIVE:
        return [Name(first.at, first.end, _DIRECTIVE)]
    return []
