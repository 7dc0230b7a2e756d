"""`sekterm promote`, `reject`, `defer`, `reopen`, `undo` and `log`."""

from typing import Annotated

import typer

from sekterm.audit import decide
from sekterm.audit.project import Project
from sekterm.cli.candidates import Filter, matching
from sekterm.cli.findings import finding_json, findings_table
from sekterm.cli.options import Json, items, project_of
from sekterm.cli.printing import print_json, print_table, print_text, say
from sekterm.core.errors import InputError
from sekterm.core.wording import counted
from sekterm.review.filters import check_complete
from sekterm.store.marks import LESSONS

Ids = Annotated[
    list[str] | None, typer.Argument(metavar="ID...", help="Candidates' ids, or their starts.")
]


def promote(
    ctx: typer.Context,
    ids: Ids = None,
    text: Filter = "",
    together: Annotated[
        bool, typer.Option("--together", help="Make one finding with all their locations.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Make a finding of each candidate. With --filter, of each undecided one that matches."""
    project = project_of(ctx, create=False)
    made = decide.promote(project, _chosen(project, ids, text), together=together)
    if as_json:
        print_json([finding_json(finding) for finding in made])
    else:
        print(findings_table(made))


def reject(
    ctx: typer.Context,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. The report shows it.")],
    ids: Ids = None,
    text: Filter = "",
) -> None:
    """Reject candidates. One opens again if its flow changes."""
    project = project_of(ctx, create=False)
    rejected = decide.reject(project, _chosen(project, ids, text), reason)
    print_text(f"Rejected {counted(len(rejected), 'candidate')}.")


def defer(ctx: typer.Context, ids: Ids = None, text: Filter = "") -> None:
    """Mark candidates as seen. They still count as undecided."""
    project = project_of(ctx, create=False)
    deferred = decide.defer(project, _chosen(project, ids, text))
    print_text(f"Deferred {counted(len(deferred), 'candidate')}.")


def reopen(ctx: typer.Context, ids: Ids = None, text: Filter = "") -> None:
    """Make deferred or rejected candidates open again."""
    project = project_of(ctx, create=False)
    reopened = decide.reopen(project, _chosen(project, ids, text, undecided=False))
    print_text(f"Reopened {counted(len(reopened), 'candidate')}.")


def undo(ctx: typer.Context) -> None:
    """Take back the latest action: a decision, an answer, a note, a mark, a lesson or an edit."""
    action = decide.undo(project_of(ctx, create=False))
    if action is None:
        raise InputError("There is nothing to undo.")
    print_text(f"Undone: {action.summary}")
    if LESSONS.name in action.topics:
        say("Run `sekterm scan` to bring the queue in line.")


def log(
    ctx: typer.Context,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many to list.")] = 50,
    as_json: Json = False,
) -> None:
    """List the audit trail, the newest action first. An undo adds to it, and removes nothing."""
    actions = decide.log(project_of(ctx, create=False), limit)
    if as_json:
        print_json(actions)
    elif actions:
        print_table(("When", "Who", "What"), [(a.at, a.auditor, a.summary) for a in actions])
    else:
        say("Nothing has been decided yet.")


def _chosen(
    project: Project, ids: list[str] | None, text: str, undecided: bool = True
) -> list[str]:
    chosen = items(ids or ())
    if bool(chosen) == bool(text.strip()):
        raise InputError(
            "Give either candidates' ids or --filter. `sekterm candidates` lists them."
        )
    if chosen:
        return chosen
    check_complete(text)
    chosen = [entry.id for entry in matching(project, text) if entry.undecided or not undecided]
    if not chosen:
        raise InputError(f"No {'undecided ' * undecided}candidate matches `{text}`.")
    return chosen
