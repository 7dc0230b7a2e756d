"""The application: a frame around eight screens, each built when it is first opened."""

import asyncio
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from sekterm.audit import queue, scan
from sekterm.audit.project import Project
from sekterm.core.candidates import Location
from sekterm.core.decisions import Action
from sekterm.core.errors import InputError, SektermError
from sekterm.core.settings import save_settings
from sekterm.graph.workers import prepare_workers
from sekterm.tui.code.finder import Finder
from sekterm.tui.desk import Change, Desk, ScreenName
from sekterm.tui.frame.auditing import Auditing
from sekterm.tui.frame.bars import Footer, Header, Status
from sekterm.tui.frame.catalogue import every_action, read_keymap
from sekterm.tui.frame.help import Help
from sekterm.tui.kit.actions import action, completed
from sekterm.tui.kit.ink import Ink
from sekterm.tui.kit.pane import Canvas
from sekterm.tui.kit.shell import Shell
from sekterm.tui.kit.themes import DARK, LIGHT, PALETTES, PLAIN
from sekterm.tui.model.actions import Models
from sekterm.tui.scanning import start_scan
from sekterm.tui.screen import AuditScreen
from sekterm.tui.words import revision

_TICK_SECONDS = 0.2
_POLL_SECONDS = 2
_PRELOAD_SECONDS = 1.5


def _opens(name: ScreenName) -> Callable[[Workstation], object]:
    def open_it(self: Workstation) -> object:
        return self.open_screen(name)

    open_it.__name__ = f"open_{name}"
    return action(f"screen.{name}", str(name.rank + 1), f"Go to {name.title()}")(open_it)


