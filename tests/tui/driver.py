"""Presses keys in a workstation, and waits until it has answered them."""

import asyncio
from concurrent.futures import wait
from contextlib import asynccontextmanager

from textual import events

from sekterm.tui.workstation import Workstation

PATIENCE = 30


class Driver:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot
        self.project = app.desk.project

    @property
    def page(self):
        return self.app.page

    @property
    def message(self):
        return self.app.message.text

    @property
    def screen(self):
        """What the terminal shows."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def send(self, *keys):
        """All at once, as a fast typist's keys arrive."""
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key(key, character))

    async def press(self, *keys):
        self.send(*keys)
        await self.answered()

    async def type(self, text):
        await self.press(*text)

    async def run(self, words):
        """Run an action from the palette."""
        await self.press("ctrl+p", *words, "enter")

    async def open_file(self, letters, line):
        await self.press("F", *letters, "enter", ":", *str(line), "enter")

    async def answered(self):
        """Every key has been handled and painted. Scans and models may still be at work."""
        async with asyncio.timeout(PATIENCE):
            await self._drain(self.app)
            while self.app.is_running and not self.app.inbox.idle.is_set():
                await asyncio.sleep(0.001)
            for _ in range(3):
                await self._drain(*self.app.screen.walk_children(with_self=True))
                self.app.screen._on_timer_update()

    async def settle(self):
        """Nothing is at work any more."""
        async with asyncio.timeout(PATIENCE):
            await self.answered()
            while self.app.working or not self.app.inbox.idle.is_set():
                await asyncio.sleep(0.005)
            await self.answered()

    async def _drain(self, *nodes):
        """Until each has handled the messages that it holds, or has been removed."""
        waiting = set(nodes)
        for node in nodes:
            node.call_later(lambda node=node: waiting.discard(node))
        while any(node.is_running for node in waiting) and not self.app.return_code:
            await asyncio.sleep(0)


@asynccontextmanager
async def opened(project, size=(120, 36), settle=True, **options):
    app = Workstation(project, **options)
    try:
        async with app.run_test(size=size) as pilot:
            driver = Driver(app, pilot)
            await (driver.settle() if settle else driver.answered())
            try:
                yield driver
            except AssertionError as failure:
                failure.add_note(driver.screen)
                raise
    finally:
        app.wind_down(PATIENCE)
        wait(app.working, PATIENCE)
    if app.faults:
        raise app.faults[0]
