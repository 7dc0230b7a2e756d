"""The real program on a real terminal."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
from pathlib import Path

from sekterm.audit import queue
from sekterm.core.vocabulary import State


class Terminal:
    def __init__(self, root, typed_ahead):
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