class Workstation(Shell):
    TITLE = "sekterm"
    CSS_PATH: ClassVar = ["kit/kit.tcss", "screens.tcss"]

    open_triage = _opens(ScreenName.TRIAGE)
    open_checklists = _opens(ScreenName.CHECKLISTS)
    open_findings = _opens(ScreenName.FINDINGS)
    open_files = _opens(ScreenName.FILES)
    open_routes = _opens(ScreenName.ROUTES)
    open_query = _opens(ScreenName.QUERY)
    open_runs = _opens(ScreenName.RUNS)
    open_library = _opens(ScreenName.LIBRARY)

    def __init__(self, project: Project, no_colour: bool = False) -> None:
        theme = project.settings.theme.lower() or "dark"
        if theme not in PALETTES:
            raise InputError(f"The theme `{theme}` is unknown. Use one of {', '.join(PALETTES)}.")
        super().__init__(theme, read_keymap(project.settings.keys), no_colour or theme == "plain")
        prepare_workers()
        self.desk = desk = Desk(project, self, self)
        self.pages: dict[ScreenName, AuditScreen] = {}
        self.companions = (Auditing(desk), Finder(desk), Models(desk), Help(desk))
        self._header, self._status, self._footer = Header(desk), Status(desk), Footer()
        self._body = Container(id="body")

    @property
    def current(self) -> ScreenName:
        return self._header.current

    @property
    def page(self) -> AuditScreen:
        return self.pages[self.current]

    def compose(self) -> ComposeResult:
        yield from (self._header, self._body, self._status, self._footer)

    async def on_mount(self) -> None:
        known = {name.value: name for name in ScreenName}
        try:
            await self.open_screen(known.get(self.desk.place.screen, ScreenName.TRIAGE))
        except SektermError as error:  # The other screens may still be of use.
            self.say(str(error), Ink.BAD)
        self._name_revision()
        self.repaint_bars()
        self.call_after_refresh(lambda: self.run_worker(self._work_on()))
        self.set_interval(_TICK_SECONDS, self._tick)
        self.set_interval(_POLL_SECONDS, lambda: self.inbox.put(self._poll))
        # Listing the actions imports every screen, which then opens sooner, as does the palette.
        self.set_timer(_PRELOAD_SECONDS, lambda: self.aside(every_action))
        for name in () if self.is_headless else ("SIGHUP", "SIGTERM"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    def on_resize(self, event: events.Resize) -> None:
        if self.current in self.pages:
            self.page.adapt(event.size)

    async def open_screen(self, name: ScreenName, subject: object = None) -> None:
        if name not in self.pages or name is not self.current:
            with self.batch_update():
                await self._switch(name)
        if subject is not None:
            await completed(self.page.go_to(subject))

    async def show_code(self, location: Location) -> None:
        await self.open_screen(self.current if self.page.source else ScreenName.FILES, location)

    def focus_list(self) -> None:
        self.page.focus_pane(self.page.panes[0])

    def announce(self, *changes: Change) -> None:
        for page in self.pages.values():
            page.pending.update(changes)
        if Change.TREE in changes:
            self._name_revision()
        self.page.catch_up()

    def show_undone(self, undone: Action) -> None:
        self.page.undone(undone.subjects)

    def repaint_bars(self) -> None:
        if self.is_running:
            self._status.update()
            self._footer.update()

    def regain_focus(self) -> None:
        self.page.focus_pane()
        super().regain_focus()

    def wind_down(self, patience: float) -> None:
        """After the screen has closed. Only jobs store anything, so no other work is waited for."""
        self.desk.jobs.wind_down(patience)
        self.save_place()

    def save_place(self) -> None:
        place = replace(self.desk.place, screen=self.current.value)
        for page in self.pages.values():
            place = page.remember(place)
        if place != self.desk.place:
            self.desk.place = place
            queue.save_place(self.desk.project, place)

    @action("app.theme", "ctrl+t", "Switch between dark and light", when=lambda w: w.has_colours())
    def switch_theme(self) -> None:
        self.palette = LIGHT if self.palette is DARK else DARK
        self.theme = self.palette.theme.name
        self.screen.query(Canvas).refresh()
        project = self.desk.project
        project.settings = save_settings(project.settings, theme=self.theme.partition("-")[2])

    @action("app.suspend", "ctrl+z", "Go to the shell; fg comes back")
    def to_shell(self) -> None:
        self.action_suspend_process()

    @action("app.quit", "q ctrl+c", "Quit; every decision is already saved", "quit")
    def leave(self) -> None:
        self.exit()

    def has_colours(self) -> bool:
        return self.palette is not PLAIN

    async def _work_on(self) -> None:
        """What the first picture did not wait for. Keys typed meanwhile are waiting their turn."""
        self.inbox.put_first(self._start)
        await self.serve()

    async def _start(self) -> None:
        self.desk.started = True
        if self.page.source:
            self.page.source.load([Change.TREE])
            # The code is painted before any thread competes for the interpreter.
            painted = asyncio.Event()
            self.call_after_refresh(painted.set)
            await painted.wait()
        self.desk.start()
        start_scan(self.desk, only_if_changed=True)

    async def _switch(self, name: ScreenName) -> None:
        if name not in self.pages:
            module = import_module(f"sekterm.tui.{name}.screen")
            page: AuditScreen = getattr(module, f"{name.title()}Screen")(self.desk)
            page.adapt(self.size)
            await self._body.mount(page)
            self.pages[name] = page
        if self.current is not name and self.current in self.pages:
            self.page.leave()
            self.page.display = False
        self._header.current = name
        self._header.repaint()
        self.page.adapt(self.size)
        self.page.display = True
        self.page.focus_pane()
        self.page.catch_up()

    def _name_revision(self) -> None:
        run = scan.last_scan(self.desk.project)
        self._header.revision = revision(run) if run else ""
        self._header.repaint()

    def _tick(self) -> None:
        if not (self.is_headless or os.isatty(0)):
            # The terminal has gone without a signal, and Textual would read its end for ever.
            self.exit()
        if self.desk.jobs.running:
            self.inbox.put(self.desk.jobs.deliver)

    def _poll(self) -> None:
        # A job may hold the store's lock, and the place can wait for it.
        if not self.desk.jobs.running:
            self.save_place()
            self.desk.poll()
