"""Finding a file, a symbol, a text or a bookmark, from any screen."""

from sekterm.audit import marks
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.tui import words
from sekterm.tui.code.navigation import choose
from sekterm.tui.code.source import SourcePane
from sekterm.tui.desk import Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Prompt
from sekterm.tui.kit.picker import Option, Picker


class Finder:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._project = desk.project
        self._shell = desk.shell
        self._searched = ""

    @action("find.file", "F", "Find a file by a few letters of its path", "find file")
    async def file(self) -> None:
        def options() -> list[Option[Location]]:
            files = [f for f in self._project.workspace.files() if not f.skipped]
            files.sort(key=lambda file: (file.role.rank, len(file.path)))
            parts = ((file, *file.path.rpartition("/")) for file in files)
            return [
                Option(name, Location(f.path, 1), folder, f.path) for f, folder, _, name in parts
            ]

        await self._pick("Files", await self._shell.wait("Listing the files", options))

    @action("find.symbol", "S", "Find a function or class by a few letters of its name")
    async def symbol(self) -> None:
        from sekterm.audit.navigate import symbols

        found = await self._shell.wait("Listing the symbols", lambda: symbols(self._project))
        await self._pick("Symbols", [Option(s.name, s.location, str(s.location)) for s in found])

    @action("find.text", "ctrl+f", "Search the whole tree for a text")
    async def text(self) -> None:
        hint = (
            f"Enter alone repeats “{self._searched}”"
            if self._searched
            else "A capital makes case count"
        )
        if typed := await self._shell.ask(Prompt("Search the tree", hint=hint)) or self._searched:
            await self._search(typed)

    @action(
        "find.name",
        "*",
        "Search the whole tree for the name under the cursor",
        when=lambda finder: isinstance(finder._shell.focused, SourcePane),
    )
    async def name(self) -> None:
        pane = self._shell.focused
        if isinstance(pane, SourcePane) and (word := pane.word()):
            await self._search(word[0])

    @action("find.note", "B", "Find a bookmark or a note")
    async def note(self) -> None:
        notes = marks.notes(self._project)
        if not notes:
            raise InputError("There is no bookmark or note. Press b or n on a line of code.")
        options = [
            Option(
                f"{words.NOTE} {note.text}"
                if note.text
                else f"{words.BOOKMARK} {self._desk.code_at(note.location)}",
                note.location,
                str(note.location),
            )
            for note in notes
        ]
        await self._pick("Bookmarks and notes", options)

    async def _search(self, typed: str) -> None:
        from sekterm.audit.navigate import search

        self._searched = typed
        hits = await self._shell.wait("Searching", lambda: search(self._project, typed))
        await self._desk.screens.show_code(await choose(self._desk, f"line with “{typed}”", hits))

    async def _pick(self, title: str, options: list[Option[Location]]) -> None:
        await self._desk.screens.show_code(await self._shell.ask(Picker(title, options, wide=True)))
