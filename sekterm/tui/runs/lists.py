"""The three lists of the Runs screen: runs, a run's steps as a timeline, and a step's calls."""

from collections.abc import Hashable
from datetime import datetime

from sekterm.core.clock import now
from sekterm.core.history import RunView, StepView
from sekterm.core.runs import Run, RunStatus, Step
from sekterm.core.triage import Call, CallStatus, price
from sekterm.core.wording import counted
from sekterm.tui.desk import Desk
from sekterm.tui.kit.ink import Ink, Line, Span, blank, joined, spread
from sekterm.tui.kit.rows import Rows, columns
from sekterm.tui.words import local_time

_SIGNS = {
    RunStatus.RUNNING: Ink.ACCENT("◐"),
    RunStatus.DONE: Ink.GOOD("✓"),
    RunStatus.FAILED: Ink.BAD("✗"),
    RunStatus.INTERRUPTED: Ink.WARN("‖"),
}
_CALL_SIGNS = {
    CallStatus.OK: Ink.GOOD("✓"),
    CallStatus.UNUSABLE: Ink.WARN("?"),
    CallStatus.FAILED: Ink.BAD("✗"),
}


def span_of(work: Run | Step) -> tuple[float, float]:
    """When it started and ended, in seconds."""
    last = work.ended or (now() if work.status is RunStatus.RUNNING else work.started)
    start, end = map(datetime.fromisoformat, (work.started, last))
    return start.timestamp(), end.timestamp()


def duration(work: Run | Step) -> str:
    start, end = span_of(work)
    minutes, seconds = divmod(int(end - start), 60)
    return f"{minutes}m {seconds:02}s" if minutes else f"{seconds}s" if seconds else "<1s"


class RunList(Rows[RunView]):
    row_height = 2

    def identity(self, item: RunView) -> Hashable:
        return item.run.id

    def draw_item(self, item: RunView, width: int) -> list[Line]:
        run, sign = item.run, _SIGNS[item.run.status]
        ending = Ink.FAINT(duration(run)) if run.status is RunStatus.DONE else sign.ink(run.status)
        used = [Ink.MUTED(f"{item.usage.tokens:,} tok" if item.usage.calls else "")]
        return [
            spread([sign, Ink.STRONG(f" {run.id} {run.kind}")], [ending], width),
            spread([Ink.MUTED(f"  {local_time(run.started)}")], used, width),
        ]


class Timeline(Rows[StepView]):
    def identity(self, item: StepView) -> Hashable:
        return item.step.id

    def draw_header(self, width: int) -> Line:
        figures = (_right(title, Ink.MUTED) for title in ("Time", "Calls", "Tokens", "Cost"))
        return self._row(width, [Ink.MUTED("  Step")], [], *figures)

    def draw_item(self, item: StepView, width: int) -> list[Line]:
        step, usage = item.step, item.usage
        used = (
            (f"{usage.calls:,}", f"{usage.tokens:,}", price(item.cost))
            if usage.calls
            else ("",) * 3
        )
        name = [_SIGNS[step.status], Ink.TEXT(f" {step.name}")]
        figures = map(_right, (duration(step), *used))
        return [self._row(width, name, self._bar(step, self._room(width)), *figures)]

    def _room(self, width: int) -> int:
        return max(1, width - 13 - 9 * len(self._figures(width)))

    def _figures(self, width: int) -> range:
        return range(4 if width > 56 and any(view.cost for view in self.items) else 3)

    def _row(self, width: int, name: Line, bar: Line, *figures: Line) -> Line:
        kept = [(figures[index], 8) for index in self._figures(width)]
        return columns(width, (name, 12), (bar, self._room(width)), *kept)

    def _bar(self, step: Step, width: int) -> Line:
        first, last = span_of(self.items[0].step)[0], span_of(self.items[-1].step)[1]
        start, end = (
            int((at - first) / max(1, last - first) * (width - 1)) for at in span_of(step)
        )
        return [blank(start), Ink.ACCENT("━" * max(1, end - start))]


class CallList(Rows[Call]):
    row_height = 2

    def __init__(self, desk: Desk) -> None:
        super().__init__("Calls", "calls", "This step called no model.")
        self._desk = desk

    def identity(self, item: Call) -> Hashable:
        return item.id

    def draw_item(self, item: Call, width: int) -> list[Line]:
        entry = self._desk.queue.entries.get(item.subject)
        tokens = counted(item.input_tokens + item.output_tokens, "token")
        remarks: list[Span] = [
            Ink.WARN("" if item.status is CallStatus.OK else item.status),
            Ink.MUTED(tokens),
            Ink.MUTED(f"{item.seconds:.1f}s"),
        ]
        title = Ink.TEXT(f" {entry.title if entry else item.subject or item.step}")
        return [[_CALL_SIGNS[item.status], title], [blank(2), *joined(remarks)]]


def _right(text: str, ink: Ink = Ink.TEXT) -> Line:
    return [ink(f"{text:>8}")]
