"""What the auditor has read, and what to read next."""

from collections.abc import Sequence

from sekterm.audit.anchors import pin_all
from sekterm.audit.project import Project
from sekterm.core.candidates import Location
from sekterm.core.marks import Drift, ReadMark, Unread
from sekterm.core.wording import counted
from sekterm.review.coverage import is_read, line_sets
from sekterm.review.unread import riskiest
from sekterm.store import decisions, queue, scans
from sekterm.store.anchors import anchors
from sekterm.store.marks import READ


def read_marks(project: Project, path: str = "") -> list[ReadMark]:
    pinned = decisions.current(project.store, READ)
    traced = anchors(project.store, pinned.values())
    marks = (
        ReadMark(key, anchor.location, anchor.drift is not Drift.SAME)
        for key, number in pinned.items()
        if (anchor := traced[number]).location.path == path or not path
    )
    return sorted(marks, key=lambda mark: mark.location)


def read_sets(project: Project) -> dict[str, set[int]]:
    """The lines of each file that were read, and have not been edited since."""
    return line_sets(mark.location for mark in read_marks(project) if not mark.stale)


def read_lines(project: Project) -> dict[str, int]:
    return {path: len(lines) for path, lines in read_sets(project).items()}


def whole_file(project: Project, path: str) -> Location:
    return Location(path, 1, end_line=len(project.workspace.lines(path)))


def mark_read(project: Project, locations: Sequence[Location]) -> None:
    """Mark ranges, such as functions, files or routes' handlers. Marks inside them are replaced."""
    ranges = [Location(at.path, at.line, end_line=at.last_line) for at in dict.fromkeys(locations)]
    covered = line_sets(ranges)
    subject = span(ranges[0]) if len(ranges) == 1 else counted(len(ranges), "range")
    with project.act(f"Mark {subject} as read") as batch:
        for mark in read_marks(project):
            if is_read(mark.location, covered):
                batch.set(READ, mark.id, None)
        for anchor in pin_all(project, ranges):
            batch.set(READ, str(anchor), anchor)


def mark_unread(project: Project, location: Location) -> None:
    """Take a range out of the marks. What they cover around it stays read."""
    first, last = _ends(location)
    with project.act(f"Mark {span(location)} as unread") as batch:
        for mark in read_marks(project, location.path):
            start, end = _ends(mark.location)
            if start > last or end < first:
                continue
            batch.set(READ, mark.id, None)
            parts = [] if mark.stale else [(start, first - 1), (last + 1, end)]
            rest = [Location(location.path, a, end_line=b) for a, b in parts if a <= b]
            for anchor in pin_all(project, rest):
                batch.set(READ, str(anchor), anchor)


def riskiest_unread(project: Project, limit: int = 10) -> list[Unread]:
    store = project.store
    found = riskiest(
        scans.files(store), scans.routes(store), queue.entries(store), read_sets(project)
    )
    return found[:limit]


def _ends(location: Location) -> tuple[int, int]:
    return location.line, location.last_line


def span(at: Location) -> str:
    """A range as it is typed: `path:3-9`."""
    return f"{at}-{at.last_line}" if at.last_line > at.line else str(at)
