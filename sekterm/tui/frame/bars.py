"""The three lines that every screen has: the header, the status line and the footer."""

import time
from functools import partial

from sekterm.tui.desk import Desk, ScreenName
from sekterm.tui.frame.catalogue import by_importance
from sekterm.tui.jobs import Job
from sekterm.tui.kit.actions import Bound, shown
from sekterm.tui.kit.ink import Ground, Ink, Line, blank, cells, fit, meter, spread, wrap
from sekterm.tui.kit.pane import Canvas

_SPINNER = "◐◓◑◒"
_MESSAGE_LINES = 4


class Header(Canvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.current = ScreenName.TRIAGE
        self.revision = ""

    def draw(self, width: int, height: int) -> list[Line]:
        name = [Ink.HEADING(f" {self._desk.project.name}"), Ink.MUTED(f"  {self.revision}")]
        tabs = self._tabs(roomy=True)
        if width < cells(tabs) + 16:
            tabs = self._tabs(roomy=False)
        room = width - cells(tabs)
        return [[*fit(name if cells(name) < room else name[:1], max(0, room - 1)), blank(1), *tabs]]

    def _tabs(self, roomy: bool) -> Line:
        line: Line = []
        for number, name in enumerate(ScreenName, 1):
            link = partial(self._desk.screens.open_screen, name)
            key = self.shell.key_for(f"screen.{name}", str(number))
            if name is self.current:
                tab = Ink.STRONG(f" {key} {name.title()} ", Ground.TAB, link)
                line += [blank(0 if roomy else 1), tab]
            elif roomy:
                line += [Ink.FAINT(f" {key} ", link=link), Ink.MUTED(f"{name.title()} ", link=link)]
            else:
                short = {ScreenName.CHECKLISTS: "Checks", ScreenName.LIBRARY: "Lib"}.get(name)
                line += [
                    Ink.FAINT(f" {key}", link=link),
                    Ink.MUTED(short or name.title(), link=link),
                ]
        return [*line, blank(0 if roomy else 1)]


class Status(Canvas):
    """The last message, and the progress of each job. A long message gets more lines."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._lines: list[Line] = [[]]

    def within_reach(self) -> bool:
        return True

    def update(self) -> None:
        width = self.app.size.width
        jobs = [span for job in self._desk.jobs.running.values() for span in _progress(job, width)]
        rows = wrap([self.shell.message], max(20, width - cells(jobs) - 3))[:_MESSAGE_LINES]
        lines = [[blank(1), *row] for row in rows]
        lines[-1] = spread(lines[-1], jobs, width)
        if lines != self._lines:
            self._lines = lines
            self.styles.height = len(lines)
            self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        return self._lines

    def on_resize(self) -> None:
        self.update()


def _progress(job: Job, width: int) -> Line:
    spinner = _SPINNER[int(time.monotonic() * 5) % len(_SPINNER)]
    progress = job.progress
    task = "cancelling" if job.cancel.is_set() else progress.task if progress else job.name
    line = [Ink.ACCENT(f"{spinner} "), Ink.MUTED(f"{task} ")]
    if progress and progress.total:
        line += meter(progress.done, progress.total, width // 12)
        line.append(Ink.MUTED(f" {progress.done:,}/{progress.total:,} "))
    return line


class Footer(Canvas):
    """The keys of the focused pane, as many as fit. The key for help always does."""

    def __init__(self) -> None:
        super().__init__()
        self._hints: list[Bound] = []

    def update(self) -> None:
        hints = [bound for bound in by_importance(self.shell.actions()) if bound.action.footer]
        if hints != self._hints:
            self._hints = hints
            self.repaint()

    def within_reach(self) -> bool:
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        last = [span for b in self._hints if b.action.id == "help.keys" for span in _hint(b)]
        line: Line = []
        for bound in self._hints:
            hint = _hint(bound)
            if bound.action.id != "help.keys" and cells([*line, *hint, *last]) <= width:
                line += hint
        return [[*fit(line, width - cells(last)), *last]]


def _hint(bound: Bound) -> Line:
    return [
        Ink.KEY(f" {shown(bound.keys[0])} ", link=bound.run),
        Ink.MUTED(f"{bound.action.footer} ", link=bound.run),
    ]
