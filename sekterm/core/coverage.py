"""What the engine analysed, what the auditor read, and which items were answered."""

from msgspec import Struct

from sekterm.core.files import FileCoverage, Gap
from sekterm.core.vocabulary import Lane


class Share(Struct, frozen=True):
    done: int
    total: int

    def __str__(self) -> str:
        return f"{self.done:,} of {self.total:,}"

    @property
    def fraction(self) -> float:
        return self.done / self.total if self.total else 0.0


class LaneCoverage(Struct, frozen=True):
    lane: Lane
    files: int
    lines: int
    rules: int
    error: str = ""


class Skipped(Struct, frozen=True):
    reason: str
    files: int


class CoverageSummary(Struct, frozen=True, kw_only=True):
    """The figures that the pane, the command and the report all show."""

    scanned: str
    """When the last scan ended; empty if there has been none."""
    analysed: Share
    """Files analysed wholly or in part, of all files."""
    partial: int
    skipped: tuple[Skipped, ...]
    lanes: tuple[LaneCoverage, ...]
    gaps: tuple[Gap, ...]
    judged: Share
    decided: Share
    routes: Share
    """Routes whose handler the auditor has read."""
    read: Share
    """Lines that the auditor has read, of the lines of analysed files."""
    items: Share
    not_covered: tuple[str, ...]
    """The ids of the unanswered checklist items."""
    refused: tuple[str, ...] = ()
    """Why each pack of checklist items or standards that has a fault was left out."""
    diff: str = ""
    """The git ref, if the last scan kept only the candidates of a change."""
    disabled: tuple[str, ...] = ()
    """The library's entries that are switched off, or were for the last scan."""


class Coverage(CoverageSummary, frozen=True, kw_only=True):
    files: list[FileCoverage]
