"""Typing a query: completions as you go, and earlier queries and examples to start from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from sekterm.audit import query
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Dialog, Entry
from sekterm.tui.kit.picker import Option, Options

_LAST_WORD = re.compile(r"\w*\Z")


class Question(NamedTuple):
    text: str
    is_pattern: bool = False
    """An ast-grep pattern, not a query of the graph."""


class Console(Dialog[Question]):
    def __init__(self, question: Question, starts: Sequence[Option[str]], history: Sequence[str]):
        super().__init__("")
        self._is_pattern = question.is_pattern
        self._starts = starts
        self._history = [question.text, *(text for text in history if text != question.text)]
        self._recalled = 0
        self.entry = Entry(question.text)
        self.entry.changed = self._suggest
        self.suggestions: Options[str] = Options()
        self.suggestions.chosen = self.complete

    def compose(self) -> ComposeResult:
        yield from (self.entry, self.suggestions)

    def opened(self) -> None:
        super().opened()
        self._name_mode()

    @action("console.run", "enter", "Run it; with no text, take the suggestion", "run")
    def run(self) -> None:
        if self.entry.value.strip():
            self.answer(Question(self.entry.value.strip(), self._is_pattern))
        else:
            self.complete()

    @action("console.complete", "tab", "Take the suggestion", "complete")
    def complete(self) -> None:
        if option := self.suggestions.current:
            end = self.entry.cursor_position
            word = _LAST_WORD.search(self.entry.value, 0, end)
            self.entry.replace(option.value, word.start() if word else end, end)
            self._suggest(self.entry.value)

    @action("console.next", "down", "Next suggestion", "next")
    def next(self) -> None:
        self.suggestions.move(1)

    @action("console.previous", "up", "Previous suggestion; above the first, an earlier query")
    def previous(self) -> None:
        if self.suggestions.cursor:
            self.suggestions.move(-1)
        else:
            self._recalled = (self._recalled + 1) % len(self._history)
            self.entry.set_text(self._history[self._recalled])
            self._suggest(self.entry.value)

    @action("console.mode", "ctrl+t", "Switch between queries and ast-grep patterns", "mode")
    def switch_mode(self) -> None:
        self._is_pattern = not self._is_pattern
        self._name_mode()

    def _name_mode(self) -> None:
        self.border_title = "ast-grep pattern" if self._is_pattern else "Query"
        self.entry.placeholder = "eval($CODE)" if self._is_pattern else 'cpg.call.name("eval")'
        self._suggest(self.entry.value)

    def _suggest(self, typed: str) -> None:
        if self._is_pattern:
            self.suggestions.empty = "$NAME matches one node, and $$$ any number of them."
            self.suggestions.items = ()
        elif typed.strip():
            names = query.complete(typed[: self.entry.cursor_position])
            self.suggestions.empty = "Press enter to run it."
            self.suggestions.items = [Option(name, name) for name in names]
        else:
            self.suggestions.items = self._starts
        self.suggestions.go(0)
