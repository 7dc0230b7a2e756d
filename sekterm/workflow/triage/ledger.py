"""Where one run keeps its calls and its judgements, each as soon as it is made."""

from collections.abc import Sequence

from sekterm.core.judgements import basis
from sekterm.core.triage import Call, Emit, Judged
from sekterm.store import calls
from sekterm.store.database import Store
from sekterm.store.judgements import Entry, Standing, SubjectKind, add_judgements, standing
from sekterm.workflow.triage.session import Made

_ANY_RUN = 2**62


class StoredCalls:
    """The calls of runs `first` to `last` may answer a question again."""

    def __init__(
        self,
        store: Store,
        run: int,
        emit: Emit,
        first: int = 0,
        last: int = _ANY_RUN,
    ) -> None:
        self.run = run
        self._store = store
        self._emit = emit
        self._runs = (first, last)

    def find(self, key: str) -> list[Call]:
        return calls.calls_for(self._store, key, *self._runs)

    def add(self, call: Call) -> None:
        self._emit(calls.add_call(self._store, call))


class Ledger:
    def __init__(self, store: Store, run: int, kind: SubjectKind, emit: Emit) -> None:
        self._store = store
        self._run = run
        self._kind = kind
        self._emit = emit
        self._standing = standing(store, kind)

    def keep(self, made: Sequence[Made]) -> None:
        """A judgement that already stands is not written again."""
        entries = []
        for subject, judgement in made:
            entry = Entry(subject.id, basis(subject.candidate), judgement)
            before = self._standing.get(subject.id, Standing())
            self._standing[subject.id] = before.after(entry.basis, judgement)
            if self._standing[subject.id] != before:
                entries.append(entry)
        add_judgements(self._store, self._run, self._kind, entries)
        for entry in entries:
            self._emit(Judged(entry.subject, self._standing[entry.subject].judgements))
