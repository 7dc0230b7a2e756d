"""Notes, read marks and lessons, as the decision log holds them."""

from msgspec import Struct

from sekterm.core.decisions import Topic
from sekterm.core.lessons import Lesson


class PinnedNote(Struct, frozen=True):
    anchor: int
    text: str


NOTES = Topic("note", PinnedNote)
READ = Topic("read", int)
"""The anchor of each range that the auditor has read."""
LESSONS = Topic("lesson", Lesson)
