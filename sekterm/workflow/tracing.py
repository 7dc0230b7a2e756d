"""Follow pinned lines through edits and renames."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from msgspec.structs import replace

from sekterm.core.candidates import Location
from sekterm.core.marks import Anchor, Drift
from sekterm.store import anchors
from sekterm.store.database import Store
from sekterm.workflow.plain import PlainTexts

MAX_RENAME_CANDIDATES = 200
MAX_DIFF_CELLS = 25_000_000


class Pinner:
    """Pins lines as they are now."""

    def __init__(self, store: Store, texts: PlainTexts) -> None:
        self._store = store
        self._texts = texts
        self._outlines: dict[str, str] = {}

    def pin(self, at: Location) -> int:
        if at.path not in self._outlines:
            lines = self._texts.of(at.path).outline
            self._outlines[at.path] = anchors.add_outline(self._store, lines)
        return anchors.add(self._store, self._outlines[at.path], at)


class LineMap:
    """Where the lines of a file's earlier content are in its present content."""

    def __init__(self, old: list[int], new: list[int]) -> None:
        self._old, self._new = old, new
        self._blocks = _equal_blocks(old, new)
        self._starts = [start for start, _, _ in self._blocks]

    def follow(self, at: Location) -> tuple[Location, Drift]:
        if self._old == self._new or not self._old:
            return at, Drift.SAME
        first, last = at.line - 1, min(at.last_line, len(self._old)) - 1
        start, end = self._position(first, False), self._position(last, True)
        pinned = self._old[first : last + 1]
        if _filled(pinned) == _filled(self._new[start : end + 1]) and start <= end:
            return _moved(at, start, end), Drift.SAME
        if (found := self._moved_whole(pinned)) is not None:
            return _moved(at, found, found + len(pinned) - 1), Drift.SAME
        if start > end or not _filled(self._new[start : end + 1]):
            nearest = max(min(start, len(self._new) - 1), 0)
            return _moved(at, nearest, nearest), Drift.GONE
        return replace(_moved(at, start, end), column=0, end_column=0), Drift.CHANGED

    def _position(self, index: int, at_end: bool) -> int:
        """Where a line is now. An edited one goes to the edge of what replaced it."""
        number = max(bisect_right(self._starts, index) - 1, 0)
        old_start, new_start, size = self._blocks[number]
        if index < old_start + size or number + 1 == len(self._blocks):
            return new_start + index - old_start
        old_next, new_next, _ = self._blocks[number + 1]
        if old_next - old_start == new_next - new_start:
            return new_start + index - old_start
        return new_next - 1 if at_end else new_start + size

    def _moved_whole(self, pinned: list[int]) -> int | None:
        """Where a block was moved to, provided that it has no twin, then or now."""
        if not any(pinned) or len(_occurrences(self._old, pinned)) != 1:
            return None
        found = _occurrences(self._new, pinned)
        return found[0] if len(found) == 1 else None


def trace(
    store: Store, texts: PlainTexts, digests: Mapping[str, str], added: Collection[str]
) -> None:
    """Update the anchors of each file that changed. `added` are the paths that are new."""
    stale = {
        path: was for path, was in anchors.traced(store) if not was or was != digests.get(path)
    }
    for path, pins in anchors.pins(store, stale).items():
        outlines = {key: anchors.outline(store, key) for key in {pin.outline for pin in pins}}
        now = path
        if not texts.exists(path):
            same = [each for each in added if stale[path] and digests.get(each) == stale[path]]
            now = _renamed(path, outlines[pins[-1].outline], same or added, texts) or path
        maps = {key: LineMap(lines, texts.of(now).outline) for key, lines in outlines.items()}
        moved = (
            Anchor(pin.id, *maps[pin.outline].follow(replace(pin.location, path=now)))
            if texts.exists(now)
            else Anchor(pin.id, replace(pin.location, path=now), Drift.GONE)
            for pin in pins
        )
        anchors.move(store, moved, digests.get(now, ""))


def _renamed(path: str, outline: list[int], added: Iterable[str], texts: PlainTexts) -> str | None:
    """The new file that shares most of its lines with the one that has gone."""
    was = PurePosixPath(path)
    lines = set(_filled(outline))

    def distance(other: str) -> tuple[bool, bool, str]:
        return not other.endswith(f"/{was.name}"), not other.endswith(was.suffix), other

    def likeness(other: str) -> float:
        theirs = set(_filled(texts.of(other).outline))
        return len(lines & theirs) / max(len(lines), len(theirs), 1)

    best = max(sorted(added, key=distance)[:MAX_RENAME_CANDIDATES], key=likeness, default=None)
    return best if best is not None and likeness(best) >= 0.5 else None


def _equal_blocks(old: list[int], new: list[int]) -> list[tuple[int, int, int]]:
    """The start in each content, and the size, of every run of unchanged lines."""
    shorter = min(len(old), len(new))
    head = next((index for index in range(shorter) if old[index] != new[index]), shorter)
    tail = next((n for n in range(shorter - head) if old[-1 - n] != new[-1 - n]), shorter - head)
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    # Without its heuristic difflib is exact, and quadratic in the lines that repeat.
    matcher = SequenceMatcher(None, left, right, autojunk=len(left) * len(right) > MAX_DIFF_CELLS)
    middle = [(a + head, b + head, size) for a, b, size in matcher.get_matching_blocks() if size]
    return [(0, 0, head), *middle, (len(old) - tail, len(new) - tail, tail)]


def _occurrences(lines: list[int], block: list[int]) -> list[int]:
    starts = (index for index, line in enumerate(lines) if line == block[0])
    return [start for start in starts if lines[start : start + len(block)] == block]


def _filled(lines: list[int]) -> list[int]:
    return [line for line in lines if line]


def _moved(at: Location, start: int, end: int) -> Location:
    return replace(at, line=start + 1, end_line=end + 1 if at.end_line or end > start else 0)
