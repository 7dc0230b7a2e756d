"""What a lane produces: candidates, and the flows behind them."""

from msgspec import Struct

from sekterm.core.vocabulary import Confidence, Lane, Severity, Threat, Word

MOST_FLOWS = 4
"""On one candidate."""


class Location(Struct, frozen=True, order=True, omit_defaults=True):
    """A place in the tree. Lines and columns start at 1, and columns count characters.

    The path is relative to the root, with `/`. The end column is exclusive. Zero means that
    the column, or the end, is not known.
    """

    path: str
    line: int
    column: int = 0
    end_line: int = 0
    end_column: int = 0

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def last_line(self) -> int:
        return max(self.line, self.end_line)


class StepKind(Word):
    SOURCE = "source"
    CALL = "call"
    PARAMETER = "parameter"
    RETURN = "return"
    CONCAT = "concat"
    STORE = "store"
    LOAD = "load"
    SINK = "sink"


class FlowStep(Struct, frozen=True, omit_defaults=True):
    kind: StepKind
    location: Location
    code: str
    """The step's first line, with secrets masked."""
    label: str = ""
    """The few words that name the step, such as `request.args` or `find_orders`."""
    function: str = ""


class Check(Struct, frozen=True, omit_defaults=True):
    """A condition or a sanitiser on a flow that did not clear it."""

    location: Location
    code: str
    note: str
    definition: Location | None = None
    """The whole of the function that makes the check, when the tree defines it."""
    outcome: bool | None = None
    """What a condition must give for the flow to go on; None if the flow needs neither."""


class Flow(Struct, frozen=True, omit_defaults=True):
    steps: tuple[FlowStep, ...]
    threat: Threat = Threat.REMOTE
    route: str = ""
    """The `Route.label` of the entry point at which the flow starts, if there is one."""
    checks: tuple[Check, ...] = ()
    guesses: tuple[str, ...] = ()
    """What the engine assumed, one sentence each."""


class Candidate(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A lead, as a lane reports it. Its state and its judgements are stored apart."""

    id: str = ""
    """Empty until the runner has matched the candidate with those already stored."""
    lane: Lane
    rule: str
    title: str
    cwe: int | None
    severity: Severity
    confidence: Confidence
    location: Location
    """The sink, or the match."""
    code: str
    """The location's first line, with secrets masked."""
    function: str = ""
    """The enclosing function, such as `Orders.find`; empty at the top level or if unknown."""
    reason: str = ""
    fix: str = ""
    flows: tuple[Flow, ...] = ()
    """The shortest flow, then up to three others."""
    facts: tuple[str, ...] = ()
    """What else the engine saw, one sentence each."""
    related: tuple[Location, ...] = ()
    """Other places that the lane compared or relied on."""
    merged: tuple[str, ...] = ()
    """The other rules that reported the same sink."""
    suppressed: bool = False
