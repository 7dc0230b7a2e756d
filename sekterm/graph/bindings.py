"""Copies of a function for the calls that steer it with a constant, a closure or a class."""

from typing import TYPE_CHECKING

from sekterm.graph.calls import arguments_for
from sekterm.graph.constants import UNKNOWN, Constant
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Literal, Symbol, Symbols, Type
from sekterm.ir.units import NONE

if TYPE_CHECKING:
    from sekterm.graph.resolver import Resolver

_MOST_COPIES = 6


class Bindings:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._bound: dict[tuple[Site, Routine], Routine] = {}
        self._copies: dict[Routine, dict[object, Routine]] = {}

    def bound(self, call: Site, target: Routine) -> Routine:
        """The target, knowing the constants, closures and exact classes that steer it here."""
        bound = self._bound.get((call, target))
        if bound is None:
            self._bound[call, target] = target
            bound = self._bound[call, target] = self._bind(call, target)
        return bound

    def _bind(self, call: Site, target: Routine) -> Routine:
        targets = self._resolver.calls.targets(*call)
        bindings: list[tuple[int, Symbols, frozenset[Constant]]] = []
        for slot in target.steering:
            given = arguments_for(call, targets, target, slot)
            default = target.procedure.slots[slot].default
            if not given and default != NONE and not call.node.value:
                given = [Site(target, default)]
            if len(given) == 1:
                values = self._resolver.constants.values(*given[0])
                symbols = self._resolver.resolve(*given[0])
                steering = [self._steers(s) for s in symbols if not isinstance(s, Literal)]
                if not steering or not all(steering):
                    symbols = ()
                if symbols or values != UNKNOWN:
                    bindings.append((slot, symbols, values))
        if not bindings:
            return target
        copies = self._copies.setdefault(target, {})
        copy = copies.get(key := tuple(bindings))
        if copy is None:
            if len(copies) >= _MOST_COPIES:
                return target
            copy = copies[key] = Routine(target.file, target.index, target.procedure, target)
            for slot, symbols, values in bindings:
                copy.bindings.add(slot)
                copy.symbols[slot], copy.constants[slot] = symbols, values
        return copy

    def _steers(self, symbol: Symbol) -> bool:
        if isinstance(symbol, Instance) and symbol.exact and isinstance(symbol.of, Type):
            return bool(symbol.of.record.bases) or bool(
                self._resolver.hierarchy.descendants(symbol.of)
            )
        return isinstance(symbol, Routine)
