"""A finding's code as it was recorded, beside the same place now."""

from difflib import SequenceMatcher
from itertools import zip_longest

from sekterm.core.findings import Comparison, Retest
from sekterm.core.marks import Excerpt
from sekterm.tui import words
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ground, Ink, Line, blank, fit, on, tail, wrap
from sekterm.tui.viewer.text import Text
from sekterm.workspace.languages import language_of

_COLOURING_SECONDS = 0.2


def add_comparison(sheet: Sheet, comparison: Comparison) -> None:
    finding = comparison.finding
    sheet.gap().line(
        Ink.HEADING(f"{finding.id} {finding.title}  "),
        words.RETEST_INKS[finding.retest](words.spoken(finding.retest)),
        Ink.MUTED(f"  status: {words.spoken(finding.status)}"),
    )
    if finding.retest is Retest.NO_LONGER_DETECTED:
        sheet.text("That does not mean fixed. Read the new code, then set the status.", Ink.MUTED)
    if comparison.old or comparison.new:
        sheet.block(lambda width: _side_by_side(comparison.old, comparison.new, width))


def _side_by_side(old: Excerpt | None, new: Excerpt | None, width: int) -> list[Line]:
    half = (width - 3) // 2
    before, after = _Side(old, half, "-", Ground.REMOVED), _Side(new, half, "+", Ground.ADDED)
    pairs = [([before.title("Then")], [after.title("Now")])]
    matcher = SequenceMatcher(None, before.lines, after.lines, autojunk=False)
    for tag, *ends in matcher.get_opcodes():
        for left, right in zip_longest(range(*ends[:2]), range(*ends[2:])):
            pairs.append((before.rows(left, tag != "equal"), after.rows(right, tag != "equal")))
    return [
        [*fit(left or [], half), Ink.FAINT(" │ "), *fit(right or [], half)]
        for lefts, rights in pairs
        for left, right in zip_longest(lefts, rights)
    ]


class _Side:
    def __init__(self, excerpt: Excerpt | None, width: int, sign: str, ground: Ground) -> None:
        self._excerpt, self._width, self._sign, self._ground = excerpt, width, sign, ground
        self.lines = excerpt.lines if excerpt else ()
        self._text = Text(self.lines, (excerpt and language_of(excerpt.location.path)) or "text")
        self._text.colours.catch_up(len(self.lines) - 1, _COLOURING_SECONDS)

    def title(self, when: str) -> Line:
        where = str(self._excerpt.location) if self._excerpt else "no such code"
        return [Ink.STRONG(f"{when} "), Ink.MUTED(tail(where, self._width - 5))]

    def rows(self, index: int | None, differs: bool) -> list[Line]:
        if index is None or self._excerpt is None:
            return []
        number = Ink.FAINT(
            f"{self._excerpt.first_line + index:>4} {self._sign if differs else ' '} "
        )
        rows = wrap([number, *self._text.spans(index + 1)], self._width, [blank(9)])
        return [on(self._ground, fit(row, self._width)) for row in rows] if differs else rows
