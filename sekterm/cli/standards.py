"""`sekterm standards`."""

from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit.shelves import enabled_guides
from sekterm.audit.standards import select
from sekterm.cli.options import Json, project_of, tree_path
from sekterm.cli.printing import print_json, print_text, say, write_output
from sekterm.core.errors import InputError
from sekterm.library.checklist_packs import standards_text
from sekterm.workspace.languages import BINARY, language_of


def standards(
    ctx: typer.Context,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Technologies, or names of files."),
    ] = None,
    technology: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A technology. Repeatable.")
    ] = None,
    file: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="A file's name. Repeatable.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write them as the team server's TOML.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show the standards for some technologies or files; by default, for those of the tree."""
    project = project_of(ctx)
    guides = enabled_guides(project)
    for fault in guides.faults:
        say(f"A pack was not loaded. {fault}")
    typed = [word.strip() for text in names or () for word in text.split(",")]
    technologies = [word.strip() for text in technology or () for word in text.split(",")]
    # `node.js` could be either, so a bare name is tried as both.
    files = [tree_path(name, project) for name in (*(file or ()), *typed)]
    found = select(project, [*technologies, *typed], files)
    uncovered = [name for name in found.uncovered if name in technologies or not _is_file(name)]
    if export:
        chosen = found.standards if files or technologies else guides.standards
        if not chosen:
            raise InputError("There is no standard to export. `sekterm library import` adds some.")
        write_output(standards_text(chosen), export)
    elif as_json:
        print_json({"standards": found.standards, "uncovered": uncovered})
    else:
        for each in found.standards:
            parts = (f"## {each.title} ({each.slug})", each.description, each.content)
            print_text("\n\n".join(filter(None, parts)) + "\n")
        if uncovered:
            print_text(f"No standard covers: {', '.join(uncovered)}.")
        elif not found.standards:
            print("No standard applies.")
        if not guides.standards:
            say("The library holds no standards. `sekterm library import FILE` adds some.")


def _is_file(name: str) -> bool:
    return language_of(name) not in (None, BINARY) and ("." in name or name != name.lower())
