"""A line of text to type in, fed from the inbox so that it keeps the order of keys."""

from textual.widget import Widget
from textual.widgets import Input

from sekterm.core.text import visible
from sekterm.tui.kit.inbox import Press

_DIALOG_KEYS = ("enter", "ctrl+c")


async def edit_with(field: Widget, key: str) -> bool:
    """Run the editing action that Textual binds to the key in this field, if there is one."""
    bound = field.screen.active_bindings.get(key)
    if bound is None or bound.node is not field or bound.binding.action.startswith("scroll"):
        return False
    return await field.app.run_action(bound.binding.action, field)


class LineField(Input):
    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(_flat(value), placeholder, compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._given = value

    @property
    def text(self) -> str:
        """What was typed; text that was left alone comes back exactly as it was given."""
        return self._given if self.value == _flat(self._given) else self.value

    def set_text(self, text: str) -> None:
        self.value = _flat(text)
        self.cursor_position = len(self.value)

    def on_mount(self) -> None:
        self.cursor_position = len(self.value)

    async def take(self, press: Press) -> bool:
        if press.text:
            self.replace(_flat(press.text), *self.selection)
            return True
        return press.key not in _DIALOG_KEYS and await edit_with(self, press.key)


def _flat(text: str) -> str:
    return visible(" ".join(text.splitlines()).replace("\t", " "))
