"""Rebuild flows from a sink's facts, backwards through their predecessors."""

import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sekterm.core.candidates import MOST_FLOWS, Check, Flow, FlowStep, StepKind
from sekterm.graph.routines import Routine, Site
from sekterm.graph.texts import Texts
from sekterm.ir.units import CALL, FREE, NONE, PHI, Form
from sekterm.taint.facts import Fact
from sekterm.taint.kinds import threat_of
from sekterm.taint.solver import Solver

_MOST_DETOURS = 12
_LONGEST_TRAIL = 600
"""Past this many facts, the insides of further calls are left out."""
_MOST_CHECKS = 8
_OTHER_KINDS = "This sanitiser clears other kinds, not this one."
_NO_PROOF = "This condition tests the value; the engine saw no proof in it."

_STEP_KINDS = {
    Form.CALL: StepKind.CALL,
    Form.PARAM: StepKind.PARAMETER,
    Form.RETURN: StepKind.RETURN,
    Form.YIELD: StepKind.RETURN,
    Form.THROW: StepKind.RETURN,
    Form.CONCAT: StepKind.CONCAT,
    Form.STORE: StepKind.STORE,
    Form.BUILD: StepKind.STORE,
    Form.EXPORT: StepKind.STORE,
    Form.LOAD: StepKind.LOAD,
}
_PROMINENCE = (StepKind.LOAD, StepKind.STORE, StepKind.RETURN, StepKind.CALL, StepKind.CONCAT)


def trail(fact: Fact, detour: tuple[Fact, Fact] | None = None) -> list[Fact]:
    """The facts from a source to this one. A detour replaces one fact's way in by another."""
    found: list[Fact] = []
    callers: list[Fact] = []
    at: Fact | None = fact
    while at is not None:
        found.append(at)
        if detour is not None and at is detour[0]:
            at, detour = detour[1], None
            continue
        if at.caller is not None and len(found) > _LONGEST_TRAIL:
            at = at.caller
            continue
        if at.caller is not None:
            callers.append(at.caller)
        if at.previous is None and at.context.callers:
            at = callers.pop() if callers else at.context.callers[0].fact
        else:
            at = at.previous
    return found[::-1]


def trails(facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """The first way to each fact, then ways that branch off it."""
    firsts = [trail(fact) for fact in facts]
    yield from firsts
    detours, depth = [], 0
    for fact in reversed(firsts[0]):
        depth += fact.caller is not None
        detours += [(fact, other) for other in fact.others or ()]
        if fact.previous is None and fact.context.callers:
            if not depth:
                detours += [(fact, caller.fact) for caller in fact.context.callers[1:MOST_FLOWS]]
            depth = max(0, depth - 1)
    for detour in detours[:_MOST_DETOURS]:
        yield trail(facts[0], detour)


class Flows:
    def __init__(self, solver: Solver, texts: Texts) -> None:
        self._solver = solver
        self._texts = texts

    def best(self, facts: Sequence[Fact], kinds: int = -1) -> tuple[Flow, ...]:
        """The most direct flow, and a few that start elsewhere or take another way."""
        ranked = sorted(
            (way for way in trails(facts) if all(fact.mask & kinds for fact in way)),
            key=lambda way: (threat_of(way[-1].mask).rank, len(_guesses(way)), len(way)),
        )
        flows: dict[object, Flow] = {}
        for way in ranked:
            steps = self._steps(way)
            key = tuple((step.location.path, step.location.line) for step in steps)
            if key not in flows and len(flows) < MOST_FLOWS:
                threat = threat_of(way[-1].mask)
                flows[key] = Flow(steps, threat, checks=self._checks(way), guesses=_guesses(way))
        return tuple(flows.values())

    def _steps(self, way: list[Fact]) -> tuple[FlowStep, ...]:
        # A variable has one node for all of its reads, so its user shows where it was read.
        start = next((i for i, fact in enumerate(way) if fact.site.node.form is not FREE), 0)
        steps = [self._step(way[start].site, StepKind.SOURCE)]
        for fact in way[start + 1 : -1]:
            kind = _STEP_KINDS.get(fact.site.node.form)
            if kind is not None and fact.since == NONE:
                step = self._step(fact.site, kind)
                if not _same_line(step, steps[-1]):
                    steps.append(step)
                elif _prominence(kind) > _prominence(steps[-1].kind):
                    steps[-1] = step
        sink = self._step(way[-1].site, StepKind.SINK)
        if len(steps) > 1 and _same_line(sink, steps[-1]) and steps[-1].kind is not StepKind.CONCAT:
            steps.pop()
        return (*steps, sink)

    def _step(self, site: Site, kind: StepKind) -> FlowStep:
        texts = self._texts
        location = texts.locate(site)
        label = texts.label(location)
        if site.node.form is CALL and site.node.name and kind is not StepKind.SOURCE:
            name, opened, _ = label.partition(f"{site.node.name}(")
            short = opened and "(" not in name
            label = name + site.node.name if short else site.node.name
        return FlowStep(
            kind, location, texts.code(location), label, site.routine.procedure.qualified
        )

    def _checks(self, way: list[Fact]) -> tuple[Check, ...]:
        solver, checks = self._solver, dict[Site, str]()
        for fact in way[:-1]:
            routine, node = fact.routine, fact.site.node
            if node.form is CALL and solver.plans.of(*fact.site).clears:
                checks[fact.site] = _OTHER_KINDS
            if not fact.path and node.form is not FREE:
                for index in solver.guards.mentions(routine).get(fact.at, ()):
                    test = Site(routine.base, routine.conditions[index].test)
                    if test.at != fact.at:
                        checks[test] = _NO_PROOF
        found: dict[tuple[str, int], Check] = {}
        for site, note in list(checks.items())[:_MOST_CHECKS]:
            location = self._texts.locate(site)
            callee = self._callee(site)
            definition = self._texts.extent(callee) if callee else None
            outcome = self._outcome(site, way) if note is _NO_PROOF else None
            check = Check(location, self._texts.code(location), note, definition, outcome)
            found.setdefault((location.path, location.line), check)
        return tuple(found.values())

    def _outcome(self, test: Site, way: list[Fact]) -> bool | None:
        """What a condition must give for the flow to go on."""
        own = [fact for fact in way if fact.routine.base is test.routine.base]
        whens = {fact.site.node.when for fact in own}
        for before, fact in pairwise(own):
            if (node := fact.site.node).form is PHI:
                arms = zip(node.args, node.value, strict=True)
                whens.update(when for arg, when in arms if arg == before.at)
        routine = own[-1].routine
        for index, condition in enumerate(routine.conditions):
            if condition.test == test.at:
                if any(routine.under(when, index) for when in whens):
                    return condition.holds
                if self._solver.guards.exits(routine).get(index, sys.maxsize) < own[-1].at:
                    return not condition.holds
        return None

    def _callee(self, site: Site, depth: int = 3) -> Routine | None:
        """The function of the tree that a check calls."""
        node = site.node
        if node.form is CALL:
            return next(iter(self._solver.resolver.calls.targets(*site).routines), None)
        operands = range(len(node.args)) if node.form is Form.OP and depth else ()
        return next(filter(None, (self._callee(site.arg(i), depth - 1) for i in operands)), None)


def _guesses(way: list[Fact]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fact.guess for fact in way if fact.guess))


def _same_line(first: FlowStep, second: FlowStep) -> bool:
    return (first.location.path, first.location.line) == (
        second.location.path,
        second.location.line,
    )


def _prominence(kind: StepKind) -> int:
    return _PROMINENCE.index(kind) if kind in _PROMINENCE else len(_PROMINENCE)
