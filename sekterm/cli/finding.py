"""`sekterm finding add`, `edit`, `status`, `proposal`, `merge` and `delete`."""

from typing import Annotated

import typer
from msgspec.structs import replace

from sekterm.audit import findings
from sekterm.audit import status as life
from sekterm.cli.findings import FindingId, finding_json, findings_table
from sekterm.cli.options import Json, items, parse_location, project_of
from sekterm.cli.printing import print_json, print_text
from sekterm.core.cwe import parse_cwe, search
from sekterm.core.errors import InputError
from sekterm.core.findings import Draft, Finding
from sekterm.core.scoring import score, severity_of
from sekterm.core.vocabulary import FindingStatus, Severity, Word

Title = Annotated[str | None, typer.Option(metavar="TEXT", help="By default, the CWE's name.")]
Cwe = Annotated[
    str | None, typer.Option("--cwe", metavar="CWE", help="A number, or a few letters: idor.")
]
Level = Annotated[
    Severity | None, typer.Option("--severity", help="By default, the vector's or the CWE's.")
]
Description = Annotated[str | None, typer.Option(metavar="TEXT", help="What is wrong.")]
Fix = Annotated[str | None, typer.Option(metavar="TEXT", help="How to put it right.")]
Vector = Annotated[
    str | None, typer.Option("--cvss", metavar="VECTOR", help="A CVSS 3.1 or 4.0 vector.")
]
Approver = Annotated[str, typer.Option(metavar="NAME", help="Who accepts the risk.")]
Expires = Annotated[str, typer.Option(metavar="YYYY-MM-DD", help="The acceptance's last day.")]


class Reply(Word):
    ACCEPT = "accept"
    DISMISS = "dismiss"


def add(
    ctx: typer.Context,
    places: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH:LINE[-LINE]...", help="Where it is, the main place first."),
    ] = None,
    title: Title = None,
    cwe: Cwe = None,
    severity: Level = None,
    description: Description = None,
    fix: Fix = None,
    vector: Vector = None,
    as_json: Json = False,
) -> None:
    """Record a finding of your own. It needs a title or a CWE."""
    project = project_of(ctx)
    start = findings.draft_for(_cwe(cwe)) if cwe else Draft(title="", severity=Severity.MEDIUM)
    draft = _changed(start, title, cwe, severity, description, fix, vector)
    locations = [parse_location(place, project) for place in places or ()]
    _print(findings.add_finding(project, draft, locations), as_json)


def edit(
    ctx: typer.Context,
    typed: FindingId,
    title: Title = None,
    cwe: Cwe = None,
    severity: Level = None,
    description: Description = None,
    fix: Fix = None,
    vector: Vector = None,
    add_location: Annotated[
        list[str] | None, typer.Option(metavar="PATH:LINE[-LINE]", help="One more place.")
    ] = None,
    remove_location: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Remove the Nth place.")
    ] = None,
    approve: Annotated[
        bool, typer.Option("--approve", help="Adopt the text that a model wrote.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Change a finding. One undo takes back all that this command changes."""
    project = project_of(ctx, create=False)
    fields = (title, cwe, severity, description, fix, vector)
    if not (add_location or remove_location or approve or any(f is not None for f in fields)):
        raise InputError("Say what to change, such as --title or --severity.")
    with project.act("") as batch:
        found = findings.finding(project, typed)
        was = findings.draft_of(found)
        draft = _changed(was, *fields)
        findings.edit_finding(project, typed, draft, keep_severity=severity is not None)
        if remove_location:
            findings.remove_location(project, typed, remove_location - 1)
        for place in add_location or ():
            findings.add_location(project, typed, parse_location(place, project))
        if approve:
            findings.approve_text(project, typed)
        changes = findings.changed_fields(was, draft)
        changes += ["locations"] * bool(add_location or remove_location) + ["approval"] * approve
        batch.summary = f"Edit {found.id}: {', '.join(changes)}"
    _print(findings.finding(project, typed), as_json)


def status(
    ctx: typer.Context,
    typed: FindingId,
    new: Annotated[
        FindingStatus, typer.Argument(metavar="STATUS", help=f"{', '.join(FindingStatus)}.")
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why.")] = "",
    approver: Approver = "",
    expires: Expires = "",
    as_json: Json = False,
) -> None:
    """Set a finding's status. `accepted` needs --reason, --approver and --expires."""
    project = project_of(ctx, create=False)
    _print(life.set_status(project, typed, new, reason, approver, expires), as_json)


def proposal(
    ctx: typer.Context,
    typed: FindingId,
    reply: Annotated[Reply, typer.Argument(metavar="accept|dismiss", help="Your answer.")],
    approver: Approver = "",
    expires: Expires = "",
    as_json: Json = False,
) -> None:
    """Answer the status that a retest, a model or an agent has proposed for a finding."""
    project = project_of(ctx, create=False)
    if reply is Reply.ACCEPT:
        _print(life.accept_proposal(project, typed, approver, expires), as_json)
    else:
        _print(life.dismiss_proposal(project, typed), as_json)


def merge(
    ctx: typer.Context,
    typed: FindingId,
    others: Annotated[list[str], typer.Argument(metavar="OTHER...", help="Its duplicates.")],
    as_json: Json = False,
) -> None:
    """Fold other findings into the first, which takes their locations and their text."""
    _print(findings.merge_findings(project_of(ctx, create=False), typed, items(others)), as_json)


def delete(ctx: typer.Context, typed: FindingId) -> None:
    """Remove a finding. Its candidates are open again, and `sekterm undo` brings it back."""
    project = project_of(ctx, create=False)
    found = findings.finding(project, typed)
    findings.delete_finding(project, found.id)
    print_text(f"Deleted {found.id}.")


def _changed(
    draft: Draft,
    title: str | None,
    cwe: str | None,
    severity: Severity | None,
    description: str | None,
    fix: str | None,
    vector: str | None,
) -> Draft:
    texts = {"title": title, "description": description, "fix": fix, "vector": vector}
    draft = replace(draft, **{name: text for name, text in texts.items() if text is not None})
    if cwe is not None:
        draft = replace(draft, cwe=_cwe(cwe) if cwe else None)
    scored = severity_of(score(vector)) if vector else draft.severity
    return replace(draft, severity=severity or scored)


def _cwe(typed: str) -> int:
    named = [] if typed.strip()[-1:].isdigit() else search(typed)
    return named[0].id if named and typed.strip() else parse_cwe(typed)


def _print(finding: Finding, as_json: bool) -> None:
    if as_json:
        print_json(finding_json(finding))
    else:
        print(findings_table([finding]))
