"""Draw what a workstation shows as a picture, cell by cell, with nothing loaded from elsewhere."""

import re
import subprocess
from collections.abc import Iterator
from html import escape

from rich.cells import cell_len
from rich.color import Color
from textual.app import App
from textual.strip import Strip

CELL, LINE, FONT, MARGIN = 9, 19, 15, 12

# A font's boxes and blocks do not fill a cell exactly, so these are drawn as terminals draw them.
_STROKES = {
    "─": ("M0 9.5h9", 1),
    "│": ("M4.5 0v19", 1),
    "╭": ("M4.5 19v-5q0-4.5 4.5-4.5", 1),
    "╮": ("M4.5 19v-5q0-4.5-4.5-4.5", 1),
    "╰": ("M4.5 0v5q0 4.5 4.5 4.5", 1),
    "╯": ("M4.5 0v5q0 4.5-4.5 4.5", 1),
    "━": ("M0 9.5h9", 3),
    "┃": ("M4.5 0v19", 3),
    "▌": ("M2 0v19", 4),
    "▐": ("M7 0v19", 4),
}
_PIECE = re.compile(r"[!-~]+|\S")


def png(app: App, scale: float = 1) -> bytes:
    """Needs `rsvg-convert`, from librsvg, and the DejaVu Sans Mono font."""
    command = ["rsvg-convert", "--zoom", str(scale)]
    return subprocess.run(command, input=svg(app).encode(), capture_output=True, check=True).stdout


def svg(app: App) -> str:
    strips = app.screen._compositor.render_strips()
    width, height = app.size.width * CELL + 2 * MARGIN, len(strips) * LINE + 2 * MARGIN
    shapes = "".join(shape for y, strip in enumerate(strips) for shape in _row(strip, y * LINE))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="DejaVu Sans Mono, monospace" font-size="{FONT}">'
        f'<rect width="100%" height="100%" rx="8" fill="{app.current_theme.background}"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{shapes}</g></svg>'
    )


def _row(strip: Strip, top: int) -> Iterator[str]:
    column = 0
    glyphs = []
    for text, style, _ in strip:
        left, size = column * CELL, cell_len(text)
        if style and style.bgcolor:
            area = f'x="{left}" y="{top}" width="{size * CELL}" height="{LINE}"'
            yield f'<rect {area} fill="{_hex(style.bgcolor)}" shape-rendering="crispEdges"/>'
        if style and style.color:
            ink = _hex(style.color)
            face = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(
                style.italic
            )
            for piece in _PIECE.finditer(text):
                x = left + cell_len(text[: piece.start()]) * CELL
                glyphs.append(_glyphs(piece[0], x, top, ink, face))
            if style.underline:
                glyphs.append(
                    f'<path d="M{left} {top + 17.5}h{size * CELL}" stroke="{ink}" opacity=".6"/>'
                )
        column += size
    yield from glyphs


def _glyphs(text: str, x: int, top: int, ink: str, face: str) -> str:
    if text in _STROKES:
        path, width = _STROKES[text]
        stroke = f'fill="none" stroke="{ink}" stroke-width="{width}"'
        return f'<path transform="translate({x} {top})" d="{path}" {stroke}/>'
    return f'<text x="{x}" y="{top + 14.5}" fill="{ink}"{face}>{escape(text)}</text>'


def _hex(colour: Color) -> str:
    return colour.get_truecolor().hex
