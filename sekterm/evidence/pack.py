"""The bounded facts and code that a model sees, and their text for a given window."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.text import window
from sekterm.evidence.source import Source
from sekterm.llm.questions import Fitted
from sekterm.llm.tokens import estimate_tokens
from sekterm.llm.untrusted import fence, neutralise

_LINE_WIDTH = 220
_LONGEST_FACT = 600
_DEEPEST_INDENT = 40
_FRAME_TOKENS = 70

Place = tuple[str, int]


class Part(Struct, frozen=True, omit_defaults=True):
    name: str
    facts: tuple[str, ...] = ()
    places: tuple[Place, ...] = ()
    trusted: bool = False
    """Whether its facts are the auditor's own words, which stand outside the fence."""


class Pack(Struct, frozen=True):
    parts: tuple[Part, ...]
    """The most useful first. The first is never left out."""
    code: dict[str, dict[int, str]]

    @property
    def paths(self) -> list[str]:
        return list(self.code)

    def opening_with(self, *facts: str) -> Pack:
        first = replace(self.parts[0], facts=self.parts[0].facts + _single_lines(facts))
        return Pack((first, *self.parts[1:]), self.code)

    def line(self, path: str, number: int) -> str | None:
        return self.code.get(path, {}).get(number)

    def fit(self, tokens: int, closing: str = "") -> Fitted:
        """Leave out the least useful parts that do not fit. `closing` is the engine's question."""
        room = tokens - _FRAME_TOKENS - estimate_tokens(closing)
        kept: list[Part] = []
        left_out: dict[str, None] = {}
        shown: set[Place] = set()
        for part in self.parts:
            places = [place for place in part.places if place not in shown]
            lines = (f"{number}| {self.code[path][number]}" for path, number in places)
            paths = {path for path, _ in places} - {path for path, _ in shown}
            cost = estimate_tokens("\n".join((*part.facts, *paths, *lines)))
            if kept and cost > room:
                left_out[part.name] = None
            else:
                room -= cost
                kept.append(part)
                shown.update(places)
        facts = [fact for part in kept if not part.trusted for fact in part.facts]
        sections = [
            *(neutralise("\n".join(part.facts)) for part in kept if part.trusted),
            fence("\n".join((*facts, *self._listing(shown)))),
            f"Left out for length: {', '.join(left_out)}." if left_out else "",
            neutralise(closing),
        ]
        return Fitted("\n\n".join(filter(None, sections)), tuple(left_out))

    def _listing(self, shown: set[Place]) -> Iterable[str]:
        for path, lines in self.code.items():
            numbers = sorted(number for number in lines if (path, number) in shown)
            if numbers:
                yield f"\nFile: {' '.join(path.splitlines())}"
            for before, number in zip([None, *numbers], numbers, strict=False):
                if before and any(lines.get(n, "?") for n in range(before + 1, number)):
                    yield "…"
                if lines[number]:
                    yield f"{number}| {lines[number]}"


class PackBuilder:
    """Parts are added in order of usefulness."""

    def __init__(self, source: Source, start: Pack | None = None) -> None:
        self._source = source
        self.parts = list(start.parts) if start else []
        self._code = {path: dict(lines) for path, lines in start.code.items()} if start else {}
        self._columns: dict[Place, int] = {}

    def focus(self, path: str, line: int, column: int) -> None:
        """Choose which part of a very long line is shown."""
        self._columns.setdefault((path, line), column)

    def add(
        self,
        name: str,
        facts: Sequence[str] = (),
        places: Iterable[Place] = (),
        trusted: bool = False,
    ) -> None:
        said = _single_lines(facts)
        shown = tuple(place for place in dict.fromkeys(places) if self._load(*place))
        if said or shown:
            self.parts.append(Part(name, said, shown, trusted))

    def build(self) -> Pack:
        return Pack(tuple(self.parts), self._code)

    def _load(self, path: str, number: int) -> bool:
        if number in self._code.get(path, ()):
            return True
        line = self._source.line(path, number)
        if line is None:
            return False
        text = window(line, self._columns.get((path, number), 1), _LINE_WIDTH)
        indent = line[: len(line) - len(line.lstrip())][:_DEEPEST_INDENT]
        self._code.setdefault(path, {})[number] = text and indent + text
        return True


def span(path: str, numbers: Iterable[int]) -> list[Place]:
    return [(path, number) for number in numbers]


def _single_lines(facts: Sequence[str]) -> tuple[str, ...]:
    """So that no name or message can pass for a line of code or a heading."""
    return tuple(" ".join(fact.splitlines())[:_LONGEST_FACT] for fact in facts)
