"""`sekterm advisories`: the offline OSV database."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit import advisories
from sekterm.cli.options import Json, settings_of
from sekterm.cli.printing import print_json, print_table, say
from sekterm.cli.progress import progress_bars
from sekterm.core.dependencies import Ecosystem
from sekterm.core.wording import counted


def import_advisories(
    ctx: typer.Context,
    paths: Annotated[list[Path], typer.Argument(help="OSV zips, or folders of zips or records.")],
) -> None:
    """Add advisories in the OSV format, as JSON or YAML, to the offline database."""
    with progress_bars() as show:
        stored = advisories.import_advisories(settings_of(ctx).home, paths, show)
    _stored(ctx, stored)


def update(
    ctx: typer.Context,
    ecosystems: Annotated[
        list[Ecosystem] | None,
        typer.Option(
            "--ecosystem",
            case_sensitive=False,
            help="Download only this one. By default: those in the database, else all.",
        ),
    ] = None,
    url: Annotated[
        str, typer.Option(help="A mirror that serves ECOSYSTEM/all.zip.")
    ] = advisories.OSV_URL,
) -> None:
    """Download the current advisories. Nothing about any project is sent."""
    with progress_bars() as show:
        stored = advisories.update_advisories(settings_of(ctx).home, url, ecosystems or (), show)
    _stored(ctx, stored)


def status(ctx: typer.Context, as_json: Json = False) -> None:
    """Show how many advisories the offline database holds, and their age."""
    stock = advisories.status(settings_of(ctx).home)
    if as_json:
        print_json(stock)
    elif stock:
        rows = [
            (each.ecosystem, f"{each.advisories:,}", _aged(each.newest), _aged(each.imported))
            for each in stock
        ]
        print_table(("Ecosystem", "Advisories", "Newest", "Imported"), rows)
    else:
        say("There is no advisory database, so dependencies are not checked.")
        say("Run `sekterm advisories import PATH` or `sekterm advisories update`.")


def _stored(ctx: typer.Context, stored: int) -> None:
    say(f"Advisories stored: {stored:,}. The next scan checks dependencies against them.")
    status(ctx)


def _aged(day: str) -> str:
    try:
        days = (date.today() - date.fromisoformat(day)).days
    except ValueError:
        return "unknown"
    return f"{day} (today)" if days < 1 else f"{day} ({counted(days, 'day')} ago)"
