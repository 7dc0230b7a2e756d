"""Flows between the nodes that a query names, found by the flow lane's solver."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from sekterm.core.candidates import Flow
from sekterm.core.vocabulary import Threat
from sekterm.graph.routines import Routine, Site
from sekterm.ir.units import CALL, NONE, PHI, RETURN, STORE
from sekterm.matchers.templates import TemplateOutput
from sekterm.query.declarations import Result
from sekterm.query.nodes import Expression, Node
from sekterm.query.syntax import Shape
from sekterm.taint.analysis import Analysis, plant
from sekterm.taint.facts import Fact
from sekterm.taint.flows import Flows
from sekterm.taint.kinds import MARKS, POLLUTION
from sekterm.taint.sinks import Target
from sekterm.taint.sources import Seed

type Edge = tuple[Routine, int, int]
"""A value of a function, and one of its users."""

_FACTS_PER_SINK = 8


class Reach:
    """One tabulation, from some sources of one language.

    With `modelled`, it follows the kinds of flaw, as the flow lane does. Otherwise it follows one
    more kind, which no sanitiser clears: a query's own sink has no kind to be cleaned for.
    """

    def __init__(
        self,
        analysis: Analysis,
        sources: Mapping[Node, Sequence[Seed]],
        modelled: bool,
        barriers: frozenset[Edge] = frozenset(),
        earlier: Reach | None = None,
    ) -> None:
        self.analysis = analysis
        self.sources = sources
        self.finished = True
        self._kinds = kinds = analysis.catalog.kinds
        self._anything = 1 << kinds.width
        self._solver = solver = analysis.solver()
        solver.barriers = set(barriers)
        if earlier is not None:
            # What is known of each function's conditions and writes holds for any source.
            solver.guards, solver.containers = earlier._solver.guards, earlier._solver.containers
        seeds = dict.fromkeys(chain.from_iterable(sources.values()))
        for threat in sorted({seed.threat for seed in seeds}, key=lambda threat: threat.rank):
            everything = kinds.caused_by(threat, [threat])
            for seed in (seed for seed in seeds if seed.threat is threat):
                mask = kinds.caused_by(threat, [threat], seed.kinds) if seed.kinds else everything
                plant(solver, seed, mask if modelled else everything & MARKS | self._anything)
            self.finished &= solver.run(analysis.budget)

    @property
    def work(self) -> int:
        return self._solver.worklist.count + len(self.analysis.entries) // 8

    @cached_property
    def facts(self) -> dict[tuple[Routine, int], list[Fact]]:
        found: dict[tuple[Routine, int], list[Fact]] = {}
        for fact in self._solver.worklist.facts():
            found.setdefault((fact.routine.base, fact.at), []).append(fact)
        return found

    @cached_property
    def _targets(self) -> dict[tuple[Routine, int], list[Target]]:
        found: dict[tuple[Routine, int], list[Target]] = {}
        for target in self._solver.sinks.hits:
            routine, at = site = target.routine, target.at
            written = target.kind == POLLUTION and routine.nodes[at].form is STORE
            if not written or site in self._solver.tainted_keys:
                found.setdefault(site, []).append(target)
        return found

    def mask(self, kinds: Collection[str] | None) -> int:
        if kinds is None:
            return self._anything
        return sum(bit for name, bit in self._kinds.bits.items() if name in kinds)

    def at_sink(
        self, site: Site, kinds: Collection[str]
    ) -> dict[TemplateOutput | None, list[Fact]]:
        """A call that renders a template has facts for each place where that writes a value."""
        found: dict[TemplateOutput | None, list[Fact]] = {}
        for target in (each for each in self._targets.get(site, ()) if each.kind in kinds):
            facts = (hit.fact for hit in self._solver.sinks.hits[target])
            found.setdefault(target.output, []).extend(facts)
        return found

    def at_node(self, node: Node) -> list[Fact]:
        """For each way in which a node is reached, a last fact there."""
        if isinstance(node, Result):
            routine = node.routine()
            returns = [(at, routine.nodes[at].args[0]) for at in routine.every(RETURN)]
            return [f for at, value in returns for f in self._arriving(routine, value, at)]
        site = node.site()
        if site is None:
            return []
        if not isinstance(node, Expression):
            return [fact.onto(site.at, fact.path) for fact in self.facts.get(site, ())]
        parent = node.parent()
        user = parent.term.node if parent and parent.term.procedure == site.routine.index else NONE
        found = self._arriving(site.routine, site.at, site.at if user == NONE else user)
        if node.term.index == 0:
            # An object is not itself input because one of its fields is.
            found = [fact for fact in found if not fact.path]
        if node.call_site():
            # As in Joern, a call is reached when one of its arguments is.
            found += [fact for argument in node.arguments() for fact in self.at_node(argument)]
        return found

    def _arriving(self, routine: Routine, value: int, user: int) -> list[Fact]:
        if (routine, value, user) in self._solver.barriers:
            return []
        return [
            fact.onto(user, fact.path)
            for fact in self.facts.get((routine, value), ())
            if fact.since == NONE or user == value or routine.reaches(fact.since, user)
        ]

    def origins(self, facts: Iterable[Fact], mask: int) -> list[Node]:
        """The sources that the facts' recorded predecessors lead back to. Others may too."""
        pending, starts = list(facts), set()
        seen = set(pending)
        for fact in pending:
            # What a call gives back came in through that call, whatever else its callee serves.
            before = fact.caller or fact.previous
            earlier = [before] if before else [caller.fact for caller in fact.context.callers]
            if not earlier:
                starts.add(fact.site)
            for each in (*earlier, *(fact.others or ())):
                if each.mask & mask and each not in seen:
                    seen.add(each)
                    pending.append(each)
        return [n for n, seeds in self.sources.items() if any(s.site in starts for s in seeds)]

    def flows(self, facts: Sequence[Fact], mask: int, end: Node | None) -> tuple[Flow, ...]:
        """`end` is the node at which they are shown to end, if not the facts' own."""
        texts = self.analysis.texts
        found = Flows(self._solver, texts).best(facts[:_FACTS_PER_SINK], mask)
        if end is None or isinstance(end, Result):
            return found
        place = end.location()
        shown = {"location": place, "code": texts.code(place), "label": texts.label(place)}
        return tuple(
            replace(flow, steps=(*flow.steps[:-1], replace(flow.steps[-1], **shown)))
            for flow in found
        )


def seeds_of(node: Node) -> list[Seed]:
    """For a source that the query chose, and no model."""
    if isinstance(node, Result):
        sites = node.document.analysis.resolver.returned(node.routine())
    else:
        sites = [site] if (site := node.site()) else []
    return [Seed(site, Threat.REMOTE) for site in sites]


def edges_from(node: Node) -> Iterator[Edge]:
    """The edges to cut so that no flow passes a node."""
    site = node.site()
    if site is None:
        return
    routine, value = site
    nodes, users = routine.nodes, routine.uses[value]
    if isinstance(node, Expression) and node.term.shape is Shape.IDENTIFIER:
        # A variable's value has other uses than this one.
        around = [u for u in users if nodes[u].at <= node.at and node.end <= nodes[u].end]
        around = [user for user in around if nodes[user].form is not PHI]
        users = sorted(around, key=lambda user: nodes[user].end - nodes[user].at)[:1]
    elif isinstance(node, Expression) and (
        nodes[value].at < node.at or nodes[value].end > node.end
    ):
        return
    yield from ((routine, value, user) for user in users)
    if isinstance(node, Expression) and node.call_site() and nodes[value].form is CALL:
        yield from ((routine, operand, value) for operand in nodes[value].args if operand != NONE)
