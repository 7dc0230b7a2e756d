"""Checklist items, the places that each one gathers, and the auditor's answers."""

from msgspec import Struct

from sekterm.core.candidates import Location
from sekterm.core.vocabulary import Lane, Outcome, Word

ASVS_VERSION = "5.0.0"
MAX_SPOTS = 300


class Gathering(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where an item's locations come from, beside the candidates that have its CWE."""

    rules: tuple[str, ...] = ()
    """Rule ids, or globs of them. The last that matches decides, and `!` leaves a rule out."""
    lanes: tuple[Lane, ...] = ()
    cwes: tuple[int, ...] = ()
    queries: tuple[str, ...] = ()
    routes: tuple[str, ...] = ()
    """Route filters, such as `method:POST,PUT guard:none`."""
    regex: tuple[str, ...] = ()
    """Tried on each line, in any case. The matches of an earlier one are listed first."""
    unless: str = ""
    """A regex that drops a matched line."""
    files: tuple[str, ...] = ()
    """Globs of files to read whole."""
    languages: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    """Regexes and CWEs gather in `languages` and in these globs; with neither, everywhere."""


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    domain: str
    title: str
    look_for: str
    why: str = ""
    good: str = ""
    cwe: int | None = None
    asvs: str = ""
    """A requirement of OWASP ASVS, such as `1.2.4`, in version `ASVS_VERSION`."""
    evidence: Gathering = Gathering()
    example: dict[str, str] = {}
    """Files, by path, in each of which the item must gather a location."""
    pack: str = ""
    """The file that defines the item."""

    @property
    def wording(self) -> tuple[str, ...]:
        return self.title, self.look_for, self.why, self.good


class Origin(Word):
    CANDIDATE = "candidate"
    QUERY = "query"
    ROUTE = "route"
    SEARCH = "search"
    FILE = "file"


class Spot(Struct, frozen=True, omit_defaults=True):
    """One place to look at."""

    location: Location
    code: str
    """Its first line, with secrets masked."""
    origin: Origin
    label: str = ""
    """A candidate's title, a route with its guards, or the text that a search matched."""
    candidate: str = ""

    @property
    def text(self) -> str:
        """The spot in one row."""
        plain = self.origin in (Origin.SEARCH, Origin.CANDIDATE, Origin.QUERY)
        return self.code if plain else f"{self.code}  ({self.label})".strip()


class Gathered(Struct, frozen=True):
    """What one kind of source gives an item. The fields are as in `ItemEvidence`."""

    spots: tuple[Spot, ...] = ()
    total: int = 0
    digest: str = ""
    gaps: tuple[str, ...] = ()


class ItemEvidence(Struct, frozen=True, kw_only=True):
    """An empty list means that nothing was found to look at. It never means `ok`."""

    spots: tuple[Spot, ...]
    total: int
    """How many places there are, which may be more than are listed."""
    gaps: tuple[str, ...] = ()
    """What could not be searched, one sentence each."""
    digest: str
    """Of the code at every place. Moved lines and renamed files keep it."""
    candidates: tuple[str, ...] = ()
    findings: tuple[str, ...] = ()


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """As the decision log holds it. A note or a location may come before any outcome."""

    item: Item
    """As it was worded when it was answered."""
    outcome: Outcome = Outcome.NOT_COVERED
    note: str = ""
    anchors: tuple[int, ...] = ()
    digest: str = ""
    """Of the evidence that the auditor answered on; empty if the answer rests on none."""


class ItemState(Struct, frozen=True, kw_only=True):
    """An item of a project, with its answer."""

    id: str
    domain: str
    title: str
    outcome: Outcome
    note: str = ""
    locations: tuple[Location, ...] = ()
    findings: tuple[str, ...] = ()
    stale: str = ""
    """Why the answer needs another look."""
    auditor: str = ""
    at: str = ""
    item: Item
    """As it was answered, or as it is now if it has no outcome."""


class Domain(Struct, frozen=True):
    name: str
    active: bool
    added: bool
    """Whether the auditor added it to what the review type chooses."""
    answered: int
    total: int
