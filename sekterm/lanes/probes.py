"""What the lanes in which a model proposes may ask of the graph. None of it stores anything."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sekterm.core.candidates import Candidate
from sekterm.core.lessons import Lesson
from sekterm.core.queries import Profile, QueryResult


@dataclass(frozen=True, kw_only=True)
class Probes:
    """Each raises InputError for what it refuses."""

    paths: Sequence[str]
    """The readable files in the auditor's scope."""
    profile: Callable[[], Profile]
    query: Callable[[str], QueryResult]
    pattern: Callable[[str, str], QueryResult]
    """Takes the pattern and its language."""
    check_lesson: Callable[[Lesson], None]
    flows_with: Callable[[Sequence[Lesson]], list[Candidate]]
    """The flows that appear only once the lessons are added."""
