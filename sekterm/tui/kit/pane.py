"""The base of everything that is drawn: only the visible lines are ever built."""

from collections.abc import Callable
from itertools import zip_longest
from typing import cast

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from sekterm.core.text import one_line
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.ink import Ground, Ink, Line, blank, cells, fit, wrap
from sekterm.tui.kit.shell import Shell

FAR = 10**9


class Canvas(Widget):
    """A widget that draws lines of spans."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.drawn: list[Line] = []
        self._drawn_at: Size | None = None
        self._stale = False

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def clicked(self, x: int, y: int, twice: bool) -> object:
        """Handle a click on the content. It may return something to await."""
        link = self.link_at(x, y)
        return link() if callable(link) else None

    def repaint(self) -> None:
        self._stale = True
        self.check_idle()

    def on_idle(self) -> None:
        """Draw once for all the changes of one key, and send only the lines that differ."""
        stale, self._stale = self._stale, False
        size = self.size
        if stale and size and self._drawn_at == size:
            before, self.drawn = self.drawn, self.draw(*size)
            pairs = enumerate(zip_longest(before, self.drawn))
            if changed := [Region(0, y, size.width, 1) for y, (old, new) in pairs if old != new]:
                self.refresh(*changed)
        elif stale:
            self._drawn_at = None
            self.refresh()

    def render_line(self, y: int) -> Strip:
        size = self.size
        if self._drawn_at != size:
            self._drawn_at = size
            self.drawn = self.draw(*size)
        line = self.drawn[y] if y < len(self.drawn) else []
        if self.shell.veiled and not self.within_reach():
            line = [span._replace(ink=Ink.RULE, ground=Ground.PLAIN) for span in line]
        return self.shell.palette.paint(line, size.width)

    def link_at(self, x: int, y: int) -> object:
        for span in self.drawn[y] if 0 <= y < len(self.drawn) else ():
            x -= cells([span])
            if x < 0:
                return span.link
        return None

    def on_click(self, event: events.Click) -> None:
        x, y = event.get_content_offset_capture(self)
        self.by_mouse(lambda: self.clicked(x, y, event.chain > 1))

    def by_mouse(self, handle: Callable[[], object]) -> None:
        self.shell.inbox.put(lambda: handle() if self.within_reach() else None)

    def within_reach(self) -> bool:
        dialogs = self.shell.dialogs
        return self.is_attached and (not dialogs or dialogs[-1] in self.ancestors)


class Pane(Canvas, can_focus=True):
    """A titled region that scrolls by itself, which spares Textual a layout for each change."""

    FOCUS_ON_CLICK = False

    def __init__(self, title: str = "", id: str | None = None, empty: str = "") -> None:
        super().__init__(id)
        self.label = title
        self.empty = empty
        """What to do next, shown while there is nothing else."""
        self.top = 0
        self._titles = ("", "")
        self.entitle(title)

    @property
    def active(self) -> bool:
        return self.screen.focused is self

    @property
    def page_size(self) -> int:
        return max(1, self.size.height - 1)

    def entitle(self, title: str, subtitle: str = "") -> None:
        if self._titles != (title, subtitle):
            self._titles = (title, subtitle)
            self.border_title = Content(one_line(title)) if title else None
            self.border_subtitle = Content(one_line(subtitle)) if subtitle else None

    def move(self, by: int) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.screen.set_focus(self, scroll_visible=False)

    def draw_empty(self, width: int, height: int, advice: str = "") -> list[Line]:
        rows = [
            [blank((width - cells(row)) // 2), *row]
            for paragraph in (advice or self.empty).split("\n")
            for row in wrap([Ink.MUTED(paragraph)], min(width - 2, 56))
        ]
        return [[] for _ in range((height - len(rows)) // 3)] + rows

    def with_thumb(self, lines: list[Line], first: int, count: int, total: int) -> list[Line]:
        """Show, in the last column, which part of the whole is in view."""
        width, height = self.size
        if count >= total:
            return lines
        size = max(1, height * count // total)
        start = min(height - size, -(-first * (height - size) // (total - count)))
        thumb = Ink.RULE("▐")
        lines = lines + [[] for _ in range(height - len(lines))]
        for y in range(start, start + size):
            lines[y] = [*fit(lines[y], width - 1), thumb]
        return lines

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self.by_mouse(lambda: self.move(3))

    def on_mouse_scroll_up(self) -> None:
        self.by_mouse(lambda: self.move(-3))

    @action("move.down", "j down", "Down")
    def down(self) -> None:
        self.move(1)

    @action("move.up", "k up", "Up")
    def up(self) -> None:
        self.move(-1)

    @action("move.page_down", "pagedown ctrl+d", "Down a page")
    def page_down(self) -> None:
        self.move(self.page_size)

    @action("move.page_up", "pageup ctrl+u", "Up a page")
    def page_up(self) -> None:
        self.move(-self.page_size)

    @action("move.first", "home <", "To the top")
    def first(self) -> None:
        self.move(-FAR)

    @action("move.last", "end > G", "To the bottom")
    def last(self) -> None:
        self.move(FAR)
