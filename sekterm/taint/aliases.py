"""Calls that give back one of their operands, or a part of it, as getters and builders do."""

from sekterm.graph.calls import arguments_for
from sekterm.graph.routines import Place, Routine, Site
from sekterm.ir.instructions import ANY
from sekterm.ir.units import CALL, NONE, PARAM
from sekterm.library.model_schema import listed
from sekterm.taint.paths import Path
from sekterm.taint.plans import Plans
from sekterm.taint.ports import port


class Aliases:
    def __init__(self, plans: Plans) -> None:
        self._plans = plans
        self._resolver = plans.resolver
        self._origins: dict[Site, list[tuple[int, Path]]] = {}

    def origins(self, call: Site) -> list[tuple[int, Path]]:
        """The operands that the result can be, each with the keys that lead to it."""
        found = self._origins.get(call)
        if found is None:
            found = self._origins[call] = self._modelled(call) + self._returned(call)
        return found

    def _modelled(self, call: Site) -> list[tuple[int, Path]]:
        receiver = call.node.args[0]
        return [
            (receiver, tuple(keys[0] for keys in self._plans.operands.keys(call, source)))
            for model in self._plans.of(*call).propagators
            if not model.text and "return" in listed(model.to) and receiver != NONE
            for source in map(port, listed(model.origin))
            if source.first == 0 and not source.callback
        ]

    def _returned(self, call: Site) -> list[tuple[int, Path]]:
        found: list[tuple[int, Path]] = []
        targets = self._resolver.calls.targets(*call)
        for target in () if targets.constructs else targets.routines:
            for value in self._resolver.returned(target):
                slot, *rest = target.place(value.at)
                if target.nodes[int(slot)].form is PARAM:
                    keys = tuple(ANY if str(key)[:1] == "@" else str(key) for key in rest)
                    found += [(s.at, keys) for s in arguments_for(call, targets, target, int(slot))]
        return found

    def place(self, routine: Routine, at: int) -> Place:
        """As `Routine.place`, also through a function of the tree that always returns an alias."""
        root, *keys = place = routine.place(at)
        call = Site(routine, int(root))
        if call.node.form is CALL and call.node.name in self._resolver.program.functions:
            targets = self._resolver.calls.targets(*call).routines
            if len(targets) == 1 and len(self._resolver.returned(targets[0])) == 1:
                for operand, path in self._returned(call):
                    return (*self.place(routine, operand), *path, *keys)
        return place
