"""Which fields of an argument or a variable a function can read. No other taint need enter it."""

from sekterm.graph.calls import arguments_for
from sekterm.graph.routines import Routine, Site
from sekterm.ir.instructions import Operator
from sekterm.ir.units import CALL, LOAD, OP, PHI, STORE, TYPED
from sekterm.taint.plans import Plans

_DEEPEST = 8


class Fields:
    def __init__(self, plans: Plans) -> None:
        self._plans, self._resolver = plans, plans.resolver
        self._read: dict[tuple[Routine, int], frozenset[str] | None] = {}
        self._depth = 0

    def reads(self, routine: Routine, at: int, key: str) -> bool:
        keys = self._keys(routine.base, at) if key.isidentifier() else None
        return keys is None or key in keys

    def _keys(self, routine: Routine, at: int) -> frozenset[str] | None:
        """None if the object gets away, or any of its fields may be read."""
        if (routine, at) not in self._read and self._depth < _DEEPEST:
            self._read[routine, at] = None
            self._depth += 1
            parts = (self._used(Site(routine, user), at) for user in routine.uses[at])
            found: frozenset[str] | None = frozenset()
            for keys in parts:
                if found is None or keys is None:
                    found = None
                    break
                found |= keys
            self._depth -= 1
            self._read[routine, at] = found
        return self._read.get((routine, at))

    def _used(self, user: Site, at: int) -> frozenset[str] | None:
        node = user.node
        if node.form is LOAD:
            plain = node.name[:1] != "<" and node.name not in self._resolver.program.accessors
            return frozenset([node.name]) if plain else None
        if node.form is STORE and node.args[1] != at:
            return None if node.name in self._resolver.program.accessors else frozenset()
        if node.form is OP and Operator.EQ <= node.value <= Operator.NUMBER:
            return frozenset()
        if node.form in (TYPED, PHI, OP):
            return self._keys(*user)
        if node.form is not CALL:
            return None
        targets = self._resolver.calls.targets(*user)
        if targets.open or node.value or self._plans.of(*user).sinks:
            return None
        found: frozenset[str] = frozenset()
        for target in targets.routines:
            slots = range(len(target.procedure.slots))
            given = [
                s for s in slots if (user.routine, at) in arguments_for(user, targets, target, s)
            ]
            for keys in [self._keys(target, slot) for slot in given] or [None]:
                if keys is None:
                    return None
                found |= keys
        return found
