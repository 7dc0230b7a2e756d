"""The list of findings."""

from collections.abc import Callable, Hashable, Sequence

from sekterm.core import cwe
from sekterm.core.findings import Finding, Retest
from sekterm.core.vocabulary import FindingStatus
from sekterm.tui import words
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Choice, Menu
from sekterm.tui.kit.ink import Ink, Line, Span, cells, spread, tail
from sekterm.tui.kit.sieve import Sieve

_GROUPS: dict[str, Callable[[Finding], str]] = {
    "none": lambda finding: "",
    "status": lambda finding: words.spoken(finding.status),
    "weakness": lambda finding: cwe.name_of(finding.cwe) if finding.cwe else "No CWE",
    "file": lambda finding: finding.path or "The whole project",
    "retest": lambda finding: words.spoken(finding.retest),
}


class FindingList(Sieve[Finding]):
    row_height = 2
    HINT = "Words from the id, title, path, severity, status or CWE"

    def __init__(self) -> None:
        advice = (
            "No finding yet.\nPromote a candidate with p in Triage (1), or press f on any code."
        )
        super().__init__("Findings", "findings", advice)
        self.grouping = "none"
        self._leaders: set[str] = set()

    def identity(self, item: Finding) -> Hashable:
        return item.id

    def words_of(self, item: Finding) -> str:
        parts = (item.id, item.title, item.path, item.severity, item.status, item.retest)
        return f"{' '.join(parts).replace('_', ' ')} {item.path} cwe-{item.cwe}"

    def sift(self) -> Sequence[Finding]:
        groups: dict[str, list[Finding]] = {}
        for finding in super().sift():
            groups.setdefault(_GROUPS[self.grouping](finding), []).append(finding)
        self._leaders = {members[0].id for label, members in groups.items() if label}
        return [finding for members in groups.values() for finding in members]

    def heading(self) -> str:
        unresolved = sum(finding.status is FindingStatus.OPEN for finding in self.items)
        return f"Findings · {unresolved:,} open of {len(self.items):,}"

    def settings(self) -> list[str]:
        return [*super().settings(), "" if self.grouping == "none" else f"by {self.grouping}"]

    def draw_item(self, item: Finding, width: int) -> list[Line]:
        ink = Ink.STRONG if item.status is FindingStatus.OPEN else Ink.MUTED
        title = [words.severity_tag(item.severity), ink(f" {item.title}")]
        score = Ink.TEXT(f"{item.score:.1f}" if item.score is not None else "")
        standing = [_standing(item)]
        where = f"{item.path}:{item.line}" if item.locations else "whole project"
        place = [Ink.ACCENT(f"{item.id:<4} "), Ink.MUTED(tail(where, width - cells(standing) - 7))]
        lines = [spread(title, [score], width), spread(place, standing, width)]
        if self.grouping == "none":
            return lines
        label = _GROUPS[self.grouping](item) if item.id in self._leaders else ""
        return [[Ink.HEADING(label and f"▾ {tail(label, width - 2)}")], *lines]

    @action("finding.group", "g", "Group by status, weakness, file or retest")
    async def group(self) -> None:
        choices = [Choice(name[0], name, name) for name in _GROUPS]
        self.grouping = await self.shell.ask(Menu("Group by", choices))
        self.row_height = 2 if self.grouping == "none" else 3
        self.rearrange()


def _standing(finding: Finding) -> Span:
    if finding.proposal:
        return Ink.WARN(f"{words.spoken(finding.proposal.status)}?")
    if finding.expired:
        return Ink.WARN("expired")
    if finding.status is FindingStatus.OPEN and finding.retest is not Retest.STILL_PRESENT:
        return words.RETEST_INKS[finding.retest](words.spoken(finding.retest))
    return words.STATUS_INKS[finding.status](words.spoken(finding.status))
