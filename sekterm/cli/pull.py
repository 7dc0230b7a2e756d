"""`sekterm pull`."""

from typing import Annotated

import typer

from sekterm.audit import pull as pulling
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_table, print_text
from sekterm.cli.push import Name, Url


def pull(
    ctx: typer.Context,
    url: Url = "",
    name: Name = None,
    everywhere: Annotated[
        bool, typer.Option("--everywhere", help="Use the team's pack in all of your projects.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Fetch the team's checklists, standards and rules, and this project's saved findings."""
    pulled = pulling.pull(project_of(ctx), url, name, everywhere)
    if as_json:
        print_json(pulled)
        return
    rules = f"{pulled.rules:,}"
    if pulled.rules_without_pattern:
        rules += f" (the server gives no pattern for {pulled.rules_without_pattern:,} others)"
    rows = [
        ("Checklist items", f"{pulled.items:,}"),
        ("Standards", f"{pulled.standards:,}"),
        ("Rules", rules),
        ("Findings to triage", f"{pulled.findings:,}"),
    ]
    print_table((), rows)
    for gap in pulled.gaps:
        print_text(gap.message)
