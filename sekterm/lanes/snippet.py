"""Scan one piece of text that is no part of the tree, in a worker that stays warm."""

import multiprocessing
import signal
import threading
from contextlib import suppress
from functools import lru_cache
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.core.errors import StepError
from sekterm.core.files import Gap, GapKind, Role, TreeFile
from sekterm.core.text import split_lines
from sekterm.core.vocabulary import Lane
from sekterm.graph.cache import key_of, stamps
from sekterm.graph.workers import prepare_workers
from sekterm.lanes.request import ScanRequest
from sekterm.languages.registry import FRONT_ENDS
from sekterm.library.models import own_models
from sekterm.library.rules import load_rules
from sekterm.matchers.file import FileMatcher
from sekterm.matchers.markers import apply_markers
from sekterm.taint.examples import analyse

_SECONDS = 60


class Snippet(Struct, frozen=True):
    path: str
    language: str
    text: str


class SnippetScan(Struct, frozen=True):
    candidates: list[Candidate]
    gaps: list[Gap]


class SnippetScanner:
    """A parser can crash, and starting a process costs more than a scan: so one is kept."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worker: tuple[BaseProcess, Connection] | None = None

    def scan(self, snippet: Snippet, request: ScanRequest) -> SnippetScan:
        with self._lock:
            self._worker = self._worker or _start()
            connection = self._worker[1]
            with suppress(EOFError, OSError):
                connection.send((snippet, request))
                if connection.poll(_SECONDS):
                    scanned: SnippetScan = connection.recv()
                    return scanned
            self.close()
        raise StepError("The parser crashed or hung on this code, so it was not scanned.")

    def close(self) -> None:
        if self._worker:
            (process, connection), self._worker = self._worker, None
            connection.close()
            process.kill()
            process.join()


def _start() -> tuple[BaseProcess, Connection]:
    prepare_workers()
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            connection.send(_scan(*connection.recv()))


def _scan(snippet: Snippet, request: ScanRequest) -> SnippetScan:
    folders, off = request.rule_folders, request.disabled_rules
    matcher = _matcher(folders, off, request.library_cache, key_of(stamps(folders)))
    file = TreeFile(snippet.path, snippet.language, Role.SOURCE, len(snippet.text), 0)
    matches = matcher.match(file, snippet.text)
    candidates, gaps = list(matches.candidates), list(matches.gaps)
    if snippet.language not in FRONT_ENDS:
        message = f"Text in {snippet.language} gets no flow analysis, only pattern and regex rules."
        return SnippetScan(candidates, [*gaps, Gap(Lane.FLOW, GapKind.NOT_CHECKED, message)])
    masked = matcher.mask(snippet.text)
    try:
        flows = analyse({snippet.path: masked}, own_models(folders), request.threats)
    except Exception as error:  # The rules' matches still stand.
        flows = []
        gaps.append(Gap(Lane.FLOW, GapKind.FAILED, f"The flow analysis failed: {error!r}."))
    lines = split_lines(masked)
    candidates += [apply_markers(found, lines) for found in flows if found.rule not in off]
    return SnippetScan(candidates, gaps)


@lru_cache(maxsize=1)
def _matcher(
    folders: tuple[Path, ...], disabled: frozenset[str], cache: Path | None, _stamp: bytes
) -> FileMatcher:
    return FileMatcher(load_rules(folders, disabled, cache))
