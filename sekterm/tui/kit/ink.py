"""Styled text. Calling an ink is the only way to make it, so hostile text is always made safe."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from sekterm.core.text import visible

_LAST_JOINT = re.compile(r".*[(\[{,./=]")


class Ground(Enum):
    """What lies behind text."""

    PLAIN = auto()
    CURSOR = auto()
    RESTING = auto()
    """The cursor of a pane that does not have the focus."""
    SELECTED = auto()
    TAINT = auto()
    MATCH = auto()
    WORD = auto()
    TAB = auto()
    REMOVED = auto()
    ADDED = auto()


class Ink(Enum):
    """What text means. The theme chooses how that looks."""

    TEXT = auto()
    STRONG = auto()
    MUTED = auto()
    FAINT = auto()
    RULE = auto()
    ACCENT = auto()
    HEADING = auto()
    KEY = auto()
    LINK = auto()
    GOOD = auto()
    WARN = auto()
    BAD = auto()
    CRITICAL = auto()
    HIGH = auto()
    MEDIUM = auto()
    LOW = auto()
    KEYWORD = auto()
    STRING = auto()
    NUMBER = auto()
    COMMENT = auto()
    FUNCTION = auto()
    TYPE = auto()

    def __call__(self, text: str, ground: Ground = Ground.PLAIN, link: object = None) -> Span:
        return Span(visible(text).replace("\t", "    ").replace("\n", " "), self, ground, link)


class Span(NamedTuple):
    text: str
    ink: Ink
    ground: Ground
    link: object
    """What a click on the text leads to, or None."""


type Line = list[Span]


def cells(line: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in line)


def blank(width: int, ground: Ground = Ground.PLAIN) -> Span:
    return Span(" " * width, Ink.TEXT, ground, None)


def on(ground: Ground, line: Line) -> Line:
    """The line on a ground, except where it already has one."""
    return [span._replace(ground=ground) if span.ground is Ground.PLAIN else span for span in line]


def fit(line: Line, width: int) -> Line:
    """Pad the line to the width, or cut it with an ellipsis."""
    spare = width - cells(line)
    if spare >= 0:
        return [*line, blank(spare)]
    kept: Line = []
    for span in line if width > 0 else ():
        size = cell_len(span.text)
        if size >= width:
            return [*kept, span._replace(text=set_cell_size(span.text, width - 1) + "…")]
        kept.append(span)
        width -= size
    return kept


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end. The left gives way, but keeps at least half of the width."""
    room = min(cells(right), max(width // 2, width - cells(left) - 1))
    if not room:
        return fit(left, width)
    return [*fit(left, width - room - 1), blank(1), *fit(right, room)]


def tail(text: str, width: int) -> str:
    """The end of a path that is too long, since that is what tells paths apart."""
    text = visible(text)
    if cell_len(text) <= width:
        return text
    return "…" + set_cell_size(text[::-1], max(0, width - 1))[::-1]


def joined(parts: Iterable[Span], separator: str = " · ") -> Line:
    """The parts that are not empty, with a separator between them."""
    line: Line = []
    for part in parts:
        if part.text:
            line += [Ink.FAINT(separator), part] if line else [part]
    return line


def wrap(line: Line, width: int, hanging: Sequence[Span] = ()) -> list[Line]:
    """Break at a space, or else after punctuation. Later rows start with `hanging`."""
    if cells(line) <= width:
        return [line]
    text = "".join(span.text for span in line)
    rows: list[Line] = []
    start = 0
    while start < len(text):
        room = max(2, width - (cells(hanging) if rows else 0))
        end = start + room
        while end > start + 1 and cell_len(text[start:end]) > room:
            end -= 1
        resume = end
        space = text.rfind(" ", max(start + room // 4, cells(hanging)), end + 1)
        if end < len(text) and space > start and not text[start:space].isspace():
            end, resume = space, space + 1
        elif end < len(text) and (joint := _LAST_JOINT.match(text, start + room // 3, end)):
            end = resume = joint.end()
        rows.append([*(hanging if rows else ()), *_slice(line, start, end)])
        start = resume
    return rows


def unindented(line: Line) -> Line:
    text = "".join(span.text for span in line)
    return _slice(line, len(text) - len(text.lstrip(" ")), len(text))


def meter(done: float, total: float, width: int, ink: Ink = Ink.ACCENT) -> Line:
    """A bar that is full only when everything is done, and empty only when nothing is."""
    filled = round(width * min(1, done / total)) if total else 0
    if 0 < done < total:
        filled = max(1, min(filled, width - 1))
    return [ink("━" * filled), Ink.RULE("─" * (width - filled))]


def _slice(line: Line, start: int, end: int) -> Line:
    spans: Line = []
    for span in line:
        if end <= 0:
            break
        if start < len(span.text):
            spans.append(span._replace(text=span.text[max(0, start) : end]))
        start -= len(span.text)
        end -= len(span.text)
    return spans
