"""Several texts at once. What was typed stays on screen until it has been accepted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import TextArea

from sekterm.core.errors import InputError, SektermError
from sekterm.core.text import one_line, visible
from sekterm.core.vocabulary import Word
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Caption, Confirm, Dialog, Label
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.editor import edit_text
from sekterm.tui.kit.fields import LineField, edit_with
from sekterm.tui.kit.inbox import Press
from sekterm.tui.kit.ink import Ink


class Field(NamedTuple):
    label: str
    value: str = ""
    hint: str = ""
    lines: int = 1


class ProseField(TextArea):
    def __init__(self, field: Field) -> None:
        super().__init__(
            visible(field.value), compact=True, highlight_cursor_line=False, placeholder=field.hint
        )
        self.cursor_blink = False
        self.styles.height = field.lines

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def set_text(self, text: str) -> None:
        self.replace(visible(text), (0, 0), self.document.end, maintain_selection_offset=False)

    async def take(self, press: Press) -> bool:
        if typed := "\n" if press.key == "enter" else "\n".join(press.text.splitlines()):
            self.replace(visible(typed), *self.selection, maintain_selection_offset=False)
            return True
        return await edit_with(self, press.key)


class Form[T](Dialog[T]):
    """`submit` takes the texts in order. If it raises, the form stays open with the message."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[..., T],
        about: Sheet | None = None,
    ) -> None:
        super().__init__(title)
        self._fields = fields
        self._submit = submit
        self._about = Caption(about.gap() if about else Sheet())
        self._editors = [
            ProseField(field) if field.lines > 1 else LineField(field.value, field.hint)
            for field in fields
        ]

    def compose(self) -> ComposeResult:
        yield self._about
        for field, editor in zip(self._fields, self._editors, strict=True):
            label = [Label([Ink.MUTED(f" {field.label}")])] if field.label else []
            yield Horizontal(*label, editor, classes="field")

    @property
    def _editor(self) -> ProseField | LineField:
        return next((e for e in self._editors if e is self.screen.focused), self._editors[0])

    @action("form.save", "enter", "Save, from a one-line field", "save", lambda f: f.on_one_line())
    def save_from_line(self) -> None:
        self.save()

    @action("form.save_all", "ctrl+s", "Save", "save")
    def save(self) -> None:
        try:
            self.answer(self._submit(*(editor.text.strip() for editor in self._editors)))
        except SektermError as error:
            self._about.show(Sheet().text(one_line(str(error)), Ink.BAD).gap())

    @action("form.next", "tab down", "Next field", "next field")
    def next(self) -> None:
        self._step(1)

    @action("form.previous", "shift+tab up", "Previous field")
    def previous(self) -> None:
        self._step(-1)

    @action("form.editor", "ctrl+o", "Write this field in $EDITOR", "$EDITOR")
    def in_editor(self) -> None:
        self._editor.set_text(edit_text(self.app, self._editor.text))

    @action("form.cancel", "escape ctrl+c", "Close the form without saving", "cancel")
    async def cancel(self) -> None:
        pairs = zip(self._fields, self._editors, strict=True)
        if any(visible(editor.text) != visible(field.value) for field, editor in pairs):
            sheet = Sheet().text("What you typed has not been saved.")
            await self.shell.ask(Confirm("Discard the changes?", sheet, "discard"))
        self.close()

    def on_one_line(self) -> bool:
        return isinstance(self._editor, LineField)

    def _step(self, by: int) -> None:
        index = (self._editors.index(self._editor) + by) % len(self._editors)
        self.screen.set_focus(self._editors[index])


def split(typed: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in typed.split(",") if part.strip())


def word_of[W: Word](words: type[W], typed: str) -> W:
    """The one word of the set that starts with what was typed."""
    matches = [word for word in words if word.startswith(typed.lower())]
    if len(matches) != 1:
        raise InputError(f"“{typed}” is not one of {', '.join(words)}.")
    return matches[0]
