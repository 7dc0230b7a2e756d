"""`sekterm push`."""

from typing import Annotated

import typer

from sekterm.audit import push as pushing
from sekterm.cli.options import project_of
from sekterm.cli.printing import print_text, say
from sekterm.core.exchange import Server
from sekterm.export.http import server_token

Url = Annotated[str, typer.Option(help="The server. For the team server, `server_url` by default.")]
Name = Annotated[
    str | None, typer.Option(help="The project's name on the server. It is remembered.")
]


def push(
    ctx: typer.Context,
    to: Annotated[Server, typer.Option(help="The kind of server.")] = Server.SECURITY_REVIEW,
    url: Url = "",
    name: Name = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be sent, and send nothing.")
    ] = False,
    allow_remote: Annotated[
        bool, typer.Option("--allow-remote", help="Allow this host to receive this project's code.")
    ] = False,
    close_missing: Annotated[
        bool,
        typer.Option("--close-missing", help="DefectDojo: close what this push does not hold."),
    ] = False,
) -> None:
    """Send the findings to the team server or DefectDojo. The token is SEKTERM_SERVER_TOKEN."""
    if not dry_run:
        server_token()
    project = project_of(ctx, create=False)
    plan = pushing.plan_push(project, to, url, name, close_missing)
    print_text("\n".join(plan.lines))
    if dry_run:
        say("This was a dry run: nothing was sent.")
        return
    for line in pushing.push(project, plan, allow_remote).lines:
        print_text(line)
