"""What the engine is told about one project's own functions."""

from msgspec import Struct

from sekterm.core.vocabulary import Word


class LessonKind(Word):
    SANITISER = "sanitiser"
    SOURCE = "source"
    SINK = "sink"
    GUARD = "guard"
    """An authorisation check, for the route lane."""


class Lesson(Struct, frozen=True, omit_defaults=True):
    kind: LessonKind
    target: str
    """A function of the tree as `path:Class.name`, a library's as `package.name`, or `*.name`."""
    kinds: tuple[str, ...] = ()
    """The kinds that a sink is or a sanitiser clears. A sanitiser with none clears all."""
    argument: int = 0
    """Which argument of a sink is dangerous, from 1. Zero means any."""
