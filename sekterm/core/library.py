"""The library as the auditor sees it: rules, checklist items and standards in one list."""

from msgspec import Struct

from sekterm.core.vocabulary import Severity, Word
from sekterm.core.wording import counted


class EntryKind(Word):
    RULE = "rule"
    CHECKLIST = "checklist"
    STANDARD = "standard"


class Origin(Word):
    BUNDLED = "bundled"
    USER = "user"
    PROJECT = "project"


class Entry(Struct, frozen=True, kw_only=True):
    kind: EntryKind
    id: str
    title: str
    group: str
    """A rule's languages, an item's domain or a standard's technologies."""
    enabled: bool
    origin: Origin
    edited: bool = False
    pack: str = ""
    summary: str = ""
    cwe: int | None = None
    severity: Severity | None = None


class Imported(Struct, frozen=True):
    rules: int
    items: int
    standards: int
    models: int

    def __str__(self) -> str:
        counts = {
            "rule": self.rules,
            "checklist item": self.items,
            "standard": self.standards,
            "model": self.models,
        }
        return ", ".join(counted(n, noun) for noun, n in counts.items() if n)


class Trial(Struct, frozen=True):
    """The outcome of the examples of one rule, checklist item or model, or of reading a pack."""

    subject: str
    failures: tuple[str, ...] = ()
