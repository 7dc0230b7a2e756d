"""Files: browse the tree, mark what has been read, and see what is best read next."""

from collections import Counter
from collections.abc import Collection, Hashable

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Vertical

from sekterm.audit import coverage, reading, standards
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.files import FileCoverage, FileStatus
from sekterm.core.marks import Unread
from sekterm.core.queue import Place
from sekterm.core.wording import counted
from sekterm.tui import words
from sekterm.tui.code.recording import toggle_read
from sekterm.tui.code.source import SourcePane
from sekterm.tui.desk import Change, Desk
from sekterm.tui.files.tree import FileTree, Node, build_tree
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.document import Document, Sheet
from sekterm.tui.kit.ink import Ink, Line, tail
from sekterm.tui.kit.loader import Loader
from sekterm.tui.kit.page import Fold
from sekterm.tui.kit.rows import Rows
from sekterm.tui.screen import AuditScreen
from sekterm.tui.sheets import add_standards

_SUGGESTIONS = 30


class Suggestions(Rows[Unread]):
    row_height = 2

    def identity(self, item: Unread) -> Hashable:
        return item.location

    def draw_item(self, item: Unread, width: int) -> list[Line]:
        return [[Ink.TEXT(tail(str(item.location), width))], [Ink.MUTED(f"  {item.why}")]]


class FilesScreen(AuditScreen):
    source: SourcePane

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.files = FileTree()
        self.source = SourcePane(desk, "Move to a file, or press F to find one.")
        self.unread = Suggestions("Read next", "unread", "Nothing to suggest.")
        self.about = Document("About", "about")
        self._loader = Loader(desk.shell, lambda: (self._tree(), self._riskiest()), self._show)
        self._loading = False
        self.files.moved = self._follow
        self.files.chosen = self.unread.chosen = self.read
        self.unread.moved = self._follow_suggestion
        self.about.follow = self.follow_link

    def compose(self) -> ComposeResult:
        yield Vertical(self.files, Fold(self.unread, self.about), classes="lead")
        yield self.source

    def load(self, changes: Collection[Change]) -> None:
        if not self.files.everything:
            self._show((self._tree(), []))
            if (place := self.desk.place).path and self.files.everything:
                self._open(Location(place.path, place.line))
        if Change.FIGURES in changes:
            self._loader.request()

    def go_to(self, subject: object) -> None:
        if isinstance(subject, Location):
            super().go_to(subject)
            self._select(subject.path)

    def remember(self, place: Place) -> Place:
        source = self.source
        return replace(place, path=source.path, line=source.line) if source.path else place

    @action("files.read", "enter l right", "Read the file", "read", lambda s: not s.source.active)
    def read(self) -> None:
        if self.unread.active:
            self.go_to(self.unread.require().location)
        elif self.files.on_folder():
            self.files.fold()
        else:
            self.focus_pane(self.source)

    @action("files.mark", "m", "Mark the file or folder read or unread", "mark read")
    def mark(self) -> None:
        if self.unread.active:
            toggle_read(self.desk, [self.unread.require().location])
            return
        node = self.files.require()
        files = [
            f for f in node.files() if f.lines and (node.file or f.status != FileStatus.SKIPPED)
        ]
        if not files:
            raise InputError(f"{node.path} has no lines to read.")
        toggle_read(self.desk, [reading.whole_file(self.project, file.path) for file in files])

    @action("files.next_unread", "]", "Go to the riskiest unread code", "riskiest unread")
    async def next_unread(self) -> None:
        self.unread.items = await self.shell.wait("Weighing the unread code", self._riskiest)
        self.unread.require()
        here = 0
        places = [str(unread.location) for unread in self.unread.items]
        if str(self.source.here) in places:
            here = (places.index(str(self.source.here)) + 1) % len(places)
        self.unread.go(here)
        self.go_to(self.unread.require().location)
        self.shell.say(self.unread.require().why)

    def _riskiest(self) -> list[Unread]:
        return reading.riskiest_unread(self.project, _SUGGESTIONS)

    def _tree(self) -> list[Node]:
        files = (self.desk.coverage or coverage.coverage(self.project)).files
        undecided = Counter(e.path for e in list(self.desk.queue.entries.values()) if e.undecided)
        found = Counter(
            path for f in self.desk.findings for path in {at.path for at in f.locations}
        )
        nodes = build_tree(files, reading.read_lines(self.project), undecided, found)
        return nodes if files else []

    def _show(self, loaded: tuple[list[Node], list[Unread]]) -> None:
        self._loading = bool(self.source.path)
        self.files.fill(loaded[0])
        self.unread.show(loaded[1])
        self._loading = False

    def _open(self, location: Location) -> None:
        self._select(location.path)
        self.source.show(location)

    def _select(self, path: str) -> None:
        """Move the tree's cursor to a file that the source pane already shows."""
        self._loading = True
        self.files.reveal(path)
        self._loading = False

    def _follow(self) -> None:
        node = self.files.current
        if node and node.file and not self._loading and node.path != self.source.path:
            self.source.show(Location(node.path, 1))
        self.about.show(self._about(node) if node else Sheet(), node and node.path)

    def _follow_suggestion(self) -> None:
        if self.unread.active and self.unread.current and not self._loading:
            self._open(self.unread.current.location)

    def _about(self, node: Node) -> Sheet:
        sheet = Sheet()
        if node.file:
            _add_coverage(sheet, node.file)
        sheet.meter("read", node.read, node.lines)
        for entry in self.desk.queue.in_file(node.path)[:50]:
            title = Ink.LINK(entry.title, link=entry)
            sheet.line(words.severity_tag(entry.severity), Ink.MUTED(f" {entry.line} "), title)
        return add_standards(
            sheet, standards.for_file(self.project, node.path) if node.file else []
        )


def _add_coverage(sheet: Sheet, file: FileCoverage) -> None:
    ink = Ink.TEXT if file.status is FileStatus.ANALYSED else Ink.WARN
    sheet.text(f"{file.status}{f': {file.reason}' if file.reason else ''}", ink)
    facts = (file.language, file.role, counted(file.lines, "line"), *file.lanes)
    sheet.text(", ".join(filter(None, facts)), Ink.MUTED)
