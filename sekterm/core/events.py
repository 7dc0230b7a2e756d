"""What lanes report while they run, beside their candidates."""

from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.core.files import FileCoverage, Gap
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Lane


class Progress(Struct, frozen=True):
    task: str
    done: int
    total: int


class LaneEnded(Struct, frozen=True):
    """A lane has reported everything. One that failed must not replace its earlier results."""

    lane: Lane
    error: str = ""
    rules: tuple[str, ...] = ()
    """The ids of the rules that it ran."""


type LaneEvent = Candidate | FileCoverage | Gap | Route | Progress | LaneEnded
