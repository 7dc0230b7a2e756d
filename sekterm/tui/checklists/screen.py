"""Checklists: one key answers an item and moves to the next."""

from collections.abc import Collection
from functools import cache, partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from sekterm.audit import answers, checklists, proposals, standards
from sekterm.core.candidates import Location
from sekterm.core.checklists import ItemEvidence, ItemState, Origin
from sekterm.core.errors import InputError
from sekterm.core.judgements import ItemProposal
from sekterm.core.queue import Place
from sekterm.core.vocabulary import Outcome
from sekterm.core.wording import counted
from sekterm.tui import words
from sekterm.tui.checklists.gathering import Gatherer
from sekterm.tui.checklists.issues import Issue
from sekterm.tui.checklists.list import ItemList, is_due
from sekterm.tui.checklists.sheets import item_sheet
from sekterm.tui.code.flow import FlowPane, Stepping, Stop
from sekterm.tui.code.source import SourcePane
from sekterm.tui.desk import Change, Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Prompt
from sekterm.tui.kit.document import Document, Sheet
from sekterm.tui.kit.page import Fold
from sekterm.tui.kit.picker import Option, Picker
from sekterm.tui.model.judging import propose_outcome
from sekterm.tui.screen import AuditScreen
from sekterm.tui.sheets import add_standards

_NOTHING = "The engine found no place to look at. That is not an ok: search with ctrl+f."


