"""Write docs/commands.md from the commands themselves: `python docs/generate_commands.py`."""

from collections.abc import Iterator
from pathlib import Path

import typer

from sekterm.cli.commands import SECTIONS, WORKSTATION, Command
from sekterm.cli.invoke import build
from sekterm.cli.main import SHARED_OPTIONS

PAGE = Path(__file__).with_name("commands.md")

INTRODUCTION = """\
# Commands

This page is generated from the code by `python docs/generate_commands.py`.

Results go to standard output. Progress and messages go to standard error. A word may be typed as
`High`, `false-positive` or `false_positive`, and a candidate's id may be cut to its first four
characters or more.

| Exit code | Meaning |
|---|---|
| 0 | Done |
| 1 | The gate failed |
| 2 | Bad usage, or input that cannot be used |
| 3 | A step failed. What finished is kept |

Every command also takes these options:
"""


def page() -> str:
    parts = [INTRODUCTION, *_options(WORKSTATION, shared=True), "", "## Open", ""]
    parts += _command(WORKSTATION)
    for name, commands in SECTIONS.items():
        parts += [f"## {name}", ""]
        parts += [line for command in commands for line in _command(command)]
    return "\n".join(parts)


def _command(command: Command) -> Iterator[str]:
    parser = build(command)
    arguments = parser.collect_usage_pieces(typer.Context(parser))[1:]
    yield f"### `{' '.join(filter(None, ['sekterm', command.words, *arguments]))}`\n"
    for paragraph in (parser.help or command.summary).split("\n\n"):
        yield " ".join(paragraph.split()) + "\n"
    if rows := _options(command, shared=False):
        yield from (*rows, "")


def _options(command: Command, shared: bool) -> list[str]:
    parser = build(command)
    context = typer.Context(parser)
    records = [
        parameter.get_help_record(context)
        for parameter in parser.params
        if (parameter.opts[0] in SHARED_OPTIONS) == shared
    ]
    rows = [
        f"| `{_cell(name)}` | {_cell(text).replace('*', '&#42;')} |"
        for name, text in filter(None, records)
    ]
    return ["| Argument or option | Meaning |", "|---|---|", *rows] if rows else []


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
