"""Candidates that last across rescans, because no scan could find them again."""

from collections.abc import Collection

from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.store.database import Store, pack, unpack


class Lead(Struct, frozen=True):
    key: str
    candidate: Candidate
    anchors: tuple[int, ...]
    """One for its location, then one for each step of each flow."""


def leads(store: Store) -> list[Lead]:
    return [
        Lead(key, unpack(body, Candidate), unpack(anchors, tuple[int, ...]))
        for key, body, anchors in store.rows("SELECT key, body, anchors FROM leads ORDER BY key")
    ]


def save(store: Store, found: Collection[Lead]) -> None:
    with store.write() as db:
        db.executemany(
            "REPLACE INTO leads (key, anchors, body) VALUES (?, ?, ?)",
            ((lead.key, pack(lead.anchors), pack(lead.candidate)) for lead in found),
        )
