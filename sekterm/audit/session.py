"""A project's graph, kept in memory between operations and loaded again when the tree changes."""

import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property, partial
from itertools import chain
from threading import Lock, RLock
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from sekterm.audit.project import Project
from sekterm.audit.scan import scan_request
from sekterm.core.errors import InputError
from sekterm.core.files import FileStatus, TreeFile
from sekterm.core.lessons import Lesson, LessonKind
from sekterm.core.queries import QueryResult
from sekterm.core.symbols import Symbol
from sekterm.core.vocabulary import Lane
from sekterm.graph.cache import stamps
from sekterm.ir.units import Unit
from sekterm.lanes import flow
from sekterm.lanes.request import DETERMINISTIC_LANES, ScanRequest
from sekterm.lanes.scan import rare_collections
from sekterm.lanes.surveys import Surveys
from sekterm.languages.registry import FRONT_ENDS
from sekterm.query.graph import Graph
from sekterm.query.lowering import Lowering
from sekterm.query.outline import outline
from sekterm.store import runs
from sekterm.taint.analysis import Analysis
from sekterm.taint.catalog import BY_NAME
from sekterm.workspace.access import last_change
from sekterm.workspace.names import system_name


class Session:
    """One state of the tree. Use it only inside `session`, which holds its lock."""

    def __init__(self, request: ScanRequest) -> None:
        self.request = request
        self.results: dict[tuple[object, ...], QueryResult] = {}
        self._rules = stamps(request.rule_folders)
        self._graphs: dict[tuple[object, ...], Graph] = {}
        self._analyses: dict[str, Analysis] = {}
        with closing(Surveys(request)) as surveys:
            self.surveys = surveys
            for _ in chain(*surveys.stages()):
                pass
        by_path = surveys.by_path
        self.files: list[TreeFile] = [
            file
            for file in surveys.files
            if by_path[file.path].coverage.status is not FileStatus.SKIPPED
        ]
        """Those that a scan analyses."""
        self._lowered = {
            file.path: (file, by_path[file.path].coverage.digest)
            for file in surveys.files
            if by_path[file.path].unit
        }
        self.lowering = Lowering(surveys.workspace, self._lowered, surveys.cache, request.workers)
        self._times = self._modified()

    @property
    def paths(self) -> list[str]:
        """The files of the graph."""
        return list(self._lowered)

    def outline(self, path: str) -> list[Symbol]:
        if path not in self._lowered:
            return []
        unit = msgspec.msgpack.decode(self.surveys.by_path[path].unit, type=Unit)
        return outline(path, unit, self.surveys.texts)

    @cached_property
    def symbols(self) -> list[Symbol]:
        return [symbol for path in self._lowered for symbol in self.outline(path)]

    def graph(self, lessons: Sequence[Lesson] = ()) -> Graph:
        """With the project's lessons, and these too."""
        request = self.request
        every = tuple(dict.fromkeys((*request.lessons, *lessons)))
        key = (every, request.threats)
        if key not in self._graphs:
            # That of the project's own lessons stays, beside the last that was tried.
            own = (request.lessons, request.threats)
            self._graphs = {old: graph for old, graph in self._graphs.items() if old == own}
            languages = {p: FRONT_ENDS[file.language] for p, (file, _) in self._lowered.items()}
            analyse = partial(self._analysis, lessons=every)
            self._graphs[key] = Graph(languages, analyse, self.lowering, request.threats)
        return self._graphs[key]

    def _analysis(self, language: str, lessons: Sequence[Lesson]) -> Analysis:
        if found := self._taught(language, lessons):
            return found
        fresh = flow.analyse(self.surveys.subject(language), self.surveys.texts, lessons)
        if lessons == self.request.lessons:
            self._analyses[language] = fresh
        return fresh

    def _taught(self, language: str, lessons: Sequence[Lesson]) -> Analysis | None:
        """One that shares what is resolved already, if the lessons leave that as it is."""
        base = self._analyses.get(language)
        changed = set(base.lessons).symmetric_difference(lessons) if base else ()
        if base is None or any(_renames(lesson, base) for lesson in changed):
            return None
        return base.taught(lessons)

    def serves(self, request: ScanRequest, walk: bool) -> bool:
        """Edits show without a walk of the tree. A new file shows only with one."""
        was = replace(self.request, lessons=request.lessons, threats=request.threats)
        if was != request or self._rules != stamps(request.rule_folders):
            return False
        if walk:
            return self.surveys.workspace.files(request.scope) == self.surveys.files
        return self._times == self._modified()

    @cached_property
    def _places(self) -> list[str]:
        return [
            os.path.join(self.surveys.workspace.root, system_name(file.path)) for file in self.files
        ]

    def _modified(self) -> list[int]:
        return list(map(_change_time, self._places))


class _Holder:
    def __init__(self) -> None:
        self.lock = RLock()
        self.session: Session | None = None
        self.scans: list[object] = []
        self.closed = False

    def load(self, request: ScanRequest) -> None:
        if self.session is not None:
            self.session.lowering.close()
            self.session = None
            # A graph is all cycles, and so old that no routine collection would reach it.
            gc.collect()
        self.session = Session(request)

    def close(self) -> None:
        self.closed = True
        if self.session is not None:
            self.session.lowering.close()


_holders: WeakKeyDictionary[Project, _Holder] = WeakKeyDictionary()
_holders_lock = Lock()


@contextmanager
def session(project: Project) -> Iterator[Session]:
    """Other threads wait until the block ends."""
    with _holders_lock:
        if project not in _holders:
            _holders[project] = _Holder()
            project.resources.callback(_holders[project].close)
        holder = _holders[project]
    with holder.lock, rare_collections():
        if holder.closed:
            raise InputError("The project has been closed.")
        request = scan_request(project)
        if Lane.FLOW not in request.lanes:
            request = replace(request, lanes=DETERMINISTIC_LANES)
        scans: list[object] = [run.id for run in runs.runs(project.store, "scan", 1)]
        if holder.session is None or not holder.session.serves(request, scans != holder.scans):
            holder.load(request)
        assert holder.session is not None
        holder.scans, holder.session.request = scans, request
        yield holder.session


def _renames(lesson: Lesson, analysis: Analysis) -> bool:
    """Whether names may resolve otherwise with the lesson: the resolver asks what models know."""
    if lesson.kind is LessonKind.GUARD or ":" in lesson.target:
        return False
    if lesson.target.startswith(BY_NAME):
        return lesson.target.removeprefix(BY_NAME) in analysis.program.functions
    return lesson in analysis.lessons or lesson.target not in analysis.catalog.libraries.known


def _change_time(path: str) -> int:
    try:
        return last_change(os.lstat(path))
    except OSError:
        return 0
