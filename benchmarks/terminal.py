"""The workstation as a whole process on a terminal, timed from a key to the painted screen."""

import os
import pty
import re
import select
import subprocess
import termios
import time
from typing import Self

from commands import SEKTERM

ROWS, COLUMNS = 40, 140
PATIENCE = 60
BETWEEN_KEYS = 0.03
_STYLE = re.compile(rb"\x1b\[[0-9;?]*\w")


class Terminal:
    def __init__(self, *arguments: object) -> None:
        self._terminal, child = pty.openpty()
        termios.tcsetwinsize(child, (ROWS, COLUMNS))
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self._seen = b""
        self._started = self._now()
        self._process = subprocess.Popen(
            [SEKTERM, *map(str, arguments)],
            stdin=child,
            stdout=child,
            stderr=child,
            env=environment,
        )
        os.close(child)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.quit()
        os.close(self._terminal)

    def since_start(self, until: str) -> float:
        return self._painted(until, 0) - self._started

    def press(self, keys: str, until: str = "") -> float:
        """The seconds until the next frame, or the first that matches a pattern."""
        self.rest(BETWEEN_KEYS)
        start, pressed = len(self._seen), self._now()
        os.write(self._terminal, keys.encode())
        return self._painted(until, start) - pressed

    def has_shown(self, pattern: str, start: int = 0) -> bool:
        return bool(re.search(pattern.encode(), self._seen[start:]))

    def rest(self, quiet: float) -> None:
        """Until nothing has been painted for so many seconds, but not for ever."""
        deadline = time.monotonic() + 20 * quiet
        while time.monotonic() < deadline and self._read(quiet):
            pass

    def quit(self) -> float:
        pressed = self._now()
        if self._process.poll() is None:
            os.write(self._terminal, b"\x11")
        while self._process.poll() is None and self._read(PATIENCE):
            pass
        self._process.wait(PATIENCE)
        return self._now() - pressed

    def _now(self) -> float:
        return time.perf_counter()

    def _read(self, patience: float) -> bool:
        if not select.select([self._terminal], [], [], patience)[0]:
            return False
        try:
            data = os.read(self._terminal, 1 << 20)
        except OSError:  # The terminal closes with the process.
            return False
        self._arrived = self._now()
        self._seen += _STYLE.sub(b"", data)
        return bool(data)

    def _painted(self, until: str, start: int) -> float:
        while not (len(self._seen) > start and self.has_shown(until, start)):
            if not self._read(PATIENCE):
                last = self._seen[-2000:].decode(errors="replace")
                raise SystemExit(f"The workstation never painted {until!r}, after:\n{last}")
            while self._read(0.002):
                pass
        return self._arrived
