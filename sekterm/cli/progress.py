"""Progress on standard error: bars in a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from sekterm.cli.printing import say
from sekterm.core.events import Progress
from sekterm.core.text import one_line

QUIET_SECONDS = 0.3
"""Work that ends sooner shows no bar, and does not pay for importing one."""
LOG_SECONDS = 5.0


@contextmanager
def progress_bars() -> Iterator[Callable[[object], None]]:
    """A callback that shows `Progress` events and ignores all others."""
    terminal = sys.stderr.isatty()
    due = time.monotonic() + (QUIET_SECONDS if terminal else LOG_SECONDS)
    draw: Callable[[Progress], None] | None = None

    def show(event: object) -> None:
        nonlocal due, draw
        if not isinstance(event, Progress) or time.monotonic() < due:
            return
        if terminal:
            draw = draw or stack.enter_context(_bars())
            draw(event)
        else:
            say(f"{event.task}: {_count(event)}".removesuffix(": "))
            due = time.monotonic() + LOG_SECONDS

    with ExitStack() as stack:
        yield show


@contextmanager
def _bars() -> Iterator[Callable[[Progress], None]]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[count]}"),
        progress.TimeElapsedColumn(),
    )
    console = Console(stderr=True)
    tasks: dict[str, progress.TaskID] = {}
    with progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False
    ) as bars:

        def draw(event: Progress) -> None:
            total, count = event.total or None, _count(event)
            if event.task not in tasks:
                tasks[event.task] = bars.add_task(one_line(event.task), total=total, count=count)
            bars.update(tasks[event.task], completed=event.done, total=total, count=count)

        yield draw


def _count(event: Progress) -> str:
    if event.total:
        return f"{event.done:,}/{event.total:,}"
    return f"{event.done:,}" if event.done else ""
