"""Everything that a report states, whatever its format."""

from collections import Counter

from msgspec import Struct

from sekterm.core.checklists import ItemState
from sekterm.core.coverage import Coverage
from sekterm.core.files import Scope
from sekterm.core.findings import Finding
from sekterm.core.vocabulary import FindingStatus, ReviewType, Severity, Threat, Word

MODEL_WRITTEN = "Written by a model; the auditor has not edited or approved it."


class ReportFormat(Word):
    MARKDOWN = "markdown"
    HTML = "html"
    SARIF = "sarif"
    JSON = "json"
    CSV = "csv"

    @property
    def suffix(self) -> str:
        return ".md" if self is ReportFormat.MARKDOWN else f".{self}"


class Summary(Struct, frozen=True):
    text: str
    edited: bool
    """False while the text is the engine's own count of the findings."""


class Engagement(Struct, frozen=True, kw_only=True):
    name: str
    client: str
    contact: str
    reference: str
    auditor: str
    date: str
    repository: str
    branch: str
    commit: str
    review: ReviewType
    scope: Scope
    threats: tuple[Threat, ...]
    tool: str

    @property
    def scope_text(self) -> str:
        scope = self.scope
        included = ", ".join(scope.include) or "The whole tree"
        excluded = f", except {', '.join(scope.exclude)}" if scope.exclude else ""
        rest = ", with test, vendored and generated files" if scope.all_files else ""
        return included + excluded + rest


class FindingChain(Struct, frozen=True):
    """Findings that are worse together. A model proposed it, and the engine checked its members."""

    title: str
    severity: Severity
    reason: str
    findings: tuple[str, ...]


class Rejection(Struct, frozen=True):
    """A rejected candidate, or a finding that proved to be a false positive."""

    id: str
    title: str
    cwe: int | None
    place: str
    reason: str
    auditor: str
    at: str


class Report(Struct, frozen=True, kw_only=True):
    project: Engagement
    summary: Summary
    method: list[str]
    findings: list[Finding]
    """In every status, the most severe first."""
    chains: list[FindingChain]
    checklist: list[ItemState]
    coverage: Coverage
    coverage_text: list[tuple[str, str]]
    lessons: list[str]
    rejected: list[Rejection]

    def having(self, *statuses: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.status in statuses]

    @property
    def standing(self) -> list[Finding]:
        """The flaws that the code still has."""
        return self.having(FindingStatus.OPEN, FindingStatus.ACCEPTED)


def by_severity(findings: list[Finding]) -> dict[Severity, int]:
    counts = Counter(finding.severity for finding in findings)
    return {severity: counts[severity] for severity in Severity}


def labelled(finding: Finding, field: str) -> str:
    """A finding's text for a format with no other place to say who wrote it."""
    text: str = getattr(finding, field)
    return f"[{MODEL_WRITTEN}] {text}" if text and field in finding.model_written else text
