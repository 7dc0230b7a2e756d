"""The application's core: it runs actions in order, opens dialogs, and keeps slow work aside."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from textual import events
from textual.app import App
from textual.filter import LineFilter

from sekterm.core.errors import SektermError
from sekterm.core.text import visible
from sekterm.tui.kit.actions import Bound, available, completed, shown
from sekterm.tui.kit.inbox import Inbox, Input, Press
from sekterm.tui.kit.ink import Ink
from sekterm.tui.kit.themes import PALETTES, PLAIN

if TYPE_CHECKING:
    from sekterm.tui.kit.dialogs import Dialog


log = logging.getLogger(__name__)

_GIVE_UP = ("escape", "ctrl+c", "ctrl+q")
_PATIENCE = 0.15
_NEWS_SECONDS = 4


class Abandoned(Exception):
    """The auditor closed a dialog, or gave up waiting. The action that asked ends there."""


@runtime_checkable
class Typed(Protocol):
    """A widget that sees a key before any action does."""

    async def take(self, press: Press) -> bool: ...


class Shell(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, theme: str, keymap: Mapping[str, tuple[str, ...]], no_colour: bool) -> None:
        super().__init__(ansi_color=no_colour or None)
        self.keymap = keymap
        self.inbox = Inbox()
        self.dialogs: list[Dialog[Any]] = []
        self.faults: list[Exception] = []
        """Errors that are no `SektermError`, and so are bugs."""
        self.message = Ink.TEXT("")
        self._shown_until = 0.0
        self._answering = False
        """Whether what is being handled is a key, not work that has ended."""
        self.working: set[Future[Any]] = set()
        """The work aside whose end has not been handled."""
        self.veiled = False
        """Whether what is behind the dialog is faded."""
        self._waited = False
        self.touched = False
        """Whether any key has been pressed."""
        self.palette = PLAIN if no_colour else PALETTES[theme]
        for palette in PALETTES.values():
            self.register_theme(palette.theme)
        self.theme = self.palette.theme.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The coloured palettes have no ANSI colour to convert, so that pass is spared."""
        return super().get_line_filters() if self.palette is PLAIN else ()

    def repaint_bars(self) -> None:
        """Called after every input, which may have changed the message or the keys."""

    def regain_focus(self) -> None:
        """Called when a key arrives and nothing has the focus, as after a click on a gap."""
        if self.dialogs:
            self.dialogs[-1].take_focus()

    def say(self, text: str, ink: Ink = Ink.TEXT) -> None:
        """Show a message until the next key. News that no key asked for stays to be read."""
        self.message = ink(text)
        self._shown_until = 0 if self._answering else time.monotonic() + _NEWS_SECONDS
        self.repaint_bars()

    def copy(self, text: str, what: str) -> None:
        """It may be pasted into a terminal, so it is copied as it is shown."""
        self.copy_to_clipboard(visible(text))
        self.say(f"Copied {what}.")

    def actions(self) -> list[Bound]:
        """What can run now: the actions of the focused widget, of those around it, and of their
        `companions`. A dialog shuts out everything behind it.
        """
        owners: list[object] = list(self.focused.ancestors_with_self) if self.focused else [self]
        if self.dialogs:
            top = self.dialogs[-1]
            owners = owners[: owners.index(top) + 1] if top in owners else [top]
        crews = ((owner, *getattr(owner, "companions", ())) for owner in owners)
        return list(available(chain.from_iterable(crews), self.keymap))

    def key_for(self, action_id: str, default: str) -> str:
        """The key to name in a hint."""
        return shown(next(iter(self.keymap.get(action_id, ())), default))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.inbox.put(Press.of(event))
        elif isinstance(event, events.Paste):
            self.inbox.put(Press("paste", event.text))
        elif not isinstance(event, events.AppBlur):  # Textual would drop the pane's focus.
            await super().on_event(event)

    async def serve(self, done: Callable[[], bool] = lambda: False) -> None:
        """Handle inputs until `done`. An action that asks a question serves the answer itself."""
        while not done():
            self.repaint_bars()
            item = await self.inbox.get()
            try:
                await self._handle(item)
            except Abandoned:
                pass
            except Exception as error:
                self.say(self.explain(error), Ink.BAD)
                if self._waited:
                    # They were typed for a dialog that never opened, and are not commands.
                    self.inbox.drop_keys_before(*_GIVE_UP)

    def explain(self, error: Exception) -> str:
        """A sentence for the auditor. A bug's traceback goes to the log."""
        if isinstance(error, SektermError):
            return str(error)
        self.faults.append(error)
        log.error("An action failed", exc_info=error)
        return f"That failed ({type(error).__name__}: {error}). Nothing decided is lost."

    async def ask[T](self, dialog: Dialog[T]) -> T:
        """Show a dialog until it is answered. Raises `Abandoned` if it is closed instead."""
        before = self.focused
        self.dialogs.append(dialog)
        try:
            self._veil()
            await self.screen.mount(dialog)
            dialog.opened()
            await self.serve(lambda: dialog.closed)
        finally:
            self.dialogs.pop()
            if self.is_running:
                self.screen.set_focus(before, scroll_visible=False)
                dialog.display = False
                dialog.remove()
                self._veil()
        if not dialog.answers:
            raise Abandoned
        return dialog.answers[0]

    async def wait[T](self, doing: str, work: Callable[[], T]) -> T:
        """Run work whose result the next keys depend on. They are kept; escape gives up."""
        self._waited = True
        result = asyncio.wrap_future(_in_thread(work))
        await asyncio.wait([result], timeout=_PATIENCE)
        while not result.done():
            self.say(f"{doing}… (esc gives up)", Ink.MUTED)
            if self.inbox.holds(*_GIVE_UP):
                result.cancel()
                self.inbox.drop_keys_before(*_GIVE_UP)
                raise Abandoned
            arrival = asyncio.ensure_future(self.inbox.arrival())
            either: list[asyncio.Future[Any]] = [result, arrival]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            arrival.cancel()
            self.say("")
        return result.result()

    def aside[T](
        self,
        work: Callable[[], T],
        then: Callable[[T], object] | None = None,
        ended: Callable[[], object] = lambda: None,
    ) -> Future[T]:
        """Run work in a thread while keys go on. What follows takes its turn among the inputs:
        `ended` in any case, and `then` unless the work has failed.
        """

        def finish() -> object:
            self.working.discard(future)
            ended()
            result = future.result()
            return then and then(result)

        def post(_: object) -> None:
            with suppress(RuntimeError):  # The workstation has closed.
                loop.call_soon_threadsafe(self.inbox.put, finish)

        loop, future = asyncio.get_running_loop(), _in_thread(work)
        self.working.add(future)
        future.add_done_callback(post)
        return future

    def _veil(self) -> None:
        veiled = any(dialog.veils for dialog in self.dialogs)
        if veiled or self.veiled:
            self.veiled = veiled
            self.screen.query("Canvas").refresh()

    def _fatal_error(self) -> None:
        # Textual would print a traceback with local variables, which can hold the tree's secrets.
        # It has no public hook for that, so a test guards this one.
        log.exception("The workstation failed")
        self.panic()

    async def _handle(self, item: Input) -> None:
        self._waited, self._answering = False, isinstance(item, Press)
        if run := await self._action_for(item) if isinstance(item, Press) else item:
            await completed(run())

    async def _action_for(self, press: Press) -> Callable[[], object] | None:
        self.touched = True
        if time.monotonic() > self._shown_until:
            self.message = Ink.TEXT("")
        if press.key == "ctrl+q":
            return self.exit
        if self.focused is None:
            self.regain_focus()
        if isinstance(self.focused, Typed) and await self.focused.take(press):
            return None
        return next((bound.run for bound in self.actions() if press.key in bound.keys), None)


def _in_thread[T](work: Callable[[], T]) -> Future[T]:
    """A daemon thread, so that quitting need not wait for a reading of the whole tree."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
