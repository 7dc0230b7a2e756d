"""Questions that an action asks with `await shell.ask(dialog)`."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size

from sekterm.core.errors import InputError
from sekterm.core.text import one_line
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.document import Document, Sheet
from sekterm.tui.kit.fields import LineField
from sekterm.tui.kit.inbox import Press
from sekterm.tui.kit.ink import Ink, Line, spread
from sekterm.tui.kit.pane import Canvas
from sekterm.tui.kit.rows import Rows
from sekterm.tui.kit.shell import Shell


class Dialog[T](Vertical):
    veils = True
    """Whether the screen behind it fades. It does not if the answer may depend on reading it."""

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.border_title = Content(one_line(title))
        self.closed = False
        self.answers: list[T] = []

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    def opened(self) -> None:
        self.take_focus()

    def take_focus(self) -> None:
        first = next(child for child in self.query("*") if child.can_focus)
        self.screen.set_focus(first, scroll_visible=False)

    def remark(self, text: str) -> None:
        self.border_subtitle = Content(one_line(text))

    def answer(self, value: T) -> None:
        self.answers.append(value)
        self.closed = True

    @action("dialog.close", "escape ctrl+c", "Close the dialog", "close")
    def close(self) -> None:
        self.closed = True


class Note(Document):
    """A document as tall as its text, inside a dialog."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return min(len(self._sheet.rows(max(12, width - 2))), viewport.height - 8)

    def show(self, sheet: Sheet, subject: object = None) -> None:
        super().show(sheet, subject)
        self.refresh(layout=True)


class Caption(Note, can_focus=False):
    """A note that the keys pass by."""


class Notice(Dialog[None]):
    def __init__(self, title: str, sheet: Sheet, classes: str = "") -> None:
        super().__init__(title, classes)
        self._sheet = sheet

    def compose(self) -> ComposeResult:
        yield Note(self._sheet)

    @action("notice.close", "enter q ?", "Close the notice")
    def done(self) -> None:
        self.answer(None)


class Confirm(Dialog[None]):
    """The action goes on only if the auditor agrees."""

    def __init__(self, title: str, sheet: Sheet, verb: str) -> None:
        super().__init__(title)
        self._sheet = sheet.gap().line(
            Ink.KEY("enter"), Ink.TEXT(f" {verb}   "), Ink.KEY("esc"), Ink.TEXT(" cancel")
        )

    def compose(self) -> ComposeResult:
        yield Note(self._sheet)

    @action("confirm.yes", "enter y", "Agree", "yes")
    def agree(self) -> None:
        self.answer(None)


class Choice[T](NamedTuple):
    key: str
    label: str
    value: T
    detail: str = ""


class Choices[T](Rows[Choice[T]]):
    def draw_item(self, item: Choice[T], width: int) -> list[Line]:
        left = [Ink.KEY(f" {item.key or ' '}  "), Ink.TEXT(item.label)]
        return [spread(left, [Ink.MUTED(item.detail)], width)]

    async def take(self, press: Press) -> bool:
        for index, choice in enumerate(self.items):
            if choice.key == press.key:
                self.go(index)
                self.chosen()
                return True
        return False


class Menu[T](Dialog[T]):
    """One key picks."""

    def __init__(self, title: str, choices: Sequence[Choice[T]], about: Sheet | None = None):
        super().__init__(title)
        self.veils = about is not None
        if about is None:
            self.add_class("-corner")
            widest = max(len(choice.label) + len(choice.detail) for choice in choices)
            self.styles.width = min(84, max(33, len(title) + 6, widest + 12))
        self._about = about
        self._choices: Choices[T] = Choices()
        self._choices.items = choices
        self._choices.chosen = self.pick
        self._choices.styles.height = min(len(choices), 14)

    def compose(self) -> ComposeResult:
        if self._about:
            yield Caption(self._about.gap())
        yield self._choices

    @action("menu.pick", "enter", "Pick the choice under the cursor", "pick")
    def pick(self) -> None:
        if choice := self._choices.current:
            self.answer(choice.value)


class Label(Canvas):
    def __init__(self, line: Line) -> None:
        super().__init__()
        self.line = line

    def draw(self, width: int, height: int) -> list[Line]:
        return [self.line]


class Entry(LineField):
    """A field that tells its dialog of each change before the next key is read."""

    changed: Callable[[str], object] = staticmethod(lambda text: None)

    async def take(self, press: Press) -> bool:
        before = self.value
        taken = await super().take(press)
        if self.value != before:
            self.changed(self.value)
        return taken


class Prompt(Dialog[str]):
    """One line, typed at the foot of the screen while the panes follow it."""

    veils = False

    def __init__(
        self,
        title: str,
        value: str = "",
        hint: str = "",
        changed: Callable[[str], object] = lambda text: None,
    ) -> None:
        super().__init__(title)
        self.entry = Entry(value, hint)
        self.entry.changed = changed

    def compose(self) -> ComposeResult:
        yield self.entry

    @action("prompt.accept", "enter", "Accept the text", "accept")
    def accept(self) -> None:
        self.answer(self.entry.text.strip())


async def ask_for_file(shell: Shell, title: str, default: str = "") -> Path:
    """A path as people type or paste one: perhaps quoted, perhaps starting with `~`."""
    typed = (await shell.ask(Prompt(title, default))).strip("\"'")
    if not typed:
        raise InputError("That needs the name of a file.")
    return Path(os.path.expanduser(typed))


async def ask_where_to_write(shell: Shell, default: Path) -> Path:
    path = await ask_for_file(shell, "Write to", str(default))
    if os.path.isdir(path):
        path /= default.name
    if os.path.exists(path):
        await shell.ask(Confirm("Replace the file?", Sheet().text(f"{path} exists."), "replace it"))
    return path
