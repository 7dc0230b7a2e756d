"""Where a project's rules, checklists and standards come from, and which are switched off."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from sekterm.audit.project import Project
from sekterm.core.errors import InputError
from sekterm.core.home import private_folder
from sekterm.core.output import write_whole
from sekterm.core.settings import Settings
from sekterm.workspace.names import spell

if TYPE_CHECKING:
    from sekterm.library.checklist_packs import GuidePack

type Owner = Project | Settings
"""A project sees its own library over the user's. Settings alone stand for every project."""

_SWITCHES = "switches"


class Shelf(NamedTuple):
    packs: Path
    """Imported packs, as they came."""
    edits: Path
    """One file for each edited entry, so that importing a pack again keeps the edit."""


def settings_for(owner: Owner) -> Settings:
    return owner.settings if isinstance(owner, Project) else owner


def shelf_of(owner: Owner) -> Shelf:
    home = settings_for(owner).home
    if isinstance(owner, Project):
        folder = home.project_library(owner.store.path)
        return Shelf(folder / "packs", folder / "edits")
    return Shelf(home.library, home.data / "library-edits")


def library_folders(owner: Owner) -> tuple[Path, ...]:
    """A later folder overrides an earlier one."""
    shelf, folders = shelf_of(owner), _named_folders(owner)
    own = tuple(filter(os.path.exists, (shelf.packs, *folders, shelf.edits)))
    return (*library_folders(owner.settings), *own) if isinstance(owner, Project) else own


def unread_folders(owner: Owner) -> list[str]:
    """One sentence for each folder of rules that was asked for, and cannot supply any."""
    named = dict.fromkeys((*_named_folders(settings_for(owner)), *_named_folders(owner)))
    return [
        f"Cannot read the rules in {spell(str(folder))}: give a folder, or a YAML or TOML file."
        for folder in named
        if not (os.access(folder, os.R_OK) and (folder.is_dir() or _is_pack(folder)))
    ]


def switches(owner: Owner) -> dict[str, bool]:
    """The ids that the auditor turned on or off. A project's choice outranks the user's."""
    if isinstance(owner, Project):
        return switches(owner.settings) | _own_switches(owner)
    file = _switches_file(owner)
    try:
        return msgspec.json.decode(file.read_bytes(), type=dict[str, bool])
    except FileNotFoundError:
        return {}
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(f"Cannot read {file}: {error}. Repair it, or delete it.") from error


def switch(owner: Owner, ids: list[str], enabled: bool, everywhere: bool) -> None:
    chosen = dict.fromkeys(ids, enabled)
    if everywhere or not isinstance(owner, Project):
        settings = settings_for(owner)
        text = msgspec.json.format(msgspec.json.encode(switches(settings) | chosen)).decode()
        private_folder(settings.home.data)
        write_whole(_switches_file(settings), text + "\n")
        chosen = {}
    if isinstance(owner, Project):
        with owner.store.write():
            kept = {name: on for name, on in _own_switches(owner).items() if name not in ids}
            owner.store.put(_SWITCHES, kept | chosen)


def disabled_ids(owner: Owner) -> frozenset[str]:
    """Those that the auditor turned off, and those that a pack's `disabled_rules` names."""
    off = frozenset(name for name, enabled in switches(owner).items() if not enabled)
    if folders := library_folders(owner):
        from sekterm.library.rules import read_library

        return off.union(read_library(folders, library_cache(owner)).disabled)
    return off


def library_cache(owner: Owner) -> Path:
    return private_folder(settings_for(owner).home.library_cache)


def enabled_guides(owner: Owner) -> GuidePack:
    from sekterm.library.checklist_packs import GuidePack
    from sekterm.library.checklists import read_guides

    guides, on = read_guides(library_folders(owner), library_cache(owner)), switches(owner)
    return GuidePack(
        tuple(item for item in guides.items if on.get(item.id, True)),
        tuple(each for each in guides.standards if on.get(each.slug, each.enabled)),
        guides.faults,
    )


def _named_folders(owner: Owner) -> tuple[Path, ...]:
    """A project's come from `scan --rules`, and the user's from the settings."""
    if isinstance(owner, Project):
        return owner.attachment.rule_folders
    return tuple(map(Path, owner.rules))


def _is_pack(file: Path) -> bool:
    from sekterm.library.rules import pack_files

    return bool(pack_files([file]))


def _own_switches(project: Project) -> dict[str, bool]:
    return project.store.get(_SWITCHES, dict[str, bool]) or {}


def _switches_file(settings: Settings) -> Path:
    return settings.home.data / "library-switches.json"
