"""The durable record of the audit."""

from msgspec import Struct

from sekterm.core.candidates import Candidate, Location
from sekterm.core.judgements import Judgements
from sekterm.core.marks import Excerpt, PinnedExcerpt
from sekterm.core.vocabulary import FindingStatus, Severity, Word


class Provenance(Struct, frozen=True, kw_only=True):
    """How a finding came to be. It is taken once, and no later scan or model changes it."""

    lane: str
    """A lane's name, `auditor` for a finding made by reading, or `checklist`."""
    promoted_by: str
    promoted_at: str
    policy: str = ""
    """The auditor's policy that promoted it, if no key was pressed."""
    commit: str = ""
    run: int | None = None
    candidate: Candidate | None = None
    judgements: Judgements = Judgements()
    excerpts: tuple[Excerpt, ...] = ()
    trail: tuple[PinnedExcerpt, ...] = ()
    """The code along the flow, where a fix is as likely to be made as at the sink."""


class Acceptance(Struct, frozen=True):
    approver: str
    expires: str
    """The last day on which the risk is accepted, as YYYY-MM-DD."""


class Proposal(Struct, frozen=True):
    """A status that a retest, a model or an agent suggests. It waits for the auditor."""

    status: FindingStatus
    reason: str
    by: str
    at: str = ""


class Retest(Word):
    STILL_PRESENT = "still_present"
    CHANGED = "changed"
    NO_LONGER_DETECTED = "no_longer_detected"


class Draft(Struct, frozen=True, kw_only=True):
    """The part of a finding that the auditor writes."""

    title: str
    severity: Severity
    cwe: int | None = None
    description: str = ""
    fix: str = ""
    vector: str = ""
    """CVSS 3.1 or 4.0."""
    model_written: tuple[str, ...] = ()
    """The fields whose text is a model's, and which the auditor has not edited or approved."""
    items: tuple[str, ...] = ()
    """The checklist items that it answers."""


class Finding(Draft, frozen=True, kw_only=True):
    id: str
    """`F-1`, `F-2` and so on. A number is never used twice in a project."""
    uid: str
    """Its identity outside the project, which no edit or rescan changes."""
    status: FindingStatus
    status_reason: str = ""
    acceptance: Acceptance | None = None
    expired: bool = False
    """Its acceptance has run out, which makes it open again."""
    score: float | None = None
    locations: tuple[Location, ...]
    """Where it is now, the main place first. Empty if it is about the project as a whole."""
    candidates: tuple[str, ...] = ()
    retest: Retest = Retest.STILL_PRESENT
    proposal: Proposal | None = None
    provenance: Provenance

    @property
    def path(self) -> str:
        return self.locations[0].path if self.locations else ""

    @property
    def line(self) -> int:
        return self.locations[0].line if self.locations else 0


class Comparison(Struct, frozen=True):
    """A finding's code as it was recorded, beside the same place now."""

    finding: Finding
    old: Excerpt | None
    new: Excerpt | None
