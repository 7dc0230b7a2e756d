"""`sekterm checklist` and the commands under it."""

from typing import Annotated

import typer

from sekterm.audit import checklists
from sekterm.audit.shelves import enabled_guides
from sekterm.cli.options import Json, parse_location, project_of
from sekterm.cli.printing import print_json, print_table, print_text, say
from sekterm.core.checklists import ASVS_VERSION, ItemState
from sekterm.core.errors import InputError
from sekterm.core.vocabulary import Outcome

ItemId = Annotated[str, typer.Argument(metavar="ITEM", help="An item's id, such as python.sql.")]
DomainName = Annotated[str, typer.Argument(metavar="DOMAIN", help="A checklist, such as api.")]


def checklist(ctx: typer.Context, domain: DomainName = "", as_json: Json = False) -> None:
    """List the items of the active checklists, or of one, with their outcomes."""
    project = project_of(ctx)
    states = checklists.items(project, domain)
    for fault in enabled_guides(project).faults:
        say(f"A pack was not loaded. {fault}")
    if as_json:
        print_json([_listed(state) for state in states])
        return
    print_table(
        ("Item", "Outcome", "Title", "Findings"),
        [(each.id, _outcome(each), each.title, " ".join(each.findings)) for each in states],
    )
    answered = sum(each.outcome is not Outcome.NOT_COVERED for each in states)
    say(f"{answered} of {len(states)} answered. `sekterm checklist show ITEM` says where to look.")


def show(ctx: typer.Context, item_id: ItemId, as_json: Json = False) -> None:
    """Show an item, its answer, and the places to look at."""
    from sekterm.audit.standards import for_domain

    project = project_of(ctx)
    state = checklists.item_state(project, item_id)
    found, item = checklists.evidence(project, state.id), state.item
    if as_json:
        print_json(_listed(state) | {"evidence": found})
        return
    print_text(f"{state.id}  {state.title}\n")
    facts = {
        "Look for": item.look_for,
        "Why": item.why,
        "Good": item.good,
        "CWE": item.cwe,
        f"ASVS {ASVS_VERSION}": item.asvs,
        "Standards": ", ".join(each.slug for each in for_domain(project, state.domain)),
        "Outcome": state.outcome,
        "Stale": state.stale,
        "Answered": f"{state.at} {state.auditor}".strip(),
        "Note": state.note,
        "Locations": ", ".join(map(str, state.locations)),
        "Findings": ", ".join(found.findings),
    }
    print_table((), [(label, text) for label, text in facts.items() if text])
    print()
    if found.spots:
        rows = [(spot.location, spot.candidate or spot.origin, spot.text) for spot in found.spots]
        print_table(("Where", "From", "Code"), rows)
    else:
        print("Nothing was gathered. That does not make it ok: a missing control leaves no line.")
    if found.total > len(found.spots):
        print(f"{len(found.spots):,} of {found.total:,} are listed. Narrow the scope for the rest.")
    for gap in found.gaps:
        print_text(gap)


def set_outcome(
    ctx: typer.Context,
    item_id: ItemId,
    outcome: Annotated[Outcome, typer.Argument(help="not_covered takes an answer back.")],
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="What you saw.")] = None,
    at: Annotated[
        list[str] | None, typer.Option(metavar="PATH:LINE", help="Attach a location. Repeatable.")
    ] = None,
    finding: Annotated[
        str, typer.Option(metavar="ID|new", help="With `issue`: link a finding, or record one.")
    ] = "",
) -> None:
    """Answer an item. `sekterm undo` takes it back."""
    from sekterm.audit import answers

    if finding and outcome is not Outcome.ISSUE:
        raise InputError("--finding goes with the outcome `issue`.")
    project = project_of(ctx)
    locations = [parse_location(text, project) for text in at or ()]
    if finding.lower() == "new":
        answers.raise_issue(project, item_id, None, locations, note)
    elif finding:
        answers.link_finding(project, item_id, finding, note, locations)
    else:
        answers.answer(project, item_id, outcome, note, locations)
    state = checklists.item_state(project, item_id)
    print_text(" ".join((f"{state.id}: {state.outcome}", *state.findings)))
    if outcome is Outcome.ISSUE and not state.findings:
        say("It has no finding yet. `--finding new` records one, and `--finding ID` links one.")


def dismiss(
    ctx: typer.Context,
    domain: DomainName,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why it does not apply.")],
) -> None:
    """Mark every unanswered item of a checklist not applicable."""
    from sekterm.audit.answers import dismiss_domain

    states = dismiss_domain(project_of(ctx), domain, reason)
    print_text(f"{domain}: {len(states)} unanswered items are now not_applicable")


def domains(
    ctx: typer.Context,
    add: Annotated[
        list[str] | None, typer.Option(metavar="DOMAIN", help="Add it to the review type's own.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="DOMAIN", help="Remove one that was added.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List every checklist, and choose further ones for this project."""
    project = project_of(ctx)
    if add or remove:
        with project.act("Choose the checklists"):
            for name in add or ():
                checklists.add_domain(project, name)
            for name in remove or ():
                checklists.remove_domain(project, name)
    found = checklists.domains(project)
    if as_json:
        print_json(found)
        return
    print_table(
        ("Checklist", "Active", "Answered"),
        [
            (
                d.name,
                "added" if d.added else "yes" if d.active else "",
                f"{d.answered} of {d.total}",
            )
            for d in found
        ],
    )


def _outcome(state: ItemState) -> str:
    return f"{state.outcome} (stale)" if state.stale else state.outcome


def _listed(state: ItemState) -> dict[str, object]:
    own = {name: getattr(state, name) for name in state.__struct_fields__ if name != "item"}
    text = {name: getattr(state.item, name) for name in ("look_for", "why", "good", "cwe", "asvs")}
    return own | text
