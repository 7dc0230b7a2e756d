"""Syntax colours that never hold up a key.

Exact colours need the whole file above a line. Until they have caught up, a few lines at a time
between keys, the visible block is coloured as if the file started there.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TypeAlias

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token, _TokenType
from pygments.util import ClassNotFound

from sekterm.tui.kit.ink import Ink

Runs: TypeAlias = list[tuple[int, Ink]]
"""Where each run of one ink ends in its line."""

_BLOCK = 16
_LONGEST_LINE = 1_000
_LEXERS = {
    "config": "ini",
    "compose": "yaml",
    "dotenv": "bash",
    "env": "bash",
    "gitlab-ci": "yaml",
    "github-actions": "yaml",
    "jenkinsfile": "groovy",
    "kubernetes": "yaml",
    # The lexers that nest one language in another read the whole file before they yield.
    **dict.fromkeys(("jinja", "ejs", "handlebars", "jsp", "blade", "twig", "vue"), "html"),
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
        self._exact: list[Runs] = []
        self._rest = _colour(lines, language, whole=True)
        self._guessed: dict[int, list[Runs]] = {}

    def of(self, index: int) -> Runs:
        if index < len(self._exact) + _BLOCK:
            while index >= len(self._exact) and self.catch_up(index):
                pass
        if index < len(self._exact):
            return self._exact[index]
        start = index - index % _BLOCK
        if start not in self._guessed:
            block = self._lines[start : start + _BLOCK]
            self._guessed[start] = list(_colour(block, self._language, whole=False))
        guessed = self._guessed[start]
        return guessed[index - start] if index - start < len(guessed) else []

    def behind(self, index: int) -> bool:
        return len(self._exact) <= min(index, len(self._lines) - 1)

    def catch_up(self, index: int) -> bool:
        """Colour one more block exactly. Whether the line is still to come."""
        block = list(islice(self._rest, _BLOCK))
        self._exact += block or [[] for _ in range(len(self._lines) - len(self._exact))]
        return self.behind(index)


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
