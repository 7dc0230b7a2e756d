"""The options that commands share, and the project and settings that they lead to."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.settings import Settings, load_settings
from sekterm.core.vocabulary import Word

if TYPE_CHECKING:
    from sekterm.audit.project import Project


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_PLACE = re.compile(r"(.+?):L?(\d{1,9})(?:[-–]L?(\d{1,9})|:\d+)?")


def _remember(ctx: typer.Context, param: typer.CallbackParam, value: str | None) -> None:
    if value is not None and not value.strip():
        raise typer.BadParameter("it is empty.")
    ctx.meta[f"sekterm.{param.name}"] = value


def _shared(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, callback=_remember, expose_value=False)


def shared_options(
    shared_path: Annotated[
        str | None, _shared("--path", "DIR", "The tree. By default, the current folder.")
    ] = None,
    shared_project: Annotated[
        str | None, _shared("--project", "NAME", "Use the project of this name.")
    ] = None,
    shared_db: Annotated[str | None, _shared("--db", "FILE", "Use this project file.")] = None,
    shared_config: Annotated[
        str | None, _shared("--config", "FILE", "Read the settings from this file.")
    ] = None,
) -> None:
    """Declares the options that are added to every command."""


def given(ctx: typer.Context, option: str) -> str:
    """A shared option's value, from its flag or else its variable, such as SEKTERM_PROJECT."""
    if value := ctx.meta.get(f"sekterm.shared_{option}"):
        return str(value)
    # Either flag names the project, so it overrides both variables.
    rival = {"db": "project", "project": "db"}.get(option)
    if option == "path" or ctx.meta.get(f"sekterm.shared_{rival}"):
        return ""
    return os.environ.get(f"SEKTERM_{option.upper()}", "")


def settings_of(ctx: typer.Context) -> Settings:
    if "sekterm.settings" not in ctx.meta:
        config = given(ctx, "config")
        ctx.meta["sekterm.settings"] = load_settings(Path(config) if config else None)
    settings: Settings = ctx.meta["sekterm.settings"]
    return settings


def project_of(ctx: typer.Context, *, create: bool = True, root: Path | None = None) -> Project:
    """The project that the options name. It is closed when the command ends."""
    from sekterm.audit.project import open_project

    path, db = given(ctx, "path"), given(ctx, "db")
    project = open_project(
        root or (Path(path) if path else None),
        settings_of(ctx),
        name=given(ctx, "project"),
        db=Path(db) if db else None,
        create=create,
    )
    return ctx.with_resource(project)


def words[W: Word](kind: type[W], typed: str) -> tuple[W, ...]:
    """The words in a list such as `remote,local`, in their set's order."""
    chosen = set()
    for text in items([typed]):
        try:
            chosen.add(kind(text))
        except ValueError:
            raise InputError(f"`{text}` is none of {', '.join(kind)}.") from None
    if not chosen:
        raise InputError(f"The list is empty. Choose among {', '.join(kind)}.")
    return tuple(word for word in kind if word in chosen)


def items(typed: Iterable[str]) -> list[str]:
    """Arguments that may each be a list, separated by commas or spaces."""
    return [item for text in typed for item in re.split(r"[,;\s]+", text) if item]


def parse_location(typed: str, project: Project | None = None) -> Location:
    """`path:3` or `path:3-9`. With a project, the path may also be absolute."""
    match = _PLACE.fullmatch(typed.strip())
    if match is None:
        raise InputError(f"`{typed}` is no location. Write PATH:LINE or PATH:FIRST-LAST.")
    line, last = int(match[2]), int(match[3] or 0)
    if not line or (match[3] and last < line):
        raise InputError(f"`{typed}` is no range of lines. They start at 1, and count up.")
    return Location(tree_path(match[1], project), line, end_line=last if last > line else 0)


def tree_path(typed: str, project: Project | None) -> str:
    """A path as someone typed it, spelled as the tree's records spell it."""
    from sekterm.workspace.names import spell

    path = Path(typed.replace("\\", "/"))
    if project and path.is_absolute():
        folder, root = path.parent.resolve(), project.workspace.root
        if folder.is_relative_to(root):
            path = folder.relative_to(root) / path.name
    return spell(path.as_posix())
