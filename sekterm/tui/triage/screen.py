"""Triage: the queue on the left, and beside it everything that a decision needs."""

from collections.abc import Collection

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from sekterm.audit import decide, model, queue
from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.judgements import Judgements
from sekterm.core.queue import Place, QueueEntry, RejectReason
from sekterm.core.routes import Route
from sekterm.core.vocabulary import State
from sekterm.core.wording import counted
from sekterm.tui.code.flow import FlowPane, Stepping
from sekterm.tui.code.source import SourcePane
from sekterm.tui.desk import Change, Desk, ScreenName
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Choice, Menu, Prompt
from sekterm.tui.kit.document import Document, Sheet
from sekterm.tui.kit.page import Fold
from sekterm.tui.screen import AuditScreen
from sekterm.tui.sheets import add_verdict
from sekterm.tui.triage import evidence
from sekterm.tui.triage.queue import QueuePane

_REASON_KEYS = dict(zip(RejectReason, "nsitdw", strict=True))


class TriageScreen(AuditScreen):
    source: SourcePane

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.queue = QueuePane(desk)
        self.source = SourcePane(desk, "The candidate's code shows here.")
        self.flow = FlowPane(self.source)
        self.verdict = Document("Verdict", "verdict")
        self.sceptic = Document("Sceptic", "sceptic", "Press t to ask a model.")
        self.coverage = Document("Coverage", "coverage")
        self.companions = (Stepping(self.flow),)
        self.candidate: Candidate | None = None
        self._routes: dict[str, Route] | None = None
        self.queue.moved = self._follow
        self.queue.chosen = self.source.bring_up
        self.flow.path_changed = self._explain
        for document in (self.verdict, self.sceptic, self.coverage):
            document.follow = self.follow_link

    def compose(self) -> ComposeResult:
        yield Vertical(self.queue, self.flow, classes="lead")
        yield Container(
            self.source, Fold(self.verdict, self.sceptic, self.coverage), classes="rest"
        )

    def load(self, changes: Collection[Change]) -> None:
        if Change.TREE in changes:
            self._routes = None
        if Change.QUEUE in changes:
            self._fill()
        if Change.TREE in changes:
            self._follow(reread=True)
        if Change.DECISIONS in changes or Change.JUDGEMENTS in changes:
            self.queue.recount()
            self._explain()
        if Change.FIGURES in changes and self.desk.coverage:
            self.coverage.show(evidence.coverage_sheet(self.desk.coverage), self.project)

    def go_to(self, subject: object) -> object:
        if not isinstance(subject, QueueEntry):
            return super().go_to(subject)
        self.queue.reveal(subject.id)
        self.focus_pane(self.queue)
        return None

    def undone(self, subjects: Collection[str]) -> None:
        self.queue.go_to_any(subjects)

    def remember(self, place: Place) -> Place:
        pane = self.queue
        candidate = pane.entry.id if pane.entry else ""
        return replace(
            place, candidate=candidate, filter=pane.filter, order=pane.order, grouping=pane.grouping
        )

    @action("triage.promote", "p", "Promote to a finding, and advance", "promote")
    def promote(self) -> None:
        self._promote(together=False)

    @action("triage.reject", "x", "Reject with a reason, and advance", "reject")
    async def reject(self) -> None:
        entries = self._to_decide(State.REJECTED)
        choices = [Choice(key, reason, reason.value) for reason, key in _REASON_KEYS.items()]
        menu = Menu(f"Reject {_named(entries)}", [*choices, Choice("o", "other…", "")])
        reason = await self.shell.ask(menu) or await self.shell.ask(Prompt("Why is it rejected?"))
        decide.reject(self.project, [entry.id for entry in entries], reason)
        self._decided(f"Rejected {_named(entries)}: {reason}", entries)

    @action("triage.defer", "d", "Defer: seen, and left for later", "defer")
    def defer(self) -> None:
        entries = self._to_decide(State.REVIEWED)
        decide.defer(self.project, [entry.id for entry in entries])
        self._decided(f"Deferred {_named(entries)}", entries)

    @action("triage.promote_together", "P", "Promote the marked candidates as one finding")
    def promote_together(self) -> None:
        self._promote(together=True)

    @action("triage.reopen", "o", "Open a decided candidate again")
    def reopen(self) -> None:
        entries = [entry for entry in self.queue.targets() if entry.state is not State.OPEN]
        if not entries:
            raise InputError("It is open already.")
        decide.reopen(self.project, [entry.id for entry in entries])
        self.queue.marked.clear()
        self.desk.decided(f"Reopened {_named(entries)}", [entry.id for entry in entries])

    @action("triage.judge", "t", "Ask the model about this candidate, or the marked", "triage")
    async def judge(self) -> None:
        from sekterm.tui.model.judging import judge_some

        await judge_some(self.desk, [entry.id for entry in self.queue.targets()])

    @action("triage.judge_all", "T", "Ask the model about the whole queue, after an estimate")
    async def judge_all(self) -> None:
        from sekterm.tui.model.judging import judge_all

        await judge_all(self.desk)

    @action("triage.note", "n", "Write a note on the candidate", "note", lambda s: s.queue.entry)
    async def note(self) -> None:
        if entry := self.queue.entry:
            text = await self.shell.ask(Prompt(f"Note on {entry.title}", entry.note))
            if text != entry.note:
                decide.annotate(self.project, entry.id, text)
                self.desk.decided("Noted" if text else "Removed the note", [entry.id])

    @action("triage.variants", "V", "Find variants of the candidate", when=lambda s: s.candidate)
    async def variants(self) -> None:
        await self.desk.screens.open_screen(ScreenName.QUERY, self.candidate)

    @action("triage.read", "enter", "Read the code", when=lambda s: s.queue.active)
    def read(self) -> None:
        self.focus_pane(self.source)

    def _fill(self) -> None:
        """The cursor keeps to its candidate, once the auditor can be looking at one."""
        remembered = self.desk.place.candidate
        settled = self.queue.items and (self.shell.touched or self.queue.cursor)
        self.queue.rearrange(None if settled else remembered or None)
        if not (settled or remembered):
            self.queue.go(0)

    def _to_decide(self, state: State) -> list[QueueEntry]:
        """A whole group is decided without overturning the decisions already made in it."""
        entries = self.queue.targets()
        if self.queue.on_group and not self.queue.marked:
            entries = [entry for entry in entries if entry.undecided]
        entries = [entry for entry in entries if entry.state is not state]
        if not entries:
            raise InputError("That is decided already. Press o to open it again, or u to undo.")
        return entries

    def _promote(self, together: bool) -> None:
        entries = self._to_decide(State.PROMOTED)
        made = decide.promote(self.project, [entry.id for entry in entries], together=together)
        name = made[0].id if len(made) == 1 else counted(len(made), "finding")
        self._decided(f"Promoted {_named(entries)} to {name}", entries)

    def _decided(self, message: str, entries: list[QueueEntry]) -> None:
        self.queue.marked.clear()
        self.desk.decided(message, [entry.id for entry in entries])
        under_cursor = self.queue.entry
        if self.queue.on_group or (under_cursor and under_cursor.state is not State.OPEN):
            self.queue.to_next_open()

    def _follow(self, reread: bool = False) -> None:
        entry = self.queue.entry
        if not reread and (entry and entry.id) == (self.candidate and self.candidate.id):
            return
        candidate = self.desk.candidate(entry.id) if entry else None
        if candidate != self.candidate:
            self.candidate = candidate
            self.flow.show_candidate(candidate)
            self._explain()
        if (ahead := self.queue.ahead) and entry and ahead.path != entry.path:
            self.desk.prepare(ahead.path)

    def _explain(self) -> None:
        entry, candidate, flow = self.queue.entry, self.candidate, self.flow.flow
        if entry is None or candidate is None:
            self.verdict.show(Sheet())
            self.sceptic.show(Sheet())
            return
        judgements = entry.judgements
        sheet = evidence.heading_of(candidate)
        evidence.add_standing(sheet, entry)
        add_verdict(sheet, judgements, self._calibration(judgements))
        evidence.add_facts(sheet, candidate, flow, self._route(flow.route) if flow else None)
        evidence.add_answers(sheet, judgements)
        self.verdict.show(sheet, entry.id)
        if judgements.sceptic:
            self.sceptic.add_class("-heard")
        self.sceptic.show(evidence.sceptic_sheet(judgements), entry.id)

    def _calibration(self, judgements: Judgements) -> str:
        if judgements.verdict is None:
            return ""
        result = model.calibration_of(self.project.settings, judgements.verdict.model)
        return f"calibration {result.summary}" if result else "never calibrated"

    def _route(self, label: str) -> Route | None:
        if label and self._routes is None:
            self._routes = {route.label: route for route in queue.routes(self.project)}
        return self._routes.get(label) if self._routes else None


def _named(entries: list[QueueEntry]) -> str:
    return f"“{entries[0].title}”" if len(entries) == 1 else counted(len(entries), "candidate")
