"""What a coding agent hands in. All of it arrives as candidates and proposals."""

from collections.abc import Sequence
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from sekterm.audit.anchors import masker
from sekterm.audit.checklists import evidence, item
from sekterm.audit.project import Project
from sekterm.audit.queue import add_candidates
from sekterm.audit.status import propose_status
from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.exchange import SharedFinding
from sekterm.core.files import Gap, GapKind
from sekterm.core.findings import Finding
from sekterm.core.judgements import ItemProposal
from sekterm.core.text import one_line, window
from sekterm.core.vocabulary import FindingStatus, Lane, Outcome
from sekterm.evidence.source import Source
from sekterm.lanes.saved import as_candidate, citation_problem
from sekterm.store.judgements import Entry, SubjectKind, add_judgements
from sekterm.workflow.runner import start_run

AGENT = "a coding agent"
LIST_LIMIT = 500
_TEXT_LIMIT = 20_000
_SHORTEST_REASON = 10


class ItemClaim(Struct, frozen=True):
    item_id: str
    outcome: Outcome
    note: str = ""


class Review(Struct, frozen=True, kw_only=True):
    """What the agent says that it did. It is kept with the run, and counts for no coverage."""

    summary: str
    reviewer: str
    review_type: str
    scope: str
    branch: str
    commit: str
    scan_rules: tuple[str, ...]


class Arrival(Struct, frozen=True, omit_defaults=True):
    title: str
    candidate: str = ""
    """Its id in the queue; empty if it was refused."""
    problem: str = ""


class Receipt(Struct, frozen=True):
    report_id: int
    findings: list[Arrival]
    proposed_items: list[str]
    warnings: list[str]


def save_review(
    project: Project, review: Review, found: Sequence[SharedFinding], claims: Sequence[ItemClaim]
) -> Receipt:
    if max(len(found), len(claims), len(review.scan_rules)) > LIST_LIMIT:
        raise InputError(f"A report holds at most {LIST_LIMIT} entries in each list. Split it.")
    review = replace(
        review, summary=_kept(project, review.summary), scope=_kept(project, review.scope)
    )
    author = window(one_line(review.reviewer), width=60) or AGENT

    def work(_: object) -> Receipt:
        proposals, warnings = _proposals(project, claims, author)
        entries = [
            Entry(each.item, evidence(project, each.item).digest, each) for each in proposals
        ]
        add_judgements(project.store, run.id, SubjectKind.ITEM, entries)
        arrivals = _enqueue(project, found, author)
        return Receipt(run.id, arrivals, [each.item for each in proposals], warnings)

    with start_run(project.store, "agent") as run:
        return run.step("save_security_report", review, Receipt, work)


def propose(project: Project, finding_id: str, status: FindingStatus, reason: str) -> Finding:
    if len(reason.strip()) < _SHORTEST_REASON:
        raise InputError("A proposal needs a reason, from your own reading of the code.")
    return propose_status(project, finding_id, status, _kept(project, reason), AGENT)


def _enqueue(project: Project, found: Sequence[SharedFinding], author: str) -> list[Arrival]:
    source = Source(project.workspace.read, masker(project))
    outcomes: list[tuple[str, Candidate | None, str]] = []
    gaps = []
    for each in found:
        each = replace(each, file_path=_in_tree(project, each.file_path))
        title = window(one_line(source.mask(each.title[:_TEXT_LIMIT])))
        try:
            candidate = as_candidate(each, source, Lane.AGENT, author)
            outcomes.append((title, candidate, citation_problem(each, candidate.location, source)))
        except InputError as error:
            outcomes.append((title, None, window(str(error))))
            message = f"{title}, from {author}, is not in the queue: {window(str(error))}."
            gaps.append(Gap(Lane.AGENT, GapKind.NOT_CHECKED, message))
    placed = [candidate for _, candidate, _ in outcomes if candidate]
    ids = iter(add_candidates(project, placed, gaps, origin="mcp"))
    return [Arrival(title, next(ids) if it else "", problem) for title, it, problem in outcomes]


def _in_tree(project: Project, path: str | None) -> str | None:
    """An agent's own tools give it absolute paths."""
    root, given = project.workspace.root, PurePath(path or "")
    return given.relative_to(root).as_posix() if given.is_relative_to(root) else path


def _proposals(
    project: Project, claims: Sequence[ItemClaim], author: str
) -> tuple[list[ItemProposal], list[str]]:
    proposals, warnings = [], []
    for claim in claims:
        try:
            known = item(project, claim.item_id)
        except InputError as error:
            warnings.append(window(str(error)))
            continue
        if claim.outcome is not Outcome.NOT_COVERED:
            reason = _kept(project, claim.note) or "It gave no reason."
            proposals.append(
                ItemProposal(item=known.id, outcome=claim.outcome, model=author, reason=reason)
            )
    return proposals, warnings


def _kept(project: Project, text: str) -> str:
    return masker(project)(text[:_TEXT_LIMIT]).strip()
