"""What the scans so far have said about the tree, beside its candidates."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from sekterm.core.events import LaneEnded
from sekterm.core.files import FileCoverage, Gap
from sekterm.core.lessons import Lesson
from sekterm.core.routes import Route
from sekterm.store.database import Store


class LastScan(Struct, frozen=True, kw_only=True):
    """The latest scan that ran to its end."""

    run: int
    first: bool
    ended: str
    lessons: tuple[Lesson, ...]
    diff: str = ""
    changed_paths: tuple[str, ...] = ()
    reported: list[str] | None = None
    """The ids that a scan of a change reported."""
    started: int = 0
    """In nanoseconds, to compare with the times of files."""
    stamp: str = ""
    """A digest of what it was asked, to tell whether a rescan is due."""
    disabled: tuple[str, ...] = ()


def last_scan(store: Store) -> LastScan | None:
    return store.get("scan", LastScan)


def new_since(store: Store) -> int:
    """The run from which candidates count as new."""
    last = last_scan(store)
    return 2**62 if last is None else last.run + last.first


def files(store: Store) -> list[FileCoverage]:
    return store.get("files", list[FileCoverage]) or []


def routes(store: Store) -> list[Route]:
    return store.get("routes", list[Route]) or []


def lanes(store: Store) -> list[LaneEnded]:
    """How each lane ended when it last ran."""
    return store.get("lanes", list[LaneEnded]) or []


def gaps(store: Store) -> list[Gap]:
    return [gap for _, group in sorted(_gaps_by_origin(store).items()) for gap in group]


def save_scan(
    store: Store,
    scan: LastScan,
    covered: list[FileCoverage],
    ended: Collection[LaneEnded],
    found: list[Route] | None,
) -> None:
    """Replace what the scan covered. `found` is None if it did not look for routes."""
    with store.write():
        store.put("scan", scan)
        store.put("files", covered)
        by_lane = {each.lane: each for each in (*lanes(store), *ended)}
        store.put("lanes", sorted(by_lane.values(), key=lambda each: each.lane.rank))
        if found is not None:
            store.put("routes", found)


def replace_gaps(store: Store, origin: str, found: Iterable[Gap]) -> None:
    """Replace the gaps of one origin: a lane of the scan, or a tool whose log was imported."""
    ordered = sorted(found, key=lambda gap: (gap.kind.rank, gap.path, gap.line, gap.message))
    with store.write():
        store.put("gaps", _gaps_by_origin(store) | {origin: ordered})


def _gaps_by_origin(store: Store) -> dict[str, list[Gap]]:
    return store.get("gaps", dict[str, list[Gap]]) or {}
