"""Lines of the tree that a record points at: pinning them, and quoting them."""

from functools import lru_cache

from sekterm.audit.project import Project
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.marks import Excerpt
from sekterm.core.text import SNIPPET_WIDTH, decode, split_lines, window

MAX_EXCERPT_LINES = 60


def pin(project: Project, location: Location) -> int:
    """Follow some lines through later edits, and return the anchor's id."""
    return pin_all(project, [location])[0]


def pin_all(project: Project, locations: list[Location]) -> list[int]:
    from sekterm.workflow.texts import Texts
    from sekterm.workflow.tracing import Pinner

    texts = Texts(project.workspace)
    for location in locations:
        # An unreadable file is empty here; reading it again raises the reason.
        count = len(texts.of(location.path).lines or project.workspace.lines(location.path))
        if not 1 <= location.line <= location.last_line <= count:
            line = location.line if location.line < 1 else location.last_line
            raise InputError(f"{location.path} has no line {line}. Its lines are 1 to {count}.")
    pinner = Pinner(project.store, texts)
    with project.store.write():
        return [pinner.pin(location) for location in locations]


def masked_lines(project: Project, path: str) -> list[str]:
    """A file's lines with its secrets masked. Do not change the list: it is shared."""
    return _masked(project.workspace.read_bytes(path))


def excerpt(project: Project, location: Location, context: int = 3) -> Excerpt | None:
    """None if the file cannot be read, or no longer has that line."""
    try:
        lines = masked_lines(project, location.path)
    except InputError:
        return None
    if not 1 <= location.line <= len(lines):
        return None
    first = max(location.line - context, 1)
    last = min(location.last_line + context, first + MAX_EXCERPT_LINES - 1)
    shown = (
        line if len(line) <= SNIPPET_WIDTH else window(line, location.column * (n == location.line))
        for n, line in enumerate(lines[first - 1 : last], first)
    )
    return Excerpt(location, first, tuple(shown))


@lru_cache(maxsize=8)
def _masked(data: bytes) -> list[str]:
    from sekterm.matchers.secrets import mask_secrets

    return split_lines(mask_secrets(decode(data)))
