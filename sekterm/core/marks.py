"""What the auditor attaches to lines of code. Each follows its lines when they move."""

from msgspec import Struct

from sekterm.core.candidates import Location
from sekterm.core.vocabulary import Word


class Drift(Word):
    """What has become of some lines since they were pinned."""

    SAME = "same"
    CHANGED = "changed"
    GONE = "gone"


class Anchor(Struct, frozen=True):
    """Pinned lines, where the latest scan found them."""

    id: int
    location: Location
    drift: Drift = Drift.SAME


class Excerpt(Struct, frozen=True):
    """Some lines and those around them, with secrets masked."""

    location: Location
    first_line: int
    lines: tuple[str, ...]

    def rows(self) -> list[tuple[int, bool, str]]:
        """Each line with its number, and whether it is one of the location's own."""
        first, last = self.location.line, self.location.last_line
        lines = enumerate(self.lines, self.first_line)
        return [(number, first <= number <= last, line) for number, line in lines]

    def numbered(self) -> list[str]:
        return [
            f"{'>' if is_own else ' '}{number:>5}  {line.expandtabs(4)}"
            for number, is_own, line in self.rows()
        ]


class PinnedExcerpt(Struct, frozen=True):
    anchor: int
    excerpt: Excerpt


class Note(Struct, frozen=True):
    """A note on some lines. One with no text is a bookmark."""

    id: str
    location: Location
    text: str
    stale: bool


class ReadMark(Struct, frozen=True):
    id: str
    location: Location
    stale: bool
    """The lines were edited after the auditor read them, so they count as unread."""


class Unread(Struct, frozen=True):
    """Code that is worth reading next."""

    location: Location
    risk: int
    why: str
