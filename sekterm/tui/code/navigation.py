"""Moving through the code by its structure. The graph is loaded on first use."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sekterm.core.candidates import Flow, Location
from sekterm.core.errors import InputError
from sekterm.core.symbols import Hit, Symbol
from sekterm.tui.desk import Desk, ScreenName
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.picker import Option, Picker

if TYPE_CHECKING:
    from sekterm.tui.code.source import SourcePane


class Reaching(NamedTuple):
    """The flows that reach a value, which the source pane sends to Query to be read."""

    value: str
    flows: Sequence[Flow]


class Navigation:
    def __init__(self, pane: SourcePane) -> None:
        self._pane = pane
        self._desk = pane.desk
        self._project = pane.desk.project

    def has_text(self) -> bool:
        return self._pane.has_text()

    @action("code.definition", "enter", "Go to the name's definition", "definition", has_text)
    async def definition(self) -> None:
        from sekterm.audit.navigate import definitions

        here = self._pane.here
        hits = await self._desk.shell.wait("Resolving", lambda: definitions(self._project, here))
        self._pane.jump(await choose(self._desk, f"definition of {self._name()}", hits))

    @action("code.callers", "c", "Go to a caller of this function", "callers", has_text)
    async def callers(self) -> None:
        from sekterm.audit.navigate import callers

        here = self._pane.here
        hits = await self._desk.shell.wait("Resolving", lambda: callers(self._project, here))
        self._pane.jump(await choose(self._desk, "caller", hits))

    @action("code.references", "R", "Go to a reference to the name", when=has_text)
    async def references(self) -> None:
        from sekterm.audit.navigate import references

        here = self._pane.here
        hits = await self._desk.shell.wait("Resolving", lambda: references(self._project, here))
        self._pane.jump(await choose(self._desk, f"reference to {self._name()}", hits))

    @action("code.outline", "O", "Show the file's outline", when=has_text)
    async def outline(self) -> None:
        if not (symbols := await _outline(self._pane)):
            raise InputError(f"The engine knows no function or class in {self._pane.path}.")
        options = [Option(s.name, s.location, f"{s.kind} · {s.location.line}") for s in symbols]
        self._pane.jump(
            await self._desk.shell.ask(Picker(f"Outline of {self._pane.path}", options))
        )

    @action("code.reaching", "W", "Show what reaches this value", when=has_text)
    async def reaching(self) -> None:
        from sekterm.audit.navigate import reaching

        here, name = self._pane.here, self._name()
        flows = await self._desk.shell.wait("Tracing", lambda: reaching(self._project, here))
        if not flows:
            raise InputError(f"The engine knows of no input that reaches {name}. It may miss one.")
        await self._desk.screens.open_screen(ScreenName.QUERY, Reaching(f"{name} at {here}", flows))

    def _name(self) -> str:
        word = self._pane.word()
        return f"`{word[0]}`" if word else "this line"


async def choose(desk: Desk, what: str, hits: Sequence[Hit]) -> Location:
    if not hits:
        raise InputError(f"The engine found no {what} in the tree.")
    if len(hits) == 1:
        return hits[0].location
    options = [Option(hit.code, hit.location, str(hit.location), hit.function) for hit in hits]
    return await desk.shell.ask(Picker(f"Which {what}?", options, wide=True))


async def function_around(pane: SourcePane) -> Location | None:
    """The innermost definition that holds the cursor."""
    places = (symbol.location for symbol in await _outline(pane))
    return max((at for at in places if at.line <= pane.line <= at.last_line), default=None)


async def _outline(pane: SourcePane) -> list[Symbol]:
    from sekterm.audit.navigate import outline

    project, path = pane.desk.project, pane.path
    return await pane.shell.wait("Reading the outline", lambda: outline(project, path))
