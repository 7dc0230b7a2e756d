"""A query's text as tokens."""

import re
from enum import Enum
from typing import NamedTuple

from sekterm.core.queries import QueryError
from sekterm.core.text import one_line

LONGEST_QUERY = 4000


class Kind(Enum):
    WORD = "word"
    STRING = "string"
    NUMBER = "number"
    SIGN = "sign"
    END = "end"


class Token(NamedTuple):
    kind: Kind
    text: str
    at: int
    end: int


# A query pasted from a document or a console brings curly quotes and prompts along.
_TOKEN = re.compile(
    r"""(?P<gap>[\s\ufeff\u200b]+|//[^\n]*|/\*.*?\*/|joern>)
    |(?:raw)?\"\"\"(?P<long>.*?)\"\"\"(?!")
    |raw"(?P<raw>[^"\n]*)"
    |(?P<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|“[^”\n]*”|‘[^’\n]*’)
    |(?P<word>[A-Za-z_][A-Za-z_0-9]*)
    |(?P<number>-?[0-9]{1,12})
    |(?P<sign>=>|==|!=|<=|>=|&&|\|\||[.,;(){}=<>!])""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"""\\([\\"'nt])""")
_ESCAPED = {"n": "\n", "t": "\t"}


def tokenise(text: str) -> list[Token]:
    if len(text) > LONGEST_QUERY:
        cause = f"the query is longer than {LONGEST_QUERY:,} characters"
        raise QueryError(text, LONGEST_QUERY, cause, "Split it into several.")
    tokens, at = [], 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        if match is None and text[at] in "\"'“‘":
            raise QueryError(text, at, "this string has no end", "Close it with the same quote.")
        if match is None:
            cause = f"`{one_line(text[at])}` has no meaning in a query"
            raise QueryError(text, at, cause, 'Chain steps, as in cpg.call.name("exec").')
        group = str(match.lastgroup)
        if group == "string":
            # Any other escape stays as it is, so `\.` means in a regex what `\\.` does.
            value = _ESCAPE.sub(lambda each: _ESCAPED.get(each[1], each[1]), match[0][1:-1])
            tokens.append(Token(Kind.STRING, value, *match.span()))
        elif group != "gap":
            kind = Kind.STRING if group in ("long", "raw") else Kind(group)
            tokens.append(Token(kind, match[group], *match.span()))
        at = match.end()
    return [*tokens, Token(Kind.END, "", at, at)]


def quoted(text: str) -> str:
    """The string literal that gives this text."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'
