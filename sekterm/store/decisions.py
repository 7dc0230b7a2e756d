"""The decision log. Undo appends the earlier values again, so the trail keeps everything."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sekterm.core.clock import now
from sekterm.core.decisions import Action, Decision, Topic
from sekterm.store.database import AMONG, Store, id_list, pack, unpack

_STANDING = "FROM standing s JOIN decisions d ON d.id = s.decision"


class Batch:
    """The decisions of one action. One that changes nothing leaves no action to undo."""

    def __init__(
        self, db: sqlite3.Connection, auditor: str, summary: str, undoes: int | None = None
    ) -> None:
        self.db = db
        self.summary = summary
        """May be reworded until the action ends."""
        self.action: Action | None = None
        self._auditor = auditor
        self._undoes = undoes
        self._id: int | None = None

    def set[T](self, topic: Topic[T], subject: str, value: T | None) -> None:
        data = None if value is None else pack(value)
        held = self.db.execute(
            f"SELECT d.value {_STANDING} WHERE s.topic = ? AND s.subject = ?",
            (topic.name, subject),
        ).fetchone()
        if data != (held[0] if held else None):
            self.append(topic.name, subject, data)

    def append(self, topic: str, subject: str, data: bytes | None) -> None:
        if self._id is None:
            self._id = self.db.execute(
                "INSERT INTO actions (at, auditor, summary, undoes) VALUES (?, ?, '', ?)",
                (now(), self._auditor, self._undoes),
            ).lastrowid
        decision = self.db.execute(
            "INSERT INTO decisions (action, topic, subject, value) VALUES (?, ?, ?, ?)",
            (self._id, topic, subject, data),
        ).lastrowid
        if data is None:
            self.db.execute(
                "DELETE FROM standing WHERE topic = ? AND subject = ?", (topic, subject)
            )
        else:
            self.db.execute("REPLACE INTO standing VALUES (?, ?, ?)", (topic, subject, decision))

    def end(self) -> None:
        if self._id is not None:
            self.db.execute("UPDATE actions SET summary = ? WHERE id = ?", (self.summary, self._id))
            self.action = _action(self.db, self._id)


_open_batch: ContextVar[Batch | None] = ContextVar("open_batch", default=None)


@contextmanager
def act(store: Store, auditor: str, summary: str) -> Iterator[Batch]:
    """One transaction and one undo. An inner action joins the outer one, under its summary."""
    with store.write(durable=True) as db:
        outer = _open_batch.get()
        if outer is not None and outer.db is db:
            summary = outer.summary
            yield outer
            outer.summary = summary
            return
        batch = Batch(db, auditor, summary)
        token = _open_batch.set(batch)
        try:
            yield batch
        finally:
            _open_batch.reset(token)
        batch.end()


def undo(store: Store, auditor: str) -> Action | None:
    """Take back the latest action that still stands, and return it."""
    with store.write(durable=True) as db:
        latest = store.value(
            "SELECT id FROM actions a WHERE undoes IS NULL "
            "AND NOT EXISTS (SELECT 1 FROM actions WHERE undoes = a.id) ORDER BY id DESC LIMIT 1"
        )
        if latest is None:
            return None
        action = _action(db, latest)
        batch = Batch(db, auditor, f"Undo: {action.summary}", undoes=latest)
        earlier = store.rows(
            "SELECT DISTINCT topic, subject, (SELECT value FROM decisions WHERE topic = d.topic "
            "AND subject = d.subject AND action < d.action ORDER BY id DESC LIMIT 1) "
            "FROM decisions d WHERE action = ?",
            (latest,),
        )
        for topic, subject, data in earlier:
            batch.append(topic, subject, data)
        batch.end()
        return action


def get[T](store: Store, topic: Topic[T], subject: str) -> T | None:
    return current(store, topic, [subject]).get(subject)


def current[T](
    store: Store, topic: Topic[T], subjects: Collection[str] | None = None
) -> dict[str, T]:
    """The value that holds for each subject, in the order in which they were decided."""
    sql = f"SELECT s.subject, d.value {_STANDING} WHERE s.topic = ?"
    parameters = [topic.name]
    if subjects is not None:
        sql += f" AND s.subject {AMONG}"
        parameters.append(id_list(subjects))
    rows = store.rows(f"{sql} ORDER BY d.id", parameters)
    return {subject: unpack(data, topic.record) for subject, data in rows}


def signed[T](store: Store, topic: Topic[T]) -> dict[str, Decision[T]]:
    """Like `current`, with who gave each value and when. An undo restores those too."""
    rows = store.rows(
        "SELECT s.subject, d.value, a.at, a.auditor, a.summary FROM standing s "
        "JOIN decisions d ON d.id = (SELECT e.id FROM decisions e "
        "  JOIN actions b ON b.id = e.action WHERE e.topic = s.topic AND e.subject = s.subject "
        "  AND b.undoes IS NULL AND NOT EXISTS (SELECT 1 FROM actions WHERE undoes = b.id) "
        "  ORDER BY e.id DESC LIMIT 1) "
        "JOIN actions a ON a.id = d.action WHERE s.topic = ? ORDER BY d.id",
        (topic.name,),
    )
    return {subject: Decision(unpack(data, topic.record), *rest) for subject, data, *rest in rows}


def history[T](store: Store, topic: Topic[T], subject: str) -> list[Decision[T]]:
    """Every value that the subject has had, the oldest first."""
    rows = store.rows(
        "SELECT d.value, a.at, a.auditor, a.summary FROM decisions d JOIN actions a "
        "ON a.id = d.action WHERE d.topic = ? AND d.subject = ? ORDER BY d.id",
        (topic.name, subject),
    )
    return [
        Decision(None if data is None else unpack(data, topic.record), *rest)
        for data, *rest in rows
    ]


def subjects[T](store: Store, topic: Topic[T]) -> set[str]:
    """Every subject that was ever decided, even if that was undone."""
    rows = store.rows("SELECT DISTINCT subject FROM decisions WHERE topic = ?", (topic.name,))
    return {subject for (subject,) in rows}


def actions(store: Store, limit: int) -> list[Action]:
    """The latest actions, the newest first."""
    rows = store.rows("SELECT id FROM actions ORDER BY id DESC LIMIT ?", (limit,))
    return [_action(store.connection, action) for (action,) in rows]


def _action(db: sqlite3.Connection, action: int) -> Action:
    at, auditor, summary, undoes = db.execute(
        "SELECT at, auditor, summary, undoes FROM actions WHERE id = ?", (action,)
    ).fetchone()
    rows = db.execute(
        "SELECT topic, subject FROM decisions WHERE action = ? ORDER BY id", (action,)
    ).fetchall()
    topics = tuple(dict.fromkeys(topic for topic, _ in rows))
    touched = tuple(dict.fromkeys(subject for _, subject in rows))
    return Action(action, at, auditor, summary, undoes, topics, touched)
