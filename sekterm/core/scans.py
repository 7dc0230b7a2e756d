"""What a scan is asked, and what it reports while it runs and when it ends."""

from pathlib import Path

from msgspec import Struct

from sekterm.core.events import LaneEnded, Progress
from sekterm.core.queue import QueueEntry


class ScanOptions(Struct, frozen=True, kw_only=True):
    """What holds for one scan. Scope, review type and threat classes are the project's."""

    diff: str | None = None
    """A git ref. None keeps the last one in a security review, which is about one change."""
    rule_folders: tuple[Path, ...] | None = None
    """None keeps those of the last scan on this machine."""
    use_cache: bool = True


class Found(Struct, frozen=True):
    """Candidates that are already stored. The merge at the end may still replace some."""

    entries: list[QueueEntry]


type ScanEvent = Progress | Found


class ScanResult(Struct, frozen=True, kw_only=True):
    run: int
    ids: list[str]
    """The candidates that this scan reported."""
    new: int = 0
    gone: int = 0
    cleared: int = 0
    lanes: tuple[LaneEnded, ...] = ()
    cancelled: bool = False

    @property
    def failures(self) -> list[LaneEnded]:
        return [lane for lane in self.lanes if lane.error]

    @property
    def failure_text(self) -> str:
        return " ".join(map(failure_of, self.failures))


def failure_of(ended: LaneEnded) -> str:
    return f"The {ended.lane} lane failed: {ended.error.rstrip('.')}."


class LessonEffect(Struct, frozen=True):
    """What a lesson would change in the queue."""

    cleared: list[QueueEntry]
    added: list[QueueEntry]
