"""The text behind nodes: byte offsets as locations, and code with its secrets masked."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from sekterm.core.candidates import Candidate, Location
from sekterm.core.errors import InputError
from sekterm.core.text import window
from sekterm.graph.routines import Routine, Site
from sekterm.matchers.markers import apply_markers
from sekterm.matchers.source import without_comment_lines
from sekterm.workspace.tree import Workspace

_FILES_KEPT = 512
_LABEL_WIDTH = 48

type Search = tuple[str, bool]
"""A pattern, and whether comment lines count."""


class Quote(Struct, array_like=True, gc=False):
    """Masked lines, and the columns at which a location starts and ends in them."""

    lines: list[str]
    column: int
    end_column: int | None


class Texts:
    """It notes what it was asked, for the footprint."""

    def __init__(self, workspace: Workspace, mask: Callable[[str], str]) -> None:
        self.workspace = workspace
        self.mask = mask
        self.opened: set[str] = set()
        self.read_whole: set[str] = set()
        self.searches = defaultdict[str, dict[Search, bool]](dict)
        self.spans = defaultdict[str, dict[tuple[int, int], Location]](dict)
        self.quotes = defaultdict[str, dict[tuple[Location, bool], Quote]](dict)
        self._text = lru_cache(_FILES_KEPT)(self._open)
        self._lines = lru_cache(_FILES_KEPT)(self._masked)
        self._rows = lru_cache(_FILES_KEPT)(self._split)

    def read(self, path: str) -> str:
        """Empty if the file has gone, or cannot be read."""
        self.read_whole.add(path)
        return self._text(path)

    def lines(self, path: str) -> list[str]:
        """Masked."""
        self.read_whole.add(path)
        return self._lines(path)

    def finds(self, path: str, pattern: str, comments: bool = True) -> bool:
        searches = self.searches[path]
        if (pattern, comments) not in searches:
            text = self._text(path) if comments else without_comment_lines(self._text(path))
            searches[pattern, comments] = bool(re.search(pattern, text))
        return searches[pattern, comments]

    def _open(self, path: str) -> str:
        self.opened.add(path)
        try:
            return self.workspace.read(path)
        except InputError:
            return ""

    def _masked(self, path: str) -> list[str]:
        return self.mask(self._text(path)).split("\n")

    def _split(self, path: str) -> tuple[list[bytes], list[int]]:
        rows = self._text(path).encode(errors="replace").split(b"\n")
        return rows, list(accumulate((len(row) + 1 for row in rows[:-1]), initial=0))

    def _position(self, path: str, offset: int) -> tuple[int, int]:
        rows, starts = self._rows(path)
        line = bisect_right(starts, offset)
        return line, len(rows[line - 1][: offset - starts[line - 1]].decode(errors="ignore")) + 1

    def offset(self, path: str, line: int, column: int) -> int:
        rows, starts = self._rows(path)
        line = max(1, min(line, len(rows)))
        return starts[line - 1] + len(rows[line - 1].decode()[: max(column, 1) - 1].encode())

    def span(self, path: str, at: int, end: int) -> Location:
        spans = self.spans[path]
        if (at, end) not in spans:
            ends = (*self._position(path, at), *self._position(path, max(at, end)))
            spans[at, end] = Location(path, *ends)
        return spans[at, end]

    def locate(self, site: Site) -> Location:
        return self.span(site.routine.file.path, site.node.at, site.node.end)

    def extent(self, routine: Routine) -> Location:
        return self.span(routine.file.path, routine.procedure.at, routine.procedure.end)

    def quote(self, location: Location, around: bool = False) -> Quote:
        """Its first line or, with `around`, all of its lines and the one above."""
        first, last = location.line - 1, location.last_line if around else location.line
        lines = self._lines(location.path)[max(0, first - around) : last]
        end = location.end_column - 1 if around or location.end_line == location.line else None
        quote = self.quotes[location.path][location, around] = Quote(lines, location.column, end)
        return quote

    def code(self, location: Location) -> str:
        """The location's first line."""
        return window(self.quote(location).lines[0], location.column)

    def label(self, location: Location, width: int = _LABEL_WIDTH) -> str:
        """The located code itself, shortened."""
        quote = self.quote(location)
        text = quote.lines[0][quote.column - 1 : quote.end_column].strip()
        return text if len(text) <= width else text[: width - 1] + "…"

    def source(self, location: Location) -> str:
        """All of the located code."""
        *lines, last = self.quote(location, around=True).lines[location.line > 1 :]
        return "\n".join([*lines, last[: location.end_column - 1]])[location.column - 1 :]

    def marked(self, candidate: Candidate) -> Candidate:
        """With what the comments beside it ask of scanners."""
        self.quote(candidate.location, around=True)
        return apply_markers(candidate, self._lines(candidate.location.path))
