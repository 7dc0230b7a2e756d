"""`sekterm mcp` and `sekterm agents-md`."""

import typer

from sekterm.cli.options import project_of
from sekterm.cli.printing import print_text
from sekterm.library.prompts import load_prompts


def serve(ctx: typer.Context) -> None:
    """Serve this project to a coding agent, over MCP on standard input and output."""
    from sekterm.mcp import server

    server.serve(project_of(ctx))


def agents_md(ctx: typer.Context) -> None:
    """Print the section that tells a coding agent when to use sekterm, for AGENTS.md."""
    project = project_of(ctx)
    text = load_prompts(project.settings.home.library).texts["agents"]
    print_text(text.replace("{project}", project.details.server_name or project.name))
