"""What passes between sekterm and the servers of a team."""

from msgspec import Struct

from sekterm.core.vocabulary import Severity, Word


class Server(Word):
    SECURITY_REVIEW = "security-review"
    DEFECTDOJO = "defectdojo"


class Identity(Struct, frozen=True):
    """What the team server knows a finding by. If any of it changes, it is a second finding."""

    rule_id: str | None
    file_path: str | None
    title: str


class SharedFinding(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A finding in the team server's own words, which coding agents use too."""

    title: str
    severity: Severity
    description: str
    rule_id: str | None = None
    category: str | None = None
    cwe: str | None = None
    file_path: str | None = None
    line_start: int | None = None
    line_end: int | None = None
    evidence: str | None = None
    recommendation: str | None = None

    @property
    def identity(self) -> Identity:
        # Without a rule, the server goes by the CWE, or else by the category.
        rule = self.rule_id or self.cwe or f"secreview/{self.category}"
        return Identity(rule, self.file_path, self.title)


class HeldFinding(SharedFinding, frozen=True, kw_only=True):
    """One occurrence of a finding, as the team server holds it."""

    id: int
    report_id: int = 0
    status: str = "open"
    proposed_status: str | None = None
    superseded_by: int | None = None


class Link(Struct, frozen=True):
    """What a project remembers about the team server. It holds no address and no token."""

    audit: str
    """Tells this audit's reports from others in the same project of the server."""
    pulled: dict[str, Identity] = {}
    """By candidate, the server's finding that it came from."""
    proposed: dict[str, str] = {}
    """The status last proposed for each finding, so that a refused one is not pressed again."""


class PushOutcome(Struct, frozen=True):
    lines: tuple[str, ...]
