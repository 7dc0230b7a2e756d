"""`sekterm projects`, and `project show`, `set`, `copy` and `delete`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit import projects as catalogue
from sekterm.audit.project import open_project
from sekterm.cli import trees
from sekterm.cli.options import Json, project_of, settings_of
from sekterm.cli.printing import print_json, print_table, print_text, say
from sekterm.core.errors import InputError
from sekterm.core.projects import Posture, ProjectSummary, normalise_name
from sekterm.core.text import one_line
from sekterm.workspace.names import spell

TREND_SHOWN = 6


def projects(ctx: typer.Context, as_json: Json = False) -> None:
    """List each audit's posture. The trend is its open findings and undecided candidates."""
    found = catalogue.summaries(settings_of(ctx))
    if as_json:
        print_json(found)
    elif found:
        headers = ("Project", "Open findings", "Undecided", "Trend", "Last scan", "Tree")
        print_table(headers, map(_row, found))
    else:
        say("There are no projects. `sekterm scan PATH` starts one.")


def show(ctx: typer.Context, as_json: Json = False) -> None:
    """Show a project's details, its file, and its posture after each scan."""
    project = project_of(ctx, create=False)
    details, trend, now = project.details, catalogue.trend(project), catalogue.posture(project)
    file, root = spell(str(project.store.path)), spell(str(project.root))
    if as_json:
        print_json({"details": details, "file": file, "root": root, "posture": now, "trend": trend})
        return
    rows = {
        "Project": project.name,
        "Tree": root,
        "File": file,
        "Review": details.review,
        "Threats": ", ".join(details.threats),
        "Include": " ".join(details.scope.include),
        "Exclude": " ".join(details.scope.exclude),
        "All files": "yes" * details.scope.all_files,
        "Client": details.client,
        "Contact": details.contact,
        "Reference": details.reference,
        "Server name": details.server_name,
        "Notes": details.notes,
    }
    print_table((), [(label, text) for label, text in rows.items() if text])
    print()
    print_table(
        ("Scan", "Commit", "Undecided", "Open findings", "Fixed", "Accepted"),
        [
            ("now" if p is now else p.at, p.commit[:10], p.undecided, _open(p), p.fixed, p.accepted)
            for p in (*trend, now)
        ],
    )


def set_details(
    ctx: typer.Context,
    client: Annotated[str | None, typer.Option(metavar="TEXT", help="Who it is for.")] = None,
    contact: Annotated[str | None, typer.Option(metavar="TEXT", help="Whom to ask.")] = None,
    reference: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The engagement's number or title.")
    ] = None,
    server_name: Annotated[
        str | None,
        typer.Option("--server-name", "--name", metavar="NAME", help="On the team server."),
    ] = None,
    notes: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What a model should know of the project.")
    ] = None,
    review: trees.Review = None,
    include: trees.Include = None,
    exclude: trees.Exclude = None,
    threats: trees.Threats = None,
    all_files: trees.AllFiles = None,
) -> None:
    """Change a project's details. They last until changed, and the report states them."""
    project = project_of(ctx)
    name = server_name and normalise_name(server_name)
    if server_name and not name:
        raise InputError(f"`{server_name}` is no name. Use letters and digits.")
    texts = {"client": client, "contact": contact, "reference": reference, "notes": notes}
    changes = trees.choices(project, review, include, exclude, threats, all_files)
    changes |= {
        key: text for key, text in (texts | {"server_name": name}).items() if text is not None
    }
    project.update(**changes)
    show(ctx)


def copy(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")],
) -> None:
    """Write the project as one file. It quotes the audited code, and holds none of your settings.

    A colleague opens it with `sekterm CHECKOUT --db FILE`. The packs that you added to the library
    go in a folder beside it.
    """
    packs = catalogue.copy_project(project_of(ctx, create=False), file)
    print_text(f"Wrote {file}.")
    if packs:
        command = shlex.join(["library", "import", str(packs), "--local", "--db", str(file)])
        print_text(f"Its packs are in {packs}. To use them: sekterm {command}")


def delete(
    ctx: typer.Context,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="By default, the tree's project.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Erase a project, with everything cached from its code. This cannot be undone."""
    if name is None:
        project = project_of(ctx, create=False)
    else:
        # An empty name must not fall back to the working directory's project.
        project = open_project(None, settings_of(ctx), name=name or " ", create=False)
    with project:
        label = project.name
        if not yes and not sys.stdin.isatty():
            raise InputError(f"This erases `{label}` and all its decisions. Add --yes to go on.")
        if not yes:
            question = f"Erase `{label}` ({project.root}) and all its decisions?"
            typer.confirm(one_line(question), abort=True, err=True)
        catalogue.delete_project(project)
    print_text(f"Deleted {label}.")


def _row(summary: ProjectSummary) -> tuple[object, ...]:
    now, trend = summary.posture, summary.trend
    if now is None:
        return summary.name, "", "", "", "", summary.error
    totals = [str(p.undecided + sum(p.open_findings.values())) for p in trend[-TREND_SHOWN:]]
    scanned = trend[-1].at[:10] if trend else "never"
    return summary.name, _open(now), now.undecided, " > ".join(totals), scanned, summary.root


def _open(posture: Posture) -> str:
    counts = posture.open_findings.items()
    return ", ".join(f"{count:,} {severity}" for severity, count in counts if count) or "0"
