"""Library: read, switch, edit, import and export rules, checklists and standards."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.containers import Vertical

from sekterm.audit import library, packs, report
from sekterm.audit.engine_rules import EngineRule
from sekterm.core import cwe
from sekterm.core.errors import InputError
from sekterm.core.library import Entry, EntryKind
from sekterm.core.report import ReportFormat
from sekterm.core.text import split_lines
from sekterm.core.wording import counted
from sekterm.tui import words
from sekterm.tui.desk import Change, Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Confirm, Notice, ask_for_file, ask_where_to_write
from sekterm.tui.kit.document import Document, Sheet
from sekterm.tui.kit.form import Field, Form
from sekterm.tui.kit.ink import Ink, joined
from sekterm.tui.library.list import EntryList
from sekterm.tui.scanning import start_scan
from sekterm.tui.screen import AuditScreen
from sekterm.tui.viewer.text import Text
from sekterm.tui.viewer.view import ProseView


class LibraryScreen(AuditScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.list = EntryList()
        self.about = Document("About", "entry")
        self.text = ProseView("Definition", "definition")
        self._contents = library.Contents([], (), frozenset())
        self.list.moved = self._follow

    def compose(self) -> ComposeResult:
        yield Vertical(self.list, classes="lead")
        yield Vertical(self.about, self.text)

    def load(self, changes: Collection[Change]) -> None:
        if not self.list.everything:
            # The screen is painted at once, and the keys typed for it wait for its rows.
            self.shell.inbox.put_first(self._reload)

    @action("library.switch", "space", "Enable or disable the entry", "on/off")
    async def switch(self) -> None:
        await self._switch([self.list.require()])

    @action("library.switch_all", "a", "Enable or disable every entry that the filter shows")
    async def switch_all(self) -> None:
        self.list.require()
        verb = "disable" if self.list.items[0].enabled else "enable"
        about = Sheet().text(f"This will {verb} {counted(len(self.list.items), self.list.kind)}.")
        await self.shell.ask(Confirm(f"{verb.title()} them all?", about, verb))
        await self._switch(list(self.list.items))

    @action("library.edit", "e", "Edit the entry; with a new id, that adds one", "edit")
    async def edit(self) -> None:
        entry = self.list.require()
        if isinstance(self._content(entry), EngineRule):
            raise InputError(f"{entry.id} is the engine's own. Space turns it off or on.")

        def save(text: str) -> None:
            packs.save_entry(self.project, entry.id, f"{text}\n", self.list.everywhere)

        field = Field(
            "", packs.entry_text(self.project, entry.id), lines=max(2, self.app.size.height - 9)
        )
        await self.shell.ask(Form(f"Edit {entry.id}", [field], save).add_class("-wide"))
        await self._changed(f"Saved {entry.id}", entry.kind)

    @action("library.revert", "D", "Drop your edit of the entry", when=lambda s: s.is_edited())
    async def revert(self) -> None:
        entry = self.list.require()
        about = Sheet().text(f"Your edit of {entry.id} will be lost.")
        await self.shell.ask(Confirm("Drop the edit?", about, "drop it"))
        packs.revert_entry(self.project, entry.id)
        await self._changed(f"Dropped the edit of {entry.id}", entry.kind)

    @action("library.import", "i", "Import a pack, or a folder of packs", "import")
    async def import_pack(self) -> None:
        path, everywhere = (
            await ask_for_file(self.shell, "The pack to import"),
            self.list.everywhere,
        )
        done = await self.shell.wait(
            "Importing", lambda: packs.import_pack(self.project, path, everywhere)
        )
        await self._changed(f"Imported {done}", EntryKind.RULE)

    @action("library.export", "x", "Export the entries that the filter shows", "export")
    async def export(self) -> None:
        kind = self.list.require().kind
        folder = report.default_output(self.project, ReportFormat.JSON).parent
        name = f"{kind}s.{'toml' if kind is EntryKind.STANDARD else 'yaml'}"
        path = await ask_where_to_write(self.shell, folder / name)
        packs.export_entries(self.project, [entry.id for entry in self.list.items], path)
        self.shell.say(f"Wrote {counted(len(self.list.items), kind)} to {path}", Ink.GOOD)

    @action("library.test", "t", "Test the entry on its own examples", "test")
    async def test(self) -> None:
        from sekterm.audit.trials import run_trials

        entry = self.list.require()
        trials = await self.shell.wait("Testing", lambda: run_trials(self.project, [entry.id]))
        if failures := [failure for trial in trials for failure in trial.failures]:
            await self.shell.ask(Notice(f"{entry.id} fails", Sheet().bullets(failures)))
        else:
            self.shell.say(f"{entry.id} passes." if trials else f"{entry.id} has no example.")

    @action("library.scope", "w", "Make changes for this project, or for all", "where")
    def scope(self) -> None:
        self.list.everywhere = not self.list.everywhere
        self.list.retitle()
        self.shell.say(f"Changes are now made {self.list.settings()[-1]}.")

    def is_edited(self) -> bool:
        return bool(self.list.current and self.list.current.edited)

    async def _switch(self, entries: list[Entry]) -> None:
        enabled = not entries[0].enabled
        library.set_enabled(self.project, [e.id for e in entries], enabled, self.list.everywhere)
        subject = entries[0].id if len(entries) == 1 else counted(len(entries), entries[0].kind)
        await self._changed(f"{'Enabled' if enabled else 'Disabled'} {subject}", entries[0].kind)

    async def _changed(self, done: str, kind: EntryKind) -> None:
        await self._reload()
        self.desk.reload()
        if kind is EntryKind.RULE:
            start_scan(self.desk, only_if_changed=True)
        self.shell.say(f"{done} {self.list.settings()[-1]}.")

    async def _reload(self) -> None:
        self._contents = await self.shell.wait("Loading", lambda: library.contents(self.project))
        self.list.empty = "There are none yet.\nPress i to import a pack."
        self.list.fill([entry for entry, _ in self._contents.entries])

    def _follow(self) -> None:
        entry = self.list.current
        sheet = _about(entry) if entry else Sheet()
        self.about.show(sheet.heading("Not loaded").bullets(self._contents.faults, Ink.BAD))
        language = "toml" if self.list.kind is EntryKind.STANDARD else "yaml"
        text = packs.pack_text([self._content(entry)]) if entry else ""
        self.text.top = 1
        self.text.show_text(Text(split_lines(text), language) if entry else None)

    def _content(self, entry: Entry) -> library.Content:
        return next(content for listed, content in self._contents.entries if listed is entry)


def _about(entry: Entry) -> Sheet:
    weakness = f"CWE-{entry.cwe}: {cwe.name_of(entry.cwe)}" if entry.cwe else ""
    severity = [words.severity_word(entry.severity)] if entry.severity else []
    sheet = Sheet().line(Ink.STRONG(entry.title))
    sheet.line(*joined([*severity, Ink.MUTED(weakness), Ink.MUTED(entry.group)]))
    return sheet.text(entry.summary)
