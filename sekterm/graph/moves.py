"""Where edits have moved the places that results name."""

from typing import Any, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from sekterm.core.candidates import Location
from sekterm.core.files import Gap

type Point = tuple[int, int]


class Moves:
    def __init__(self) -> None:
        self._points: dict[tuple[str, Point], Point] = {}
        self._lines: dict[tuple[str, int], int] = {}

    def add(self, old: Location, new: Location) -> bool:
        """False if that would send one point, or the start of one line, to two places."""
        return self._lines.setdefault((old.path, old.line), new.line) == new.line and all(
            self._points.setdefault((old.path, was), now) == now
            for was, now in zip(_ends(old), _ends(new), strict=True)
        )

    def location(self, old: Location) -> Location:
        start, end = (self._points.get((old.path, point), point) for point in _ends(old))
        return Location(old.path, *start, *end)

    def apply[T](self, record: T) -> T:
        """With every location in it, however deep, at its new place."""
        paths = {path for (path, was), now in self._points.items() if was != now}
        return cast(T, self._apply(record, paths)) if paths else record

    def _apply(self, value: Any, paths: set[str]) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(self._apply(each, paths) for each in value)
        if not isinstance(value, Struct):
            return value
        if isinstance(value, Location):
            return self.location(value) if value.path in paths else value
        if isinstance(value, Gap):
            return replace(value, line=self._lines.get((value.path, value.line), value.line))
        return replace(value, **{k: self._apply(v, paths) for k, v in asdict(value).items()})


def _ends(location: Location) -> tuple[Point, Point]:
    return (location.line, location.column), (location.end_line, location.end_column)
