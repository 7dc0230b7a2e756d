"""Put a checklist item's evidence together: candidates, lines, files and routes."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import cache, partial

from sekterm.core.candidates import Location
from sekterm.core.checklists import MAX_SPOTS, Gathered, Gathering, Item, ItemEvidence, Origin, Spot
from sekterm.core.cwe import family
from sekterm.core.files import Role, TreeFile
from sekterm.core.queue import QueueEntry
from sekterm.core.route_filter import route_filter
from sekterm.core.routes import Route
from sekterm.core.symbols import Hit
from sekterm.core.vocabulary import Lane
from sekterm.library.rule_languages import lineage
from sekterm.workspace.globs import glob_matcher
from sekterm.workspace.languages import TEXT, language_of


class Relation(Enum):
    """Why an item gathers a rule's candidates."""

    NAMED = auto()
    SAME_CWE = auto()
    """These count only in the item's languages and paths."""


def reaches(gathering: Gathering, path: str, language: str) -> bool:
    """Whether an item's regexes and CWEs apply to a file."""
    if not (gathering.languages or gathering.paths):
        return language != "lockfile"
    return not lineage(language).isdisjoint(gathering.languages) or (
        glob_matcher(gathering.paths)(path)
    )


def related_candidates(item: Item, entries: Iterable[QueueEntry]) -> list[QueueEntry]:
    relation, applies = cache(partial(relation_of, item)), cache(partial(_applies, item.evidence))
    return [
        entry
        for entry in entries
        if (found := relation(entry.rule, entry.lane, entry.cwe))
        and (found is Relation.NAMED or applies(entry.path))
    ]


def relation_of(item: Item, rule: str, lane: Lane, cwe: int | None) -> Relation | None:
    evidence = item.evidence
    for glob in reversed(evidence.rules):
        if fnmatchcase(rule, glob.removeprefix("!")):
            return None if glob.startswith("!") else Relation.NAMED
    if lane in evidence.lanes:
        return Relation.NAMED
    if cwe is None:
        return None
    # The server's items name one CWE and nothing else, so its near kin count too.
    kin = item.cwe and evidence == Gathering() and family(cwe) == family(item.cwe)
    return Relation.SAME_CWE if kin or cwe in (*evidence.cwes, item.cwe) else None


def from_candidates(entries: Sequence[QueueEntry]) -> Gathered:
    spots = [
        Spot(Location(entry.path, entry.line), entry.code, Origin.CANDIDATE, entry.title, entry.id)
        for entry in entries
    ]
    return Gathered(tuple(spots), len(spots), _unordered(entry.code for entry in entries))


def from_hits(item: Item, hits: Iterable[Hit]) -> Gathered:
    spots = [
        Spot(hit.location, hit.code, Origin.QUERY, hit.function)
        for hit in hits
        if _applies(item.evidence, hit.location.path)
    ]
    return Gathered(tuple(spots), len(spots), _unordered(spot.code for spot in spots))


def from_routes(item: Item, routes: Sequence[Route]) -> Gathered:
    chosen = dict.fromkeys(
        route for text in item.evidence.routes for route in filter(route_filter(text), routes)
    )
    spots = [
        Spot(route.location, route.label, Origin.ROUTE, ", ".join(route.guards) or "no guard")
        for route in chosen
    ]
    return Gathered(tuple(spots), len(spots), _unordered(spot.code + spot.label for spot in spots))


def combined(parts: Sequence[Gathered], changed: Collection[str] = ()) -> ItemEvidence:
    """In the order of the parts, with the files of a change first. Each part keeps a share."""
    share = max(MAX_SPOTS // max(sum(bool(part.spots) for part in parts), 1), 1)
    crowded = sum(len(part.spots) for part in parts) > MAX_SPOTS
    listed: dict[tuple[str, int, str], Spot] = {}
    repeats = 0
    for part in parts:
        ordered = sorted(part.spots, key=lambda spot: spot.location.path not in changed)
        for spot in ordered[: share if crowded else None]:
            # Several routes can share one handler, and each is worth a row.
            route = spot.code if spot.origin is Origin.ROUTE else ""
            key = (spot.location.path, spot.location.line, route)
            repeats += key in listed
            listed.setdefault(key, spot)
    return ItemEvidence(
        spots=tuple(sorted(listed.values(), key=lambda spot: spot.location.path not in changed)),
        total=sum(part.total for part in parts) - repeats,
        gaps=tuple(gap for part in parts for gap in part.gaps),
        digest="-".join(part.digest for part in parts),
    )


def check_example(item: Item) -> list[str]:
    """One sentence for each file of the item's example in which it gathers nothing."""
    from sekterm.review.line_search import LineSearch

    files = [
        TreeFile(path, language_of(path) or TEXT, Role.SOURCE, len(text), 0)
        for path, text in item.example.items()
    ]
    [found] = LineSearch([item.evidence], item.example.__getitem__, str).run(files)
    missed = item.example.keys() - {spot.location.path for spot in found.spots}
    return [f"{item.id} gathers nothing in its example {path}" for path in sorted(missed)]


def _applies(gathering: Gathering, path: str) -> bool:
    """A script that is known by its `#!` line alone could be in any language."""
    language = language_of(path)
    return language is None or reaches(gathering, path, language)


def _unordered(codes: Iterable[str]) -> str:
    plain = sorted("".join(code.split()) for code in codes)
    return hashlib.blake2b("\0".join(plain).encode(errors="replace"), digest_size=8).hexdigest()
