"""Random keys, clicks and resizes, with a check that nothing crashes and no decision is lost."""

import random
from contextlib import ExitStack
from unittest.mock import patch

from sekterm.audit import decide, model, queue
from sekterm.core.errors import StepError
from sekterm.tui.frame.catalogue import every_action
from sekterm.tui.kit import dialogs
from sekterm.tui.library import screen as library

SIZES = [(80, 24), (120, 36), (200, 50), (97, 31), (40, 10)]
EXTRA = [*"abcdefghijklmnopqrstuvwxyz0123456789 [/]é漢", "backspace", "delete", "ctrl+w"]


def harmless(folder):
    """Random text must not become a host to connect to, or a path outside the folder."""

    def refuse(url):
        raise StepError("Nothing answers there.")

    async def ask_for_file(shell, title, default=""):
        return folder / f"{len(await shell.ask(dialogs.Prompt(title, default)))}.yaml"

    stack = ExitStack()
    stack.enter_context(patch.multiple(model, discover=list, inspect=refuse))
    stack.enter_context(patch.dict("os.environ", VISUAL="true", SEKTERM_SERVER_TOKEN=""))
    for module in (dialogs, library):
        stack.enter_context(patch.object(module, "ask_for_file", ask_for_file))
    return stack


async def rampage(ui, seed, count, folder):
    """Returns how many decisions the workstation acknowledged."""
    chance = random.Random(seed)
    every_key = sorted({key for action in every_action() for key in action.keys})
    acknowledged = 0
    with harmless(folder), patch.object(ui.app, "exit"):
        for _ in range(count):
            roll = chance.random()
            if roll < 0.01:
                await ui.pilot.resize_terminal(*chance.choice(SIZES))
            elif roll < 0.02:
                await ui.pilot.click(offset=tuple(map(chance.randrange, ui.app.size)))
            offered = [key for bound in ui.app.actions() for key in bound.keys]
            closing = ["escape", "enter"] * 4 if ui.app.dialogs else []
            keys = offered + closing if roll < 0.85 else every_key + EXTRA
            logged = len(decide.log(ui.project, 100_000))
            await ui.press(chance.choice(keys).replace(" ", "space"))
            assert ui.app.is_running
            assert not ui.app.faults, f"seed {seed}: {ui.app.faults!r}"
            if (
                ui.message.startswith(("Promoted", "Rejected", "Deferred"))
                and "undoes" in ui.message
            ):
                acknowledged += 1
                assert len(decide.log(ui.project, 100_000)) > logged
        await ui.settle()
    shown = {entry.id: entry.state for entry in ui.app.desk.queue.entries.values()}
    assert shown == {entry.id: entry.state for entry in queue.entries(ui.project)}
    return acknowledged
