"""The real program on a real terminal."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from sekterm.audit import coverage, queue, scan
from sekterm.audit.project import open_project
from sekterm.core.files import FileStatus
from sekterm.core.vocabulary import State
from tests.tui.shop import SHOP


def is_at_work(process):
    """A worker has a second thread once it has started."""
    return "spawn_main" in " ".join(process.cmdline()) and process.num_threads() > 1


class Terminal:
    def __init__(self, root, typed_ahead=b""):
        self.fd, child = pty.openpty()
        termios.tcsetwinsize(child, (36, 120))
        os.write(self.fd, typed_ahead)
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("sekterm"), root],
            stdin=child,
            stdout=child,
            stderr=child,
            env=os.environ | {"TERM": "xterm-256color"},
            start_new_session=True,
        )
        os.close(child)
        self.seen = b""

    def expect(self, text):
        while text.encode() not in re.sub(rb"\x1b\[[0-9;?]*\w", b"", self.seen):
            assert select.select([self.fd], [], [], 60)[0], self.seen[-2000:]
            self.seen += os.read(self.fd, 1 << 16)

    def read_to_the_end(self):
        with suppress(OSError):
            while select.select([self.fd], [], [], 60)[0] and (data := os.read(self.fd, 1 << 16)):
                self.seen += data

    def frozen_workers(self):
        """Stop the scan's workers where they are, as a parser that has lost its way does."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            children = psutil.Process(self.process.pid).children()
            with suppress(psutil.Error):
                if workers := [child for child in children if is_at_work(child)]:
                    for worker in workers:
                        worker.suspend()
                    return workers
            if select.select([self.fd], [], [], 0.005)[0]:
                self.seen += os.read(self.fd, 1 << 16)
        raise AssertionError("No worker started.")


def test_keys_typed_before_it_starts_land_and_a_closed_terminal_loses_nothing(project):
    terminal = Terminal(project.root, typed_ahead=b"p")
    try:
        terminal.expect("to F-1")
        os.write(terminal.fd, b"x\x1bd2")
        terminal.expect("answered")
        os.close(terminal.fd)
        terminal.process.wait(60)
    finally:
        terminal.process.kill()
    assert [entry.state for entry in queue.entries(project)][:2] == [State.PROMOTED, State.REVIEWED]
    assert queue.place(project).screen == "checklists"


@pytest.mark.parametrize("way", ["q", "a closed terminal"])
def test_quitting_in_the_middle_of_a_scan_leaves_nothing_running(make_tree, way):
    long = "".join(f"def f{n}(a):\n    return g(a + {n})\n" for n in range(5000))
    root = make_tree(SHOP | {"long.py": long})
    terminal, workers = Terminal(root), []
    try:
        workers = terminal.frozen_workers()
        if way == "q":
            os.write(terminal.fd, b"q")
            terminal.read_to_the_end()
            assert b"\x1b[?1049l" in terminal.seen
        os.close(terminal.fd)
        assert terminal.process.wait(30) == 0
        _, left = psutil.wait_procs(workers, timeout=1)
        assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)
    finally:
        for process in (terminal.process, *workers):
            with suppress(psutil.Error):
                process.kill()
    with open_project(root) as project:
        assert scan.needs_scan(project)
        assert scan.scan(project).ids
        assert all(file.status is FileStatus.ANALYSED for file in coverage.coverage(project).files)
