"""`sekterm library`: the rules, checklists and standards."""

from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit import library
from sekterm.audit.project import NoProject
from sekterm.audit.shelves import Owner
from sekterm.cli.options import Json, given, items, project_of, settings_of
from sekterm.cli.printing import print_json, print_table, print_text, say, write_output
from sekterm.core.errors import StepError
from sekterm.core.library import EntryKind

Ids = Annotated[list[str], typer.Argument(help="Ids, globs such as 'docker-*', or checklists.")]
Everywhere = Annotated[
    bool, typer.Option("--global", help="Apply to every project, not only to this tree's.")
]


def list_entries(
    ctx: typer.Context,
    search: Annotated[list[str] | None, typer.Argument(help="Words that an entry holds.")] = None,
    kind: Annotated[EntryKind | None, typer.Option(help="Only this kind.")] = None,
    as_json: Json = False,
) -> None:
    """List the rules, checklist items and standards, enabled or not."""
    owner = _owner(ctx)
    entries = library.entries(owner, kind, " ".join(search or ()))
    for fault in library.faults(owner):
        say(fault)
    if as_json:
        print_json(entries)
    elif entries:
        rows = [
            (each.id, each.kind, "on" if each.enabled else "off", each.origin, each.cwe, each.title)
            for each in entries
        ]
        print_table(("Id", "Kind", "State", "From", "CWE", "Title"), rows)
    else:
        say("No entry of the library matches.")


def show(
    ctx: typer.Context,
    ids: Ids,
    output: Annotated[Path | None, typer.Option(help="Write the pack to this file.")] = None,
) -> None:
    """Print entries as a pack, which you can edit and import."""
    from sekterm.audit import packs

    if output:
        packs.export_entries(_owner(ctx), items(ids), output)
    else:
        write_output(packs.entry_text(_owner(ctx), *items(ids)), None)


def test(
    ctx: typer.Context,
    ids: Annotated[list[str] | None, typer.Argument(help="Only these ids or globs.")] = None,
    rules: Annotated[list[Path] | None, typer.Option(help="Test this pack or folder too.")] = None,
    as_json: Json = False,
) -> None:
    """Run the examples of every rule, checklist item and library model."""
    from sekterm.audit.trials import run_trials
    from sekterm.cli.progress import progress_bars

    with progress_bars() as progress:
        trials = run_trials(_owner(ctx), items(ids or ()), rules or (), progress)
    failed = [trial for trial in trials if trial.failures]
    if as_json:
        print_json(trials)
    else:
        for trial in failed:
            print_text("\n".join(f"{trial.subject}: {failure}" for failure in trial.failures))
    if failed:
        raise StepError(f"{len(failed):,} of {len(trials):,} failed.")
    say(f"All {len(trials):,} passed.")


def import_pack(
    ctx: typer.Context,
    path: Annotated[Path, typer.Argument(help="A YAML or TOML pack, or a folder of packs.")],
    only_here: Annotated[
        bool, typer.Option("--local", help="Add it to this tree's project only.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop what an earlier pack of this name held.")
    ] = False,
) -> None:
    """Add a pack of rules, checklist items, standards or models, for every project."""
    from sekterm.audit import packs

    owner = project_of(ctx) if only_here else settings_of(ctx)
    imported = packs.import_pack(owner, path, replace=replace)
    where = "this project" if only_here else "every project"
    say(f"Imported {str(imported) or 'a list of disabled rules'} for {where}.")


def enable(ctx: typer.Context, ids: Ids, everywhere: Everywhere = False) -> None:
    """Turn entries on for this tree's project or, if it has none, for every project."""
    _switch(ctx, ids, True, everywhere)


def disable(ctx: typer.Context, ids: Ids, everywhere: Everywhere = False) -> None:
    """Turn entries off for this tree's project or, if it has none, for every project."""
    _switch(ctx, ids, False, everywhere)


def _switch(ctx: typer.Context, ids: list[str], enabled: bool, everywhere: bool) -> None:
    named = any(given(ctx, option) for option in ("path", "project", "db"))
    owner = project_of(ctx) if named and not everywhere else _owner(ctx)
    changed = library.set_enabled(owner, items(ids), enabled, everywhere)
    subject = changed[0].id if len(changed) == 1 else f"{len(changed):,} entries"
    where = "every project" if everywhere or owner is settings_of(ctx) else "this project"
    say(f"{'Enabled' if enabled else 'Disabled'} {subject} for {where}.")


def _owner(ctx: typer.Context) -> Owner:
    try:
        return project_of(ctx, create=False)
    except NoProject:
        if given(ctx, "project") or given(ctx, "db"):
            raise
        return settings_of(ctx)
