"""What the commands that take a tree as their argument share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit.project import Project
from sekterm.audit.reuse import holds_unrelated_code
from sekterm.cli.options import given, project_of, words
from sekterm.core.errors import InputError
from sekterm.core.files import Scope
from sekterm.core.text import one_line
from sekterm.core.vocabulary import ReviewType, Threat
from sekterm.workspace.globs import glob_matcher

Tree = Annotated[
    str | None,
    typer.Argument(metavar="[PATH]", help="A folder or a file. By default, the current folder."),
]
Reuse = Annotated[
    bool, typer.Option("--reuse", help="Keep this path's project even if its code looks unrelated.")
]
Review = Annotated[
    ReviewType | None, typer.Option(metavar="TYPE", help=f"One of {', '.join(ReviewType)}.")
]
Include = Annotated[
    list[str] | None,
    typer.Option(metavar="GLOB", help="Review only these paths. Repeat it; '' clears the list."),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option(metavar="GLOB", help="Leave these paths out. Repeat it; '' clears the list."),
]
Threats = Annotated[
    str | None,
    typer.Option(metavar="LIST", help=f"Whose input to follow: all, or {', '.join(Threat)}."),
]
AllFiles = Annotated[
    bool | None,
    typer.Option(
        "--all-files/--no-all-files",
        help="Analyse test, vendored, generated and minified files too.",
        show_default=False,
    ),
]


def project_to_scan(ctx: typer.Context, tree: str | None, reuse: bool) -> Project:
    """The tree's project, after asking if the path now holds some other code."""
    if tree == "":
        raise InputError("The path is empty. Give a folder or a file.")
    path = tree or given(ctx, "path")
    project = project_of(ctx, root=Path(path))
    chosen = path and (given(ctx, "project") or given(ctx, "db"))
    if reuse or chosen or not holds_unrelated_code(project):
        return project
    doubt = f"{project.root} holds code that looks unrelated to the project `{project.name}`."
    if sys.stdin.isatty() and typer.confirm(f"{one_line(doubt)} Use it anyway?", err=True):
        return project
    raise InputError(f"{doubt}\nStart another with --project NAME, or keep it with --reuse.")


def choices(
    project: Project,
    review: ReviewType | None,
    include: list[str] | None,
    exclude: list[str] | None,
    threats: str | None,
    all_files: bool | None,
) -> dict[str, object]:
    """The changes to the project's details that the options ask for, checked."""
    was = project.details.scope
    scope = Scope(
        include=_globs(include) if include else was.include,
        exclude=_globs(exclude) if exclude else was.exclude,
        all_files=was.all_files if all_files is None else all_files,
    )
    changes: dict[str, object] = {} if scope == was else {"scope": scope}
    if review is not None:
        changes["review"] = review
    if threats is not None:
        everyone = threats.strip().lower() == "all"
        changes["threats"] = tuple(Threat) if everyone else words(Threat, threats)
    return changes


def _globs(typed: list[str]) -> tuple[str, ...]:
    globs = tuple(filter(None, typed))
    glob_matcher(globs)
    return globs