class ChecklistsScreen(AuditScreen):
    source: SourcePane

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.gatherer = Gatherer(desk, self._gathered)
        self.list = ItemList(self.gatherer.evidence)
        self.source = SourcePane(desk, "The code at each place shows here.")
        self.places = FlowPane(self.source, "Places")
        self.item = Document("Item", "item")
        self.companions = (Stepping(self.places),)
        self._proposals: dict[str, ItemProposal] = {}
        self._standards = cache(partial(standards.for_domain, self.project))
        self.list.moved = self._follow
        self.list.chosen = self.source.bring_up
        self.item.follow = self.follow_link

    def compose(self) -> ComposeResult:
        yield Vertical(self.list, self.places, classes="lead")
        yield Container(self.source, Fold(self.item), classes="rest -stacked")

    def load(self, changes: Collection[Change]) -> None:
        if Change.TREE in changes:
            self._proposals = proposals.item_proposals(self.project)
            self._standards.cache_clear()
            self.gatherer.forget()
        if Change.DECISIONS in changes:
            self._fill()
        elif Change.FIGURES in changes:
            self._follow()

    def leave(self) -> None:
        """Out of sight, gathering would only slow the keys. It goes on when the screen is back."""
        super().leave()
        self.gatherer.want([])
        self.pending.add(Change.FIGURES)

    def undone(self, subjects: Collection[str]) -> None:
        self.list.go_to_any(subjects)

    def remember(self, place: Place) -> Place:
        return replace(place, item=self.list.current.id) if self.list.current else place

    def proposal(self) -> ItemProposal | None:
        item = self.list.current
        proposal = self._proposals.get(item.id) if item else None
        return proposal if item and proposal and proposal.outcome is not item.outcome else None

    @action("checklist.accept", "y", "Accept the model's proposal", "accept", when=proposal)
    async def accept(self) -> None:
        if proposal := self.proposal():
            cited = [Location(c.path, c.line) for c in proposal.citations if c.verified]
            note = f"Proposed by {proposal.model}: {proposal.reason}"
            await self._answer(proposal.outcome, note, cited)

    @action("checklist.ok", "o", "Answer ok, and advance", "ok")
    async def ok(self) -> None:
        await self._answer(Outcome.OK)

    @action("checklist.issue", "i", "Answer issue, with a finding at this place", "issue")
    async def issue(self) -> None:
        item = self.list.require()
        evidence = await self.gatherer.now(item.id)
        finding = await Issue(self.desk, item, self._place()).record(evidence)
        self._answered(item, f"issue, {finding.id}", finding.candidates)

    @action("checklist.not_applicable", "a", "Answer not applicable, and advance", "n/a")
    async def not_applicable(self) -> None:
        await self._answer(Outcome.NOT_APPLICABLE)

    @action("checklist.not_verifiable", "v", "Answer not verifiable, and advance", "not verifiable")
    async def not_verifiable(self) -> None:
        await self._answer(Outcome.NOT_VERIFIABLE)

    @action("checklist.note", "n", "Write a note on the item", "note")
    async def note(self) -> None:
        item = self.list.require()
        text = await self.shell.ask(Prompt(f"Note on {item.id}", item.note))
        if text != item.note:
            answers.annotate(self.project, item.id, text)
            self.desk.decided(f"Noted on {item.id}")

    @action("checklist.link", "I", "Answer issue, with a finding that exists")
    async def link(self) -> None:
        item = self.list.require()
        finding = await Issue(self.desk, item, None).link_any()
        self._answered(item, f"issue, {finding.id}")

    @action("checklist.clear", "x", "Take the answer back")
    def clear(self) -> None:
        item = answers.answer(self.project, self.list.require().id, Outcome.NOT_COVERED)
        self.desk.decided(f"{item.id} is not covered")

    @action("checklist.attach", "@", "Attach this place to the answer, or detach it")
    def attach(self) -> None:
        item, place = self.list.require(), self._place()
        if place is None:
            raise InputError("There is no code in the source pane to attach.")
        if str(place) in (attached := [str(location) for location in item.locations]):
            answers.detach(self.project, item.id, attached.index(str(place)))
            self.desk.decided(f"Detached {place} from {item.id}")
        else:
            answers.attach(self.project, item.id, place)
            self.desk.decided(f"Attached {place} to {item.id}")

    @action("checklist.dismiss", "D", "Answer the rest of this checklist as not applicable")
    async def dismiss_domain(self) -> None:
        domain = self.list.require().domain
        reason = await self.shell.ask(Prompt(f"Why does the rest of {domain} not apply?"))
        dismissed = answers.dismiss_domain(self.project, domain, reason)
        self.desk.decided(f"{counted(len(dismissed), 'item')} of {domain}: not applicable")
        self.list.advance(is_due)

    @action("checklist.domains", "+", "Add a checklist to the review, or remove one")
    async def domains(self) -> None:
        options = [
            Option(f"{'✓' if d.active else ' '} {d.name}", d, f"{d.answered} of {d.total} answered")
            for d in checklists.domains(self.project)
        ]
        domain = await self.shell.ask(Picker("Add or remove a checklist", options))
        change = checklists.remove_domain if domain.active else checklists.add_domain
        change(self.project, domain.name)
        self.desk.refresh()
        self.list.go_to_any(item.id for item in self.list.items if item.domain == domain.name)

    @action("checklist.propose", "t", "Ask the model to propose an outcome", "propose")
    async def propose(self) -> None:
        await propose_outcome(self.desk, self.list.require().id)

    @action("checklist.read", "enter", "Read the code", when=lambda screen: screen.list.active)
    def read(self) -> None:
        self.focus_pane(self.source)

    async def _answer(
        self, outcome: Outcome, note: str | None = None, places: Collection[Location] = ()
    ) -> None:
        item = self.list.require()
        # An answer records the evidence that it rests on, which may still have to be gathered.
        await self.gatherer.now(item.id)
        answers.answer(self.project, item.id, outcome, note, list(places))
        self._answered(item, words.spoken(outcome))

    def _answered(self, item: ItemState, outcome: str, candidates: Collection[str] = ()) -> None:
        self.gatherer.stale.pop(item.id, None)
        self.desk.decided(f"{item.id}: {outcome}", candidates)
        if self.list.current and not is_due(self.list.current):
            self.list.advance(is_due)
        self.focus_pane(self.list)

    def _place(self) -> Location | None:
        stop = self.places.current
        if self.source.text is None:
            return None
        untouched = (
            stop and not self.source.anchor_line and str(stop.location) == str(self.source.here)
        )
        return stop.location if stop and untouched else self.source.selection

    def _fill(self) -> None:
        stale = self.gatherer.stale
        states = [
            replace(state, stale=stale[state.id]) if state.id in stale else state
            for state in checklists.items(self.project, staleness=False)
        ]
        self.list.fill(states, None if self.list.items else self.desk.place.item or None)

    def _gathered(self, item_id: str) -> None:
        if not self.display:
            self.pending.add(Change.DECISIONS)
        elif item_id in self.gatherer.stale:
            self._fill()
        else:
            self._follow()
            self.list.repaint()

    def _follow(self) -> None:
        item = self.list.current
        if item is None:
            self.places.show_stops([])
            self.item.show(Sheet())
            return
        items, cursor = self.list.items, self.list.cursor
        self.gatherer.want([state.id for state in (*items[cursor:], *items[:cursor])])
        evidence = self.gatherer.evidence.get(item.id)
        self._show_places(item, evidence)
        sheet = item_sheet(self.desk, item, evidence, self.proposal())
        self.item.show(add_standards(sheet, self._standards(item.domain)), item.id)

    def _show_places(self, item: ItemState, evidence: ItemEvidence | None) -> None:
        stop = partial(Stop, kind="")
        stops = [stop("@", label=self.desk.code_at(at), location=at) for at in item.locations]
        for spot in evidence.spots if evidence else ():
            sign = words.CANDIDATE if spot.candidate else "▶"
            labels = {Origin.CANDIDATE: spot.label, Origin.ROUTE: f"{spot.code}: {spot.label}"}
            label = labels.get(spot.origin, spot.code)
            stops.append(stop(sign, label=label, location=spot.location))
        self.places.empty = _NOTHING if evidence else "Gathering the places to look at…"
        total = f"{len(evidence.spots)} of {evidence.total}" if evidence else ""
        count = total if evidence and evidence.total > len(evidence.spots) else len(stops)
        self.places.show_stops(stops, f"Places · {count}", item.id)
