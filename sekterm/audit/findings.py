"""Read, write and arrange findings. Their status is `audit.status`'s job."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from sekterm.audit.anchors import excerpt, pin, pin_all
from sekterm.audit.project import Project
from sekterm.core.candidates import Location
from sekterm.core.clock import now
from sekterm.core.cwe import name_of, weakness
from sekterm.core.decisions import Decision
from sekterm.core.errors import InputError
from sekterm.core.findings import Draft, Finding, Provenance
from sekterm.core.marks import Excerpt
from sekterm.core.scoring import clean_vector, score, severity_of
from sekterm.core.vocabulary import Severity, State
from sekterm.review.findings import load, score_of
from sekterm.store import decisions, runs, scans
from sekterm.store import findings as stored
from sekterm.store.decisions import Batch
from sekterm.store.findings import FINDINGS, FindingState, Site
from sekterm.store.queue import RULINGS


def findings(project: Project) -> list[Finding]:
    """The most severe first."""
    return load(project.store)


def finding(project: Project, finding_id: str) -> Finding:
    key, _ = state_of(project, finding_id)
    return load(project.store, [key])[0]


def history(project: Project, finding_id: str) -> list[Decision[FindingState]]:
    return decisions.history(project.store, FINDINGS, state_of(project, finding_id)[0])


def state_of(project: Project, typed: str) -> tuple[str, FindingState]:
    """The id of the finding that was typed as `F-3`, `f3` or `3`, and what the log holds of it."""
    number = re.fullmatch(r"(?:f-?)?0*(\d+)", typed.strip(), re.IGNORECASE)
    key = f"F-{number[1]}" if number else typed
    state = decisions.get(project.store, FINDINGS, key)
    if state is None:
        raise InputError(f"There is no finding `{typed}`. `sekterm findings` lists them.")
    return key, state


def draft_for(cwe: int) -> Draft:
    """A start for a finding of the auditor's own."""
    known = weakness(cwe)
    return Draft(title=name_of(cwe), severity=known.severity if known else Severity.MEDIUM, cwe=cwe)


def draft_of(found: Finding) -> Draft:
    return Draft(**{name: getattr(found, name) for name in Draft.__struct_fields__})


def add_finding(
    project: Project, draft: Draft, locations: Sequence[Location], *, lane: str = "auditor"
) -> Finding:
    """Record what the auditor found by reading."""
    draft = _checked(draft)
    with project.act("") as batch:
        places = list(dict.fromkeys(locations))
        sites = [Site(anchor) for anchor in pin_all(project, places)]
        excerpts = filter(None, (excerpt(project, place) for place in places))
        key = record(project, batch, draft, sites, new_provenance(project, lane, excerpts))
        batch.summary = f"Add {key}: {draft.title}"
    return finding(project, key)


def edit_finding(
    project: Project, finding_id: str, draft: Draft, *, keep_severity: bool = False
) -> Finding:
    """Replace a finding's text. A new vector sets the severity, unless that was changed too."""
    draft = _checked(draft)
    with project.act("") as batch:
        key, state = state_of(project, finding_id)
        was = state.draft
        rescored = draft.vector and draft.vector != was.vector
        if rescored and draft.severity is was.severity and not keep_severity:
            draft = replace(draft, severity=severity_of(score(draft.vector)))
        edited = changed_fields(was, draft)
        labelled = (name for name in draft.model_written if name not in was.model_written)
        untouched = (name for name in draft.model_written if name not in edited)
        draft = replace(draft, model_written=tuple(dict.fromkeys((*untouched, *labelled))))
        batch.set(FINDINGS, key, replace(state, draft=draft, score=score_of(draft)))
        batch.summary = f"Edit {key}: {', '.join(edited).replace('_', ' ')}"
    return finding(project, key)


def changed_fields(old: Draft, new: Draft) -> list[str]:
    return [name for name in Draft.__struct_fields__ if getattr(old, name) != getattr(new, name)]


def approve_text(project: Project, finding_id: str) -> Finding:
    """Adopt a model's text as the auditor's own."""
    with project.act("") as batch:
        key, state = state_of(project, finding_id)
        batch.set(FINDINGS, key, replace(state, draft=replace(state.draft, model_written=())))
        batch.summary = f"Approve the text of {key}"
    return finding(project, key)


