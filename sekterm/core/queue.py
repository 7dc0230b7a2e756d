"""The queue: each stored candidate, with what the auditor and the model made of it."""

from msgspec import Struct

from sekterm.core.judgements import Judgements
from sekterm.core.vocabulary import Confidence, Lane, Severity, State, Word


class Presence(Word):
    """Whether a stored candidate belongs to the current tree."""

    PRESENT = "present"
    CLEARED = "cleared"
    """A lesson cleared it. It stays in the queue, so that the lesson hides nothing."""
    BLURRED = "blurred"
    """Its sink is still reported, but among twins from which it could not be told."""
    GONE = "gone"

    @property
    def listed(self) -> bool:
        return self in (Presence.PRESENT, Presence.CLEARED)


class RejectReason(Word):
    """The reasons that take one key. Any other text is a reason too."""

    NOT_REACHABLE = "not reachable"
    SANITISED = "sanitised"
    TRUSTED_INPUT = "trusted input"
    TEST_CODE = "test code"
    DUPLICATE = "duplicate"
    WRONG_MATCH = "wrong match"


class Ruling(Struct, frozen=True, omit_defaults=True):
    """The auditor's decision on one candidate."""

    state: State
    prints: tuple[str, ...] = ()
    """The fingerprints of the flows that the auditor saw. Any other flow reopens it."""
    reason: str = ""
    finding: str = ""


class QueueEntry(Struct, frozen=True, array_like=True, gc=False):
    """One row of the queue. The flows are left out, so that 50,000 rows load at once."""

    id: str
    lane: Lane
    rule: str
    title: str
    cwe: int | None
    severity: Severity
    confidence: Confidence
    path: str
    line: int
    function: str
    code: str
    route: str
    paths: int
    """How many flows reach the sink."""
    suppressed: bool
    cleared: bool
    new: bool
    """Whether the latest scan added it. Nothing is new in a first scan."""
    hint: str
    """An earlier decision that does not bind: it was on a twin, or on another flow."""
    state: State = State.OPEN
    reason: str = ""
    finding: str = ""
    note: str = ""
    judgements: Judgements = Judgements()

    @property
    def undecided(self) -> bool:
        return self.state in (State.OPEN, State.REVIEWED) and not self.cleared


class Order(Word):
    RANK = "rank"
    """The model's ranks first, then the engine's order: severity, threat class, confidence."""
    SEVERITY = "severity"
    CONFIDENCE = "confidence"
    VERDICT = "verdict"
    PATH = "path"
    RULE = "rule"
    STATE = "state"


class Grouping(Word):
    NONE = "none"
    CLUSTER = "cluster"
    RULE = "rule"
    FILE = "file"
    ROUTE = "route"


class Group(Struct, frozen=True):
    label: str
    entries: list[QueueEntry]


class Place(Struct, frozen=True, omit_defaults=True):
    """Where the auditor was when the workstation closed."""

    screen: str = ""
    candidate: str = ""
    filter: str = ""
    order: Order = Order.RANK
    grouping: Grouping = Grouping.NONE
    item: str = ""
    finding: str = ""
    path: str = ""
    line: int = 0
