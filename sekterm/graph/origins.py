"""Where a value can come from, and the constant pieces that it is known to have."""

from collections.abc import Sequence

from sekterm.graph.constants import HOLE, LONGEST, Constant, Constants, Unknown
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Literal
from sekterm.ir.instructions import KEYS, Operator
from sekterm.ir.units import BUILD, CALL, CONCAT, FREE, LOAD, OP, PARAM, PHI, TYPED

_MOST_ORIGINS = 48
_CHOICES = (Operator.AND, Operator.OR, Operator.EITHER)


class Origins(Constants):
    def origins(self, site: Site) -> list[Site]:
        """The nodes that can make a value, through variables, fields, parameters and results."""
        resolver, found, pending = self._resolver, [], [site]
        for each in pending:
            routine, at = each
            node = each.node
            earlier: Sequence[object] = ()
            if len(pending) > _MOST_ORIGINS or at in routine.bindings:
                pass
            elif node.form is TYPED:
                earlier = [each.arg(0)]
            elif node.form is PHI or (node.form is OP and node.value in _CHOICES):
                earlier = [Site(routine, arg) for arg in self.live_args(routine, at)]
            elif node.form is FREE:
                owners = resolver.program.owners(routine, node.name)
                earlier = resolver.members.values(owners, node.name)
            elif node.form is LOAD:
                earlier = resolver.loaded(routine, node)
            elif node.form is PARAM and at:
                earlier = resolver.passed(routine.base, at)
            elif node.form is CALL and not (targets := resolver.calls.targets(*each)).constructs:
                earlier = [value for r in targets.routines for value in resolver.returned(r)]
            sites = [item for item in earlier if isinstance(item, Site)]
            if not sites:
                found.append(each)
            pending += [item for item in sites if item not in pending]
        return found

    def outline(self, routine: Routine, at: int, depth: int = 4) -> str:
        """A text's constant pieces, with a `HOLE` for each of the others."""
        values = self.values(routine, at)
        if Unknown.VALUE not in values:
            return min(map(str, values))
        node = routine.nodes[at]
        if depth and (node.form is CONCAT or node.form is TYPED):
            return "".join(self.outline(routine, arg, depth - 1) for arg in node.args)[:LONGEST]
        return HOLE

    def table(self, site: Site, depth: int = 3) -> list[Constant] | None:
        """The constants in a value that holds nothing else; for a mapping, its keys."""
        found: list[Constant] = []
        for origin in self.origins(site):
            node, values = origin.node, self.values(*origin)
            if Unknown.VALUE not in values:
                found += values
                continue
            if node.form is BUILD and (node.args or node.value is None):
                named = [key for key in node.value or () if key[:1] not in "0123456789*<"]
                if named and KEYS not in node.value:
                    found += named
                    continue
                parts = [Site(origin.routine, arg) for arg in node.args]
            elif node.form is CALL and not self._resolver.calls.targets(*origin).routines:
                receiver = self._resolver.resolve(*origin.arg(0))
                view = any(isinstance(symbol, Literal) for symbol in receiver)
                if not view and not _is_collection_name(node.name):
                    return None
                parts = [Site(origin.routine, arg) for arg in node.args[0 if view else 1 :]]
                if not parts:
                    return None
            else:
                return None
            for part in parts:
                inner = self.table(part, depth - 1) if depth else None
                if inner is None:
                    return None
                found += inner
        return found


def _is_collection_name(name: str) -> bool:
    return name.lower().endswith(("set", "list", "tuple", "of", "freeze", "map", "keys", "array"))
