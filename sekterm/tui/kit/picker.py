"""Pick one of many by typing a few letters."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Dialog, Entry
from sekterm.tui.kit.fuzzy import ranked
from sekterm.tui.kit.ink import Ink, Line, spread, tail
from sekterm.tui.kit.rows import Rows


class Option[T](NamedTuple):
    label: str
    value: T
    detail: str = ""
    also: str = ""
    """More words that find the option, and are not shown."""


class Options[T](Rows[Option[T]], can_focus=False):
    def draw_item(self, item: Option[T], width: int) -> list[Line]:
        detail = tail(item.detail, max(width // 2, width - len(item.label) - 2))
        return [spread([Ink.TEXT(f" {item.label}")], [Ink.MUTED(detail)], width)]


class Picker[T](Dialog[T]):
    def __init__(
        self, title: str, options: Sequence[Option[T]], hint: str = "", wide: bool = False
    ) -> None:
        super().__init__(title, "-wide" if wide else "")
        self._all = options
        self._texts = [f"{o.label} {o.detail} {o.also}".lower() for o in options]
        self.entry = Entry(placeholder=hint or "Type to narrow the list")
        self.entry.changed = self.narrow
        self.options: Options[T] = Options(empty="Nothing matches.")
        self.options.items = options
        self.options.chosen = self.pick
        self.options.styles.height = max(3, min(len(options), 14))

    def compose(self) -> ComposeResult:
        yield self.entry
        yield self.options

    def matching(self, typed: str) -> list[Option[T]]:
        return [self._all[index] for index in ranked(typed, self._texts)]

    def narrow(self, typed: str) -> None:
        self.options.items = self.matching(typed)
        self.options.go(0)
        self.remark(f"{len(self.options.items):,} of {len(self._all):,}")

    @action("picker.pick", "enter", "Pick the option under the cursor", "pick")
    def pick(self) -> None:
        if option := self.options.current:
            self.answer(option.value)

    @action("picker.next", "down ctrl+n", "Next option", "next")
    def next(self) -> None:
        self.options.move(1)

    @action("picker.previous", "up ctrl+p", "Previous option", "previous")
    def previous(self) -> None:
        self.options.move(-1)

    @action("picker.page_down", "pagedown", "Down a page of options")
    def page_down(self) -> None:
        self.options.page_down()

    @action("picker.page_up", "pageup", "Up a page of options")
    def page_up(self) -> None:
        self.options.page_up()
