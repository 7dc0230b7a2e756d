"""Queries: their results and refusals, saved ones, and the profile that a model is shown."""

from collections.abc import Sequence

from msgspec import Struct

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.routes import Route
from sekterm.core.symbols import Hit
from sekterm.core.vocabulary import Severity

MOST_ROWS = 1000


class QueryError(InputError):
    """A query that is outside the subset, or past a cap."""

    def __init__(
        self, text: str, position: int, cause: str, suggestion: str, expected: Sequence[str] = ()
    ) -> None:
        line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
        place = f"line {line}, column {column}" if "\n" in text.strip() else f"column {column}"
        super().__init__(f"At {place}: {cause}. {suggestion}")
        self.position = position
        self.suggestion = suggestion
        self.expected = tuple(expected)
        """The words that could stand at the position."""


class QueryResult(Struct, frozen=True):
    hits: list[Hit]
    truncated: bool = False
    counts: list[tuple[str, int]] = []
    """For an empty result: each step, and how many nodes were left after it."""
    size: int | None = None
    """The answer of a query that ends in `size`. Its hits are what was counted."""
    notes: tuple[str, ...] = ()
    """The bounds that were hit, one sentence each."""


class Preset(Struct, frozen=True):
    """A query that every scan of the project runs."""

    title: str
    text: str
    cwe: int | None = None
    severity: Severity = Severity.MEDIUM
    pattern: bool = False
    """The text is an ast-grep pattern."""
    language: str = ""


class Unmodelled(Struct, frozen=True):
    """A library call that tainted data reaches, and that no model knows."""

    target: str
    """As a lesson names it."""
    sites: int
    example: Hit


class Wrapper(Struct, frozen=True):
    """A function of the tree that passes a parameter on to a sink of its own."""

    target: str
    kind: str
    callers: int
    example: Hit


class Helper(Struct, frozen=True):
    """A function that the tree calls often, and that no model knows."""

    target: str
    callers: int
    example: Hit
    definition: Location | None
    """The whole function; None if a library holds it."""


class Profile(Struct, frozen=True):
    languages: tuple[str, ...]
    frameworks: tuple[str, ...]
    routes: tuple[Route, ...]
    unmodelled: tuple[Unmodelled, ...]
    wrappers: tuple[Wrapper, ...]
    much_used: tuple[Helper, ...]
    sink_kinds: tuple[str, ...]
