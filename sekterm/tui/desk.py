"""What the screens share: the project, what has been loaded from it, and word of each change."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from typing import Protocol

from sekterm.audit import anchors, coverage, findings, queue, scan
from sekterm.audit.project import Project
from sekterm.core.candidates import Candidate, Location
from sekterm.core.coverage import Coverage
from sekterm.core.decisions import Action
from sekterm.core.errors import InputError
from sekterm.core.findings import Finding
from sekterm.core.queue import QueueEntry
from sekterm.core.text import window
from sekterm.core.vocabulary import Word
from sekterm.review.filters import QueueIndex
from sekterm.tui.jobs import Jobs
from sekterm.tui.kit.loader import Loader
from sekterm.tui.kit.shell import Shell
from sekterm.tui.viewer.text import Text
from sekterm.workspace.languages import language_of

_FIRST_ROWS = 200
_QUIET_SECONDS = 0.2
_GLANCE_SECONDS = 0.02


class ScreenName(Word):
    TRIAGE = "triage"
    CHECKLISTS = "checklists"
    FINDINGS = "findings"
    FILES = "files"
    ROUTES = "routes"
    QUERY = "query"
    RUNS = "runs"
    LIBRARY = "library"


class Change(Word):
    """What a screen may have to load again."""

    QUEUE = "queue"
    """Which candidates there are, or their order."""
    DECISIONS = "decisions"
    JUDGEMENTS = "judgements"
    """A model's run has made a call."""
    TREE = "tree"
    FIGURES = "figures"
    """`Desk.coverage` and `Desk.findings`, which follow every other change a moment later."""


class Screens(Protocol):
    async def open_screen(self, name: ScreenName, subject: object = None) -> None: ...

    def focus_list(self) -> None: ...

    def announce(self, *changes: Change) -> None: ...

    async def show_code(self, location: Location) -> None: ...

    def show_undone(self, undone: Action) -> None: ...


class Queue:
    def __init__(self, entries: list[QueueEntry]) -> None:
        self.entries = {entry.id: entry for entry in entries}
        self._touched: set[str] = set()
        self._by_path = defaultdict(list)
        for entry in entries:
            self._by_path[entry.path].append(entry.id)

    @cached_property
    def search(self) -> QueueIndex:
        return QueueIndex(list(self.entries.values()))

    def in_file(self, path: str) -> list[QueueEntry]:
        return [self.entries[id] for id in self._by_path.get(path, ())]

    def update(self, entries: list[QueueEntry]) -> None:
        for entry in entries:
            if entry.id not in self.entries:
                self._by_path[entry.path].append(entry.id)
            self.entries[entry.id] = entry
            self._touched.add(entry.id)
        vars(self).pop("search", None)

    def take_touched(self) -> set[str]:
        """The ids that were updated since the last call."""
        touched, self._touched = self._touched, set()
        return touched


class Desk:
    def __init__(self, project: Project, shell: Shell, screens: Screens) -> None:
        self.project = project
        self.shell = shell
        self.screens = screens
        self.jobs = Jobs(shell, self.reload)
        self.place = queue.place(project)
        self.coverage: Coverage | None = None
        self.findings: list[Finding] = []
        self.text = lru_cache(maxsize=64)(self._read)
        first = queue.entries(project, limit=_FIRST_ROWS)
        self.queue = Queue(first)
        self.whole_queue = len(first) < _FIRST_ROWS
        if not self.whole_queue and self.place.candidate:
            self.queue.update(queue.entries(project, [self.place.candidate]))
        self._version = project.store.version()
        self.started = False
        """Whether the first picture is up. No file is read before that."""
        self._touched: set[str] = set()
        self._queue = Loader(shell, lambda: Queue(queue.entries(project)), self._queue_loaded)
        self._preparing = ""
        self._preparer = Loader(
            shell, lambda: self.code_at(Location(self._preparing, 1)), pause=_GLANCE_SECONDS
        )
        self._figures = Loader(
            shell,
            lambda: (coverage.coverage(project), findings.findings(project)),
            self._figures_loaded,
            _QUIET_SECONDS,
        )

    @property
    def scanned(self) -> bool:
        return scan.last_scan(self.project) is not None

    def candidate(self, id: str) -> Candidate | None:
        """With its flows. None if the tree no longer has it, as when a scan has just merged it."""
        try:
            return queue.candidate(self.project, id) if id in self.queue.entries else None
        except InputError:
            return None

    def code_at(self, location: Location) -> str:
        try:
            return window(self.text(location.path).lines[location.line - 1], location.column)
        except InputError, IndexError:
            return ""

    def prepare(self, path: str) -> None:
        """Read a file aside, since the next key will probably want it."""
        if self.started and path != self._preparing:
            self._preparing = path
            self._preparer.request()

    def start(self) -> None:
        """Load what the first picture did without."""
        if not self.whole_queue:
            self._queue.request()
        self._figures.request()
        self.shell.aside(self.project.store.verify)

    def decided(self, message: str, candidates: Iterable[str] = ()) -> None:
        """Tell every screen of a decision that has been stored, and the auditor how to undo it."""
        self.refresh(list(candidates))
        self.shell.say(f"{message} ({self.shell.key_for('audit.undo', 'u')} undoes it)")

    def refresh(self, candidates: Collection[str] = ()) -> None:
        if candidates:
            self.queue.update(queue.entries(self.project, candidates))
            if self._queue.busy:
                self._touched.update(candidates)
        self.screens.announce(Change.DECISIONS)
        self._figures.request()

    def found(self, entries: list[QueueEntry]) -> None:
        self.queue.update(entries)
        self.screens.announce(Change.QUEUE)

    def reload(self) -> None:
        """Anything may have changed, the files too."""
        self._version = self.project.store.version()
        self._queue.request()
        self._figures.request()

    def poll(self) -> None:
        """Follow what a command or a coding agent stores while the workstation is open."""
        if not self.jobs.running and self.project.store.version() != self._version:
            self.reload()

    def _queue_loaded(self, loaded: Queue) -> None:
        self.queue, self.whole_queue = loaded, True
        # A decision made during the load is newer than what the load read.
        if self._touched:
            loaded.update(queue.entries(self.project, self._touched))
            self._touched.clear()
        self.text.cache_clear()
        self.screens.announce(Change.QUEUE, Change.TREE, Change.DECISIONS)

    def _figures_loaded(self, figures: tuple[Coverage, list[Finding]]) -> None:
        self.coverage, self.findings = figures
        self.screens.announce(Change.FIGURES)

    def _read(self, path: str) -> Text:
        return Text(anchors.masked_lines(self.project, path), language_of(path) or "text")
