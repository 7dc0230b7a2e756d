"""The functions and the sinks that a handler's calls lead to."""

from functools import cache

from sekterm.graph.calls import BY_NAME
from sekterm.graph.constants import Unknown
from sekterm.graph.routines import Routine, Site
from sekterm.ir.units import CALL, CLOSURE, CONST
from sekterm.library.model_schema import Sink, listed
from sekterm.taint.analysis import Analysis
from sekterm.taint.catalog import last_name
from sekterm.taint.ports import port

_DEEPEST = 4
_MOST_FUNCTIONS = 40
_FEW_TARGETS = 3
_PARAMETERISED = ("sql", "nosql", "command")
_UNLISTED = frozenset({"log", "header", "pollution", "trust-boundary", "regex", "xss", "dom-xss"})
"""Nearly every handler comes near these kinds, so they are listed only when its input does."""


class Reach:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._sink_names = {
            last_name(name)
            for name, models in analysis.catalog.behaviours.items()
            if any(isinstance(model, Sink) and model.kind not in _UNLISTED for model in models)
        }
        self._next = cache(self._called_by)
        self._sinks = cache(self._sinks_in)

    def functions(self, handler: Routine, deepest: int = _DEEPEST) -> list[Routine]:
        """The handler, then what it calls, the nearest first."""
        depths = {handler: 0}
        found = [handler]
        for routine in found:
            for each in self._next(routine) if depths[routine] < deepest else ():
                if each not in depths and len(found) < _MOST_FUNCTIONS:
                    depths[each] = depths[routine] + (each.parent is not routine)
                    found.append(each)
        return found

    def _called_by(self, routine: Routine) -> list[Routine]:
        nodes, resolver = routine.nodes, self._analysis.resolver
        inner = routine.every(CLOSURE) if routine.index else ()
        found = [routine.file.routine(nodes[at].value) for at in inner]
        for at in routine.every(CALL):
            if nodes[at].name in resolver.program.functions and nodes[at].name:
                targets = resolver.calls.targets(routine, at)
                if targets.guess != BY_NAME and len(targets.routines) <= _FEW_TARGETS:
                    found += [target.base for target in targets.routines]
        return found

    def sinks(self, handler: Routine) -> list[tuple[Site, str]]:
        return [sink for routine in self.functions(handler) for sink in self._sinks(routine)]

    def _sinks_in(self, routine: Routine) -> list[tuple[Site, str]]:
        nodes, plans = routine.nodes, self._analysis.plans
        return [
            (Site(routine, at), sink.kind)
            for at in routine.every(CALL)
            if nodes[at].name in self._sink_names
            and any(nodes[arg].form is not CONST for arg in nodes[at].args[1:])
            and not (plan := plans.of(routine, at)).by_name
            for sink in plan.sinks
            if sink.kind not in _UNLISTED and self._varies(Site(routine, at), sink)
        ]

    def _varies(self, call: Site, sink: Sink) -> bool:
        """A fixed query still takes parameters, but a fixed path or address is no lead."""
        plans = self._analysis.plans
        given = (site for text in listed(sink.at) for site in plans.operands.at(call, port(text)))
        values = (plans.resolver.constants.values(*site) for site in given)
        return sink.kind in _PARAMETERISED or any(Unknown.VALUE in each for each in values)
