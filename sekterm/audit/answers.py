"""Answer checklist items. Each function is one action, and one undo."""

from collections.abc import Sequence

from msgspec.structs import replace

from sekterm.audit import checklists
from sekterm.audit.anchors import pin_all
from sekterm.audit.checklists import ANSWERS
from sekterm.audit.findings import add_finding, draft_of, edit_finding, finding
from sekterm.audit.gathering import gather
from sekterm.audit.project import Project
from sekterm.core.candidates import Location
from sekterm.core.checklists import ASVS_VERSION, Answer, Item, ItemState
from sekterm.core.cwe import weakness
from sekterm.core.errors import InputError
from sekterm.core.findings import Draft, Finding
from sekterm.core.marks import Drift
from sekterm.core.vocabulary import Outcome, Severity
from sekterm.store import anchors, decisions


def answer(
    project: Project,
    item_id: str,
    outcome: Outcome,
    note: str | None = None,
    locations: Sequence[Location] = (),
) -> ItemState:
    """With no note, the earlier one stays. Answering again confirms a stale answer."""
    item = checklists.item(project, item_id)
    digest = "" if outcome is Outcome.NOT_COVERED else gather(project, [item])[item.id].digest
    with project.act(f"Answer {item.id}: {outcome.replace('_', ' ')}") as batch:
        held = _held(project, item)
        kept = _renewed(project, held.anchors)
        given = Answer(
            item=_bare(item),
            outcome=outcome,
            note=held.note if note is None else note.strip(),
            anchors=_with(project, kept, locations),
            digest=digest,
        )
        batch.set(ANSWERS, item.id, _unless_empty(given))
    return checklists.states(project, [item], staleness=False)[0]


def annotate(project: Project, item_id: str, note: str) -> ItemState:
    item = checklists.item(project, item_id)
    with project.act(f"Note on {item.id}") as batch:
        batch.set(ANSWERS, item.id, _unless_empty(replace(_held(project, item), note=note.strip())))
    return checklists.item_state(project, item.id)


def attach(project: Project, item_id: str, location: Location) -> ItemState:
    item = checklists.item(project, item_id)
    with project.act(f"Attach {location} to {item.id}") as batch:
        held = _held(project, item)
        batch.set(ANSWERS, item.id, replace(held, anchors=_with(project, held.anchors, [location])))
    return checklists.item_state(project, item.id)


def detach(project: Project, item_id: str, index: int) -> ItemState:
    """Remove a location by its position, from 0."""
    item = checklists.item(project, item_id)
    with project.act(f"Detach a location from {item.id}") as batch:
        held = _held(project, item)
        if not 0 <= index < len(held.anchors):
            raise InputError(f"{item.id} has no location {index + 1}; it has {len(held.anchors)}.")
        kept = held.anchors[:index] + held.anchors[index + 1 :]
        batch.set(ANSWERS, item.id, _unless_empty(replace(held, anchors=kept)))
    return checklists.item_state(project, item.id)


def draft_issue(project: Project, item_id: str, location: Location | None = None) -> Draft:
    """A finding's text, started from the item and its note."""
    item = checklists.item(project, item_id)
    known = weakness(item.cwe) if item.cwe else None
    asvs = f" (OWASP ASVS {ASVS_VERSION}, {item.asvs})" if item.asvs else ""
    paragraphs = (
        _held(project, item).note,
        item.why,
        f"Checklist item not met: {item.title}{asvs}.",
    )
    title = known.name if known else f"Not met: {item.title}"
    return Draft(
        title=f"{title} in {location.path}" if location else title,
        severity=known.severity if known else Severity.MEDIUM,
        cwe=item.cwe,
        description="\n\n".join(filter(None, paragraphs)),
        fix=item.good,
        items=(item.id,),
    )


def raise_issue(
    project: Project,
    item_id: str,
    draft: Draft | None = None,
    locations: Sequence[Location] = (),
    note: str | None = None,
) -> Finding:
    """Answer `issue`, and record a finding at the answer's locations."""
    item = checklists.item(project, item_id)
    with project.act(f"Answer {item.id}: issue") as batch:
        state = answer(project, item.id, Outcome.ISSUE, note, locations)
        places = _distinct([*locations, *state.locations])
        draft = draft or draft_issue(project, item.id, places[0] if places else None)
        added = add_finding(project, _answering(draft, item), places, lane="checklist")
        batch.summary += f", as {added.id}"
    return added


def link_finding(
    project: Project,
    item_id: str,
    finding_id: str,
    note: str | None = None,
    locations: Sequence[Location] = (),
) -> ItemState:
    """Answer `issue`, with a finding that is already recorded."""
    item, found = checklists.item(project, item_id), finding(project, finding_id)
    with project.act(f"Answer {item.id}: issue, as {found.id}"):
        edit_finding(project, found.id, _answering(draft_of(found), item))
        return answer(project, item.id, Outcome.ISSUE, note, locations)


def dismiss_domain(project: Project, domain: str, reason: str) -> list[ItemState]:
    """Mark the checklist's unanswered items not applicable, and return those."""
    domain = checklists.domain_named(project, domain)
    if not reason.strip():
        raise InputError(f"Say why the {domain} checklist does not apply.")
    states = checklists.items(project, domain, staleness=False)
    unanswered = [state.item for state in states if state.outcome is Outcome.NOT_COVERED]
    gathered = gather(project, unanswered)
    with project.act(f"Mark the {domain} checklist not applicable") as batch:
        for item in unanswered:
            held = _held(project, item)
            given = Answer(
                item=_bare(item),
                outcome=Outcome.NOT_APPLICABLE,
                note="\n".join(filter(None, (held.note, reason.strip()))),
                anchors=held.anchors,
                digest=gathered[item.id].digest,
            )
            batch.set(ANSWERS, item.id, given)
    return checklists.states(project, unanswered, staleness=False)


def _held(project: Project, item: Item) -> Answer:
    return decisions.get(project.store, ANSWERS, item.id) or Answer(item=_bare(item))


def _bare(item: Item) -> Item:
    """What an answer keeps of its item. A project is shared, so this machine's paths stay out."""
    return replace(item, example={}, pack=item.pack.replace("\\", "/").rpartition("/")[2])


def _unless_empty(given: Answer) -> Answer | None:
    return (
        given if given.outcome is not Outcome.NOT_COVERED or given.note or given.anchors else None
    )


def _answering(draft: Draft, item: Item) -> Draft:
    return replace(draft, items=tuple(dict.fromkeys((*draft.items, item.id))))


def _with(project: Project, held: Sequence[int], locations: Sequence[Location]) -> tuple[int, ...]:
    pinned = anchors.anchors(project.store, held).values()
    taken = {_lines(anchor.location) for anchor in pinned}
    fresh = [each for each in _distinct(locations) if _lines(each) not in taken]
    return (*held, *(pin_all(project, fresh) if fresh else ()))


def _renewed(project: Project, held: Sequence[int]) -> list[int]:
    """The auditor has looked again: edited lines are pinned afresh, and deleted ones dropped."""
    pinned = anchors.anchors(project.store, held)
    return [
        key if pinned[key].drift is Drift.SAME else pin_all(project, [pinned[key].location])[0]
        for key in held
        if key in pinned and pinned[key].drift is not Drift.GONE
    ]


def _distinct(locations: Sequence[Location]) -> list[Location]:
    return list({_lines(each): each for each in locations}.values())


def _lines(location: Location) -> tuple[str, int, int]:
    return location.path, location.line, location.last_line
