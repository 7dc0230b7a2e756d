"""Reread the lines that a model cites."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from sekterm.core.candidates import Location
from sekterm.core.judgements import Citation
from sekterm.evidence.pack import Pack
from sekterm.evidence.source import Source
from sekterm.llm.schema import at_most
from sekterm.llm.untrusted import neutralise

_MOST_CITATIONS = 8
_SHORTEST_QUOTE = 6
_LONGEST_COMMENT = 60
_LINE_NUMBER = re.compile(r"^\s*\d+\| ?", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(
    r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`)"""
    r"|(?:^|(?<=[\s;{]))(?:#(?:\s|$)|^\s*#(?![\[\w])|//).*|/\*.*?(?:\*/|$)|<!--.*?(?:-->|$)"
)
_PYTHON_COMMENT = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|#.*""")
_DOCSTRING = ('"""', "'''")


class Cited(Struct, frozen=True):
    """A citation as a model writes it."""

    path: str
    line: int
    quote: Annotated[str, at_most(characters=220)] = ""


Citations = Annotated[tuple[Cited, ...], at_most(items=3)]


def verify(
    cited: Sequence[Cited],
    source: Source,
    pack: Pack | None = None,
    subject: Location | None = None,
) -> tuple[Citation, ...]:
    """A comment is only a claim, unless the `subject` under review stands in it."""
    citations = []
    for one in dict.fromkeys(cited[:_MOST_CITATIONS]):
        path = one.path.strip().removeprefix("./")
        quote = _LINE_NUMBER.sub("", one.quote).strip()
        own = subject is not None and (subject.path, subject.line) == (path, one.line)
        problem = _problem(path, one.line, quote, source, pack, own)
        citations.append(Citation(path, one.line, quote[:300], problem))
    return tuple(citations)


def _problem(
    path: str, first: int, quote: str, source: Source, pack: Pack | None, own: bool
) -> str:
    lines = []
    for number in range(first, first + quote.count("\n") + 1):
        # The pack holds a line as it was when the model saw it, which a replay relies on.
        shown = pack.line(path, number) if pack else None
        line = source.line(path, number) if shown is None else shown
        if line is None:
            break
        lines.append(line)
    if not lines:
        return "there is no such line" if source.lines(path) else "there is no such file"
    wanted, text = _plain(quote), _plain("".join(lines))
    if wanted not in text:
        return "the line does not hold this quote"
    if len(wanted) < min(_SHORTEST_QUOTE, len(text)) or not re.search(r"\w", wanted):
        return "the quote is too short to check"
    if own:
        return ""
    comment = _PYTHON_COMMENT if path.endswith(".py") else _STRING_OR_COMMENT
    code = _plain("".join(comment.sub(r"\1", line[:2000]) for line in lines))
    quotes_code = code and (wanted[:_SHORTEST_QUOTE] in code or code in wanted)
    if not quotes_code or _inside_comment(source.lines(path), first):
        return "it quotes a comment, which is only a claim"
    return ""


def _inside_comment(lines: Sequence[str], number: int) -> bool:
    """Whether a line is in a block comment or a docstring."""
    above = [line.strip() for line in lines[max(0, number - _LONGEST_COMMENT) : number]]
    for distance, line in enumerate(reversed(above)):
        if line.startswith("/*") and "*/" not in line:
            return True
        if distance and ("*/" in line or (line.endswith(_DOCSTRING) and len(line) > 3)):
            return False
        if line.startswith(_DOCSTRING):
            before = above[-distance - 2] if distance + 2 <= len(above) else ":"
            return before.endswith(":") or not distance
    return False


def _plain(text: str) -> str:
    return "".join(neutralise(text).split()).strip("…")
