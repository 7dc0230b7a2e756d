"""The text behind nodes: byte offsets as locations, and code with its secrets masked."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.text import window
from sekterm.graph.routines import Routine, Site
from sekterm.workspace.tree import Workspace

_FILES_KEPT = 512
_LABEL_WIDTH = 48


class Texts:
    def __init__(self, workspace: Workspace, mask: Callable[[str], str]) -> None:
        self._workspace = workspace
        self.mask = mask
        self.paths_read: set[str] = set()
        self.read = lru_cache(_FILES_KEPT)(self._read)
        self.lines = lru_cache(_FILES_KEPT)(self._lines)
        self._rows = lru_cache(_FILES_KEPT)(self._split)

    def _read(self, path: str) -> str:
        """Empty if the file has gone, or cannot be read."""
        self.paths_read.add(path)
        try:
            return self._workspace.read(path)
        except InputError:
            return ""

    def _lines(self, path: str) -> list[str]:
        """Masked."""
        return self.mask(self.read(path)).split("\n")

    def _split(self, path: str) -> tuple[list[bytes], list[int]]:
        rows = self.read(path).encode(errors="replace").split(b"\n")
        return rows, list(accumulate((len(row) + 1 for row in rows[:-1]), initial=0))

    def position(self, path: str, offset: int) -> tuple[int, int]:
        rows, starts = self._rows(path)
        line = bisect_right(starts, offset)
        return line, len(rows[line - 1][: offset - starts[line - 1]].decode(errors="ignore")) + 1

    def offset(self, path: str, line: int, column: int) -> int:
        rows, starts = self._rows(path)
        line = max(1, min(line, len(rows)))
        return starts[line - 1] + len(rows[line - 1].decode()[: max(column, 1) - 1].encode())

    def span(self, path: str, at: int, end: int) -> Location:
        return Location(path, *self.position(path, at), *self.position(path, max(at, end)))

    def locate(self, site: Site) -> Location:
        return self.span(site.routine.file.path, site.node.at, site.node.end)

    def extent(self, routine: Routine) -> Location:
        return self.span(routine.file.path, routine.procedure.at, routine.procedure.end)

    def code(self, location: Location) -> str:
        """The location's first line."""
        return window(self.lines(location.path)[location.line - 1], location.column)

    def label(self, location: Location, width: int = _LABEL_WIDTH) -> str:
        """The located code itself, shortened."""
        line = self.lines(location.path)[location.line - 1]
        end = location.end_column - 1 if location.end_line == location.line else None
        text = line[location.column - 1 : end].strip()
        return text if len(text) <= width else text[: width - 1] + "…"
