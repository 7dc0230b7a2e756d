"""What the auditor records from the source pane: findings, notes, bookmarks, read marks."""

from typing import TYPE_CHECKING

from sekterm.audit import findings, marks, reading
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.marks import Note
from sekterm.review.coverage import is_read
from sekterm.tui.code.navigation import function_around
from sekterm.tui.desk import Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Prompt
from sekterm.tui.kit.picker import Option, Picker

if TYPE_CHECKING:
    from sekterm.tui.code.source import SourcePane


class Recording:
    def __init__(self, pane: SourcePane) -> None:
        self._pane = pane
        self._desk = pane.desk
        self._project = pane.desk.project

    def has_text(self) -> bool:
        return self._pane.has_text()

    @action("mark.finding", "f", "Make a finding of the line or selection", "finding", has_text)
    async def finding(self) -> None:
        from sekterm.tui.writing import write_finding

        finding = await write_finding(self._desk, [self._pane.selection])
        self._done(f"{finding.id} {finding.title}")

    @action("mark.location", "A", "Add the line or selection to a finding", when=has_text)
    async def add_location(self) -> None:
        known = sorted(findings.findings(self._project), key=lambda f: f.provenance.promoted_at)
        if not known:
            raise InputError("There is no finding yet. Press f to make one here.")
        options = [Option(f"{f.id} {f.title}", f.id, f.path) for f in reversed(known)]
        id = await self._desk.shell.ask(Picker("Add this place to", options))
        findings.add_location(self._project, id, self._pane.selection)
        self._done(f"Added {self._pane.selection} to {id}")

    @action(
        "mark.read", "m", "Mark the selection, or the function, read or unread", "read", has_text
    )
    async def read(self) -> None:
        pane = self._pane
        lines = pane.selection if pane.anchor_line else await function_around(pane)
        toggle_read(self._desk, [lines or pane.selection])
        pane.clear()

    @action("mark.read_file", "M", "Mark the whole file read or unread", when=has_text)
    def read_file(self) -> None:
        toggle_read(self._desk, [reading.whole_file(self._project, self._pane.path)])

    @action("mark.note", "n", "Write, change or remove a note on the line", "note", has_text)
    async def note(self) -> None:
        place, old = self._pane.selection, self._note_here()
        prompt = Prompt(f"Note on {place}", old.text if old else "", "An empty note is removed")
        text = await self._desk.shell.ask(prompt)
        if text and old:
            marks.edit_note(self._project, old.id, text)
        elif text:
            marks.add_note(self._project, place, text)
        elif old:
            marks.remove_note(self._project, old.id)
        else:
            return
        self._done(f"{'Noted' if text else 'Removed the note on'} {place}")

    @action("mark.bookmark", "b", "Set or remove a bookmark", when=has_text)
    def bookmark(self) -> None:
        place = Location(self._pane.path, self._pane.line)
        added = marks.toggle_bookmark(self._project, place)
        self._done(f"{'Bookmarked' if added else 'Removed the bookmark on'} {place}")

    @action("mark.teach", "!", "Teach the engine what this call is", "teach", has_text)
    async def teach(self) -> None:
        from sekterm.tui.code.teaching import teach_call

        await teach_call(self._desk, self._pane.here)

    def _note_here(self) -> Note | None:
        line = self._pane.line
        notes = marks.notes(self._project, self._pane.path)
        return next(
            (n for n in notes if n.text and n.location.line <= line <= n.location.last_line), None
        )

    def _done(self, message: str) -> None:
        self._pane.clear()
        self._desk.decided(message)


def toggle_read(desk: Desk, places: list[Location]) -> None:
    """Mark the places read or, if they all are already, unread."""
    what = reading.span(places[0]) if len(places) == 1 else f"{len(places)} files"
    read = reading.read_sets(desk.project)
    if all(is_read(place, read) for place in places):
        with desk.project.act(f"Mark {what} unread"):
            for place in places:
                reading.mark_unread(desk.project, place)
        desk.decided(f"Marked {what} unread")
    else:
        reading.mark_read(desk.project, places)
        desk.decided(f"Marked {what} read")
