"""Bring the stored candidates up to date with what the lanes reported."""

from collections.abc import Callable, Collection, Container, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sekterm.core.candidates import Candidate
from sekterm.core.identity import Identity
from sekterm.core.queue import Presence
from sekterm.store import candidates, decisions
from sekterm.store.candidates import Known, Sighting
from sekterm.store.database import Store
from sekterm.store.queue import CANDIDATE_NOTES, RULINGS, describe
from sekterm.workflow.identity import Identifier, Mint, carry_prints
from sekterm.workflow.matching import Matches, match

MAX_TWINS = 50


class Reconciled(NamedTuple):
    ids: list[str]
    """The id of each reported candidate that was kept."""
    new: int
    missing: list[Known]
    """The stored candidates that nothing reported now matches."""
    blurred: set[str]
    """Those of them that may be any of several twins."""


def _always(*_: object) -> bool:
    return True


def reconcile(
    store: Store,
    identifier: Identifier,
    reported: Sequence[Candidate],
    *,
    run: int,
    paths: Collection[str] | None = None,
    provisional: bool = False,
    keep: Callable[[Candidate], bool] = _always,
    refresh: Container[str] = (),
    replaces: Callable[[Candidate, Known], bool] = _always,
    counts: Callable[[Candidate, Known], bool] = _always,
) -> Reconciled:
    """Store the merged candidates that pass `keep`, each under the id that it had before.

    All of them are matched, kept or not, so that a twin cannot take another's place, and those
    in `refresh` are updated either way. `paths` limits the stored candidates that are considered.
    A match that fails `replaces` leaves the stored candidate as it is, and one that fails
    `counts` leaves it missing.
    """
    bases = [identifier.basis(found) for found in reported]
    with store.write():
        stored = {each.id: each for each in candidates.known(store, paths)}
        drafts = _drafts(store, stored)
        matches = _match(store, identifier, reported, bases, stored)
        mint = Mint(candidates.all_ids(store) - drafts.keys())
        ids: list[str] = []
        sightings: list[Sighting] = []
        confirmed: list[str] = []
        new = 0
        for number, (found, basis) in enumerate(zip(reported, bases, strict=True)):
            was = stored[matches.ids[number]] if number in matches.ids else None
            if was and not counts(found, was):
                continue
            if was:
                del stored[was.id]
            key = was.id if was else mint.new_id(identifier.identity(found, basis))
            if keep(found):
                ids.append(key)
            elif key not in refresh:
                continue
            returning = was is None or was.presence is not Presence.PRESENT
            new += returning or bool(was and was.provisional)
            row = was or drafts.pop(key, None)
            if row and row.basis == basis and row.presence is Presence.PRESENT:
                if row.provisional and not provisional:
                    confirmed.append(key)
                if was or number not in matches.twins:
                    continue
            if was and not returning and not replaces(found, was):
                continue
            sightings.append(
                Sighting(
                    candidate=replace(found, id=key),
                    identity=identifier.identity(found, basis),
                    basis=basis,
                    since=was.since if was and not returning else run,
                    hint=was.hint if was else _hint(store, matches.twins.get(number, [])),
                    provisional=provisional,
                )
            )
        candidates.delete(store, drafts)
        candidates.confirm(store, confirmed)
        candidates.save(store, _with_carried_prints(store, sightings))
    missing = [each for each in stored.values() if each.presence is not Presence.GONE]
    blurred = set().union(*{twins[0]: twins for twins in matches.twins.values()}.values())
    return Reconciled(ids, new, missing, blurred)


def decided_ids(store: Store) -> set[str]:
    """The candidates that the auditor has ever decided or annotated."""
    return decisions.subjects(store, RULINGS) | decisions.subjects(store, CANDIDATE_NOTES)


def _with_carried_prints(store: Store, sightings: list[Sighting]) -> list[Sighting]:
    flows = [each.candidate.id for each in sightings if each.identity.substance]
    earlier = candidates.identities(store, flows)
    return [
        replace(each, identity=carry_prints(each.identity, earlier[each.candidate.id]))
        if each.candidate.id in earlier
        else each
        for each in sightings
    ]


def _drafts(store: Store, stored: dict[str, Known]) -> dict[str, Known]:
    """Take out the provisional candidates that nobody touched.

    They get their ids anew, so that no id depends on the order in which results arrived.
    """
    provisional = [key for key, each in stored.items() if each.provisional]
    decided = decided_ids(store) if provisional else set()
    return {key: stored.pop(key) for key in provisional if key not in decided}


def _match(
    store: Store,
    identifier: Identifier,
    reported: Sequence[Candidate],
    bases: list[str],
    stored: dict[str, Known],
) -> Matches:
    by_basis = {each.basis: key for key, each in stored.items() if each.presence.listed}
    same = {number: by_basis.pop(basis) for number, basis in enumerate(bases) if basis in by_basis}
    if len(same) == len(reported) or len(same) == len(stored):
        return Matches(same, {})
    new = {
        number: identifier.identity(found, bases[number])
        for number, found in enumerate(reported)
        if number not in same
    }
    present: dict[str, Identity] = {}
    gone: dict[str, Identity] = {}
    for key, identity in candidates.identities(store, stored.keys() - same.values()).items():
        (present if stored[key].presence.listed else gone)[key] = identity
    matches = match(new, present, gone)
    return Matches(same | matches.ids, matches.twins)


def _hint(store: Store, twins: list[str]) -> str:
    rulings = decisions.current(store, RULINGS, twins[:MAX_TWINS]) if twins else {}
    words = sorted({describe(ruling) for ruling in rulings.values()})
    if not words:
        return ""
    return f"It cannot be told from an identical statement that was {' or '.join(words[:3])}."
