"""What is marked on a file: the flow, findings, candidates, notes, and what has been read."""

from collections.abc import Sequence

from sekterm.audit import marks as notes
from sekterm.audit import reading
from sekterm.core.candidates import Location
from sekterm.tui import words
from sekterm.tui.desk import Desk
from sekterm.tui.kit.ink import Ground, Ink, Span
from sekterm.tui.viewer.text import Marks, Stretch, Text

_MOST_LINES_LIT = 6


def marks_of(desk: Desk, path: str) -> Marks:
    """Where signs share a line, the later kind here is the one shown."""
    marks = Marks()
    for mark in sorted(reading.read_marks(desk.project, path), key=lambda mark: not mark.stale):
        edge = Ink.WARN(words.STALE) if mark.stale else Ink.GOOD(words.READ)
        marks.edges |= dict.fromkeys(range(mark.location.line, mark.location.last_line + 1), edge)
    for entry in reversed(desk.queue.in_file(path)):
        if entry.undecided:
            marks.signs[entry.line] = words.SEVERITY_INKS[entry.severity](words.CANDIDATE)
    for note in notes.notes(desk.project, path):
        marks.signs[note.location.line] = Ink.WARN(words.NOTE if note.text else words.BOOKMARK)
        if note.text:
            text = f"{words.NOTE} {note.text}{' (the code has changed)' if note.stale else ''}"
            marks.notes.setdefault(note.location.last_line, []).append(Ink.WARN(text))
    for finding in desk.findings:
        places = [place for place in finding.locations if place.path == path]
        marks.signs |= {place.line: Ink.BAD(words.FINDING) for place in places}
        if places:
            label = Ink.BAD(f"{words.FINDING} {finding.id} {finding.title}")
            marks.notes.setdefault(places[0].last_line, []).append(label)
    return marks


def with_steps(marks: Marks, text: Text, steps: Sequence[tuple[Span, Location]]) -> Marks:
    """The marks with the steps in this file on top, and each step's expression lit."""
    signs = dict(marks.signs)
    stretches: dict[int, list[Stretch]] = {}
    for sign, place in steps:
        signs[place.line] = sign
        last = min(place.last_line, place.line + _MOST_LINES_LIT - 1, len(text.lines))
        for number in range(max(1, place.line), last + 1) if place.column else ():
            line = text.lines[number - 1]
            start = place.column - 1 if number == place.line else len(line) - len(line.lstrip())
            ends_here = number == place.last_line and place.end_column
            end = place.end_column - 1 if ends_here else len(line)
            stretches.setdefault(number, []).append(Stretch(start, end, Ground.TAINT))
    return Marks(signs, marks.edges, stretches, marks.notes)
