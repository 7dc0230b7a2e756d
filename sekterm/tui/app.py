"""Open the workstation, and leave the terminal and the project in order when it closes."""

import gc
import io
import logging
import multiprocessing
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sekterm.audit.project import Project
from sekterm.core.errors import StepError
from sekterm.core.home import private_folder
from sekterm.tui.kit.escape import separate_escape
from sekterm.tui.workstation import Workstation

_PATIENCE_SECONDS = 3
_STANDARD_ERROR = 2


def run_workstation(project: Project) -> None:
    # Threads that scan share the interpreter with the keys, which must not wait 5 ms for each turn.
    sys.setswitchinterval(0.0005)
    # A large queue is a great many lasting objects, and each full collection would stall a key.
    gc.set_threshold(1_000, 5, 1_000)
    separate_escape()
    log = private_folder(project.settings.home.data) / "workstation.log"
    with _errors_to(log):
        workstation = Workstation(project, no_colour=bool(os.environ.get("NO_COLOR")))
        try:
            workstation.run()
        finally:
            workstation.wind_down(_PATIENCE_SECONDS)
    if workstation.return_code:
        raise StepError(f"The workstation failed. Every decision is saved; {log} has the cause.")
    project.close()
    _leave_workers()


def _leave_workers() -> None:
    """Python would wait at its exit for every worker, and a hostile file can hold one for minutes.

    The process ends with them, before a thread can take their end for a crash and try again.
    """
    if workers := multiprocessing.active_children():
        for worker in workers:
            worker.kill()
        os._exit(0)


@contextmanager
def _errors_to(log: Path) -> Iterator[None]:
    """Keep tracebacks, and whatever a worker or a library prints, off the screen."""
    original = sys.__stderr__
    raw = io.BufferedWriter(_Terminal(os.dup(_STANDARD_ERROR), "w"))
    with (
        io.TextIOWrapper(raw, encoding="utf-8", errors="replace") as terminal,
        log.open("a", encoding="utf-8", errors="replace") as file,
    ):
        logging.basicConfig(stream=file, format="%(asctime)s %(message)s")
        os.dup2(file.fileno(), _STANDARD_ERROR)
        # Textual draws on this stream.
        vars(sys)["__stderr__"] = terminal
        try:
            yield
        finally:
            vars(sys)["__stderr__"] = original
            os.dup2(terminal.fileno(), _STANDARD_ERROR)


class _Terminal(io.FileIO):
    def write(self, data: Any) -> int:
        """What is drawn after a hang-up is dropped. An error would leave Textual's writer stuck."""
        try:
            return super().write(data)
        except OSError:
            return len(data)
