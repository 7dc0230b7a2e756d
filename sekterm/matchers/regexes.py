"""Run a regex rule on a text, within a time limit."""

import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sekterm.library.rule import Rule
from sekterm.library.rule_checks import compiled

if TYPE_CHECKING:
    from regex import Match, Pattern

NEARBY_LINES = 8
SECONDS_PER_FILE = 1.0
SECONDS_PER_MEGABYTE = 2.0

# How much of a very long line is read on each side of a keyword.
_BEFORE = 300
_AFTER = 4000
_WRAPPED_LINES = 6


class Search:
    """One rule's regexes on one text. They share a budget, and raise TimeoutError past it."""

    def __init__(self, rule: Rule, text: str) -> None:
        self._rule = rule
        self._text = text
        self._seconds = SECONDS_PER_FILE + SECONDS_PER_MEGABYTE * len(text) / 1e6

    def contains(self, source: str, text: str) -> bool:
        return self._search(compiled(source, self._rule.ignore_case), text) is not None

    def admits_file(self) -> bool:
        rule = self._rule
        for needed in filter(None, (rule.requires, rule.nearby)):
            if not self.contains(needed, self._text):
                return False
        return not (rule.unless_file and self.contains(rule.unless_file, self._text))

    def admits_context(self, lines: Sequence[str], first: int, last: int) -> bool:
        rule = self._rule
        if not (rule.nearby or rule.unless_nearby):
            return True
        around = lines[max(0, first - 1 - NEARBY_LINES) : last + NEARBY_LINES]
        context = "\n".join(line[:_AFTER] for line in around)
        if rule.nearby and not self.contains(rule.nearby, context):
            return False
        return not (rule.unless_nearby and self.contains(rule.unless_nearby, context))

    def matches(self, keywords: Sequence[int]) -> Iterator[Match[str]]:
        """The rule's matches. Unless it is multiline, only lines with a keyword are read."""
        rule, text = self._rule, self._text
        expression = compiled(rule.regex, rule.ignore_case)
        if rule.multiline:
            spans: Iterator[tuple[int, int]] = iter([(0, len(text))])
        else:
            spans = (
                _lines_around(text, keywords, rule.wraps) if keywords else self._promising_lines()
            )
        for start, end in spans:
            while start < end and (match := self._search(expression, text, start, end)):
                start = max(match.end(), match.start() + 1)
                if match.end() > match.start() and not self._cleared(match):
                    yield match

    def _cleared(self, match: Match[str]) -> bool:
        if not self._rule.unless:
            return False
        start, end = line_start(self._text, match.start()), _line_end(self._text, match.end())
        return self.contains(self._rule.unless, self._text[start:end])

    def _promising_lines(self) -> Iterator[tuple[int, int]]:
        """Searching the whole text first is far cheaper than a call for every line."""
        text, position = self._text, 0
        expression = compiled(self._rule.regex, self._rule.ignore_case)
        while position < len(text) and (match := self._search(expression, text, position)):
            end = text.find("\n", match.start())
            end = len(text) if end < 0 else end
            yield text.rfind("\n", 0, match.start()) + 1, end
            position = end + 1

    def _search(
        self, expression: Pattern[str], text: str, start: int = 0, end: int | None = None
    ) -> Match[str] | None:
        """Only time inside a regex is charged, so a slow parse cannot stop a rule."""
        if self._seconds <= 0:
            raise TimeoutError
        began = time.thread_time()
        match = expression.search(text, start, end, timeout=self._seconds)
        self._seconds -= time.thread_time() - began
        return match


def line_start(text: str, offset: int) -> int:
    floor = max(0, offset - _BEFORE)
    return max(floor, text.rfind("\n", floor, offset) + 1)


def _line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset, offset + _AFTER)
    return min(len(text), offset + _AFTER) if end < 0 else end


def _lines_around(text: str, offsets: Sequence[int], wraps: bool) -> Iterator[tuple[int, int]]:
    start, end = line_start(text, offsets[0]), 0
    for offset in offsets:
        begins = line_start(text, offset)
        if begins > end > 0:
            yield start, end
            start = begins
        line_end = _line_end(text, offset)
        if wraps and text[line_end - 1] in "(=:":
            for _ in range(_WRAPPED_LINES):
                line_end = _line_end(text, line_end + 1)
        end = max(end, line_end)
    yield start, end
