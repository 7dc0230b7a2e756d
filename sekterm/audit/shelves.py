"""Where a project's rules, checklists and standards come from, and which are switched off."""

from pathlib import Path

from sekterm.audit.project import Project
from sekterm.core.home import private_folder
from sekterm.library.checklist_packs import GuidePack
from sekterm.library.checklists import read_guides


def library_folders(project: Project) -> tuple[Path, ...]:
    """A later folder overrides an earlier one."""
    settings = project.settings
    folders = (settings.home.library, *map(Path, settings.rules), *project.attachment.rule_folders)
    return tuple(folder for folder in folders if folder.exists())


def disabled_ids(project: Project) -> frozenset[str]:
    return project.store.get("disabled", frozenset[str]) or frozenset()


def enabled_guides(project: Project) -> GuidePack:
    cache = private_folder(project.settings.home.library_cache)
    guides, off = read_guides(library_folders(project), cache), disabled_ids(project)
    return GuidePack(
        tuple(item for item in guides.items if item.id not in off),
        tuple(each for each in guides.standards if each.enabled and each.slug not in off),
        guides.faults,
    )
