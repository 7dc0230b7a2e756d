"""Findings: each beside its code, its text and its provenance."""

from collections.abc import Collection

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from sekterm.audit import findings, retest, triage
from sekterm.core.findings import Finding, Retest
from sekterm.core.judgements import Judgements
from sekterm.core.queue import Place
from sekterm.tui import words
from sekterm.tui.code.flow import FlowPane, Stepping, Stop, steps_of
from sekterm.tui.code.source import SourcePane
from sekterm.tui.desk import Change, Desk, ScreenName
from sekterm.tui.findings.delivery import Delivery
from sekterm.tui.findings.editing import Editing
from sekterm.tui.findings.list import FindingList
from sekterm.tui.findings.retest import add_comparison
from sekterm.tui.findings.sheets import finding_sheet, provenance_sheet
from sekterm.tui.findings.status import Statuses
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Notice
from sekterm.tui.kit.document import Document, Sheet
from sekterm.tui.kit.page import Fold
from sekterm.tui.model.judging import judge_some
from sekterm.tui.screen import AuditScreen

_MOST_COMPARED = 100


class FindingsScreen(AuditScreen):
    source: SourcePane

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.list = FindingList()
        self.source = SourcePane(desk, "The finding's code shows here.")
        self.places = FlowPane(self.source, "Locations")
        self.text = Document("Finding", "finding")
        self.provenance = Document("Provenance", "provenance")
        self.companions = (
            Editing(desk, self.list),
            Statuses(desk, self.list),
            Delivery(desk),
            Stepping(self.places),
        )
        self._opinions: dict[str, Judgements] = {}
        self.list.moved = self._follow
        self.list.chosen = self.source.bring_up
        self.text.follow = self.follow_link

    def compose(self) -> ComposeResult:
        yield Vertical(self.list, self.places, classes="lead")
        yield Container(self.source, Fold(self.text, self.provenance), classes="rest -stacked")

    def load(self, changes: Collection[Change]) -> None:
        if Change.TREE in changes:
            self._opinions = triage.finding_proposals(self.project)
        if Change.DECISIONS in changes:
            at = None if self.list.items else self.desk.place.finding or None
            self.list.fill(findings.findings(self.project), at)

    def go_to(self, subject: object) -> object:
        if not isinstance(subject, str):
            return super().go_to(subject)
        self.list.reveal(subject)
        self.focus_pane(self.list)
        return None

    def undone(self, subjects: Collection[str]) -> None:
        self.list.go_to_any(subjects)

    def remember(self, place: Place) -> Place:
        return replace(place, finding=self.list.current.id) if self.list.current else place

    @action("finding.read", "enter", "Read the code", when=lambda screen: screen.list.active)
    def read(self) -> None:
        self.focus_pane(self.source)

    @action("finding.retest", "R", "Retest: the old and the new code side by side", "retest")
    async def retest(self) -> None:
        first = self.list.require()
        moved = [f for f in self.list.items if f.retest is not Retest.STILL_PRESENT and f != first]
        counts = (
            f"{sum(f.retest is r for f in self.list.items)} {words.spoken(r)}" for r in Retest
        )
        sheet = Sheet().text(f"After the latest scan: {', '.join(counts)}.")
        for finding in [first, *moved[:_MOST_COMPARED]]:
            add_comparison(sheet, retest.compare(self.project, finding))
        await self.shell.ask(Notice("Retest", sheet, "-wide"))

    @action("finding.variants", "V", "Find variants of the finding")
    async def variants(self) -> None:
        await self.desk.screens.open_screen(ScreenName.QUERY, self.list.require())

    @action("finding.judge", "t", "Ask the model about the finding again; it only proposes")
    async def judge(self) -> None:
        await judge_some(self.desk, [self.list.require().id], findings=True)

    def _follow(self) -> None:
        finding = self.list.current
        if finding is None:
            self.places.show_stops([])
            self.text.show(Sheet())
            self.provenance.show(Sheet())
            return
        self.places.show_stops(self._stops(finding), subject=finding.id)
        self.text.show(finding_sheet(finding, self._opinions.get(finding.id)), finding.id)
        history = findings.history(self.project, finding.id)
        self.provenance.show(provenance_sheet(finding, history), finding.id)

    def _stops(self, finding: Finding) -> list[Stop]:
        """Its locations and then, while the tree still has it, the flow that leads there."""
        stops = [Stop(words.FINDING, "", self.desk.code_at(at), at) for at in finding.locations]
        if candidate := self.desk.candidate(next(iter(finding.candidates), "")):
            steps = steps_of(candidate.flows[0]) if candidate.flows else []
            stops += [step for step in steps if step.kind != "sink"]
        return stops
