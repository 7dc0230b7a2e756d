"""Results go to standard output and messages to standard error. Both stay plain text."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from unicodedata import combining, east_asian_width

from sekterm.core.output import json_text, write_whole
from sekterm.core.text import one_line, visible

MAX_PADDED_WIDTH = 60


def say(message: str) -> None:
    print(visible(message), file=sys.stderr)


def print_text(text: str) -> None:
    print(visible(text))


def print_json(records: object) -> None:
    sys.stdout.write(json_text(records))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(table_text(headers, rows))


def table_text(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """One row a line, with nothing cut off. No headers give a list of labels and values."""
    cells = [["" if cell is None else _cell(str(cell)) for cell in row] for row in rows]
    cells = [list(headers), *cells] if headers else cells
    widths = [
        max((width for width in map(_width, column) if width <= MAX_PADDED_WIDTH), default=0)
        for column in zip(*cells, strict=True)
    ]
    padded = (
        (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)


def write_output(text: str, output: Path | None) -> None:
    """Write a document to a file, whole or not at all, or else to standard output as UTF-8."""
    if output is not None and str(output) != "-":
        write_whole(output, text)
    elif sys.stdout.isatty():
        sys.stdout.write(visible(text.replace("\r\n", "\n")))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="replace"))
        sys.stdout.buffer.flush()


def _cell(text: str) -> str:
    return text if text.isascii() and text.isprintable() else one_line(text)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum((east_asian_width(char) in "WF") + (not combining(char)) for char in text)
