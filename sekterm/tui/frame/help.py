"""The help and the palette. Both are made from the actions that can run at that moment."""

import inspect
from collections import defaultdict
from functools import partial

from sekterm.tui import words
from sekterm.tui.frame.catalogue import GROUPS
from sekterm.tui.kit.actions import Bound, action, shown
from sekterm.tui.kit.dialogs import Notice
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink, Line, spread
from sekterm.tui.kit.picker import Option, Picker
from sekterm.tui.kit.shell import Shell

_SIGNS = (
    f"{words.CANDIDATE} candidate   {words.FINDING} finding   ① step of the flow   "
    f"{words.NOTE} note   {words.BOOKMARK} bookmark",
    f"{words.READ} read   {words.STALE} read, but edited since   ∞ part of a chain",
    "After a verdict: ✓ the sceptic upheld it   ✗ refuted it   ? inconclusive",
)


class Help:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    @action("help.keys", "? f1", "Show the keys of this pane", "help")
    async def keys(self) -> None:
        groups = defaultdict(list)
        for bound in self._shell.actions():
            groups[GROUPS[bound.action.group]].append(bound)
        moving = groups.pop(GROUPS["move"], [])
        sheet = Sheet()
        for title, actions in [*groups.items(), (GROUPS["move"], moving)]:
            sheet.heading(title)
            for bound in actions:
                if bound.keys:
                    sheet.block(partial(_row, bound))
        sheet.heading("Signs").text("\n".join(_SIGNS))
        sheet.heading("Other keys").text(
            f'Put an action\'s id under `[keys]` in config.toml, as in `"triage.defer" = "s"`. '
            f"The palette, on {self._shell.key_for('help.palette', 'ctrl+p')}, also runs the "
            "actions that have no key."
        )
        await self._shell.ask(Notice("Keys", sheet))

    @action("help.palette", "ctrl+p", "Run any action by its name", "palette")
    async def palette(self) -> None:
        options = [
            Option(b.action.help, b, " ".join(map(shown, b.keys)), b.action.id)
            for b in self._shell.actions()
            if b.action.id != "help.palette"
        ]
        options.sort(key=lambda option: option.value.action.group == "move")
        chosen = await self._shell.ask(
            Picker("Palette", options, "Type a few letters of an action")
        )
        if inspect.isawaitable(result := chosen.run()):
            await result


def _row(bound: Bound, width: int) -> list[Line]:
    keys = " ".join(map(shown, bound.keys[:2]))
    left = [Ink.KEY(f"{keys:>10}  "), Ink.TEXT(bound.action.help)]
    fits = len(keys.rjust(10)) + len(bound.action.help) + len(bound.action.id) + 4 <= width
    return [spread(left, [Ink.FAINT(bound.action.id)] if fits else [], width)]
