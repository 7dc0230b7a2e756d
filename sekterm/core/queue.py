"""The queue: each stored candidate, with what the auditor and the model made of it."""

from msgspec import Struct

from sekterm.core.vocabulary import Confidence, Lane, Sceptic, Severity, State, Verdict, Word


class Presence(Word):
    """Whether a stored candidate belongs to the current tree."""

    PRESENT = "present"
    CLEARED = "cleared"
    """A lesson cleared it. It stays in the queue, so that the lesson hides nothing."""
    GONE = "gone"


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


class Assessment(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the model's steps concluded about one candidate, as the engine validated it."""

    verdict: Verdict | None = None
    not_judged: str = ""
    """Why there is no verdict, if the model was asked or the candidate was left out."""
    sceptic: Sceptic | None = None
    rank: int | None = None
    cluster: str = ""
    """The title of its root cause, which no other cluster shares."""
    chains: tuple[str, ...] = ()
    """The titles of the chains that it is a member of."""
    model: str = ""
    explanation: str = ""
    objection: str = ""
    """The sceptic's reasoning."""
    fix: str = ""
    cwe: int | None = None
    severity: Severity | None = None
    vector: str = ""
    score: float | None = None


UNASSESSED = Assessment()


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
    """Whether the latest scan that changed anything added it. Nothing is new in a first scan."""
    hint: str
    """An earlier decision that does not bind: it was on a twin, or on another flow."""
    state: State = State.OPEN
    reason: str = ""
    finding: str = ""
    note: str = ""
    assessment: Assessment = UNASSESSED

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
