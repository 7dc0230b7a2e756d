"""Look through nested instructions."""

from collections.abc import Iterable, Iterator

from msgspec.structs import astuple

from sekterm.ir.instructions import (
    Assign,
    Binding,
    Class,
    Const,
    Function,
    Instruction,
    Name,
    Op,
    Operator,
)

_LEAVES = frozenset({Name, Const})
_DEFINITIONS = frozenset({Function, Class})


def walk(instructions: Iterable[Instruction | None], into_functions: bool) -> Iterator[Instruction]:
    closed = _LEAVES if into_functions else _LEAVES | _DEFINITIONS
    pending: list[object] = list(instructions)
    while pending:
        item = pending.pop()
        if isinstance(item, Instruction):
            yield item
            if type(item) not in closed:
                pending += astuple(item)[2:]
        elif type(item) is list or type(item) is tuple:
            pending += item


def assigned(instructions: Iterable[Instruction | None]) -> dict[str, Binding]:
    """The variables that outlive these instructions and may change in them."""
    found: dict[str, Binding] = {}
    for item in walk(instructions, into_functions=False):
        if type(item) is Assign and item.binding is not Binding.BLOCK:
            found[item.name] = item.binding
        elif type(item) is Op and item.operator is Operator.REF:
            target = item.operands[0]
            if isinstance(target, Name):
                found.setdefault(target.name, Binding.EXISTING)
    return found
