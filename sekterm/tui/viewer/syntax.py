"""Syntax colours that never hold up a key: they are worked out a few milliseconds at a time.

Exact colours need the whole file above a line. Until they have caught up, each block in view is
coloured as if the file started there.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token, _TokenType
from pygments.util import ClassNotFound

from sekterm.tui.kit.ink import Ink

type Runs = list[tuple[int, Ink]]
"""Where each run of one ink ends in its line."""

_BLOCK = 16
_LONGEST_LINE = 1_000
_LEXERS = {
    "config": "ini",
    "gitlab-ci": "yaml",
    "github-actions": "yaml",
    "jenkins": "groovy",
    "lockfile": "text",
    "notebook": "json",
    # The lexers that nest one language in another read the whole file before they yield.
    **dict.fromkeys(("template", "vue", "svelte"), "html"),
}
_INKS = {
    Token.Keyword: Ink.KEYWORD,
    Token.Keyword.Type: Ink.TYPE,
    Token.Keyword.Constant: Ink.NUMBER,
    Token.Operator.Word: Ink.KEYWORD,
    Token.Literal.String: Ink.STRING,
    Token.Literal.String.Interpol: Ink.NUMBER,
    Token.Literal.String.Doc: Ink.COMMENT,
    Token.Literal.Number: Ink.NUMBER,
    Token.Comment: Ink.COMMENT,
    Token.Name.Function: Ink.FUNCTION,
    Token.Name.Tag: Ink.FUNCTION,
    Token.Name.Decorator: Ink.WARN,
    Token.Name.Class: Ink.TYPE,
    Token.Name.Builtin: Ink.TYPE,
    Token.Name.Attribute: Ink.TYPE,
    Token.Generic.Heading: Ink.HEADING,
    Token.Generic.Subheading: Ink.HEADING,
    Token.Generic.Strong: Ink.STRONG,
}


class Colours:
    def __init__(self, lines: Sequence[str], language: str) -> None:
        self._lines = lines
        self._language = language
        self._exact = _Pass(lines, language, whole=True)
        self._guesses: dict[int, _Pass] = {}

    def of(self, index: int) -> Runs:
        """The best that is known so far."""
        if index < len(self._exact.done):
            return self._exact.done[index]
        block, offset = divmod(index, _BLOCK)
        guess = self._guesses.get(block)
        return guess.done[offset] if guess and offset < len(guess.done) else []

    def guess(self, indexes: Iterable[int], seconds: float) -> bool:
        """Give these lines some colour, in this order. Whether the time was enough."""
        deadline = time.perf_counter() + seconds
        for index in indexes:
            if index < len(self._exact.done) + _BLOCK:
                work, offset = self._exact, index
            else:
                block, offset = divmod(index, _BLOCK)
                if block not in self._guesses:
                    lines = self._lines[block * _BLOCK : (block + 1) * _BLOCK]
                    self._guesses[block] = _Pass(lines, self._language, whole=False)
                work = self._guesses[block]
            if not work.reach(offset, deadline):
                return False
        return True

    def catch_up(self, index: int, seconds: float) -> bool:
        """Work towards exact colours down to this line. Whether they have reached it."""
        return self._exact.reach(index, time.perf_counter() + seconds)


class _Pass:
    def __init__(self, lines: Sequence[str], language: str, whole: bool) -> None:
        self.done: list[Runs] = []
        self._rest = _colour(lines, language, whole)

    def reach(self, index: int, deadline: float) -> bool:
        while len(self.done) <= index:
            if time.perf_counter() > deadline:
                return False
            self.done.append(next(self._rest, []))
        return True


def _colour(lines: Sequence[str], language: str, whole: bool) -> Iterator[Runs]:
    lexer = _lexer(language, whole)
    if lexer is None:
        return
    # A lexer's patterns can take very long on a minified or hostile line.
    text = "".join(f"{line}\n" if len(line) <= _LONGEST_LINE else "\n" for line in lines)
    runs: Runs = []
    column = 0
    for _, token, value in lexer.get_tokens_unprocessed(text):
        ink = _ink(token)
        for number, piece in enumerate(value.split("\n")):
            if number:
                yield runs
                runs, column = [], 0
            column += len(piece)
            if runs and (runs[-1][1] is ink or not piece.strip()):
                runs[-1] = (column, runs[-1][1])
            elif piece:
                runs.append((column, ink))


@cache
def _lexer(language: str, whole: bool) -> Lexer | None:
    if language == "php" and not whole:
        return get_lexer_by_name("php", startinline=True)
    try:
        return get_lexer_by_name(_LEXERS.get(language, language))
    except ClassNotFound:
        return None


@cache
def _ink(token: _TokenType) -> Ink:
    return next((_INKS[kind] for kind in reversed(token.split()) if kind in _INKS), Ink.TEXT)
