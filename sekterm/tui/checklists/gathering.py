"""Gathers each item's evidence aside, the item under the cursor first."""

import threading
from collections.abc import Callable, Sequence

from sekterm.audit import checklists
from sekterm.core.checklists import ItemEvidence
from sekterm.tui.desk import Desk


class Gatherer:
    def __init__(self, desk: Desk, gathered: Callable[[str], None]) -> None:
        self._desk = desk
        self._gathered = gathered
        self.evidence: dict[str, ItemEvidence] = {}
        self.stale: dict[str, str] = {}
        """Why an item's answer needs another look."""
        self._fresh: set[str] = set()
        self._wanted: Sequence[str] = ()
        self._busy = False
        self._turn = threading.Lock()
        """An answer waits for the search that is under way, which is usually the one it needs."""

    def forget(self) -> None:
        """The tree has changed. What was gathered stays on screen until it is gathered again."""
        self._fresh = set()

    def want(self, item_ids: Sequence[str]) -> None:
        self._wanted = item_ids
        due = next((id for id in item_ids if id not in self._fresh), None)
        if due and not self._busy:
            self._busy, fresh = True, self._fresh
            self._desk.shell.aside(
                lambda: self._gather(due), lambda found: self._finish(due, found, fresh)
            )

    async def now(self, item_id: str) -> ItemEvidence:
        if item_id not in self._fresh:
            wait = self._desk.shell.wait
            self._keep(item_id, await wait("Gathering", lambda: self._gather(item_id)), self._fresh)
        return self.evidence[item_id]

    def _gather(self, item_id: str) -> tuple[ItemEvidence, str]:
        project = self._desk.project
        try:
            with self._turn:
                evidence = checklists.evidence(project, item_id)
                return evidence, checklists.item_state(project, item_id).stale
        except Exception as error:  # One item's failure is its gap, and the walk goes on.
            gap = self._desk.shell.explain(error)
            return ItemEvidence(spots=(), total=0, gaps=(gap,), digest=""), ""

    def _finish(self, item_id: str, found: tuple[ItemEvidence, str], fresh: set[str]) -> None:
        self._busy = False
        if item_id not in self._fresh:
            self._keep(item_id, found, fresh)
        self.want(self._wanted)

    def _keep(self, item_id: str, found: tuple[ItemEvidence, str], fresh: set[str]) -> None:
        fresh.add(item_id)
        self.evidence[item_id], stale = found
        self.stale.pop(item_id, None)
        if stale:
            self.stale[item_id] = stale
        self._gathered(item_id)
