"""Lines of the tree that a record points at: pinning them, and quoting them."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from sekterm.audit.project import Project
from sekterm.audit.shelves import library_folders
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.home import private_folder
from sekterm.core.marks import Excerpt
from sekterm.core.text import SNIPPET_WIDTH, decode, split_lines, window

MAX_EXCERPT_LINES = 60


def pin(project: Project, location: Location) -> int:
    """Follow some lines through later edits, and return the anchor's id."""
    return pin_all(project, [location])[0]


def pin_all(project: Project, locations: list[Location]) -> list[int]:
    from sekterm.workflow.plain import PlainTexts
    from sekterm.workflow.tracing import Pinner

    texts = PlainTexts(project.workspace)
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
    return _masked(project.workspace.read_bytes(path), masker(project))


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


def masker(project: Project) -> Callable[[str], str]:
    """Masks what the bundled secret rules find, and the auditor's own, enabled or not."""
    from sekterm.graph.cache import stamps

    folders = library_folders(project)
    return _masker(folders, tuple(stamps(folders)), project.settings.home.library_cache)


@lru_cache(maxsize=2)
def _masker(folders: tuple[Path, ...], _stamps: object, cache: Path) -> Callable[[str], str]:
    from sekterm.library.rules import load_rules
    from sekterm.matchers.secrets import Masker, mask_secrets

    if not folders:
        return mask_secrets
    return Masker(load_rules(folders, (), private_folder(cache)).rules).mask


@lru_cache(maxsize=16)
def _masked(data: bytes, mask: Callable[[str], str]) -> list[str]:
    return split_lines(mask(decode(data)))
