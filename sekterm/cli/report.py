"""`sekterm report` and `sekterm summary`."""

from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit import report as reports
from sekterm.cli.options import project_of
from sekterm.cli.printing import print_text, say, write_output
from sekterm.core.errors import InputError
from sekterm.core.given import read_given
from sekterm.core.report import ReportFormat


def report(
    ctx: typer.Context,
    kind: Annotated[
        ReportFormat | None,
        typer.Option("--format", help="By default, what the file's suffix says, or markdown."),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write this file.")] = None,
    template: Annotated[
        Path | None, typer.Option(help="Your own Jinja template, for markdown or html.")
    ] = None,
) -> None:
    """Write the report of findings, checklists and coverage."""
    suffixes = [path.suffix.lower() for path in (output, template) if path]
    implied = (each for suffix in suffixes for each in ReportFormat if each.suffix == suffix)
    kind = kind or next(implied, ReportFormat.MARKDOWN)
    write_output(reports.render_report(project_of(ctx, create=False), kind, template), output)
    if output and str(output) != "-":
        say(f"Wrote {output}.")


def summary(
    ctx: typer.Context,
    text: Annotated[str | None, typer.Argument(help="The new summary.")] = None,
    file: Annotated[Path | None, typer.Option(help="Read the new summary from this file.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the engine's own.")] = False,
) -> None:
    """Show the report's summary, or replace it with your own."""
    if (text is not None) + (file is not None) + reset > 1:
        raise InputError("Give the text, --file or --reset, but only one of them.")
    project = project_of(ctx, create=False)
    if file is not None:
        text = read_given(file)
    if text is not None or reset:
        reports.set_summary(project, text or "")
    print_text(reports.summary(project).text)
