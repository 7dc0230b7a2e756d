"""Read, search, enable and disable the rules, checklist items and standards."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from sekterm.audit.engine_rules import EngineRule, engine_rules
from sekterm.audit.project import Project
from sekterm.audit.shelves import (
    Owner,
    library_cache,
    library_folders,
    settings_for,
    shelf_of,
    switch,
    switches,
    unread_folders,
)
from sekterm.core.checklists import Item
from sekterm.core.errors import InputError
from sekterm.core.library import Entry, EntryKind, Origin
from sekterm.core.standards import Standard
from sekterm.library.checklists import read_guides
from sekterm.library.rule import Rule
from sekterm.library.rules import read_library

type Content = Rule | EngineRule | Item | Standard


class Contents(NamedTuple):
    entries: list[tuple[Entry, Content]]
    faults: tuple[str, ...]
    held_off: frozenset[str]
    """The rules that a pack's `disabled_rules` names."""


def entries(owner: Owner, kind: EntryKind | None = None, search: str = "") -> list[Entry]:
    """Enabled or not. An entry must hold every word of `search`, such as `cookie` or `CWE-89`."""
    words = search.lower().split()
    return [
        entry
        for entry, _ in contents(owner).entries
        if kind in (None, entry.kind) and _holds(entry, words)
    ]


def faults(owner: Owner) -> tuple[str, ...]:
    """One sentence for each rule or pack that could not be loaded."""
    return contents(owner).faults


def set_enabled(
    owner: Owner, ids: Sequence[str], enabled: bool, everywhere: bool = False
) -> list[Entry]:
    """Ids may be globs. Rules change at the next scan; checklists and standards at once."""
    library = contents(owner)
    chosen = [entry for entry, _ in select(library, ids)]
    if enabled and (held := [entry.id for entry in chosen if entry.id in library.held_off]):
        raise InputError(f"A pack's `disabled_rules` turns off {held[0]}. Remove it there.")
    switch(owner, [entry.id for entry in chosen], enabled, everywhere)
    return chosen


def select(library: Contents, ids: Iterable[str]) -> list[tuple[Entry, Content]]:
    """The entries that these ids, globs or checklist domains name, in any case."""
    chosen: dict[tuple[EntryKind, str], tuple[Entry, Content]] = {}
    for typed in ids:
        named = [pair for pair in library.entries if fnmatchcase(pair[0].id.lower(), typed.lower())]
        named = named or [
            (entry, content)
            for entry, content in library.entries
            if entry.kind is EntryKind.CHECKLIST and entry.group == typed.lower()
        ]
        if not named:
            from difflib import get_close_matches

            near = get_close_matches(typed, [entry.id for entry, _ in library.entries], 3)
            advice = f"Did you mean {', '.join(near)}?" if near else "See `sekterm library list`."
            raise InputError(f"The library has no entry `{typed}`. {advice}")
        chosen |= {(entry.kind, entry.id): (entry, content) for entry, content in named}
    return list(chosen.values())


def contents(owner: Owner) -> Contents:
    folders, cache = library_folders(owner), library_cache(owner)
    rules, guides = read_library(folders, cache), read_guides(folders, cache)
    engine = engine_rules(folders, cache)
    on = switches(owner) | dict.fromkeys(rules.disabled, False)
    everything: list[Content] = [*rules.rules, *engine, *guides.items, *guides.standards]
    places = {pack: _place(owner, folders, pack) for pack in {each.pack for each in everything}}
    return Contents(
        [(_entry(each, on, *places[each.pack]), each) for each in everything],
        (*(gap.message for gap in rules.faults), *guides.faults, *unread_folders(owner)),
        frozenset(rules.disabled),
    )


def _place(owner: Owner, folders: Sequence[Path], pack: str) -> tuple[Origin, bool]:
    """Whose a pack is, and whether it holds an edit."""
    path, settings = Path(pack), settings_for(owner)
    if not any(map(path.is_relative_to, folders)):
        return Origin.BUNDLED, False
    shared = not isinstance(owner, Project) or any(
        map(path.is_relative_to, library_folders(settings))
    )
    edited = path.parent in (shelf_of(owner).edits, shelf_of(settings).edits)
    return Origin.USER if shared else Origin.PROJECT, edited


def _entry(content: Content, on: dict[str, bool], origin: Origin, edited: bool) -> Entry:
    enabled, cwe, severity = True, None, None
    match content:
        case Rule():
            kind, name, group = EntryKind.RULE, content.id, ", ".join(content.languages)
            summary, cwe, severity = content.reason or content.fix, content.cwe, content.severity
        case EngineRule():
            kind, name, group = EntryKind.RULE, content.id, f"{content.lane} lane"
            summary, cwe, severity = content.reason, content.cwe, content.severity
        case Item():
            kind, name, group = EntryKind.CHECKLIST, content.id, content.domain
            summary, cwe = content.look_for, content.cwe
        case Standard():
            kind, name, group = EntryKind.STANDARD, content.slug, ", ".join(content.technologies)
            summary, enabled = content.description, content.enabled
    return Entry(
        kind=kind,
        id=name,
        title=content.title,
        group=group,
        enabled=on.get(name, enabled),
        origin=origin,
        edited=edited,
        pack=content.pack,
        summary=summary,
        cwe=cwe,
        severity=severity,
    )


def _holds(entry: Entry, words: Sequence[str]) -> bool:
    text = f"{entry.id} {entry.title} {entry.group} {entry.summary} {entry.severity or ''}".lower()
    return all(word in text or word == f"cwe-{entry.cwe}" for word in words)
