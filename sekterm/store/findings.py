"""Findings as they are stored: a fixed provenance, and an entry in the decision log."""

import os
from collections.abc import Collection

from msgspec import Struct

from sekterm.core.decisions import Topic
from sekterm.core.findings import Acceptance, Draft, Proposal, Provenance
from sekterm.core.vocabulary import FindingStatus
from sekterm.store.database import AMONG, Store, id_list, pack, unpack


class Site(Struct, frozen=True, omit_defaults=True):
    """One location of a finding. It follows its candidate while there is one, else its lines."""

    anchor: int
    candidate: str = ""
    prints: tuple[str, ...] = ()


class FindingState(Struct, frozen=True, kw_only=True):
    draft: Draft
    sites: tuple[Site, ...]
    score: float | None = None
    status: FindingStatus = FindingStatus.OPEN
    reason: str = ""
    acceptance: Acceptance | None = None
    decided_after: int = 0
    """The latest scan when the status was set. Only a later one can question it."""
    answered: tuple[Proposal, ...] = ()
    """The proposals that the auditor has accepted or dismissed."""


FINDINGS = Topic("finding", FindingState)


def add(store: Store, provenance: Provenance) -> str:
    """Reserve the next id."""
    with store.write():
        number = store.value(
            "INSERT INTO findings (uid, provenance) VALUES (?, ?) RETURNING number",
            (os.urandom(8).hex(), pack(provenance)),
        )
    return f"F-{number}"


def number_of(finding_id: str) -> int:
    return int(finding_id.removeprefix("F-"))


def origins(store: Store, ids: Collection[str]) -> dict[str, tuple[str, Provenance]]:
    """The uid and the provenance of each."""
    rows = store.rows(
        f"SELECT number, uid, provenance FROM findings WHERE number {AMONG}",
        (id_list(map(number_of, ids)),),
    )
    return {f"F-{number}": (uid, unpack(data, Provenance)) for number, uid, data in rows}


def propose(store: Store, finding_id: str, proposal: Proposal) -> None:
    with store.write() as db:
        db.execute("REPLACE INTO finding_proposals VALUES (?, ?)", (finding_id, pack(proposal)))


def proposals(store: Store) -> dict[str, Proposal]:
    rows = store.rows("SELECT finding, proposal FROM finding_proposals")
    return {key: unpack(data, Proposal) for key, data in rows}
