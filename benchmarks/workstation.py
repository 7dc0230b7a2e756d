"""Time the workstation as a whole process on a terminal, from a key to the painted screen.

    python benchmarks/workstation.py [--candidates 50000] [--tree DIR] [--keep DIR]

Without --tree it makes one with that many candidates and a 20,000-line file. CPU time is that of
the thread that draws; on a busy machine it says more than the wall time does.
"""

import argparse
import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

from sekterm.audit import queue
from sekterm.audit.project import open_project
from sekterm.core.queue import Place

SEKTERM = str(Path(sys.executable).with_name("sekterm"))
PER_FILE, LONG_FILE, COLUMNS, ROWS = 50, 20_000, 140, 40
PAGE_DOWN, ESCAPE = "\x1b[6~", "\x1b"
SCREENS = {
    "2": "answered",
    "3": "Provenance",
    "4": "Read next",
    "5": "with no guard",
    "6": "Results",
    "7": "Tokens",
    "8": "on of",
    "1": "open of",
}
Timing = tuple[float, float]


class Terminal:
    def __init__(self, tree: Path) -> None:
        self._terminal, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        started = time.perf_counter()
        self._process = subprocess.Popen(
            [SEKTERM, tree], stdin=child, stdout=child, stderr=child, env=environment
        )
        os.close(child)
        self.opening = self._painted(r"open of[\s\S]*\d+/\d+ ─") - started, self._cpu()

    def press(self, keys: str, until: str = "") -> Timing:
        """Until the first frame after the key, or the first that holds some text."""
        self.rest(0.03)
        cpu, started = self._cpu(), time.perf_counter()
        os.write(self._terminal, keys.encode())
        return self._painted(until) - started, self._cpu() - cpu

    def rest(self, quiet: float) -> None:
        deadline = time.monotonic() + 20 * quiet
        while select.select([self._terminal], [], [], quiet)[0] and time.monotonic() < deadline:
            os.read(self._terminal, 1 << 20)

    def quit(self) -> None:
        os.write(self._terminal, b"\x11")
        while self._process.poll() is None:
            if select.select([self._terminal], [], [], 0.1)[0]:
                try:
                    os.read(self._terminal, 1 << 20)
                except OSError:
                    self._process.wait()

    def _painted(self, until: str) -> float:
        seen = b""
        while select.select([self._terminal], [], [], 20)[0]:
            seen += os.read(self._terminal, 1 << 20)
            arrived = time.perf_counter()
            ended = not select.select([self._terminal], [], [], 0.002)[0]
            if ended and re.search(until.encode(), re.sub(rb"\x1b\[[0-9;?]*\w", b"", seen)):
                return arrived
        self._process.kill()
        raise SystemExit(f"The workstation never painted {until!r}.")

    def _cpu(self) -> float:
        file = Path(f"/proc/{self._process.pid}/schedstat")
        return int(file.read_text().split()[0]) / 1e9 if file.exists() else 0


def show(label: str, timings: list[Timing]) -> None:
    def figures(values: tuple[float, ...]) -> str:
        p95 = sorted(values)[min(len(values) - 1, int(len(values) * 0.95))]
        return f"{statistics.median(values) * 1000:>7.0f} {p95 * 1000:>6.0f}"

    wall, cpu = zip(*timings, strict=True)
    print(f"{figures(wall)}  {figures(cpu)}  {len(timings):>4}  {label}", flush=True)


def make_tree(root: Path, candidates: int) -> None:
    def function(name: str) -> str:
        return f"def hash_{name}(password):\n    return hashlib.md5(password + {name}).digest()\n\n"

    root.mkdir()
    for file in range(candidates // PER_FILE - 1):
        functions = (function(f"user{file}_{n}") for n in range(PER_FILE))
        (root / f"module{file}.py").write_text("import hashlib\n" + "".join(functions))
    filler = 'total = sum(item["price"] * 1.2 for item in basket if item)  # with tax\n'
    parts = (function(f"a{n}") + filler * (LONG_FILE // PER_FILE - 3) for n in range(PER_FILE))
    (root / "long.py").write_text("import hashlib\n" + "".join(parts))


def measure(tree: Path) -> None:
    subprocess.run([SEKTERM, "scan", tree], check=True, capture_output=True)
    with open_project(tree) as project:
        queue.save_place(project, Place())
    print("wall ms: median, p95   CPU ms: median, p95   count")
    terminal = Terminal(tree)
    show("keys while the project loads", [terminal.press(key) for key in "jk" * 10])
    terminal.rest(3)
    moves = {
        "down the queue": "j" * 60 + "k" * 60,
        "promote, defer and undo": "pdd" * 5 + "u" * 15,
        "down the source": "\r" + "j" * 40 + "k" * 40,
    }
    every = []
    for label, keys in moves.items():
        show(label, timings := [terminal.press(key) for key in keys])
        every += timings
    terminal.press(ESCAPE)
    show("a page of the queue", pages := [terminal.press(PAGE_DOWN) for _ in range(20)])
    show("all of those keys", every + pages)
    terminal.press("<")
    terminal.press("/", "Filter")
    show("each key of a filter", [terminal.press(key) for key in "user12 sev:high cwe:9 path:mod"])
    terminal.press(ESCAPE)
    for key, text in SCREENS.items():
        show(f"first opening of screen {key}", [terminal.press(key, text)])
        terminal.rest(1)
    show("switching screens", [terminal.press(key, text) for key, text in SCREENS.items()])
    terminal.quit()
    openings = []
    for _ in range(5):
        terminal = Terminal(tree)
        openings.append(terminal.opening)
        terminal.quit()
    show("reopening, from the command to the queue and its code", openings)
    terminal = Terminal(tree)
    terminal.rest(3)
    terminal.press("r")
    show("keys during a rescan", [terminal.press(key) for key in "jk" * 20])
    started = time.perf_counter()
    terminal.quit()
    show("quitting during that rescan", [(time.perf_counter() - started, 0)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--candidates", type=int, default=50_000)
    parser.add_argument("--tree", type=Path, help="a real tree with at least 15 candidates")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the project between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        os.environ["SEKTERM_HOME"] = str(folder / "home")
        tree = options.tree or folder / "tree"
        if not tree.exists():
            make_tree(tree, options.candidates)
        measure(tree)


if __name__ == "__main__":
    main()
