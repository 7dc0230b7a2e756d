"""A text as it is shown: its lines, their colours, and what is marked on them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from sekterm.tui.kit.ink import Ground, Ink, Line, Span
from sekterm.tui.viewer.syntax import Colours

WORD = re.compile(r"[^\W\d][\w$]*")
_SHOWN = 600
"""The most characters of one line that are shown, around the cursor."""


class Stretch(NamedTuple):
    """Part of a line on another ground. Offsets start at 0, and the end is exclusive."""

    start: int
    end: int
    ground: Ground


@dataclass
class Marks:
    """Everything here is keyed by line number."""

    signs: dict[int, Span] = field(default_factory=dict)
    """One character in the gutter."""
    edges: dict[int, Span] = field(default_factory=dict)
    """One character between the gutter and the code."""
    stretches: dict[int, list[Stretch]] = field(default_factory=dict)
    notes: dict[int, list[Span]] = field(default_factory=dict)
    """Shown under the line."""


class Text:
    def __init__(self, lines: Sequence[str], language: str) -> None:
        self.lines = lines or [""]
        self.language = language
        self.colours = Colours(self.lines, language)

    def spans(self, number: int, stretches: Sequence[Stretch] = (), around: int = 0) -> Line:
        """One line in colour. Where stretches overlap, the first one wins."""
        line = self.lines[number - 1]
        first = max(0, min(around - _SHOWN // 4, len(line) - _SHOWN))
        last = min(len(line), first + _SHOWN)
        runs = self.colours.of(number - 1)
        cuts = {end for end, _ in runs} | {edge for s in stretches for edge in (s.start, s.end)}
        spans: Line = [Ink.FAINT("…")] if first else []
        run = 0
        for start, end in pairwise([first, *sorted(c for c in cuts if first < c < last), last]):
            while run < len(runs) and runs[run][0] <= start:
                run += 1
            ground = next((s.ground for s in stretches if s.start <= start < s.end), Ground.PLAIN)
            spans.append((runs[run][1] if run < len(runs) else Ink.TEXT)(line[start:end], ground))
        return [*spans, Ink.FAINT("…")] if last < len(line) else spans

    def words(self, number: int, around: int = 0) -> list[re.Match[str]]:
        return list(WORD.finditer(self.lines[number - 1], max(0, around - _SHOWN), around + _SHOWN))

    def find(self, pattern: re.Pattern[str], number: int, by: int) -> tuple[int, int] | None:
        """The line and offset of the first match from line `number` on, wrapping round."""
        count = len(self.lines)
        for step in range(count):
            index = (number - 1 + step * by) % count
            if found := pattern.search(self.lines[index]):
                return index + 1, found.start()
        return None
