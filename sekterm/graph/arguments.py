"""Which parameters the arguments of a call fill."""

from msgspec import Struct

from sekterm.ir.instructions import ANY, SPREAD, SPREAD_NAMED, Arity
from sekterm.ir.units import CALL, Node, Procedure

UNBOUNDED = 999


class Argument(Struct, frozen=True, gc=False):
    """The positions, or the keyword, that an argument has. Position 0 is the receiver."""

    first: int
    last: int
    keyword: str = ""
    """`ANY` if it may be any keyword."""


def argument_at(call: Node, position: int, key: str = ANY) -> Argument:
    """The argument that `call.args[position]` is; for a spread, that its element `key` is."""
    names = call.value if call.form is CALL else None
    if names is None or position == 0:
        return Argument(position, position)
    name, before = names[position - 1], names[: position - 1]
    if name == SPREAD_NAMED:
        return Argument(-1, -1, key)
    if name not in ("", SPREAD):
        return Argument(-1, -1, name)
    first = before.count("") + 1
    if name == SPREAD and key.isdigit():
        first += int(key)
    exact = SPREAD not in before and (not name or key.isdigit())
    return Argument(first, first if exact else UNBOUNDED)


def is_spread(call: Node, position: int) -> bool:
    names = call.value if call.form is CALL else None
    return names is not None and position > 0 and names[position - 1] in (SPREAD, SPREAD_NAMED)


def slots_for(procedure: Procedure, argument: Argument) -> list[tuple[int, str]]:
    """The slots that an argument can fill, each with its key if the slot collects several."""
    first, last, keyword = argument.first, argument.last, argument.keyword
    if first == 0:
        return [(0, "")]
    found, positional = [], True
    for index, slot in enumerate(procedure.slots[1:], 1):
        if slot.arity is Arity.ONE:
            if keyword in (slot.name, ANY) or (positional and first <= index <= last):
                found.append((index, ""))
        elif slot.arity is Arity.NAMED_REST:
            if keyword == ANY or (keyword and not found):
                found.append((index, keyword))
        elif not keyword and last >= (start := index if slot.arity is Arity.REST else 1):
            found.append((index, str(first - start) if first == last else ANY))
        positional = positional and slot.arity is Arity.ONE
    return found


def accepts(procedure: Procedure, call: Node) -> bool:
    """Whether a call has as many arguments as one of a method's overloads has parameters."""
    slots, count = procedure.slots, len(call.args)
    return count == len(slots) or (slots[-1].arity is not Arity.ONE and count >= len(slots) - 1)
