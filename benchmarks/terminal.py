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
        self._seen = bytearray()
        self._started = time.perf_counter()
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
        start, pressed = len(self._seen), time.perf_counter()
        os.write(self._terminal, keys.encode())
        return self._painted(until, start) - pressed

    def send(self, keys: str) -> None:
        """Keys that are not timed, and that may paint nothing."""
        os.write(self._terminal, keys.encode())
        self.rest(0.2)

    def rest(self, quiet: float) -> None:
        """Until nothing has been painted for so many seconds, but not for ever."""
        deadline = time.monotonic() + 20 * quiet
        while time.monotonic() < deadline and self._read(quiet):
            pass

    def quit(self) -> float:
        pressed = time.perf_counter()
        if self._process.poll() is None:
            os.write(self._terminal, b"\x11")
        while self._process.poll() is None and self._read(PATIENCE):
            pass
        self._process.wait(PATIENCE)
        return time.perf_counter() - pressed

    def _read(self, patience: float) -> bool:
        if not select.select([self._terminal], [], [], patience)[0]:
            return False
        try:
            data = os.read(self._terminal, 1 << 20)
        except OSError:  # The terminal closes with the process.
            return False
        self._arrived = time.perf_counter()
        self._seen += data
        return bool(data)

    def _text(self, start: int) -> bytes:
        return _STYLE.sub(b"", self._seen[start:])

    def _painted(self, until: str, start: int) -> float:
        while not (len(self._seen) > start and re.search(until.encode(), self._text(start))):
            if not self._read(PATIENCE):
                last = self._text(start)[-2000:].decode(errors="replace")
                raise SystemExit(f"The workstation never painted {until!r}, after:\n{last}")
            while self._read(0.002):
                pass
        return self._arrived
