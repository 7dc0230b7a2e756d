"""What each of the eight screens has in common."""

from collections.abc import Collection

from sekterm.core.candidates import Location
from sekterm.core.queue import Place, QueueEntry
from sekterm.tui.code.source import SourcePane
from sekterm.tui.desk import Change, Desk, ScreenName
from sekterm.tui.kit.page import Page


class AuditScreen(Page):
    source: SourcePane | None = None

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.project = desk.project
        self.pending: set[Change] = set(Change)
        """The changes that it has not caught up with, since it was out of sight."""

    def catch_up(self) -> None:
        changes, self.pending = self.pending, set()
        if changes:
            if self.source:
                self.source.load(changes)
            self.load(changes)

    def load(self, changes: Collection[Change]) -> None:
        raise NotImplementedError

    def go_to(self, subject: object) -> object:
        """Show something that another screen or a link points to. It may be awaited."""
        if isinstance(subject, Location) and self.source:
            self.source.jump(subject)
            self.focus_pane(self.source)
        return None

    async def follow_link(self, link: object) -> None:
        """A link holds a place in the code, a candidate, or a finding's id."""
        if isinstance(link, Location):
            await self.desk.screens.show_code(link)
        else:
            name = ScreenName.TRIAGE if isinstance(link, QueueEntry) else ScreenName.FINDINGS
            await self.desk.screens.open_screen(name, link)

    def undone(self, subjects: Collection[str]) -> None:
        """Put the cursor back on what an undo has changed."""

    def remember(self, place: Place) -> Place:
        """The place, with where the auditor is on this screen."""
        return place
