"""Answering `issue`: a new finding, a candidate promoted, or a finding that exists."""

from collections.abc import Awaitable, Callable
from functools import partial

from sekterm.audit import answers, decide, findings
from sekterm.core.candidates import Location
from sekterm.core.checklists import ItemEvidence, ItemState
from sekterm.core.findings import Draft, Finding
from sekterm.core.queue import QueueEntry
from sekterm.tui.desk import Desk
from sekterm.tui.kit.dialogs import Choice, Menu
from sekterm.tui.kit.picker import Option, Picker
from sekterm.tui.writing import draft_form

Way = Callable[[], Awaitable[Finding]]


class Issue:
    def __init__(self, desk: Desk, item: ItemState, place: Location | None) -> None:
        self._desk, self._project = desk, desk.project
        self._item, self._place = item, place

    async def record(self, evidence: ItemEvidence) -> Finding:
        """The likeliest way comes first, so that `enter` takes it. An obvious one is just taken."""
        known = findings.findings(self._project)
        choices: list[Choice[Way]] = []
        related = [f for f in known if f.id in evidence.findings or self._is_here(f)]
        related.sort(key=lambda finding: not self._is_here(finding))
        if related and self._is_here(related[0]) and related[0].id in evidence.findings:
            return await self._link(related[0])
        for number, finding in enumerate(related[:6], 1):
            label = f"Link {finding.id} {finding.title}"
            choices.append(Choice(str(number), label, partial(self._link, finding), finding.path))
        if entry := self._candidate_here(evidence):
            choices.insert(
                0, Choice("p", f"Promote “{entry.title}”", partial(self._promote, entry))
            )
        if not choices:
            return await self.write()
        choices.append(Choice("n", "New finding", self.write))
        choices.append(Choice("l", "Link another finding…", self.link_any))
        way = await self._desk.shell.ask(Menu(f"Issue: {self._item.title}", choices))
        return await way()

    async def write(self) -> Finding:
        places = [self._place] if self._place else []

        def save(draft: Draft) -> Finding:
            return answers.raise_issue(self._project, self._item.id, draft, places)

        draft = answers.draft_issue(self._project, self._item.id, self._place)
        return await self._desk.shell.ask(
            draft_form(f"Issue: {self._item.id}", draft, places, save)
        )

    async def link_any(self) -> Finding:
        options = [Option(f"{f.id} {f.title}", f, f.path) for f in findings.findings(self._project)]
        return await self._link(await self._desk.shell.ask(Picker("Link a finding", options)))

    async def _link(self, finding: Finding) -> Finding:
        answers.link_finding(self._project, self._item.id, finding.id)
        return finding

    async def _promote(self, entry: QueueEntry) -> Finding:
        with self._project.act(f"Promote {entry.title} as an issue of {self._item.id}"):
            finding = decide.promote(self._project, [entry.id])[0]
            answers.link_finding(self._project, self._item.id, finding.id)
        return finding

    def _candidate_here(self, evidence: ItemEvidence) -> QueueEntry | None:
        place = self._place
        entries = self._desk.queue.in_file(place.path) if place else []
        here = (
            e for e in entries if place and e.line == place.line and e.id in evidence.candidates
        )
        return next((entry for entry in here if entry.undecided), None)

    def _is_here(self, finding: Finding) -> bool:
        return self._place is not None and str(self._place) in map(str, finding.locations)