def add_location(project: Project, finding_id: str, location: Location) -> Finding:
    with project.act("") as batch:
        key, state = state_of(project, finding_id)
        if location not in finding(project, key).locations:
            site = Site(pin(project, location))
            batch.set(FINDINGS, key, replace(state, sites=(*state.sites, site)))
        batch.summary = f"Add {location} to {key}"
    return finding(project, key)


def remove_location(project: Project, finding_id: str, index: int) -> Finding:
    """Remove a location by its position, from 0. Its candidate, if it has one, is open again."""
    with project.act("") as batch:
        key, state = state_of(project, finding_id)
        if not 0 <= index < len(state.sites):
            raise InputError(f"{key} has no location {index + 1}; it has {len(state.sites)}.")
        batch.summary = f"Remove {finding(project, key).locations[index]} from {key}"
        _relink(project, batch, state.sites[index : index + 1], "")
        sites = state.sites[:index] + state.sites[index + 1 :]
        batch.set(FINDINGS, key, replace(state, sites=sites))
    return finding(project, key)


def merge_findings(project: Project, keep_id: str, other_ids: Sequence[str]) -> Finding:
    """Fold duplicates into one finding, which takes their locations and their different text."""
    with project.act("") as batch:
        key, kept = state_of(project, keep_id)
        others = dict(state_of(project, other) for other in other_ids)
        others.pop(key, None)
        if not others:
            raise InputError(f"Name at least one other finding to merge into {key}.")
        states = [kept, *others.values()]
        drafts = [state.draft for state in states]
        draft = replace(
            kept.draft,
            description="\n\n".join(dict.fromkeys(d.description for d in drafts if d.description)),
            fix="\n\n".join(dict.fromkeys(d.fix for d in drafts if d.fix)),
            items=tuple(dict.fromkeys(item for d in drafts for item in d.items)),
            model_written=tuple(dict.fromkeys(name for d in drafts for name in d.model_written)),
        )
        sites = tuple(site for state in states for site in state.sites)
        batch.set(FINDINGS, key, replace(kept, draft=draft, sites=sites))
        for other, state in others.items():
            _relink(project, batch, state.sites, key)
            batch.set(FINDINGS, other, None)
        batch.summary = f"Merge {', '.join(others)} into {key}"
    return finding(project, key)


def delete_finding(project: Project, finding_id: str) -> None:
    """Remove a finding from the record. Its candidates are open again."""
    with project.act("") as batch:
        key, state = state_of(project, finding_id)
        _relink(project, batch, state.sites, "")
        batch.set(FINDINGS, key, None)
        batch.summary = f"Delete {key}: {state.draft.title}"


def new_provenance(project: Project, lane: str, excerpts: Iterable[Excerpt]) -> Provenance:
    last = scans.last_scan(project.store)
    return Provenance(
        lane=lane,
        promoted_by=project.settings.auditor,
        promoted_at=now(),
        commit=runs.run(project.store, last.run).commit if last else "",
        run=last.run if last else None,
        excerpts=tuple(excerpts),
    )


def record(
    project: Project, batch: Batch, draft: Draft, sites: Sequence[Site], provenance: Provenance
) -> str:
    """Store a new finding as part of an action, and return its id."""
    key = stored.add(project.store, provenance)
    batch.set(FINDINGS, key, FindingState(draft=draft, sites=tuple(sites), score=score_of(draft)))
    return key


def _relink(project: Project, batch: Batch, sites: Sequence[Site], key: str) -> None:
    """Point the sites' candidates at another finding or, with no key, open them again."""
    rulings = decisions.current(project.store, RULINGS, [site.candidate for site in sites])
    for candidate, ruling in rulings.items():
        kept = key or ruling.state is State.REJECTED
        batch.set(RULINGS, candidate, replace(ruling, finding=key) if kept else None)


def _checked(draft: Draft) -> Draft:
    title = " ".join(draft.title.split())
    if not title:
        raise InputError("A finding needs a title.")
    vector = clean_vector(draft.vector) if draft.vector.strip() else ""
    return replace(draft, title=title, vector=vector)
