"""Notes and bookmarks on any line of the tree."""

from msgspec.structs import replace

from sekterm.audit.anchors import pin
from sekterm.audit.project import Project
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.marks import Drift, Note
from sekterm.store import decisions
from sekterm.store.anchors import anchors
from sekterm.store.marks import NOTES, PinnedNote


def notes(project: Project, path: str = "") -> list[Note]:
    """The notes and bookmarks of one file, or of all, by place."""
    pinned = decisions.current(project.store, NOTES)
    traced = anchors(project.store, [note.anchor for note in pinned.values()])
    found = (
        Note(key, anchor.location, note.text, anchor.drift is not Drift.SAME)
        for key, note in pinned.items()
        if (anchor := traced[note.anchor]).location.path == path or not path
    )
    return sorted(found, key=lambda note: note.location)


def add_note(project: Project, location: Location, text: str) -> Note:
    """With no text, it is a bookmark."""
    text = text.strip()
    with project.act(f"{'Note on' if text else 'Bookmark'} {location}") as batch:
        anchor = pin(project, location)
        batch.set(NOTES, f"N-{anchor}", PinnedNote(anchor, text))
    return Note(f"N-{anchor}", location, text, stale=False)


def toggle_bookmark(project: Project, location: Location) -> bool:
    """Add a bookmark or remove the line's, and return whether the line now has one."""
    for note in notes(project, location.path):
        if not note.text and note.location.line == location.line:
            remove_note(project, note.id)
            return False
    add_note(project, location, "")
    return True


def edit_note(project: Project, note_id: str, text: str) -> None:
    key, note = _find(project, note_id)
    with project.act(f"Edit note {key}") as batch:
        batch.set(NOTES, key, replace(note, text=text.strip()))


def remove_note(project: Project, note_id: str) -> None:
    key, note = _find(project, note_id)
    with project.act(f"Remove {'note' if note.text else 'bookmark'} {key}") as batch:
        batch.set(NOTES, key, None)


def _find(project: Project, typed: str) -> tuple[str, PinnedNote]:
    key = f"N-{typed.strip().upper().lstrip('N-')}"
    note = decisions.get(project.store, NOTES, key)
    if note is None:
        raise InputError(f"There is no note `{typed}`. `sekterm notes` lists them.")
    return key, note
