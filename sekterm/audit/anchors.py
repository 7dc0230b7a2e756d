"""Lines of the tree that a record points at: pinning them, and quoting them."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from sekterm.audit.project import Project
from sekterm.audit.shelves import library_folders
from sekterm.core.candidates import Candidate, FlowStep, Location
from sekterm.core.errors import InputError
from sekterm.core.marks import Excerpt
from sekterm.core.text import SNIPPET_WIDTH, decode, split_lines, window
from sekterm.store import scans

CONTEXT_LINES = 3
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


def excerpt(project: Project, location: Location) -> Excerpt | None:
    """None if the file cannot be read, or no longer has that line."""
    try:
        lines = masked_lines(project, location.path)
    except InputError:
        return None
    if not 1 <= location.line <= len(lines):
        return None
    first = max(location.line - CONTEXT_LINES, 1)
    last = min(location.last_line + CONTEXT_LINES, first + MAX_EXCERPT_LINES - 1)
    shown = (
        line if len(line) <= SNIPPET_WIDTH else window(line, location.column * (n == location.line))
        for n, line in enumerate(lines[first - 1 : last], first)
    )
    return Excerpt(location, first, tuple(shown))


def excerpt_of(project: Project, seen: Candidate | FlowStep) -> Excerpt:
    """The lines that a scan meant, although the file may have been edited since.

    If the file no longer holds them, it is the one line that the scan quoted.
    """
    at: Location | None = seen.location
    path, last = seen.location.path, scans.last_scan(project.store)
    if last and (project.workspace.changed_at(path) or 0) >= last.started:
        from sekterm.workflow.plain import relocate

        with suppress(InputError):
            at = relocate(seen.location, seen.code, masked_lines(project, path))
    found = excerpt(project, at) if at else None
    return found or Excerpt(seen.location, seen.location.line, (seen.code,))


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
    return Masker(load_rules(folders, cache=cache).secrets).mask


@lru_cache(maxsize=16)
def _masked(data: bytes, mask: Callable[[str], str]) -> list[str]:
    return split_lines(mask(decode(data)))
