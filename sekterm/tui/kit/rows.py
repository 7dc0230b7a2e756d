"""A list with a cursor, whose cost does not depend on its length."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from sekterm.core.errors import InputError
from sekterm.tui.kit.ink import Ground, Ink, Line, blank, fit, on
from sekterm.tui.kit.pane import Pane


class Rows[T](Pane):
    row_height = 1

    def __init__(self, title: str = "", id: str | None = None, empty: str = "") -> None:
        super().__init__(title, id, empty)
        self.items: Sequence[T] = ()
        self.cursor = 0
        self._first_row = 0
        self.moved: Callable[[], object] = lambda: None
        """Called whenever the current item may have changed."""
        self.chosen: Callable[[], object] = lambda: None
        """Called on a double click."""

    def draw_item(self, item: T, width: int) -> list[Line]:
        """`row_height` lines."""
        raise NotImplementedError

    def draw_header(self, width: int) -> Line:
        """The titles of the columns, if the list is a table."""
        return []

    def identity(self, item: T) -> Hashable:
        """What stays the same when an item is loaded again."""
        return item

    @property
    def current(self) -> T | None:
        return self.items[self.cursor] if self.items else None

    def require(self) -> T:
        """The current item, for an action that cannot do without one."""
        if not self.items:
            raise InputError("The list is empty, so there is nothing to do that to.")
        return self.items[self.cursor]

    @property
    def page_size(self) -> int:
        return max(1, self.size.height // self.row_height - 1)

    def show(self, items: Sequence[T], at: Hashable = None) -> None:
        """Replace the items. The cursor goes to the one called `at`, or stays on its own."""
        if at is None and self.current is not None:
            at = self.identity(self.current)
        self.items = items
        self.go(self.index_of(at, self.cursor))

    def index_of(self, identity: Hashable, default: int) -> int:
        if identity is None:
            return default
        if 0 <= default < len(self.items) and self.identity(self.items[default]) == identity:
            return default
        found = (n for n, item in enumerate(self.items) if self.identity(item) == identity)
        return next(found, default)

    def go_to_any(self, identities: Iterable[Hashable]) -> None:
        wanted = set(identities)
        found = (n for n, item in enumerate(self.items) if self.identity(item) in wanted)
        self.go(next(found, self.cursor))

    def go(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.items) - 1))
        self.repaint()
        self.moved()

    def move(self, by: int) -> None:
        if 0 <= self.cursor + by < len(self.items) or abs(by) > 1:
            self.go(self.cursor + by)

    def advance(self, wanted: Callable[[T], bool]) -> None:
        """Go to the next item that is wanted, wrapping round; stay if there is none."""
        count = len(self.items)
        after = ((self.cursor + step) % count for step in range(1, count))
        self.go(next((n for n in after if wanted(self.items[n])), self.cursor))

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.items:
            return self.draw_empty(width, height)
        header = self.draw_header(width - 2)
        self._first_row = 1 if header else 0
        room = max(1, (height - self._first_row) // self.row_height)
        margin = min(2, (room - 1) // 3)
        self.top = min(max(self.top, self.cursor + margin + 1 - room), self.cursor - margin)
        self.top = max(0, min(self.top, len(self.items) - room))
        ground = Ground.CURSOR if self.active or not self.can_focus else Ground.RESTING
        lines: list[Line] = [[blank(1), *header]] if header else []
        for index in range(self.top, min(self.top + room, len(self.items))):
            for line in self.draw_item(self.items[index], width - 2):
                if index == self.cursor:
                    lines.append(on(ground, [Ink.ACCENT("▌"), *fit(line, width - 2)]))
                else:
                    lines.append([blank(1), *fit(line, width - 2)])
        return self.with_thumb(lines[:height], self.top, room, len(self.items))

    def clicked(self, x: int, y: int, twice: bool) -> object:
        if self.can_focus:
            self.take_focus()
        index = self.top + (y - self._first_row) // self.row_height
        if not self._first_row <= y < self.size.height or index >= len(self.items):
            return None
        if twice:
            return self.chosen()
        self.go(index)
        return None


def columns(width: int, *parts: tuple[Line, int]) -> Line:
    """A table's row. A part has a fixed width, or, if that is negative, a share of the rest."""
    spare = width - sum(size for _, size in parts if size > 0) - len(parts) + 1
    shares = -sum(size for _, size in parts if size < 0)
    line: Line = []
    for part, size in parts:
        line += [*fit(part, size if size > 0 else max(0, spare * -size // shares)), blank(1)]
    return line[:-1]
