"""`sekterm import`: another tool's SARIF."""

from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit.imports import import_sarif
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_text


def import_log(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A SARIF 2.1.0 log, from any tool.")],
    as_json: Json = False,
) -> None:
    """Bring another tool's results into the queue, with their flows. They outlast rescans."""
    imported = import_sarif(project_of(ctx), file)
    if as_json:
        print_json(imported)
        return
    lines = [
        f"Results from {', '.join(imported.tools) or file.name}: {imported.results:,}",
        f"  new candidates: {imported.new:,}",
        f"  merged with a duplicate: {imported.mapped - imported.new:,}",
    ]
    if imported.passed:
        lines.append(f"  reporting no problem: {imported.passed:,}")
    print_text("\n".join([*lines, *(gap.message for gap in imported.gaps)]))
