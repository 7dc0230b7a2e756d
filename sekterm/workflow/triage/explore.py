"""The steps in which a model looks for candidates of its own, before the queue is judged."""

from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

from sekterm.core.errors import InputError
from sekterm.core.events import Progress
from sekterm.core.triage import MODEL_LANES, Notice, TriageStep
from sekterm.lanes.agent import loop
from sekterm.lanes.agent.actions import Turn
from sekterm.lanes.agent.sandbox import open_sandbox
from sekterm.lanes.agent.tools import Shell, Tools
from sekterm.lanes.hypothesis.lane import hypothesise
from sekterm.lanes.probes import Probes
from sekterm.lanes.report import LaneReport
from sekterm.store import queue, scans
from sekterm.store.database import Store
from sekterm.workflow.leads import add_leads
from sekterm.workflow.runner import Runner, StepLog
from sekterm.workflow.triage.session import Session
from sekterm.workflow.triage.steps import report_failures
from sekterm.workspace.tree import Workspace


@dataclass(kw_only=True)
class Ground:
    """The tree as the two lanes may explore it."""

    store: Store
    workspace: Workspace
    probes: Probes
    notes: str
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
            session.remarked += report.remarks


async def _hypothesis(session: Session, ground: Ground) -> LaneReport:
    session.emit(Progress(TriageStep.HYPOTHESIS.value, 0, 1))
    ask = partial(session.ask, TriageStep.HYPOTHESIS)
    report = await hypothesise(ask, ground.probes, session.source, ground.notes)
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
    shell: Shell | None = None
    remarks: tuple[str, ...] = ()
    async with AsyncExitStack() as stack:
        try:
            if ground.shell:
                sandbox = open_sandbox(
                    ground.shell, ground.image, session.source, ground.probes.paths
                )
                shell = (await stack.enter_async_context(sandbox)).run
        except InputError as error:
            remarks = (f"The agent had no shell: {error}",)
        tools = Tools(session.source, ground.probes, shell)
        ask, earlier = partial(session.ask, TriageStep.AGENT), list(log.saved(Turn).values())
        report = await loop.explore(ask, tools, start, earlier, on_turn)
    return LaneReport(remarks + report.remarks, report.candidates, report.gaps)
