"""Running the model's steps in the background, with each verdict shown as it arrives."""

import re
import threading
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from sekterm.audit import proposals, triage
from sekterm.core.errors import InputError
from sekterm.core.triage import (
    Estimate,
    Judged,
    Notice,
    TriageEvent,
    TriageOptions,
    TriageSummary,
)
from sekterm.core.vocabulary import Lane
from sekterm.core.wording import counted
from sekterm.tui.desk import Change, Desk
from sekterm.tui.jobs import Job
from sekterm.tui.kit.dialogs import Choice, Menu, Prompt
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink
from sekterm.tui.model.setup import ensure_model
from sekterm.tui.words import spoken

TRIAGE = "triage"


async def judge_some(desk: Desk, ids: Sequence[str], findings: bool = False) -> None:
    await ensure_model(desk)
    _start(desk, TriageOptions(ids=tuple(ids), findings=findings))


async def judge_all(desk: Desk) -> None:
    await ensure_model(desk)
    options = TriageOptions()
    cancel = threading.Event()
    try:
        estimate = await desk.shell.wait(
            "Estimating", lambda: triage.estimate(desk.project, options, cancel=cancel)
        )
    finally:
        cancel.set()
    choices = [
        Choice("t", "Triage them", options),
        Choice("b", "Triage within a budget of tokens…", replace(options, budget_tokens=0)),
        Choice(
            "h", "Also let the model propose probes", replace(options, lanes=(Lane.HYPOTHESIS,))
        ),
        Choice("a", "Also let the model read the source", replace(options, lanes=(Lane.AGENT,))),
    ]
    chosen = await desk.shell.ask(Menu("Triage the whole queue?", choices, _sheet(estimate)))
    if chosen.budget_tokens is not None:
        typed = await desk.shell.ask(Prompt("Tokens to spend, on the most severe first"))
        if not re.fullmatch(r"[1-9][0-9]{0,11}", digits := re.sub(r"[ ,_]", "", typed)):
            raise InputError(f"“{typed}” is not a number of tokens.")
        chosen = replace(chosen, budget_tokens=int(digits))
    _start(desk, chosen)


async def resume(desk: Desk) -> None:
    await ensure_model(desk)
    _run(
        desk, lambda job: triage.triage(desk.project, TriageOptions(), job.report, job.cancel, True)
    )


def replay(desk: Desk, run_id: int) -> None:
    _run(desk, lambda job: triage.replay(desk.project, run_id, job.report, job.cancel))


async def propose_outcome(desk: Desk, item_id: str) -> None:
    await ensure_model(desk)
    desk.jobs.start(
        TRIAGE,
        lambda job: proposals.propose_outcome(desk.project, item_id, job.cancel),
        lambda proposal: desk.shell.say(
            f"For {item_id}, the model proposes {spoken(proposal.outcome)}."
        ),
    )


def _start(desk: Desk, options: TriageOptions) -> None:
    _run(desk, lambda job: triage.triage(desk.project, options, job.report, job.cancel))


def _run(desk: Desk, work: Callable[[Job], TriageSummary]) -> None:
    def follow(events: list[TriageEvent]) -> None:
        entries = desk.queue.entries
        desk.queue.update(
            [
                replace(entries[event.subject], judgements=event.judgements)
                for event in events
                if isinstance(event, Judged) and event.subject in entries
            ]
        )
        desk.screens.announce(Change.JUDGEMENTS)
        for event in events:
            if isinstance(event, Notice):
                desk.shell.say(event.text, Ink.MUTED)

    def tell(summary: TriageSummary) -> None:
        if summary.error:
            desk.shell.say(summary.error, Ink.BAD)
        else:
            desk.shell.say(" ".join(summary.lines))

    desk.jobs.start(TRIAGE, work, tell, follow)


def _sheet(estimate: Estimate) -> Sheet:
    sheet = Sheet().text(f"For {counted(estimate.candidates, 'candidate')}: {estimate.text}").gap()
    rows = [(step.step, step.calls, step.input_tokens) for step in estimate.steps if step.calls]
    sheet.line(Ink.MUTED(f"{'Step':<12}{'Calls':>8}{'Tokens in':>12}" if rows else ""))
    for name, calls, tokens in rows:
        sheet.line(Ink.TEXT(f"{name:<12}{calls:>8,}{tokens:>12,}"))
    return sheet
