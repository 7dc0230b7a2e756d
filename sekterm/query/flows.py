"""The flow steps: `reachableBy`, `reachableByFlows`, and the barriers of `passesNot`."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain

from msgspec import Struct

from sekterm.core.candidates import Flow
from sekterm.ir.units import PARAM
from sekterm.matchers.templates import TemplateOutput
from sekterm.query.budget import Budget
from sekterm.query.graph import Graph
from sekterm.query.nodes import Node
from sekterm.query.reach import Edge, Reach, edges_from
from sekterm.taint.analysis import Analysis
from sekterm.taint.facts import Fact
from sekterm.taint.results import into_template
from sekterm.taint.sources import Seed

type Sources = Mapping[Node, Sequence[Seed]]

_WORK_PER_FACT = 4
_MOST_ROUNDS = 8


class Reached(Struct, frozen=True, eq=False):
    """A sink, with what is needed to rebuild its flows if its row is shown."""

    node: Node
    reach: Reach
    facts: list[Fact]
    kinds: Collection[str] | None = None
    output: TemplateOutput | None = None

    def flows(self) -> tuple[Flow, ...]:
        end = self.node if self.kinds is None else None
        found = self.reach.flows(self.facts, self.reach.mask(self.kinds), end)
        return tuple(into_template(flow, self.output) for flow in found) if self.output else found


class Tracer:
    """One flow step with one set of sources. A filter may ask it about one sink after another."""

    def __init__(
        self,
        graph: Graph,
        budget: Budget,
        sources: Sources,
        kinds: Collection[str] | None,
        stops: Callable[[Node], bool] | None,
        notes: dict[str, None],
    ) -> None:
        """`kinds` are those of the modelled sinks; None if the query chose the sinks itself."""
        self._graph = graph
        self._budget = budget
        self._kinds = kinds
        self._stops = stops
        self._notes = notes
        self._sources: dict[Analysis, dict[Node, Sequence[Seed]]] = {}
        for node, seeds in sources.items():
            self._sources.setdefault(node.document.analysis, {})[node] = seeds
        self._solved: dict[Analysis, tuple[Reach, frozenset[Edge]]] = {}

    def reached(self, sinks: Sequence[Node]) -> list[Reached]:
        found = (self._at(self._first(s.document.analysis)[0], s) for s in self._possible(sinks))
        return list(chain.from_iterable(found))

    def origins(self, sinks: Sequence[Node]) -> list[Node]:
        """Facts from several sources merge, so those found are set aside to reveal the rest."""
        found: set[Node] = set()
        reached = [each.node for each in self.reached(sinks)]
        for analysis in dict.fromkeys(sink.document.analysis for sink in reached):
            reach, barriers = self._first(analysis)
            left = [sink for sink in reached if sink.document.analysis is analysis]
            for _ in range(_MOST_ROUNDS):
                ends = [end for sink in dict.fromkeys(left) for end in self._at(reach, sink)]
                facts = (fact for end in ends for fact in end.facts)
                self._budget.spend(len(reach.sources))
                fresh = reach.origins(facts, reach.mask(self._kinds))
                found.update(fresh)
                rest = {node: seeds for node, seeds in reach.sources.items() if node not in found}
                if not fresh or not rest:
                    break
                reach, left = self._solve(analysis, rest, barriers), [end.node for end in ends]
            else:
                self._notes["So many sources reach the same sinks that some may be missing."] = None
        return [node for sources in self._sources.values() for node in sources if node in found]

    def _possible(self, sinks: Sequence[Node]) -> Iterator[Node]:
        for sink in sinks:
            if sink.document.analysis in self._sources and not (self._stops and self._stops(sink)):
                yield sink

    def _at(self, reach: Reach, sink: Node) -> list[Reached]:
        if self._kinds is None:
            return [Reached(sink, reach, facts)] if (facts := reach.at_node(sink)) else []
        ends = reach.at_sink(self._graph.sink_site(sink), self._kinds)
        return [Reached(sink, reach, facts, self._kinds, output) for output, facts in ends.items()]

    def _first(self, analysis: Analysis) -> tuple[Reach, frozenset[Edge]]:
        if analysis not in self._solved:
            sources, barriers = self._sources[analysis], frozenset[Edge]()
            reach = self._solve(analysis, sources, barriers)
            if (stops := self._stops) is not None:
                # Barriers only take ways away, so none matters where taint does not come without.
                stopped = [node for node in self._passed(reach) if stops(node)]
                barriers = frozenset(edge for node in stopped for edge in edges_from(node))
                sources = {node: seeds for node, seeds in sources.items() if not stops(node)}
                if barriers or len(sources) < len(reach.sources):
                    reach = self._solve(analysis, sources, barriers)
            self._solved[analysis] = reach, barriers
        return self._solved[analysis]

    def _passed(self, reach: Reach) -> dict[Node, None]:
        """The nodes that hold tainted values, and the calls that are given one."""
        graph, found = self._graph, dict[Node, None]()
        graph.lowering.prepare(routine.file.path for routine, _ in reach.facts)
        for routine, at in reach.facts:
            if routine.nodes[at].form is PARAM:
                found[graph.method(routine).slots()[at]] = None
            for each in graph.document(routine.file.path).by_site.get((routine.index, at), ()):
                found |= dict.fromkeys([each, *each.in_calls()])
        return found

    def _solve(self, analysis: Analysis, sources: Sources, barriers: frozenset[Edge]) -> Reach:
        reach = self._graph.reach(analysis, sources, self._kinds is not None, barriers)
        self._budget.spend(reach.work * _WORK_PER_FACT + len(sources))
        if not reach.finished:
            language, facts = analysis.program.language, analysis.budget
            self._notes[f"Following flows in {language} stopped after {facts:,} facts."] = None
        return reach
