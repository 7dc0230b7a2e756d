"""Prose with headings, fields and links, wrapped to the pane's width."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Self

from sekterm.tui.kit.actions import action
from sekterm.tui.kit.ink import Ground, Ink, Line, Span, blank, cells, fit, meter, wrap
from sekterm.tui.kit.pane import Pane

_LABEL = 11
_CODE = re.compile(r"`([^`\n]+)`")


class Sheet:
    """A document's content. A part with nothing to say adds nothing, not even its heading."""

    def __init__(self) -> None:
        self._blocks: list[Callable[[int], list[Line]]] = []
        self._heading = ""

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def rows(self, width: int) -> list[Line]:
        return [row for block in self._blocks for row in block(width)]

    def heading(self, text: str) -> Self:
        self._heading = text
        return self

    def block(self, draw: Callable[[int], list[Line]]) -> Self:
        if heading := self._heading:
            self.gap()
            self._blocks.append(lambda width: wrap([Ink.HEADING(heading)], width))
        self._blocks.append(draw)
        return self

    def gap(self) -> Self:
        self._heading = ""
        if self._blocks:
            self._blocks.append(lambda width: [[]])
        return self

    def line(self, *spans: Span, hanging: int = 0) -> Self:
        if not any(span.text for span in spans):
            return self
        return self.block(lambda width: wrap(list(spans), width, [blank(hanging)]))

    def text(self, text: str, ink: Ink = Ink.TEXT, links: Mapping[str, object] = {}) -> Self:
        """Paragraphs. Where the text holds a key of `links`, that part is a link."""
        for paragraph in text.strip().split("\n") if text.strip() else ():
            self.line(*_marked_up(paragraph, ink, links) or [blank(1)])
        return self

    def bullets(self, items: Iterable[str], ink: Ink = Ink.TEXT) -> Self:
        for item in items:
            self.line(Ink.FAINT("• "), *_marked_up(item, ink, {}), hanging=2)
        return self

    def field(self, label: str, *value: Span | str) -> Self:
        spans = [Ink.TEXT(part) if isinstance(part, str) else part for part in value]
        if not any(span.text for span in spans):
            return self
        return self.line(Ink.MUTED(f"{label:<{_LABEL - 1}} "), *spans, hanging=_LABEL)

    def meter(self, label: str, done: int, total: int, figure: str = "") -> Self:
        end = Ink.TEXT(f" {figure or f'{done}/{total}':>7}")
        ink = Ink.GOOD if done == total else Ink.ACCENT

        def draw(width: int) -> list[Line]:
            bar = meter(done, total, max(0, min(40, width - 9 - max(10, cells([end])))), ink)
            return [[Ink.MUTED(f"{label:<9}"), *bar, end]]

        return self.block(draw)


def _marked_up(text: str, ink: Ink, links: Mapping[str, object]) -> Line:
    names = "|".join(re.escape(name) for name in sorted(links, key=len, reverse=True))
    line: Line = []
    for index, part in enumerate(re.split(rf"({names})(?!\d)", text) if links else [text]):
        if index % 2:
            line.append(Ink.LINK(part, link=links[part]))
        else:
            pieces = enumerate(_CODE.split(part))
            line += [(Ink.TYPE if n % 2 else ink)(piece) for n, piece in pieces if piece]
    return line


class Document(Pane):
    def __init__(self, title: str = "", id: str | None = None, empty: str = "") -> None:
        super().__init__(title, id, empty)
        self.follow: Callable[[object], object] = lambda link: None
        self._sheet = Sheet()
        self._subject: object = None
        self._rows: list[Line] = []
        self._width = 0
        self._link = 0

    def show(self, sheet: Sheet, subject: object = None) -> None:
        """A sheet about the same `subject` as the last one keeps the reader's place."""
        if not (sheet or self._sheet):
            return
        if subject is None or subject != self._subject:
            self.top = self._link = 0
        self._sheet, self._subject, self._width = sheet, subject, 0
        self.repaint()

    def rows(self) -> list[Line]:
        if self._width != (width := max(12, self.size.width - 2)):
            self._width, self._rows = width, self._sheet.rows(width)
        return self._rows

    def links(self) -> list[tuple[int, Span]]:
        spans = ((y, span) for y, row in enumerate(self.rows()) for span in row)
        return [(y, span) for y, span in spans if span.link is not None]

    def move(self, by: int) -> None:
        self.top = max(0, min(self.top + by, len(self.rows()) - self.size.height))
        self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._sheet:
            return self.draw_empty(width, height)
        rows = self.rows()
        self.top = max(0, min(self.top, len(rows) - height))
        links = self.links() if self.active else []
        chosen = links[self._link % len(links)][1] if links else None
        lines = [
            [blank(1), *fit([_lit(span, chosen) for span in row], width - 2)]
            for row in rows[self.top : self.top + height]
        ]
        return self.with_thumb(lines, self.top, height, len(rows))

    def clicked(self, x: int, y: int, twice: bool) -> object:
        if (link := self.link_at(x, y)) is not None:
            return self.follow(link)
        self.take_focus()
        return None

    @action("link.follow", "enter", "Follow the link", "follow link", when=links)
    def follow_link(self) -> object:
        links = self.links()
        return self.follow(links[self._link % len(links)][1].link)

    @action("link.next", "l right", "Next link", "next link", when=links)
    def next_link(self) -> None:
        self._step_link(1)

    @action("link.previous", "h left", "Previous link", when=links)
    def previous_link(self) -> None:
        self._step_link(-1)

    @action("text.copy", "y", "Copy the pane's text", when=lambda pane: not pane.shell.dialogs)
    def copy(self) -> None:
        rows = self._sheet.rows(10_000)
        self.shell.copy("\n".join("".join(s.text for s in row) for row in rows), "the text")

    def _step_link(self, by: int) -> None:
        links = self.links()
        self._link = (self._link + by) % len(links)
        y = links[self._link][0]
        self.top = min(max(self.top, y - self.size.height + 1), y)
        self.repaint()


def _lit(span: Span, chosen: Span | None) -> Span:
    return span._replace(ground=Ground.CURSOR) if span is chosen else span
