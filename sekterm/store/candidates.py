"""Candidates, as the scan stores and matches them."""

from collections.abc import Collection, Iterable

import msgspec
from msgspec import Struct

from sekterm.core.candidates import Candidate, Location
from sekterm.core.identity import Identity
from sekterm.core.queue import Presence
from sekterm.core.vocabulary import Lane, Threat
from sekterm.store.database import AMONG, Store, damaged_record, id_list, pack, unpack


class Known(Struct, frozen=True, array_like=True, gc=False):
    """The little that a scan needs to know of every stored candidate."""

    id: str
    lane: Lane
    rule: str
    path: str
    presence: Presence
    since: int
    hint: str
    basis: str
    provisional: bool


class Sighting(Struct, frozen=True, kw_only=True):
    """A candidate, with its id, that is in the tree now."""

    candidate: Candidate
    identity: Identity
    basis: str
    since: int
    hint: str = ""
    provisional: bool = False
    presence: Presence = Presence.PRESENT


class _Located(Struct):
    location: Location


def known(store: Store, paths: Collection[str] | None = None) -> list[Known]:
    sql = "SELECT id, lane, rule, path, presence, since, hint, basis, provisional FROM candidates"
    if paths is None:
        rows = store.rows(f"{sql} ORDER BY number")
    else:
        rows = store.rows(f"{sql} WHERE path {AMONG} ORDER BY number", (id_list(paths),))
    try:
        return msgspec.convert(rows, list[Known], strict=False)
    except msgspec.ValidationError as error:
        raise damaged_record(error) from error


def whereabouts(store: Store, ids: Collection[str]) -> dict[str, tuple[Presence, Location]]:
    rows = store.rows(
        f"SELECT id, presence, body FROM candidates JOIN candidate_bodies USING (id) "
        f"WHERE id {AMONG}",
        (id_list(ids),),
    )
    return {key: (Presence(word), unpack(body, _Located).location) for key, word, body in rows}


def all_ids(store: Store) -> set[str]:
    return {key for (key,) in store.rows("SELECT id FROM candidates")}


def settled_paths(store: Store) -> set[str]:
    """The files in which a finished scan, or a lead, has put a candidate."""
    rows = store.rows("SELECT DISTINCT path FROM candidates WHERE NOT provisional")
    return {path for (path,) in rows}


def bases(store: Store) -> set[str]:
    return {basis for (basis,) in store.rows("SELECT basis FROM candidates")}


def identities(store: Store, ids: Collection[str]) -> dict[str, Identity]:
    rows = store.rows(
        f"SELECT id, identity FROM candidate_bodies WHERE id {AMONG}", (id_list(ids),)
    )
    return {key: unpack(data, Identity) for key, data in rows}


def bodies(store: Store, ids: Collection[str] | None = None) -> dict[str, Candidate]:
    """The given candidates, even if they are gone, or else all of the current tree's in order."""
    sql = "SELECT id, body FROM candidates JOIN candidate_bodies USING (id)"
    order = "ORDER BY urgency, path, line, col, rule, id"
    if ids is None:
        rows = store.rows(f"{sql} WHERE presence = ? {order}", (Presence.PRESENT,))
    else:
        rows = store.rows(f"{sql} WHERE id {AMONG} {order}", (id_list(ids),))
    return {key: unpack(data, Candidate) for key, data in rows}


def save(store: Store, sightings: Collection[Sighting]) -> None:
    with store.write() as db:
        db.executemany(_UPSERT, map(_row, sightings))
        db.executemany(
            "REPLACE INTO candidate_bodies VALUES (?, ?, ?)",
            ((each.candidate.id, pack(each.identity), pack(each.candidate)) for each in sightings),
        )


def set_presence(store: Store, ids: Iterable[str], presence: Presence) -> None:
    with store.write() as db:
        db.execute(f"UPDATE candidates SET presence = ? WHERE id {AMONG}", (presence, id_list(ids)))


def confirm(store: Store, ids: Iterable[str]) -> None:
    with store.write() as db:
        db.execute(f"UPDATE candidates SET provisional = 0 WHERE id {AMONG}", (id_list(ids),))


def delete(store: Store, ids: Iterable[str]) -> None:
    with store.write() as db:
        db.execute(f"DELETE FROM candidates WHERE id {AMONG}", (id_list(ids),))


_COLUMNS = (
    "id, lane, rule, title, cwe, severity, confidence, path, line, function, code, route, paths, "
    "suppressed, urgency, col, presence, since, hint, prints, basis, provisional"
)
_UPSERT = (
    f"INSERT INTO candidates ({_COLUMNS}) VALUES ({', '.join('?' * (_COLUMNS.count(',') + 1))}) "
    f"ON CONFLICT (id) DO UPDATE SET ({_COLUMNS}) = "
    f"(excluded.{_COLUMNS.replace(', ', ', excluded.')})"
)


def _row(sighting: Sighting) -> tuple[object, ...]:
    found = sighting.candidate
    return (
        found.id,
        found.lane.value,
        found.rule,
        found.title,
        found.cwe,
        found.severity.value,
        found.confidence.value,
        found.location.path,
        found.location.line,
        found.function,
        found.code,
        next((flow.route for flow in found.flows if flow.route), ""),
        len(found.flows),
        found.suppressed,
        _urgency(found),
        found.location.column,
        sighting.presence.value,
        sighting.since,
        sighting.hint,
        " ".join(sighting.identity.prints),
        sighting.basis,
        sighting.provisional,
    )


def _urgency(found: Candidate) -> int:
    """Severity, then threat class, then confidence; suppressed candidates come last."""
    # A candidate with no flow comes after remote input, and before a library's parameters.
    threat = min((flow.threat.rank for flow in found.flows), default=Threat.STORED.rank)
    return found.suppressed * 1000 + found.severity.rank * 100 + threat * 10 + found.confidence.rank
