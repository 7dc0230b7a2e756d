"""A notebook's code, laid out at the offsets of its JSON, so that locations point into the file."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)\s*+(:)?|[{}]')
# A Python literal is unescaped whole and padded after its end, where white space means nothing.
_LITERAL = r"""\\"\\"\\"|\\"(?:\\\\\\["\\]|\\[^"n]|[^"\\\n])*+\\"|'(?:\\[^n]|[^'"\\\n])*+'"""
_QUOTED = re.compile(r'(\b[bfru]{1,2})?\\"((?:\\\\\\["\\]|\\[^"n]|[^"\\\n])*+)\\"')
_ESCAPED = re.compile(rf"(\\\\\\n|\\n)|{_LITERAL}|\\u00[2-7]\w|\\.")
_ESCAPE = re.compile(r'\\(u00[2-7][0-9a-fA-F]|["\\/tr])')
_MAGIC = re.compile(r"^([ \t]*)[%!?]", re.MULTILINE)


def code_of(text: str) -> str:
    """The code cells as Python, with all else blanked."""
    code: list[str] = []
    position = 0
    for start, end in sorted(_code_lines(text)):
        line = _MAGIC.sub(r"\1#", _ESCAPED.sub(_unescaped, text[start + 1 : end - 1]))
        joined = bool(code) and code[-1].endswith("\\\n ")
        code += [" " * (start - position), (" " if joined else "\n") + line + " "]
        position = end
    return "".join(code).ljust(len(text))


def with_plain_quotes(text: str) -> str:
    """A notebook with `\\"a\\"` as ` "a" `, for regex rules. Any other text stays as it is."""
    return _QUOTED.sub(r' \1"\2" ', text) if '"cell_type"' in text else text


def _code_lines(text: str) -> Iterator[tuple[int, int]]:
    """The span of each JSON string that holds code."""
    objects: list[dict[str, list[re.Match[str]]]] = [{}]
    values: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token[2]:
            values = objects[-1][token[1]] = []
        elif token[1]:
            values.append(token)
        elif token[0] == "{":
            objects.append({})
        elif len(objects) > 1:
            cell, values = objects.pop(), []
            if [kind[1] for kind in cell.get('"cell_type"', ())] == ['"code"']:
                lines = cell.get('"source"') or cell.get('"input"') or []
                yield from (line.span(1) for line in lines if len(line[1]) > 1)


def _unescaped(match: re.Match[str]) -> str:
    if match.lastindex:
        return "  \\\n" if len(match[0]) == 4 else " \n"
    return _ESCAPE.sub(_character, match[0]).ljust(len(match[0]))


def _character(escape: re.Match[str]) -> str:
    name = escape[1]
    return chr(int(name[1:], 16)) if name[0] == "u" else {"t": "\t", "r": " "}.get(name, name)
