"""The log of judgements, and the ones that now stand for each subject."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.judgements import (
    AnyJudgement,
    ItemProposal,
    Judgements,
    VerdictJudgement,
    basis,
)
from sekterm.core.vocabulary import Word
from sekterm.store.candidates import bodies
from sekterm.store.database import AMONG, Store, id_list, pack, unpack

_STALE = Judgements(VerdictJudgement(reason="its code has changed since it was judged"))


class SubjectKind(Word):
    CANDIDATE = "candidate"
    FINDING = "finding"
    ITEM = "item"


class Entry(Struct, frozen=True):
    subject: str
    basis: str
    judgement: AnyJudgement | ItemProposal


class Standing(Struct, frozen=True):
    basis: str = ""
    judgements: Judgements = Judgements()

    def after(self, basis: str, judgement: AnyJudgement) -> Standing:
        """A new verdict voids all that rested on the last. A failed call voids nothing."""
        held = self.judgements if basis == self.basis else Judgements()
        if isinstance(judgement, VerdictJudgement):
            keeps = judgement == held.verdict or (held.verdict_word and not judgement.verdict)
            return self if keeps else Standing(basis, Judgements(judgement))
        return replace(self, judgements=held.including(judgement)) if held.verdict else self


def add_judgements(store: Store, run: int, kind: SubjectKind, entries: Iterable[Entry]) -> None:
    rows = [(run, entry.subject, kind, entry.basis, pack(entry.judgement)) for entry in entries]
    if rows:
        with store.write() as db:
            db.executemany("INSERT INTO judgements VALUES (NULL, ?, ?, ?, ?, ?)", rows)


def standing(
    store: Store, kind: SubjectKind, subjects: Collection[str] | None = None
) -> dict[str, Standing]:
    found: dict[str, Standing] = {}
    for entry in _log(store, kind, subjects):
        if not isinstance(entry.judgement, ItemProposal):
            found[entry.subject] = found.get(entry.subject, Standing()).after(
                entry.basis, entry.judgement
            )
    return found


def latest_judgements(store: Store, ids: Collection[str] | None = None) -> dict[str, Judgements]:
    """By candidate. One whose flow changed after its verdict is not judged."""
    judged = standing(store, SubjectKind.CANDIDATE, ids)
    candidates = bodies(store, list(judged)) if judged else {}
    return {
        subject: held.judgements if held.basis == basis(candidates[subject]) else _STALE
        for subject, held in judged.items()
        if subject in candidates
    }


def item_proposals(store: Store) -> dict[str, tuple[str, ItemProposal]]:
    """The latest for each item, with the digest of the evidence that it rests on."""
    return {
        entry.subject: (entry.basis, entry.judgement)
        for entry in _log(store, SubjectKind.ITEM, None)
        if isinstance(entry.judgement, ItemProposal)
    }


def _log(store: Store, kind: SubjectKind, subjects: Collection[str] | None) -> list[Entry]:
    select = "SELECT subject, basis, body FROM judgements WHERE kind = ?"
    if subjects is None:
        rows = store.rows(f"{select} ORDER BY subject, id", (kind,))
    else:
        among = f"AND subject {AMONG} ORDER BY subject, id"
        rows = store.rows(f"{select} {among}", (kind, id_list(subjects)))
    return [Entry(subject, basis, unpack(body, _BODY)) for subject, basis, body in rows]


_BODY: type[AnyJudgement | ItemProposal] = AnyJudgement | ItemProposal  # type: ignore[assignment]
