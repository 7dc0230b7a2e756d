"""The tree's code with its layout left out, so that reformatting changes no checksum."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from zlib import crc32

from msgspec.structs import replace

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.workspace.tree import Workspace

SPAN_LINES = 80
SPAN_WIDTH = 600

# Formatters add and remove these, and swap one kind of quote for the other.
_LAYOUT = b" \t\f\v,;()\\"
_QUOTES = bytes.maketrans(b"'", b'"')
_COMMENT = re.compile(r"\s*(?:#(?!\[)|//|/\*|\*(?:\s|/|$)|<!--)")


def plain(text: str) -> str:
    # `str.translate` is many times slower as soon as one character is not ASCII.
    return text.encode(errors="replace").translate(_QUOTES, _LAYOUT).decode()


def checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def relocate(at: Location, code: str, lines: Sequence[str]) -> Location | None:
    """The place, moved to the nearest line that still holds the code which was quoted from it."""
    piece = plain(code.strip("…"))
    holds = str.__contains__ if "…" in (code[:1], code[-1:]) else str.__eq__
    numbers = (number for number, line in enumerate(lines, 1) if holds(plain(line), piece))
    line = min(numbers, key=lambda number: abs(number - at.line), default=None)
    if line is None:
        return None
    return replace(at, line=line, end_line=at.end_line and at.end_line + line - at.line)


class PlainText:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines

    @cached_property
    def outline(self) -> list[int]:
        """A checksum for each line; zero for one with nothing on it."""
        return list(map(checksum, self._plain_lines))

    @cached_property
    def substance(self) -> int:
        """A checksum that comments and layout do not change."""
        return checksum(self._code[0])

    def span(self, at: Location) -> str:
        """The code at a location, without the comment lines inside it."""
        last = min(at.last_line, at.line + SPAN_LINES)
        lines = self.lines[max(at.line - 1, 0) : last]
        if not lines:
            return ""
        start = max(at.column - 1, 0) if at.end_column else 0
        end = at.end_column - 1 if at.end_column and last == at.last_line else None
        if len(lines) == 1:
            return plain(lines[0][start:end])[:SPAN_WIDTH]
        middle = (line for line in lines[1:-1] if not _COMMENT.match(line))
        return plain("".join((lines[0][start:], *middle, lines[-1][:end])))[:SPAN_WIDTH]

    def around(self, at: Location, width: int) -> tuple[str, str]:
        """The code just before and just after a location."""
        if not 0 < at.line <= at.last_line <= len(self.lines):
            return "", ""
        head = tail = ""
        if at.end_column:
            # Bounded, as a minified file may hold thousands of matches on one line.
            start, end, reach = max(at.column - 1, 0), at.end_column - 1, 2 * width
            head = plain(self.lines[at.line - 1][max(start - reach, 0) : start])
            tail = plain(self.lines[at.last_line - 1][end : end + reach])
        code, offsets = self._code
        above, below = offsets[at.line - 1], offsets[at.last_line]
        before = code[max(above - width, 0) : above] + head
        return before[-width:], (tail + code[below : below + width])[:width]

    @property
    def _plain_lines(self) -> list[str]:
        return plain("\n".join(self.lines)).split("\n") if self.lines else []

    @cached_property
    def _code(self) -> tuple[str, list[int]]:
        pairs = zip(self.lines, self._plain_lines, strict=True)
        lines = ["" if _COMMENT.match(line) else code for line, code in pairs]
        return "".join(lines), [0, *accumulate(map(len, lines))]


class PlainTexts:
    """Reads each file once, for as long as work stays near it. An unreadable one is empty."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.of = lru_cache(maxsize=256)(self._read)

    def exists(self, path: str) -> bool:
        return self.workspace.changed_at(path) is not None

    def _read(self, path: str) -> PlainText:
        try:
            return PlainText(self.workspace.lines(path))
        except InputError:
            return PlainText([])
