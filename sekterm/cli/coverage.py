"""`sekterm coverage`."""

from typing import Annotated

import typer

from sekterm.audit import coverage as gathering
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_table
from sekterm.core.files import FileStatus
from sekterm.review.coverage import describe

MAX_LISTED = 40


def coverage(
    ctx: typer.Context,
    everything: Annotated[
        bool, typer.Option("--all", help="List every file and every gap.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show what the engine analysed, what you read and decided, and every gap."""
    found = gathering.coverage(project_of(ctx, create=False))
    if as_json:
        print_json(found)
        return
    print_table((), describe(found))
    files = [file for file in found.files if everything or file.status is not FileStatus.ANALYSED]
    files.sort(key=lambda file: file.status.rank)
    gaps = [
        (gap.lane, gap.kind, f"{gap.path}:{gap.line}" if gap.line else gap.path, gap.message)
        for gap in found.gaps
    ]
    tables: list[tuple[tuple[str, ...], list[tuple[str, ...]]]] = [
        (("Status", "File", "Reason"), [(file.status, file.path, file.reason) for file in files]),
        (("Lane", "Gap", "Where", "What"), [*gaps]),
    ]
    for headers, rows in tables:
        if rows:
            shown = rows if everything else rows[:MAX_LISTED]
            print()
            print_table(headers, shown)
            if len(shown) < len(rows):
                print(f"{len(rows) - len(shown):,} more; --all lists them.")
