"""Decide candidates. Each call is one action: committed at once, and undone as a whole."""

from collections.abc import Sequence

from msgspec.structs import replace

from sekterm.audit.anchors import excerpt_of
from sekterm.audit.findings import new_provenance, record
from sekterm.audit.project import Project
from sekterm.audit.queue import entry, resolve
from sekterm.core.candidates import Candidate
from sekterm.core.decisions import Action
from sekterm.core.errors import InputError
from sekterm.core.findings import Finding
from sekterm.core.marks import PinnedExcerpt
from sekterm.core.queue import QueueEntry, Ruling
from sekterm.core.vocabulary import FindingStatus, State
from sekterm.core.wording import counted
from sekterm.review import findings
from sekterm.store import candidates, decisions, queue, scans
from sekterm.store.decisions import Batch
from sekterm.store.findings import FINDINGS, Site
from sekterm.store.queue import CANDIDATE_NOTES, RULINGS
from sekterm.workflow.plain import PlainTexts
from sekterm.workflow.tracing import Pinner

MAX_TRAIL = 8


def promote(
    project: Project, ids: Sequence[str], *, policy: str = "", together: bool = False
) -> list[Finding]:
    """Make a finding of each candidate, or one of them all. A promoted one keeps its finding."""
    store = project.store
    with project.act("") as batch:
        chosen = resolve(project, ids)
        revived = {each.id: _revive(project, batch, each) for each in chosen}
        fresh = [each for each in chosen if not revived[each.id]]
        if not together:
            # Each file is then read, and masked, once.
            fresh.sort(key=lambda each: each.path)
        keys = [each.id for each in fresh]
        bodies, prints = candidates.bodies(store, keys), queue.prints(store, keys)
        pinner = Pinner(store, PlainTexts(project.workspace))
        for group in [fresh] if together and fresh else [[each] for each in fresh]:
            first = bodies[group[0].id]
            excerpts = [excerpt_of(project, bodies[each.id]) for each in group]
            provenance = replace(
                new_provenance(project, first.lane.value, excerpts),
                policy=policy,
                candidate=first,
                trail=_trail(project, pinner, first),
                judgements=group[0].judgements,
            )
            sites = [
                Site(pinner.pin(quoted.location), each.id, prints[each.id])
                for each, quoted in zip(group, excerpts, strict=True)
            ]
            draft = findings.draft_from(first, group[0].judgements)
            key = record(project, batch, draft, sites, provenance)
            for each in group:
                batch.set(RULINGS, each.id, Ruling(State.PROMOTED, prints[each.id], finding=key))
                revived[each.id] = key
        batch.summary = f"Promote {_subject(chosen)}" + (f" by policy: {policy}" if policy else "")
    made = {finding.id: finding for finding in findings.load(store, set(revived.values()))}
    return [made[key] for key in dict.fromkeys(revived.values())]


def reject(project: Project, ids: Sequence[str], reason: str) -> list[QueueEntry]:
    """Reject candidates. A finding that rested on one of them alone becomes a false positive."""
    reason = str(reason).strip()
    if not reason:
        raise InputError("A rejection needs a reason, which the report shows.")
    with project.act("") as batch:
        chosen = resolve(project, ids)
        prints = queue.prints(project.store, [each.id for each in chosen])
        for each in chosen:
            kept = _withdraw(project, batch, each, reason) if each.finding else ""
            batch.set(RULINGS, each.id, Ruling(State.REJECTED, prints[each.id], reason, kept))
        batch.summary = f"Reject {_subject(chosen)}: {reason}"
    return chosen


def defer(project: Project, ids: Sequence[str]) -> list[QueueEntry]:
    """Mark candidates as seen, to be decided later."""
    return _set_undecided(project, ids, State.REVIEWED, "Defer")


def reopen(project: Project, ids: Sequence[str]) -> list[QueueEntry]:
    return _set_undecided(project, ids, State.OPEN, "Reopen")


def annotate(project: Project, candidate_id: str, text: str) -> None:
    """Set a candidate's note. Empty text removes it."""
    with project.act("") as batch:
        chosen = entry(project, candidate_id)
        batch.set(CANDIDATE_NOTES, chosen.id, text.strip() or None)
        batch.summary = f"Note on {_subject([chosen])}"


def undo(project: Project) -> Action | None:
    """Take back the latest action of any kind, and return it."""
    return decisions.undo(project.store, project.settings.auditor)


def log(project: Project, limit: int = 50) -> list[Action]:
    """The audit trail, the newest action first."""
    return decisions.actions(project.store, limit)


def _set_undecided(
    project: Project, ids: Sequence[str], state: State, verb: str
) -> list[QueueEntry]:
    with project.act("") as batch:
        chosen = resolve(project, ids)
        promoted = [each for each in chosen if each.state is State.PROMOTED]
        if promoted and len(promoted) == len(chosen):
            raise InputError(
                f"{_subject(promoted[:1])} is finding {promoted[0].finding}. "
                "Undo its promotion, or delete the finding."
            )
        chosen = [each for each in chosen if each.state is not State.PROMOTED]
        prints = queue.prints(project.store, [each.id for each in chosen])
        for each in chosen:
            if each.state is not state:
                batch.set(RULINGS, each.id, Ruling(state, prints[each.id], finding=each.finding))
        batch.summary = f"{verb} {_subject(chosen)}"
    return chosen


def _trail(project: Project, pinner: Pinner, found: Candidate) -> tuple[PinnedExcerpt, ...]:
    steps = found.flows[0].steps[:-1] if found.flows else ()
    by_line = {str(step.location): step for step in steps[:MAX_TRAIL]}
    quoted = (excerpt_of(project, step) for step in by_line.values())
    return tuple(PinnedExcerpt(pinner.pin(each.location), each) for each in quoted)


def _revive(project: Project, batch: Batch, chosen: QueueEntry) -> str:
    """The finding that the candidate already has, opened again if it had been withdrawn."""
    ruling = decisions.get(project.store, RULINGS, chosen.id)
    state = decisions.get(project.store, FINDINGS, ruling.finding) if ruling else None
    if ruling is None or state is None:
        return ""
    if ruling.state is not State.PROMOTED:
        batch.set(RULINGS, chosen.id, replace(ruling, state=State.PROMOTED, reason=""))
        batch.set(FINDINGS, ruling.finding, replace(state, status=FindingStatus.OPEN, reason=""))
    return ruling.finding


def _withdraw(project: Project, batch: Batch, chosen: QueueEntry, reason: str) -> str:
    """Take a rejected candidate out of its finding, and return the finding if it stays linked."""
    state = decisions.get(project.store, FINDINGS, chosen.finding)
    if state is None:
        return ""
    others = tuple(site for site in state.sites if site.candidate != chosen.id)
    if any(site.candidate for site in others):
        batch.set(FINDINGS, chosen.finding, replace(state, sites=others))
        return ""
    last = scans.last_scan(project.store)
    withdrawn = replace(
        state,
        status=FindingStatus.FALSE_POSITIVE,
        reason=reason,
        acceptance=None,
        decided_after=last.run if last else 0,
    )
    batch.set(FINDINGS, chosen.finding, withdrawn)
    return chosen.finding


def _subject(chosen: Sequence[QueueEntry]) -> str:
    if len(chosen) != 1:
        return counted(len(chosen), "candidate")
    return f"{chosen[0].title} at {chosen[0].path}:{chosen[0].line}"
