"""A viewer for text of any length: a cursor, a selection, search, and long lines wrapped."""

import asyncio
import re
from functools import cache
from itertools import islice

from sekterm.core.errors import InputError
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Prompt
from sekterm.tui.kit.ink import Ground, Ink, Line, blank, fit, on, unindented, wrap
from sekterm.tui.kit.pane import Pane
from sekterm.tui.kit.shell import Abandoned
from sekterm.tui.viewer.syntax import Colours, Runs
from sekterm.tui.viewer.text import Marks, Stretch, Text

_MARGIN = 2
_ROOMY = 72
_BLANKS = " \t"
_LEAD, _LITTLE_LEAD = 0.6, 0.2
_COLOURING_SECONDS = 0.004
_CATCH_UP_AFTER = 0.15


class TextView(Pane):
    """Lines are numbered from 1, as in a `Location`. `offset_in_line` starts at 0."""

    NUMBERED = True

    def __init__(self, title: str = "", id: str | None = None, empty: str = "") -> None:
        super().__init__(title, id, empty)
        self.text: Text | None = None
        self.marks = Marks()
        self.line = 1
        self.offset_in_line = 0
        self.anchor_line: int | None = None
        self.pattern: re.Pattern[str] | None = None
        self._lead: float | None = None
        """How much of the next picture lies above the cursor; None to scroll the least."""
        self._numbers: list[int] = []
        self._colouring: asyncio.Task[None] | None = None

    def has_text(self) -> bool:
        return self.text is not None

    def show_text(
        self, text: Text | None, line: int = 1, offset: int = 0, starts_here: bool = False
    ) -> None:
        """A line is shown with what leads up to it, unless what matters `starts_here`."""
        in_view = text is self.text and line in self._numbers[_MARGIN:-_MARGIN]
        self._lead = _LITTLE_LEAD if starts_here else None if in_view else _LEAD
        self.text, self.anchor_line = text, None
        self.place(line, offset)

    def place(self, line: int, offset: int) -> None:
        self.line = max(1, min(line, len(self.text.lines) if self.text else line))
        self.offset_in_line = offset
        self.repaint()

    def move(self, by: int) -> None:
        if self.text is None:
            return
        if abs(by) > 1:
            self.top = max(1, self.top + by)
        self.place(self.line + by, self.offset_in_line)

    @property
    def selected(self) -> range:
        """The selected lines, or the cursor's."""
        other = self.anchor_line or self.line
        return range(min(self.line, other), max(self.line, other) + 1)

    def word(self) -> re.Match[str] | None:
        """The name under the cursor, or else the nearest one in its line."""
        words = self.text.words(self.line, self.offset_in_line) if self.text else []
        return next(
            (w for w in words if w.end() > self.offset_in_line), words[-1] if words else None
        )

    def draw(self, width: int, height: int) -> list[Line]:
        text = self.text
        if text is None:
            return self.draw_empty(width, height)
        near = sorted(range(-height // 2, height // 2), key=abs)
        around = (self.line - 1 + n for n in near if 0 < self.line + n <= len(text.lines))
        text.colours.guess(around, _COLOURING_SECONDS)
        rows = cache(lambda number: self._rows(text, number, width - 1))

        def highest(last: int, room: int) -> int:
            """The first line in view, if the lines down to `last` must fit in `room`."""
            room -= len(rows(last))
            while last > 1 and (room := room - len(rows(last - 1))) >= 0:
                last -= 1
            return last

        count = len(text.lines)
        if self._lead:
            self.top = highest(self.line, int(height * self._lead))
            self._lead = None
        self.top = max(1, min(self.top, self.line - _MARGIN))
        self.top = min(self.line, max(self.top, highest(min(count, self.line + 1), height)))
        if count - self.top < height:
            self.top = min(self.top, highest(count, height))
        numbered = ((n, row) for n in range(self.top, count + 1) for row in rows(n))
        shown = list(islice(numbered, height))
        self._numbers = [number for number, _ in shown]
        self._finish_colours(text)
        lines = [row for _, row in shown]
        return self.with_thumb(lines, self.top - 1, len(set(self._numbers)), count)

    def clicked(self, x: int, y: int, twice: bool) -> object:
        self.take_focus()
        if self.text and 0 <= y < len(self._numbers):
            source = self.text.lines[self._numbers[y] - 1]
            x -= len(str(len(self.text.lines))) + 4 + self._indent(source)
            self.place(self._numbers[y], max(0, x + len(source) - len(source.lstrip(_BLANKS))))
        return None

    @action("text.search", "/", "Search in this text", "search", when=has_text)
    async def search(self) -> None:
        start = (self.line, self.offset_in_line)

        def follow(typed: str) -> None:
            flags = re.IGNORECASE if typed.islower() else re.NOFLAG
            self.pattern = re.compile(re.escape(typed), flags) if typed else None
            self.place(*start)
            self._find(self.line, 1)

        try:
            await self.shell.ask(
                Prompt("Search", hint="Text; a capital makes case count", changed=follow)
            )
        except Abandoned:
            follow("")

    @action("text.next_match", "n", "Next match, after a search", "next", lambda v: v.pattern)
    def next_match(self) -> None:
        self._find(self.line + 1, 1)

    @action("text.previous_match", "N", "Previous match", "previous", lambda v: v.pattern)
    def previous_match(self) -> None:
        self._find(self.line - 1, -1)

    @action("text.select", "v", "Start or end a selection of lines", "select", when=has_text)
    def select(self) -> None:
        self.anchor_line = None if self.anchor_line else self.line
        self.repaint()

    @action(
        "text.clear",
        "escape",
        "Clear the selection and the search",
        when=lambda view: view.anchor_line or view.pattern,
    )
    def clear(self) -> None:
        self.anchor_line = self.pattern = None
        self.repaint()

    @action("text.copy_lines", "y", "Copy the line or the selection", when=has_text)
    def copy(self) -> None:
        lines = (
            self.text.lines[self.selected.start - 1 : self.selected.stop - 1] if self.text else []
        )
        self.shell.copy("\n".join(lines), "the line" if len(lines) == 1 else f"{len(lines)} lines")
        self.clear()

    @action("text.go_to_line", ":", "Go to a line by its number", when=has_text)
    async def go_to_line(self) -> None:
        typed = await self.shell.ask(Prompt("Go to line"))
        if not re.fullmatch(r"[0-9]{1,9}", typed):
            raise InputError(f"“{typed}” is not a line number.")
        self._lead = _LEAD
        self.place(int(typed), 0)

    def _find(self, start: int, by: int) -> None:
        if self.text and self.pattern:
            if found := self.text.find(self.pattern, start, by):
                self._lead = None if found[0] in self._numbers else _LEAD
                self.place(*found)
            else:
                self.shell.say("No match in this text.", Ink.WARN)

    def _finish_colours(self, text: Text) -> None:
        if self._colouring:
            self._colouring.cancel()
        if self._numbers and not text.colours.catch_up(self._numbers[-1] - 1, seconds=0):
            indexes = [number - 1 for number in self._numbers]
            drawn = list(map(text.colours.of, indexes))
            self._colouring = asyncio.create_task(self._colour(text.colours, indexes, drawn))

    async def _colour(self, colours: Colours, indexes: list[int], drawn: list[Runs]) -> None:
        """First the lines in view; then, if the auditor stays there, all that is above them."""
        while not colours.guess(indexes, _COLOURING_SECONDS):
            await asyncio.sleep(_COLOURING_SECONDS)
        if drawn == list(map(colours.of, indexes)):
            await asyncio.sleep(_CATCH_UP_AFTER)
            while not colours.catch_up(indexes[-1], _COLOURING_SECONDS):
                await asyncio.sleep(_COLOURING_SECONDS)
        if drawn != list(map(colours.of, indexes)):
            self.repaint()

    def _stretches(self, text: Text, number: int) -> list[Stretch]:
        stretches = list(self.marks.stretches.get(number, ()))
        if self.pattern:
            matches = islice(self.pattern.finditer(text.lines[number - 1]), 50)
            stretches[:0] = [Stretch(*found.span(), Ground.MATCH) for found in matches]
        if self.NUMBERED and number == self.line and self.active and (word := self.word()):
            stretches.insert(0, Stretch(*word.span(), Ground.WORD))
        return stretches

    def _indent(self, source: str) -> int:
        """In cells. A narrow pane halves it, so that fewer lines of code wrap."""
        width = len(source[: len(source) - len(source.lstrip(_BLANKS))].expandtabs(4))
        narrow = self.NUMBERED and self.size.width < _ROOMY
        return min((width + 1) // 2 if narrow else width, self.size.width // 3)

    def _rows(self, text: Text, number: int, width: int) -> list[Line]:
        here = number == self.line
        digits = len(str(len(text.lines))) + 1
        edge = self.marks.edges.get(number, blank(1))
        gutter, margin = [blank(1)], [blank(1)]
        if self.NUMBERED:
            figure = (Ink.STRONG if here else Ink.FAINT)(f"{number:>{digits}}")
            gutter = [figure, edge, self.marks.signs.get(number, blank(1)), blank(1)]
            margin = [blank(digits), edge, blank(2)]
        room = max(4, width - (digits + 3 if self.NUMBERED else 1))
        source = text.lines[number - 1]
        code = text.spans(number, self._stretches(text, number), self.offset_in_line if here else 0)
        indent = self._indent(source)
        code = [blank(indent), *unindented(code)]
        wrapped = wrap(code, room, [blank(indent), Ink.FAINT("↳ " if self.NUMBERED else "")])
        rows = [[*(margin if n else gutter), *row] for n, row in enumerate(wrapped)]
        if self.anchor_line and number in self.selected:
            rows = [on(Ground.SELECTED, fit(row, width)) for row in rows]
        elif here and (self.NUMBERED or self.active):
            rows = [on(Ground.RESTING, fit(row, width)) for row in rows]
        for note in self.marks.notes.get(number, ()):
            rows += [
                [*margin, *row] for row in wrap([blank(indent), note], room, [blank(indent + 2)])
            ]
        return rows


class ProseView(TextView):
    """Long text that is not the tree's code, such as a prompt or a report."""

    NUMBERED = False

    def move(self, by: int) -> None:
        """Scroll at once: in prose the cursor's line matters less than the view."""
        if by == 1 and not self.anchor_line and self._numbers:
            self.line = max(self.line, self._numbers[-1] - 1)
        elif by == -1 and not self.anchor_line:
            self.line = min(self.line, self.top + _MARGIN)
        super().move(by)
