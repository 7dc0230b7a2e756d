"""One language's work in two shares, which run side by side and are cached apart.

The split is the same for any number of workers, so the results are too.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.candidates import MOST_FLOWS, Candidate, Location
from sekterm.core.events import LaneEnded
from sekterm.core.files import Gap, GapKind, TreeFile
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Threat, Word
from sekterm.taint.routes.handled import Fed, Handled, Labels, routes_with_input

_SENT = (Threat.REMOTE, Threat.ARCHIVE)


class Share(Word):
    SENT = "sent"
    """The flows from what an attacker sends, and the routes, which resolve the same code."""
    REST = "rest"
    """The other flows, and the unsafe settings."""

    @property
    def threats(self) -> list[Threat]:
        return [threat for threat in Threat if (threat in _SENT) == (self is Share.SENT)]


class Outcome(Struct):
    """Of one share."""

    candidates: list[Candidate] = []
    gaps: list[Gap] = []
    handled: list[Handled] = []
    fed: list[Fed] = []
    ended: list[LaneEnded] = []
    read: list[TreeFile] = []
    """The manifests, templates and other files whose text it read whole, or searched."""
    stale: bool = False
    """A file changed after its survey, so the lines and code quoted from it may be wrong."""

    @property
    def lasting(self) -> bool:
        return not self.stale and not any(each.error for each in self.ended)


class Solved(Struct):
    """What the flow and route lanes report on one language."""

    candidates: list[Candidate]
    gaps: list[Gap]
    routes: list[Route]
    ended: list[LaneEnded]


def joined(outcomes: Sequence[Outcome]) -> Solved:
    """Give them in the order of `Share`: where two reach one sink, the first leads."""
    handled = [each for outcome in outcomes for each in outcome.handled]
    labels = Labels(handled)
    found: dict[tuple[Location, str], Candidate] = {}
    for candidate in (
        each for outcome in outcomes for each in sorted(outcome.candidates, key=_weight)
    ):
        first = found.get(key := (candidate.location, candidate.rule))
        flows = (*(first.flows if first else ()), *map(labels.given, candidate.flows))
        found[key] = replace(first or candidate, flows=flows[:MOST_FLOWS])
    return Solved(
        [found[key] for key in sorted(found)],
        _distinct(each for outcome in outcomes for each in outcome.gaps),
        routes_with_input(handled, (each for outcome in outcomes for each in outcome.fed)),
        [each for outcome in outcomes for each in outcome.ended],
    )


def _weight(candidate: Candidate) -> tuple[int, int]:
    """Several calls can render one template, and so have one sink."""
    return candidate.severity.rank, candidate.confidence.rank


def _distinct(gaps: Iterable[Gap]) -> list[Gap]:
    """A bound or a call that both shares met is one gap. They may have met it at one place."""
    found: dict[object, Gap] = {}
    for gap in gaps:
        counted = gap.kind in (GapKind.CAP, GapKind.UNRESOLVED_CALL)
        first = found.get(key := gap.message if counted else gap)
        found[key] = replace(first, count=max(first.count, gap.count)) if first and counted else gap
    return list(found.values())
