"""What the ports of one call hold, and whether that meets a model's conditions."""

import re
from collections.abc import Callable, Iterator, Sequence

from sekterm.graph.constants import Constant, Unknown
from sekterm.graph.resolver import Resolver
from sekterm.graph.routines import Site
from sekterm.ir.instructions import ANY, SPREAD, SPREAD_NAMED
from sekterm.ir.units import BUILD, CALL, CONCAT, OP
from sekterm.library.model_schema import CallModel, Conditions
from sekterm.taint.paths import is_element
from sekterm.taint.ports import Port, condition_port


class Operands:
    def __init__(self, resolver: Resolver, properties: Callable[[Site], Sequence[str]]) -> None:
        self._resolver = resolver
        self._properties = properties

    def at(self, call: Site, port: Port) -> list[Site]:
        resolver = self._resolver
        sites = [call.arg(position) for position in port.positions(call.node)]
        if port.inner is not None:
            makers = [origin for site in sites for origin in resolver.constants.origins(site)]
            sites = [
                s for maker in makers if maker.node.form is CALL for s in self.at(maker, port.inner)
            ]
        for keys in self.keys(call, port):
            sites = [
                member
                for site in sites
                for symbol in resolver.resolve(*site)
                for key in keys
                for member in resolver.members.of(symbol, key)
                if isinstance(member, Site)
            ]
        return sites

    def keys(self, call: Site, port: Port) -> Iterator[Sequence[str]]:
        """For each step of the port's path, the keys that it can be."""
        for step in port.path:
            if isinstance(step, str):
                yield (step,)
            else:
                sites = self.at(call, step)
                yield self._resolver.constants.keys_in(*sites[0]) if len(sites) == 1 else (ANY,)

    def constants(self, site: Site) -> list[Constant]:
        """The constants that a node can have, property files included; it may have others."""
        constants = self._resolver.constants
        found: list[Constant] = []
        for origin in constants.origins(site):
            found += sorted(constants.values(*origin) - {Unknown.VALUE}, key=repr)
            if origin.node.form is CALL:
                found += self._properties(origin)
        return found

    def texts(self, site: Site) -> list[str]:
        return [value for value in self.constants(site) if isinstance(value, str)]

    def admit(self, call: Site, model: CallModel) -> bool:
        return self._all(call, model.when) and not (model.unless and self._all(call, model.unless))

    def _all(self, call: Site, conditions: Conditions) -> bool:
        for key, expected in conditions.items():
            sites = self.at(call, condition_port(key))
            if expected == "absent":
                names = call.node.value or ()
                holds = not sites and SPREAD not in names and SPREAD_NAMED not in names
            else:
                holds = any(self._holds(site, expected) for site in sites)
            if not holds:
                return False
        return True

    def _holds(self, site: Site, expected: str | int | bool) -> bool:
        constants = self._resolver.constants
        if not isinstance(expected, str):
            return expected in self.constants(site)
        if expected == "present":
            return True
        if expected == "constant":
            return constants.table(site) is not None
        if expected == "sequence":
            origins = [origin.node for origin in constants.origins(site)]
            return any(n.form is BUILD and all(map(_is_position, n.value or ())) for n in origins)
        return any(re.search(expected, text) for text in self._spellings(site))

    def _spellings(self, site: Site, depth: int = 3) -> Iterator[str]:
        """The ways to read a node as text. Flags joined by an operator count one by one."""
        constants = self._resolver.constants
        yield from map(str, self.constants(site))
        yield from self._resolver.names(*site)
        for origin in constants.origins(site):
            node = origin.node
            if node.form is CONCAT:
                yield constants.outline(*origin)
            elif node.name:
                yield node.name
            if depth and node.form is OP:
                for arg in node.args:
                    yield from self._spellings(Site(origin.routine, arg), depth - 1)


def _is_position(key: str) -> bool:
    return is_element(key) or key == SPREAD
