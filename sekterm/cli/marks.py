"""`sekterm note`, `bookmark`, `notes`, `read` and `unread`."""

import re
from typing import Annotated

import typer

from sekterm.audit import decide, marks, queue, reading
from sekterm.audit.project import Project
from sekterm.cli.options import Json, parse_location, project_of, tree_path
from sekterm.cli.printing import print_json, print_table, print_text, say
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.marks import Note
from sekterm.core.wording import counted


def note(
    ctx: typer.Context,
    subject: Annotated[
        str, typer.Argument(metavar="SUBJECT", help="A candidate's id, PATH:LINE, or a note's id.")
    ],
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The note. '' removes one.")],
) -> None:
    """Write, change or remove a note. A note on lines follows them when they move."""
    project = project_of(ctx)
    if ":" in subject:
        print_text(f"Added {marks.add_note(project, parse_location(subject, project), text).id}.")
        return
    if not subject.upper().startswith("N"):
        decide.annotate(project, subject, text)
    elif text.strip():
        marks.edit_note(project, subject, text)
    else:
        marks.remove_note(project, subject)
    print_text("Saved the note." if text.strip() else "Removed the note.")


def bookmark(
    ctx: typer.Context,
    place: Annotated[str, typer.Argument(metavar="PATH:LINE", help="The line.")],
) -> None:
    """Bookmark a line, or remove the bookmark that it has."""
    project = project_of(ctx)
    location = parse_location(place, project)
    added = marks.toggle_bookmark(project, location)
    print_text(f"{'Added a' if added else 'Removed the'} bookmark at {location}.")


def notes(ctx: typer.Context, as_json: Json = False) -> None:
    """List the notes and bookmarks, on lines and on candidates."""
    project = project_of(ctx, create=False)
    found = marks.notes(project) + [
        Note(entry.id, Location(entry.path, entry.line), entry.note, stale=False)
        for entry in queue.entries(project)
        if entry.note
    ]
    if as_json:
        print_json(found)
    elif found:
        rows = [(n.id, n.location, "edited since" * n.stale, n.text or "(bookmark)") for n in found]
        print_table(("Id", "Location", "Lines", "Note"), rows)
    else:
        say("There are no notes. `sekterm note` and `sekterm bookmark` add them.")


def read(
    ctx: typer.Context,
    places: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH[:LINE[-LINE]]...", help="Files or ranges of lines."),
    ] = None,
    routes: Annotated[
        list[str] | None,
        typer.Option("--route", metavar="ROUTE", help="A route's handler, as in 'GET /orders'."),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Mark them as unread.")] = False,
    as_json: Json = False,
) -> None:
    """Mark code as read, or with no argument list the marks. An edit makes a mark stale."""
    project = project_of(ctx, create=bool(places))
    locations = [_range(project, place) for place in places or ()]
    locations += [handler for route in routes or () for handler in _handlers(project, route)]
    if not locations:
        _list_marks(project, as_json)
        return
    if clear:
        with project.act(f"Mark {counted(len(locations), 'range')} as unread"):
            for location in locations:
                reading.mark_unread(project, location)
    else:
        reading.mark_read(project, locations)
    lines = sum(at.last_line - at.line + 1 for at in locations)
    print_text(f"Marked {counted(lines, 'line')} as {'unread' if clear else 'read'}.")


def unread(
    ctx: typer.Context,
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 15,
    as_json: Json = False,
) -> None:
    """List the handlers and files that you have not read, the riskiest first."""
    found = reading.riskiest_unread(project_of(ctx, create=False), limit)
    if as_json:
        print_json(found)
    elif found:
        print_table(("Location", "Why"), [(reading.span(u.location), u.why) for u in found])
    else:
        say("No analysed code is left unread.")


def _list_marks(project: Project, as_json: bool) -> None:
    found = reading.read_marks(project)
    if as_json:
        print_json(found)
    elif found:
        rows = [(reading.span(m.location), "stale" if m.stale else "read") for m in found]
        print_table(("Location", "Mark"), rows)
    else:
        say("Nothing is marked as read. `sekterm unread` suggests where to start.")


def _range(project: Project, typed: str) -> Location:
    if re.search(r":L?\d[-–:L\d]*$", typed.strip()):
        return parse_location(typed, project)
    return reading.whole_file(project, tree_path(typed, project))


def _handlers(project: Project, typed: str) -> list[Location]:
    wanted = " ".join(typed.lower().split())
    routes = queue.routes(project)
    found = [r.location for r in routes if wanted in (r.label.lower(), r.route.lower())]
    if not found:
        raise InputError(f"There is no route `{typed}`. `sekterm routes` lists them.")
    return found
