"""The append-only log of everything that the auditor decides."""

from msgspec import Struct


class Topic[T](Struct, frozen=True):
    """One kind of decision, such as a checklist answer, and the record that holds it."""

    name: str
    record: type[T]


class Action(Struct, frozen=True):
    """One thing that the auditor did. All of its decisions are undone together."""

    id: int
    at: str
    """In UTC, as ISO 8601."""
    auditor: str
    summary: str
    undoes: int | None = None
    topics: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()


class Decision[T](Struct, frozen=True):
    """One value that a subject has had, and who gave it."""

    value: T | None
    """None if the action removed the value."""
    at: str
    auditor: str
    summary: str
