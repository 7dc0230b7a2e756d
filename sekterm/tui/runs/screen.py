"""Runs: the timeline of each run's steps, down to every prompt and reply."""

import json
from collections.abc import Collection
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Vertical

from sekterm.audit import runs
from sekterm.core.errors import InputError
from sekterm.core.history import RunView, StepView
from sekterm.core.runs import RunStatus
from sekterm.core.triage import Call, price
from sekterm.core.wording import counted
from sekterm.tui.desk import Change, Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.model import judging
from sekterm.tui.runs.lists import CallList, RunList, Timeline
from sekterm.tui.screen import AuditScreen
from sekterm.tui.viewer.text import Text
from sekterm.tui.viewer.view import ProseView
from sekterm.tui.words import revision

_NO_CALL = (
    "The engine did this step by itself.\n"
    "After a triage (t or T in Triage), each prompt and reply shows here."
)


class RunsScreen(AuditScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.runs = RunList("Runs", "runs", "No run yet.\nPress r to scan.")
        self.steps = Timeline("Steps", "steps")
        self.calls = CallList(desk)
        self.exchange = ProseView("Prompt and reply", "exchange")
        self.panes = [self.runs, self.steps, self.calls, self.exchange]
        self._shown: object = None
        self.runs.moved = self._follow_run
        self.steps.moved = self._follow_step
        self.calls.moved = self._follow_call

    def compose(self) -> ComposeResult:
        yield Vertical(self.runs, self.calls, classes="lead")
        yield Vertical(self.steps, self.exchange)

    def load(self, changes: Collection[Change]) -> None:
        if Change.TREE in changes or Change.JUDGEMENTS in changes:
            on_latest = self.runs.cursor == 0
            listed = runs.list_runs(self.project)
            self.runs.show(listed, listed[0].run.id if listed and on_latest else None)

    def has_calls(self) -> bool:
        return len(self.calls.items) > 1

    @action("runs.next_step", "]", "Next step", "step")
    def next_step(self) -> None:
        self.steps.move(1)

    @action("runs.previous_step", "[", "Previous step")
    def previous_step(self) -> None:
        self.steps.move(-1)

    @action("runs.next_call", "}", "Next call", "call", has_calls)
    def next_call(self) -> None:
        self.calls.move(1)

    @action("runs.previous_call", "{", "Previous call", when=has_calls)
    def previous_call(self) -> None:
        self.calls.move(-1)

    @action("runs.open", "enter", "Go to the next pane", when=lambda s: not s.exchange.active)
    def open(self) -> None:
        self.next_pane()

    @action("runs.resume", "c", "Resume the triage that was interrupted", "resume")
    async def resume(self) -> None:
        if all(
            view.run.kind == "scan" or view.run.status is RunStatus.DONE for view in self.runs.items
        ):
            raise InputError("No triage was interrupted, so there is none to resume.")
        await judging.resume(self.desk)

    @action("runs.replay", "R", "Replay the run from its stored replies, with no call", "replay")
    def replay(self) -> None:
        judging.replay(self.desk, self.runs.require().run.id)

    def _follow_run(self) -> None:
        view = self.runs.current and runs.show_run(self.project, self.runs.current.run.id)
        self.steps.entitle(_title(view) if view else "Steps")
        steps = view.steps if view else ()
        same_run = steps and self.steps.current and self.steps.current.step.run == steps[0].step.run
        called = next((each.step.id for each in steps if each.usage.calls), None)
        self.steps.show(steps, None if same_run else called)

    def _follow_step(self) -> None:
        step = self.steps.current.step if self.steps.current else None
        self.calls.show(runs.run_calls(self.project, step.run, step.name) if step else ())
        self.calls.entitle(f"Calls · {len(self.calls.items):,}" if self.calls.items else "Calls")

    def _follow_call(self) -> None:
        run, step, call = self.runs.current, self.steps.current, self.calls.current
        notes = _notes(run, step) if run else []
        self.exchange.empty = _NO_CALL if run else ""
        self.exchange.repaint()
        if self._shown != (shown := (notes, call and call.id)):
            self._shown = shown
            lines = _exchange(runs.read_call(self.project, call.id)) if call else []
            self.exchange.top = 1
            self.exchange.show_text(Text([*notes, *lines], "markdown") if notes or lines else None)


def _title(view: RunView) -> str:
    run, usage = view.run, view.usage
    parts = [f"Run {run.id}", revision(run)]
    if usage.calls:
        parts += [counted(usage.calls, "call"), counted(usage.tokens, "token"), price(view.cost)]
    return " · ".join(filter(None, parts))


def _notes(run: RunView, step: StepView | None) -> list[str]:
    remarks = (step.step.error, *step.remarks) if step else ()
    notes = [f"> {text}" for text in dict.fromkeys((run.run.error, *remarks)) if text]
    return [*notes, ""] if notes else []


def _exchange(call: Call) -> list[str]:
    """The reply comes first: the prompt is long, and much the same in every call."""
    reply = call.reply
    with suppress(ValueError, RecursionError):
        reply = json.dumps(json.loads(reply), indent=2, ensure_ascii=False)
    parts = [f"# Reply of {call.model}", call.error, reply]
    if call.left_out:
        parts += ["", "# Left out, to fit the window", *call.left_out]
    for message in call.messages:
        parts += [" ", f"# Prompt: {message.role}", message.content]
    return "\n".join(filter(None, parts)).split("\n")
