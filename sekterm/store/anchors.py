"""Pinned lines, and the outlines of the files in which they were pinned."""

from collections.abc import Collection, Iterable
from hashlib import blake2b

from msgspec import Struct

from sekterm.core.candidates import Location
from sekterm.core.marks import Anchor, Drift
from sekterm.store.database import AMONG, Store, id_list, pack, unpack


class Pin(Struct, frozen=True):
    """Where an anchor was, in the content that its outline describes."""

    id: int
    outline: str
    location: Location


def add_outline(store: Store, lines: list[int]) -> str:
    data = pack(lines)
    key = blake2b(data, digest_size=12).hexdigest()
    with store.write() as db:
        db.execute("INSERT OR IGNORE INTO outlines VALUES (?, ?)", (key, data))
    return key


def outline(store: Store, key: str) -> list[int]:
    return unpack(store.value("SELECT lines FROM outlines WHERE key = ?", (key,)), list[int])


def outlines(store: Store) -> list[list[int]]:
    return [unpack(data, list[int]) for (data,) in store.rows("SELECT lines FROM outlines")]


def add(store: Store, outline_key: str, location: Location) -> int:
    data = pack(location)
    with store.write():
        return int(
            store.value(
                "INSERT INTO anchors (outline, pinned, path, location, drift, traced) "
                "VALUES (?, ?, ?, ?, ?, '') RETURNING id",
                (outline_key, data, location.path, data, Drift.SAME),
            )
        )


def anchors(store: Store, ids: Collection[int] | None = None) -> dict[int, Anchor]:
    sql = "SELECT id, location, drift FROM anchors"
    if ids is None:
        rows = store.rows(sql)
    else:
        rows = store.rows(f"{sql} WHERE id {AMONG}", (id_list(ids),))
    return {key: Anchor(key, unpack(data, Location), Drift(drift)) for key, data, drift in rows}


def traced(store: Store) -> list[tuple[str, str]]:
    """Each path that holds anchors, with each digest at which some were last traced."""
    return store.rows("SELECT DISTINCT path, traced FROM anchors")


def pins(store: Store, paths: Collection[str]) -> dict[str, list[Pin]]:
    """The anchors that are now in each of the paths."""
    rows = store.rows(
        f"SELECT path, id, outline, pinned FROM anchors WHERE path {AMONG} ORDER BY id",
        (id_list(paths),),
    )
    found: dict[str, list[Pin]] = {}
    for path, key, outline_key, data in rows:
        found.setdefault(path, []).append(Pin(key, outline_key, unpack(data, Location)))
    return found


def move(store: Store, moved: Iterable[Anchor], digest: str) -> None:
    with store.write() as db:
        db.executemany(
            "UPDATE anchors SET path = ?, location = ?, drift = ?, traced = ? WHERE id = ?",
            ((a.location.path, pack(a.location), a.drift.value, digest, a.id) for a in moved),
        )
