"""The Markdown report made easy to read in a terminal: tables lined up, and no escapes."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from rich.cells import cell_len, set_cell_size

_FENCE = re.compile(r"\s*(`{3,})")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_WIDEST_CELL = 48


def readable(lines: Iterable[str]) -> Iterator[str]:
    for kind, block in groupby(_classified(lines), key=lambda pair: pair[0]):
        texts = [line for _, line in block]
        if kind == "table":
            yield from _table(texts)
        else:
            yield from texts if kind == "code" else map(_plain, texts)


def _classified(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    fence = ""
    for line in lines:
        found = _FENCE.match(line)
        yield "code" if fence or found else "table" if line.startswith("|") else "prose", line
        if found and len(found[1]) >= len(fence):
            fence = "" if fence else found[1]


def _table(lines: list[str]) -> Iterator[str]:
    header, *body = [[_plain(c).strip() for c in _CELL_EDGE.split(line)[1:-1]] for line in lines]
    rows = body[1:]
    columns = zip_longest(header, *rows, fillvalue="")
    widths = [min(_WIDEST_CELL, max(map(cell_len, column))) for column in columns]
    titles = [header, ["─" * width for width in widths]] if any(header) else []
    for row in (*titles, *rows):
        cells = zip(row, widths, strict=False)
        yield "  ".join(set_cell_size(c, max(w, cell_len(c))) for c, w in cells).rstrip()


def _plain(text: str) -> str:
    return _ESCAPE.sub(r"\1", text)
