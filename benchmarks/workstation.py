"""Every screen of the workstation, and what auditors do there. Keys give their 95th percentile."""

import os
import statistics
from collections.abc import Iterable, Iterator
from pathlib import Path

from sekterm.audit import queue, scan
from sekterm.audit.project import Project, open_project
from sekterm.core.queue import Place
from sekterm.core.runs import Run
from sekterm.tui.desk import ScreenName

from commands import FLOWS, STRUCTURAL
from servers import Servers
from terminal import Terminal

ENTER, ESCAPE, PAGE_DOWN, PAGE_UP = "\r", "\x1b", "\x1b[6~", "\x1b[5~"
CTRL_F, CTRL_P, SHIFT_TAB = "\x06", "\x10", "\x1b[Z"
QUEUE_AND_CODE = r"open of[\s\S]*\d+/\d+ ─"
SHOWN_BY = {
    ScreenName.TRIAGE: "open of",
    ScreenName.CHECKLISTS: "answered",
    ScreenName.FINDINGS: "Provenance",
    ScreenName.FILES: "Read next",
    ScreenName.ROUTES: "with no guard",
    ScreenName.QUERY: "Results",
    ScreenName.RUNS: "Tokens",
    ScreenName.LIBRARY: r"[1-9]\d* on of",
}

Timings = Iterator[tuple[str, float]]


def audit(tree: Path, folder: Path, servers: Servers) -> Timings:
    os.environ |= {"SEKTERM_BASE_URL": servers.model.url, "SEKTERM_MODEL": "scripted"}
    try:
        with Terminal("demo") as terminal:
            yield "`demo`, to its candidates and code", terminal.since_start(QUEUE_AND_CODE)
        with open_project(tree) as project:
            yield from _audit(project)
    finally:
        del os.environ["SEKTERM_BASE_URL"], os.environ["SEKTERM_MODEL"]


def _audit(project: Project) -> Timings:
    with Terminal(project.root) as terminal:
        yield "a new tree, to the first picture", terminal.since_start("open of")
        yield "keys during the first scan", _keys(terminal, _during_a_scan(project, after=None))
    queue.save_place(project, Place())
    with Terminal(project.root) as terminal:
        yield "reopening, to the queue and code", terminal.since_start(QUEUE_AND_CODE)
        yield "keys while the project loads", _keys(terminal, "jk" * 10)
        terminal.rest(1)
        for part in (_triage, _screens, _dialogs, _graph):
            yield from part(terminal)
        yield from _jobs(terminal, project)


def _triage(terminal: Terminal) -> Timings:
    yield "keys in the queue", _keys(terminal, [*"jjjjjkkkkk" * 4, *[PAGE_DOWN, PAGE_UP] * 5])
    yield "promote, defer and undo", _keys(terminal, "pdd" * 5 + "u" * 14)
    yield "keys in the source", _keys(terminal, ENTER + "kkjj" * 10 + ESCAPE)
    terminal.press("/", "Filter")
    yield "keys of a filter", _keys(terminal, "user12 sev:high cwe:9 path:mod" + ESCAPE)


def _screens(terminal: Terminal) -> Timings:
    for name in (*list(ScreenName)[1:], ScreenName.TRIAGE):
        # Query comes later, since it starts to load the graph.
        if name is not ScreenName.QUERY:
            yield f"{name.title()} screen", _open(terminal, name)
            terminal.rest(0.3)
    _open(terminal, ScreenName.CHECKLISTS)
    yield "answering items", _p95(terminal.press("o", "undoes it") for _ in range(5))
    _open(terminal, ScreenName.LIBRARY)
    yield "keys in the library", _keys(terminal, "jjjkkk" * 3)
    _open(terminal, ScreenName.FILES)
    yield "keys in the tree of files", _keys(terminal, "jjkk" * 5)
    _open(terminal, ScreenName.FINDINGS)
    yield "the report's preview", _dialog(terminal, "p", "─ Report ─")
    _open(terminal, ScreenName.TRIAGE)


def _dialogs(terminal: Terminal) -> Timings:
    yield "help", _answered(terminal, "")
    yield "palette", _dialog(terminal, CTRL_P, "─ Palette ─")
    yield "finding a file", _dialog(terminal, "F", "─ Files ─")
    terminal.press(CTRL_F, "Search the tree")
    yield "searching the tree", _dialog(terminal, "return" + ENTER, "Which line")
    yield "finding a symbol", _dialog(terminal, "S", "─ Symbols ─")


def _graph(terminal: Terminal) -> Timings:
    terminal.press("S", "─ Symbols ─")
    terminal.press(ENTER, "callers")
    terminal.rest(0.3)
    yield "callers", _dialog(terminal, "c", r"Which caller|found no|no function|\d+/\d+ ─")
    terminal.send(ESCAPE)
    yield "Query screen", _open(terminal, ScreenName.QUERY)
    yield "keys while the graph loads", _p95(map(terminal.press, "zz" * 10))
    for label, text in (("a structural query", STRUCTURAL), ("a flow query", FLOWS)):
        terminal.press("/", "earlier|cpg")
        terminal.send(text)
        yield label, _answered(terminal, ENTER)
    _open(terminal, ScreenName.TRIAGE)
    yield "variants", _answered(terminal, "V")
    _open(terminal, ScreenName.TRIAGE)
    yield "switching screens", _p95(_open(terminal, name) for name in reversed(ScreenName))


def _jobs(terminal: Terminal, project: Project) -> Timings:
    keys = _during_a_scan(project, after=scan.last_scan(project))
    terminal.press("r")
    yield "keys during a rescan", _keys(terminal, keys)
    yield "a triage's estimate", terminal.press("T", "Triage the whole queue")
    terminal.press("t")
    yield "keys during a triage", _keys(terminal, "jk" * 10)
    terminal.press("r")
    yield "quitting during both", terminal.quit()


def _open(terminal: Terminal, name: ScreenName) -> float:
    return terminal.press(str(name.rank + 1), SHOWN_BY[name])


def _dialog(terminal: Terminal, keys: str, until: str) -> float:
    seconds = terminal.press(keys, until)
    terminal.press(ESCAPE)
    return seconds


def _answered(terminal: Terminal, key: str) -> float:
    """Where no text marks an answer, the help does: typed ahead, it opens only after it."""
    return _dialog(terminal, f"{key}?", "─ Keys ─")


def _keys(terminal: Terminal, keys: Iterable[str]) -> float:
    return _p95(map(terminal.press, keys))


def _during_a_scan(project: Project, after: Run | None) -> Iterator[str]:
    """Keys until its candidates have been loaded. Only tab paints while the queue is empty."""
    while scan.last_scan(project) == after:
        yield from "jk" if after else ("\t", SHIFT_TAB)
    yield from ("\t", SHIFT_TAB) * 10


def _p95(seconds: Iterable[float]) -> float:
    return statistics.quantiles([*seconds], n=20, method="inclusive")[-1]
