"""Gather the bundled checklists, and the auditor's own checklists and standards."""

import os
from collections.abc import Sequence
from pathlib import Path

from sekterm.core.checklists import Item
from sekterm.core.errors import InputError
from sekterm.core.given import read_given
from sekterm.core.text import one_line
from sekterm.library.bundled import bundled
from sekterm.library.checklist_packs import GuidePack, parse_guides, read_item
from sekterm.library.documents import cached, digest, stamp
from sekterm.library.rules import pack_files

REPLACEABLE = "company"


def read_guides(folders: Sequence[Path] = (), cache: Path | None = None) -> GuidePack:
    """Every item and standard, enabled or not. A later one replaces one with the same id."""
    ours, theirs = pack_files([bundled("checklists")]), pack_files(folders)
    name = digest([os.fsencode(path) for path in (bundled("checklists"), *folders)])
    file = cache / f"checklists-{name}.msgpack" if cache else None
    return cached(file, stamp([*ours, *theirs]), GuidePack, lambda: _merged(ours, theirs))


def _merged(ours: list[Path], theirs: list[Path]) -> GuidePack:
    packs = [_read(path) for path in theirs]
    built_in = [item for path in ours for item in _bundled_items(path)]
    added = [item for pack in packs for item in pack.items]
    # Rewording one of the bundled items is not yet a team's own list.
    known = {item.id for item in built_in}
    if any(item.domain == REPLACEABLE and item.id not in known for item in added):
        built_in = [item for item in built_in if item.domain != REPLACEABLE]
    items = {item.id.lower(): item for item in (*built_in, *added)}
    standards = {each.slug: each for pack in packs for each in pack.standards}
    faults = tuple(fault for pack in packs for fault in pack.faults)
    return GuidePack(tuple(items.values()), tuple(standards.values()), faults)


def _read(path: Path) -> GuidePack:
    try:
        return parse_guides(read_given(path), path)
    except InputError as error:
        return GuidePack(faults=(one_line(str(error)),))


def _bundled_items(path: Path) -> list[Item]:
    """The test suite checks the bundled packs, so that no command pays for it."""
    import yaml

    document = yaml.load(path.read_bytes(), yaml.CBaseLoader)
    return [read_item(entry, document, "") for entry in document["checklist"]]
