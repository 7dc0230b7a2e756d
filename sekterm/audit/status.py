"""The life of a finding. Only the auditor sets a status; anyone else can propose one."""

from datetime import date

from msgspec.structs import replace

from sekterm.audit.findings import finding, state_of
from sekterm.audit.project import Project
from sekterm.core.clock import now
from sekterm.core.errors import InputError
from sekterm.core.findings import Acceptance, Finding, Proposal
from sekterm.core.vocabulary import FindingStatus
from sekterm.store import findings as stored
from sekterm.store import queue, scans
from sekterm.store.findings import FINDINGS


def set_status(
    project: Project,
    finding_id: str,
    status: FindingStatus,
    reason: str = "",
    approver: str = "",
    expires: str = "",
) -> Finding:
    """An accepted risk needs a reason, an approver and the date after which it is open again."""
    reason = reason.strip()
    acceptance = (
        _acceptance(reason, approver, expires) if status is FindingStatus.ACCEPTED else None
    )
    with project.act("") as batch:
        key, state = state_of(project, finding_id)
        last = scans.last_scan(project.store)
        proposal = stored.proposals(project.store).get(key)
        # The decision is about the code as it is now, so later retests compare with that.
        prints = queue.prints(project.store, [site.candidate for site in state.sites])
        changed = replace(
            state,
            status=status,
            reason=reason,
            acceptance=acceptance,
            sites=tuple(replace(s, prints=prints.get(s.candidate, ())) for s in state.sites),
            decided_after=last.run if last else 0,
            answered=(proposal,) if proposal else (),
        )
        batch.set(FINDINGS, key, changed)
        batch.summary = f"Set {key} to {status}" + (f": {reason}" if reason else "")
    return finding(project, key)


def propose_status(
    project: Project, finding_id: str, status: FindingStatus, reason: str, by: str
) -> Finding:
    """Leave a proposal for the auditor, in place of any earlier one. No status changes."""
    key, _ = state_of(project, finding_id)
    stored.propose(project.store, key, Proposal(status, reason, by, now()))
    return finding(project, key)


def accept_proposal(
    project: Project, finding_id: str, approver: str = "", expires: str = ""
) -> Finding:
    """Set the proposed status. A proposed acceptance still needs its approver and expiry."""
    proposal = _waiting(project, finding_id)
    reason = f"Proposed by {proposal.by}: {proposal.reason}"
    return set_status(project, finding_id, proposal.status, reason, approver, expires)


def dismiss_proposal(project: Project, finding_id: str) -> Finding:
    with project.act("") as batch:
        key, state = state_of(project, finding_id)
        proposal = _waiting(project, key)
        batch.set(FINDINGS, key, replace(state, answered=(*state.answered, proposal)))
        batch.summary = f"Dismiss the proposal to set {key} to {proposal.status}"
    return finding(project, key)


def _waiting(project: Project, finding_id: str) -> Proposal:
    found = finding(project, finding_id)
    if found.proposal is None:
        raise InputError(f"No proposal is waiting on {found.id}.")
    return found.proposal


def _acceptance(reason: str, approver: str, expires: str) -> Acceptance:
    given = {"a reason": reason, "an approver": approver.strip(), "an expiry": expires.strip()}
    if missing := [name for name, text in given.items() if not text]:
        raise InputError(f"Accepting a risk needs {' and '.join(missing)}.")
    try:
        day = date.fromisoformat(expires.strip().replace("/", "-"))
    except ValueError:
        raise InputError(f"`{expires}` is no date. Write the expiry as YYYY-MM-DD.") from None
    return Acceptance(approver.strip(), day.isoformat())
