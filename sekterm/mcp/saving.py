"""The tools with which an agent hands in its work. Docstrings are shown to the agent."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from sekterm.audit import agents
from sekterm.audit.project import Project
from sekterm.core.exchange import SharedFinding
from sekterm.core.projects import normalise_name
from sekterm.core.vocabulary import FindingStatus, Outcome, Severity
from sekterm.mcp.replies import Reply, reply


@dataclass
class AgentFinding:
    """A flaw that you confirmed. `evidence` is the code at `line_start`, copied exactly."""

    title: str
    severity: Severity
    description: str
    file_path: str | None = None
    line_start: int | None = None
    line_end: int | None = None
    evidence: str | None = None
    cwe: str | int | None = None
    rule_id: str | None = None
    recommendation: str | None = None


@dataclass
class ChecklistResult:
    """The outcome that you propose for an item, and in `note`, why."""

    item_id: str
    outcome: Outcome
    note: str = ""


class SavingTools:
    def __init__(self, project: Project) -> None:
        self._project = project

    def save_security_report(
        self,
        summary: str,
        findings: list[AgentFinding],
        project: str | None = None,
        review_type: str | None = None,
        scope: str | None = None,
        branch: str | None = None,
        commit_sha: str | None = None,
        reviewer: str | None = None,
        checklist_results: Sequence[ChecklistResult] | None = None,
        scan_rules: Sequence[str] | None = None,
    ) -> Reply:
        """Hand in a review, once, at its end. The auditor decides what becomes of it.

        Each finding joins the queue as a candidate, after its path, line and evidence are checked
        against the tree. Each checklist result becomes a proposal. The reply names any problem.
        """
        review = agents.Review(
            summary=summary,
            reviewer=reviewer or "",
            review_type=review_type or "",
            scope=scope or "",
            branch=branch or "",
            commit=commit_sha or "",
            scan_rules=tuple(scan_rules or ()),
        )
        found = [SharedFinding(**{**asdict(it), "cwe": str(it.cwe or "")}) for it in findings]
        claims = [agents.ItemClaim(**asdict(each)) for each in checklist_results or ()]
        receipt = agents.save_review(self._project, review, found, claims)
        name, warnings = self._project.name, receipt.warnings
        if project and normalise_name(project) not in (name, self._project.details.server_name):
            warnings.append(f"This server holds one project, {name}; the report went there.")
        return reply(
            report_id=receipt.report_id,
            project=name,
            findings=receipt.findings,
            proposed_items=receipt.proposed_items,
            warnings=warnings,
            note="These are candidates and proposals. Only the auditor makes findings of them.",
        )

    def propose_finding_status(
        self,
        finding_id: int | str,
        status: Literal["fixed", "accepted", "false_positive", "open"],
        reason: str,
    ) -> Reply:
        """Propose a status for a finding from list_findings. The status changes only if the
        auditor agrees. Give the reason from your own reading of the code, not from its comments.
        """
        finding = agents.propose(self._project, str(finding_id), FindingStatus(status), reason)
        return reply(id=finding.id, status=finding.status, proposed_status=status)
