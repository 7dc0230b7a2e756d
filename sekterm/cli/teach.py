"""`sekterm teach` and `sekterm lessons`."""

from typing import Annotated

import typer

from sekterm.audit import teach as teaching
from sekterm.cli.candidates import queue_table
from sekterm.cli.options import Json, items, project_of
from sekterm.cli.printing import print_json, print_text, say
from sekterm.cli.progress import progress_bars
from sekterm.core.errors import StepError
from sekterm.core.lessons import Lesson, LessonKind
from sekterm.core.wording import counted


def teach(
    ctx: typer.Context,
    role: Annotated[LessonKind, typer.Argument(metavar="ROLE", help=f"{', '.join(LessonKind)}.")],
    target: Annotated[
        str, typer.Argument(metavar="FUNCTION", help="PATH:NAME, PACKAGE.NAME or *.NAME.")
    ],
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="KIND", help="What a sink is or a sanitiser clears: sql."),
    ] = None,
    argument: Annotated[
        int, typer.Option(min=0, max=255, help="A sink's dangerous argument, from 1; 0 is any.")
    ] = 0,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Remove the lesson.")] = False,
) -> None:
    """Tell the engine what one of this project's functions does, and solve again.

    The candidates that a lesson clears stay in the queue, marked as cleared.
    """
    project = project_of(ctx, create=False)
    lesson = Lesson(role, target.strip(), tuple(map(str.lower, items(kinds or ()))), argument)
    if dry_run and forget:
        raise typer.BadParameter("--dry-run previews a new lesson, so it cannot go with --forget.")
    if dry_run:
        effect = teaching.preview(project, lesson)
        for verb, entries in (("clear", effect.cleared), ("add", effect.added)):
            print_text(f"It would {verb} {counted(len(entries), 'candidate')}.")
            if entries:
                print(queue_table(entries))
        return
    with progress_bars() as show:
        result = (teaching.forget if forget else teaching.teach)(project, lesson, show)
    print_text(f"{counted(result.cleared, 'candidate')} cleared, {result.new:,} added.")
    if result.failures:
        raise StepError(f"{result.failure_text} The lesson is saved.")


def lessons(ctx: typer.Context, as_json: Json = False) -> None:
    """List this project's lessons."""
    taught = teaching.lessons(project_of(ctx, create=False))
    if as_json:
        print_json(taught)
    elif taught:
        print_text("\n".join(map(teaching.describe, taught)))
    else:
        say("There are no lessons. `sekterm teach` adds one.")
