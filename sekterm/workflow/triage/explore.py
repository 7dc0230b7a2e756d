"""The steps in which a model looks for candidates of its own, before the queue is judged."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

from sekterm.core.errors import InputError
from sekterm.core.events import Progress
from sekterm.core.triage import MODEL_LANES, Notice, StepEstimate, TriageStep, Usage
from sekterm.core.vocabulary import Lane, Threat
from sekterm.lanes.agent import loop
from sekterm.lanes.agent.actions import Turn
from sekterm.lanes.agent.sandbox import open_sandbox
from sekterm.lanes.agent.tools import Tools
from sekterm.lanes.hypothesis.lane import Analyse, Search, hypothesise
from sekterm.lanes.hypothesis.profile import build_profile
from sekterm.lanes.report import LaneReport
from sekterm.llm.live import ATTEMPTS
from sekterm.llm.tokens import prompt_limit
from sekterm.store import queue, scans
from sekterm.store.database import Store
from sekterm.workflow.leads import add_leads
from sekterm.workflow.runner import Runner, StepLog
from sekterm.workflow.triage.estimate import step_estimate
from sekterm.workflow.triage.session import Session
from sekterm.workflow.triage.steps import report_failures
from sekterm.workspace.tree import Workspace

_TURN_REPLY = 120
_PROPOSALS_REPLY = 600


@dataclass(kw_only=True)
class Ground:
    """The tree as the two lanes may explore it."""

    store: Store
    workspace: Workspace
    readable: Sequence[str]
    notes: str
    threats: Sequence[Threat]
    analyse: Analyse
    search: Search
    shell: str
    image: str


def explore(
    run: Runner,
    session: Session,
    ground: Ground,
    wait: Callable[[Coroutine[Any, Any, LaneReport]], LaneReport],
) -> None:
    def work(step: TriageStep, log: StepLog) -> LaneReport:
        agent = step is TriageStep.AGENT
        report = wait(_agent(session, ground, log) if agent else _hypothesis(session, ground))
        add_leads(ground.store, ground.workspace, report.candidates, report.gaps, origin=step.value)
        report_failures(run, session, step, fatal=True)
        return report

    for step in map(TriageStep, session.plan.options.lanes):
        if not session.asker.stopped:
            report = run.step(step.value, session.author(step), LaneReport, partial(work, step))
            session.lane_remarks += report.remarks


def estimate_lanes(session: Session) -> list[StepEstimate]:
    """Each prompt is counted at the most that the window allows."""
    limit, estimates = prompt_limit(session.plan.window), []
    for lane in session.plan.options.lanes:
        calls, reply = (
            (loop.MOST_TURNS, _TURN_REPLY) if lane is Lane.AGENT else (1, _PROPOSALS_REPLY)
        )
        tokens = min(calls * limit, loop.MOST_TOKENS)
        most = Usage(calls * ATTEMPTS, tokens * ATTEMPTS)
        planned = Usage(calls, tokens, calls * reply)
        estimates.append(step_estimate(TriageStep(lane), planned, Usage(), most))
    return estimates


async def _hypothesis(session: Session, ground: Ground) -> LaneReport:
    session.emit(Progress(TriageStep.HYPOTHESIS.value, 0, 1))
    analyses, store = ground.analyse(()), ground.store
    if not analyses:
        return LaneReport(("The hypothesis lane found no code that the flow engine reads.",))
    gaps = [gap for gap in scans.gaps(store) if gap.lane is Lane.FLOW]
    profile = build_profile(analyses, scans.routes(store), gaps, session.source, ground.notes)
    ask = partial(session.ask, TriageStep.HYPOTHESIS)
    report = await hypothesise(
        ask, profile, analyses, ground.analyse, ground.search, ground.threats
    )
    session.emit(Progress(TriageStep.HYPOTHESIS.value, 1, 1))
    return report


async def _agent(session: Session, ground: Ground, log: StepLog) -> LaneReport:
    def on_turn(number: int, turn: Turn) -> None:
        log.save(str(number), turn)
        session.emit(Progress(TriageStep.AGENT.value, number, loop.MOST_TURNS))
        session.emit(Notice(f"agent, turn {number}: {turn.action}" + " (refused)" * turn.refused))

    store = ground.store
    # Its own earlier reports are left out, so that a second run asks the same and costs nothing.
    reported = {entry.path for entry in queue.entries(store) if entry.lane not in MODEL_LANES}
    start = loop.opening(
        scans.routes(store), scans.files(store), reported, session.source.mask(ground.notes)
    )
    shell: Callable[[str], Awaitable[str]] | None = None
    remarks: tuple[str, ...] = ()
    async with AsyncExitStack() as stack:
        try:
            if ground.shell:
                sandbox = open_sandbox(ground.shell, ground.image, session.source, ground.readable)
                shell = (await stack.enter_async_context(sandbox)).run
        except InputError as error:
            remarks = (f"The agent had no shell: {error}",)
        tools = Tools(
            session.source,
            ground.readable,
            lambda text: [row.location for row in ground.search(text, "")],
            shell,
        )
        ask, earlier = partial(session.ask, TriageStep.AGENT), list(log.saved(Turn).values())
        report = await loop.explore(ask, tools, start, earlier, on_turn)
    return LaneReport(remarks + report.remarks, report.candidates, report.gaps)
