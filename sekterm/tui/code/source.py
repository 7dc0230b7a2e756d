"""The source pane: a file of the audited tree, with its marks and the way back."""

from collections.abc import Collection, Sequence

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.tui.code.gutter import marks_of, with_steps
from sekterm.tui.code.navigation import Navigation
from sekterm.tui.code.recording import Recording
from sekterm.tui.desk import Change, Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.editor import edit_file
from sekterm.tui.kit.ink import Line, Span, tail
from sekterm.tui.kit.page import Page
from sekterm.tui.scanning import start_scan
from sekterm.tui.viewer.text import Marks, Text
from sekterm.tui.viewer.view import TextView

_LONG_SPAN = 3


class SourcePane(TextView):
    def __init__(self, desk: Desk, empty: str = "The code shows here.") -> None:
        super().__init__("Source", "source", empty)
        self.desk = desk
        self.path = ""
        self.companions = (Recording(self), Navigation(self))
        self._invitation = empty
        self._wanted: Location | None = None
        self._steps: Sequence[tuple[Span, Location]] = ()
        self._file_marks: dict[str, Marks] = {}
        self._back: list[Location] = []
        self._forward: list[Location] = []

    @property
    def here(self) -> Location:
        """The name under the cursor."""
        word = self.word()
        return Location(self.path, self.line, word.start() + 1 if word else 0)

    @property
    def selection(self) -> Location:
        return Location(self.path, self.selected[0], end_line=self.selected[-1])

    def show(self, location: Location | None, steps: Sequence[tuple[Span, Location]] = ()) -> None:
        """Follow another pane. This starts a new trail."""
        self._steps = steps
        self._back.clear()
        self._forward.clear()
        self._open(location)

    def mark_steps(self, steps: Sequence[tuple[Span, Location]]) -> None:
        self._steps = steps
        self._mark()

    def jump(self, location: Location) -> None:
        if self.text:
            self._back.append(self.here)
        self._forward.clear()
        self._open(location)

    def bring_up(self) -> None:
        self.query_ancestor(Page).focus_pane(self)

    def load(self, changes: Collection[Change]) -> None:
        self._file_marks.clear()
        if self.path and Change.TREE in changes and self.text is None:
            self._open(self._wanted)
        elif self.path and Change.TREE in changes:
            text = self._read(self.path)
            if not (text and self.text and text.lines == self.text.lines):
                self.show_text(text, self.line, self.offset_in_line)
        self._mark()

    def draw(self, width: int, height: int) -> list[Line]:
        self._retitle()
        return super().draw(width, height)

    def place(self, line: int, offset: int) -> None:
        super().place(line, offset)
        self._retitle()

    @action("code.next_name", "l w right", "Next name in the line", when=TextView.has_text)
    def next_name(self) -> None:
        self._step_name(1)

    @action("code.previous_name", "h left", "Previous name in the line", when=TextView.has_text)
    def previous_name(self) -> None:
        self._step_name(-1)

    @action("code.back", "backspace ctrl+o", "Go back", "back", lambda pane: pane._back)
    def back(self) -> None:
        self._forward.append(self.here)
        self._open(self._back.pop())

    @action("code.forward", "ctrl+r", "Go forward again", when=lambda pane: pane._forward)
    def forward(self) -> None:
        self._back.append(self.here)
        self._open(self._forward.pop())

    @action("code.editor", "e", "Open $EDITOR at this line", when=TextView.has_text)
    def in_editor(self) -> None:
        edit_file(self.app, self.desk.project.workspace.locate(self.path), self.line)
        start_scan(self.desk, only_if_changed=True)

    @action("code.copy_place", "Y", "Copy the path and line number", when=TextView.has_text)
    def copy_place(self) -> None:
        self.shell.copy(str(self.here), str(self.here))

    def _retitle(self) -> None:
        self.entitle(tail(self.path, self.size.width - 4) or self.label, self._position())

    def _position(self) -> str:
        if self.text is None:
            return ""
        if self.anchor_line:
            return f"lines {self.selected[0]}–{self.selected[-1]} selected"
        return f"{self.line}/{len(self.text.lines)}"

    def _open(self, location: Location | None) -> None:
        self._wanted = location
        self.path = location.path if location else ""
        self.empty = self._invitation
        if location:
            starts_here = location.last_line - location.line >= _LONG_SPAN
            offset = max(0, location.column - 1)
            self.show_text(self._read(self.path), location.line, offset, starts_here)
        else:
            self.show_text(None)
        self._mark()

    def _read(self, path: str) -> Text | None:
        try:
            return self.desk.text(path) if self.desk.started else None
        except InputError as error:
            self.empty = str(error)
            return None

    def _mark(self) -> None:
        if self.text:
            if self.path not in self._file_marks:
                self._file_marks[self.path] = marks_of(self.desk, self.path)
            steps = [step for step in self._steps if step[1].path == self.path]
            self.marks = with_steps(self._file_marks[self.path], self.text, steps)
            self.repaint()

    def _step_name(self, by: int) -> None:
        if self.text and (word := self.word()):
            starts = [other.start() for other in self.text.words(self.line, self.offset_in_line)]
            self.place(self.line, starts[(starts.index(word.start()) + by) % len(starts)])
