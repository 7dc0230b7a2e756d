"""Where a value can come from, and the constant pieces that it is known to have."""

from collections.abc import Callable, Sequence

from sekterm.graph.constants import HOLE, LONGEST, Constant, Constants, Unknown
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Literal
from sekterm.ir.instructions import KEYS, Operator
from sekterm.ir.units import BUILD, CALL, CONCAT, FREE, LOAD, OP, PARAM, PHI, TYPED

_MOST_ORIGINS = 48
CHOICES = (Operator.AND, Operator.OR, Operator.EITHER)


def walk_back(site: Site, earlier: Callable[[Site], Sequence[object]], most: int) -> list[Site]:
    """The nodes at which the steps end. Once this many were met, no further step is taken."""
    found, pending = [], [site]
    for each in pending:
        steps = earlier(each) if len(pending) <= most else ()
        sites = [item for item in steps if isinstance(item, Site)]
        pending += [item for item in sites if item not in pending]
        if not sites:
            found.append(each)
    return found


class Origins(Constants):
    def origins(self, site: Site) -> list[Site]:
        """The nodes that can make a value, through variables, fields, parameters and results."""
        return walk_back(site, self._earlier, _MOST_ORIGINS)

    def _earlier(self, site: Site) -> Sequence[object]:
        resolver, node, (routine, at) = self._resolver, site.node, site
        if at in routine.bindings:
            return ()
        if node.form is PHI or (node.form is OP and node.value in CHOICES):
            return [Site(routine, arg) for arg in self.live_args(routine, at)]
        if node.form is CALL and not (targets := resolver.calls.targets(*site)).constructs:
            return [value for each in targets.routines for value in resolver.returned(each)]
        return self.assigned(site)

    def assigned(self, site: Site) -> Sequence[object]:
        """What the code puts in a cast, a variable, a field or a parameter."""
        resolver, node, (routine, at) = self._resolver, site.node, site
        if node.form is TYPED:
            return [site.arg(0)]
        if node.form is FREE:
            return resolver.members.values(resolver.program.owners(routine, node.name), node.name)
        if node.form is LOAD:
            return resolver.loaded(routine, node)
        return resolver.passed(routine.base, at) if node.form is PARAM and at else ()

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
