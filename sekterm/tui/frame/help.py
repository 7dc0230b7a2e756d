"""The help and the palette. Both are made from the actions that can run at that moment."""

from collections import defaultdict
from functools import partial

from sekterm.core.errors import InputError
from sekterm.tui import words
from sekterm.tui.desk import Desk, ScreenName
from sekterm.tui.frame.catalogue import GROUPS, by_importance, every_action
from sekterm.tui.kit.actions import Bound, action, completed, shown
from sekterm.tui.kit.dialogs import Notice
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink, Line, spread
from sekterm.tui.kit.picker import Option, Picker

_HOMES = {name.value: name for name in ScreenName} | {
    "queue": ScreenName.TRIAGE,
    "checklist": ScreenName.CHECKLISTS,
    "finding": ScreenName.FINDINGS,
    "report": ScreenName.FINDINGS,
}
"""The screen on which each group of actions runs."""
_SIGNS = (
    f"{words.CANDIDATE} candidate   {words.FINDING} finding   ① step of the flow   "
    f"{words.NOTE} note   {words.BOOKMARK} bookmark",
    f"{words.READ} read   {words.STALE} read, but edited since   ∞ part of a chain",
    "After a verdict: ✓ the sceptic upheld it   ✗ refuted it   ? inconclusive",
)


class Help:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._shell = desk.shell

    @action("help.keys", "? f1", "Show the keys of this pane", "help")
    async def keys(self) -> None:
        groups = defaultdict(list)
        for bound in by_importance(self._shell.actions()):
            groups[GROUPS[bound.action.group]].append(bound)
        sheet = Sheet()
        for title, actions in groups.items():
            sheet.heading(title)
            for bound in actions:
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
        """The actions that can run here come first, then those of the other screens."""
        shell = self._shell
        here = {bound.action: bound.keys for bound in shell.actions()}
        options = [
            Option(found.help, found, " ".join(map(shown, keys)), found.id)
            for found, keys in here.items()
            if found.id != "help.palette"
        ]
        options.sort(key=lambda option: option.value.group == "move")
        options += [
            Option(found.help, found, _HOMES[found.group].title(), found.id)
            for found in await shell.wait("Listing the actions", every_action)
            if found.group in _HOMES and found not in here
        ]
        chosen = await shell.ask(Picker("Palette", options, "Type a few letters of an action"))
        if chosen not in here:
            await self._desk.screens.open_screen(_HOMES[chosen.group])
            self._desk.screens.focus_list()
        run = next((bound.run for bound in shell.actions() if bound.action == chosen), None)
        if run is None:
            raise InputError(f"“{chosen.help}” does not apply to what the cursor is on.")
        await completed(run())


def _row(bound: Bound, width: int) -> list[Line]:
    keys = " ".join(map(shown, bound.keys[:2]))
    left = [Ink.KEY(f"{keys:>10}  "), Ink.TEXT(bound.action.help)]
    fits = len(keys.rjust(10)) + len(bound.action.help) + len(bound.action.id) + 4 <= width
    return [spread(left, [Ink.FAINT(bound.action.id)] if fits else [], width)]
