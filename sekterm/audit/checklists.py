"""Read a project's checklists: which are active, their items, answers and evidence."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from sekterm.audit.project import Project
from sekterm.audit.shelves import enabled_guides
from sekterm.core.checklists import Answer, Domain, Item, ItemEvidence, ItemState
from sekterm.core.decisions import Topic
from sekterm.core.errors import InputError
from sekterm.core.files import Role
from sekterm.core.marks import Drift
from sekterm.core.vocabulary import Outcome, ReviewType
from sekterm.review.types import domains_of
from sekterm.store import anchors, decisions, scans
from sekterm.store.findings import FINDINGS

ANSWERS = Topic("answer", Answer)
ADDED_DOMAINS = Topic("checklist", bool)


def items(
    project: Project, domain: str = "", *, staleness: bool = True, answered_too: bool = False
) -> list[ItemState]:
    """The items of the active checklists, or of one. Only `staleness` needs to read the tree.

    `answered_too` adds the answered items that are now inactive, disabled or removed.
    """
    known = enabled_guides(project).items
    names = [domain_named(project, domain)] if domain else _active(project)
    chosen = {item.id: item for name in names for item in known if item.domain == name}
    if answered_too:
        current = {item.id: item for item in known}
        for key, answer in decisions.current(project.store, ANSWERS).items():
            if answer.outcome is not Outcome.NOT_COVERED:
                chosen.setdefault(key, current.get(key, answer.item))
    return states(project, list(chosen.values()), staleness)


def item(project: Project, item_id: str) -> Item:
    """As it is worded now or, if the library no longer has it, as it was answered."""
    known = {each.id.lower(): each for each in enabled_guides(project).items}
    if found := known.get(item_id.strip().lower()):
        return found
    if answer := decisions.get(project.store, ANSWERS, item_id):
        return answer.item
    from difflib import get_close_matches

    near = ", ".join(known[key].id for key in get_close_matches(item_id.lower(), known))
    hint = f"Did you mean {near}?" if near else "`sekterm checklist` lists them."
    raise InputError(f"There is no checklist item `{item_id}`. {hint}")


def item_state(project: Project, item_id: str) -> ItemState:
    return states(project, [item(project, item_id)])[0]


def evidence(project: Project, item_id: str) -> ItemEvidence:
    from sekterm.audit.gathering import gather

    wanted = item(project, item_id)
    found = gather(project, [wanted])[wanted.id]
    candidates = set(found.candidates)
    related = [
        key
        for key, state in decisions.current(project.store, FINDINGS).items()
        if wanted.id in state.draft.items
        or (wanted.cwe and state.draft.cwe == wanted.cwe)
        or any(site.candidate in candidates for site in state.sites)
    ]
    return replace(found, findings=tuple(related))


def domains(project: Project) -> list[Domain]:
    """Every checklist, the active ones first."""
    known, active = enabled_guides(project).items, _active(project)
    added = decisions.current(project.store, ADDED_DOMAINS)
    answers = decisions.current(project.store, ANSWERS)
    done = {key for key, answer in answers.items() if answer.outcome is not Outcome.NOT_COVERED}
    found = []
    for name in dict.fromkeys([*active, *(each.domain for each in known)]):
        if ids := {each.id for each in known if each.domain == name}:
            found.append(Domain(name, name in active, name in added, len(ids & done), len(ids)))
    return found


def domain_named(project: Project, typed: str) -> str:
    names = sorted({each.domain for each in enabled_guides(project).items})
    if typed.strip().lower() not in names:
        raise InputError(f"There is no checklist `{typed}`. Choose from {', '.join(names)}.")
    return typed.strip().lower()


def add_domain(project: Project, name: str) -> None:
    """Keep a checklist active, whatever the review type."""
    name = domain_named(project, name)
    with project.act(f"Add the {name} checklist") as batch:
        batch.set(ADDED_DOMAINS, name, True)


def remove_domain(project: Project, name: str) -> None:
    """Take back `add_domain`. The checklist's answers stay."""
    name = domain_named(project, name)
    if not decisions.get(project.store, ADDED_DOMAINS, name):
        raise InputError(
            f"The {name} checklist was not added by hand. To pass over one that the review type "
            "chose, mark it not applicable."
        )
    with project.act(f"Remove the {name} checklist") as batch:
        batch.set(ADDED_DOMAINS, name, None)


def states(project: Project, wanted: Sequence[Item], staleness: bool = True) -> list[ItemState]:
    store = project.store
    signed = decisions.signed(store, ANSWERS)
    answers = {key: decision.value for key, decision in signed.items() if decision.value}
    pinned = anchors.anchors(store, [key for each in answers.values() for key in each.anchors])
    findings = decisions.current(store, FINDINGS)
    resting = [each for each in wanted if each.id in answers and answers[each.id].digest]
    digests = _digests(project, resting) if staleness and resting else {}

    def state(now: Item) -> ItemState:
        answer = answers.get(now.id) or Answer(item=now)
        places = [pinned[key] for key in answer.anchors if key in pinned]
        answered = answer.outcome is not Outcome.NOT_COVERED
        changes = {
            "the item was reworded": answer.item.wording != now.wording,
            "its evidence changed": digests.get(now.id, answer.digest) != answer.digest,
            "an attached location changed": any(place.drift is not Drift.SAME for place in places),
        }
        shown = answer.item if answered else now
        return ItemState(
            id=now.id,
            domain=now.domain,
            title=shown.title,
            outcome=answer.outcome,
            note=answer.note,
            locations=tuple(place.location for place in places),
            findings=tuple(key for key, each in findings.items() if now.id in each.draft.items),
            stale=", ".join(why for why, holds in changes.items() if holds and answered),
            auditor=signed[now.id].auditor if answered else "",
            at=signed[now.id].at if answered else "",
            item=shown,
        )

    return [state(each) for each in wanted]


def _digests(project: Project, wanted: Sequence[Item]) -> dict[str, str]:
    from sekterm.audit.gathering import gather

    enabled = {each.id for each in enabled_guides(project).items}
    try:
        gathered = gather(project, [each for each in wanted if each.id in enabled])
    except InputError:
        # A project can be read, and reported on, after its tree is gone.
        return {}
    return {key: found.digest for key, found in gathered.items()}


def _active(project: Project) -> list[str]:
    last, review = scans.last_scan(project.store), project.details.review
    if last:
        change = last.changed_paths if last.diff and review is ReviewType.SECURITY else None
        chosen = _chosen_after(project, last.run, review, change)
    else:
        files = project.workspace.files(project.details.scope)
        readable = [file for file in files if not file.skipped]
        source = [file for file in readable if file.role is Role.SOURCE] or readable
        chosen = domains_of(review, ((file.path, file.language) for file in source))
    return list(dict.fromkeys([*chosen, *decisions.current(project.store, ADDED_DOMAINS)]))


@lru_cache(maxsize=1)
def _chosen_after(
    project: Project, scan: int, review: ReviewType, change: tuple[str, ...] | None
) -> list[str]:
    """Coverage asks after every decision, and the answer lasts until the next scan."""
    from sekterm.workspace.globs import outside_scope

    scope, changed = project.details.scope, frozenset(change or ())
    files = [
        file
        for file in scans.files(project.store)
        if (change is None or file.path in changed) and not outside_scope(scope, file.path)
    ]
    source = [file for file in files if file.role is Role.SOURCE or scope.all_files] or files
    return domains_of(review, ((file.path, file.language) for file in source))
