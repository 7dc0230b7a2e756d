"""Import, export and edit the library's entries. A change applies with no restart."""

import re
from collections.abc import Sequence
from pathlib import Path

from sekterm.audit.engine_rules import EngineRule
from sekterm.audit.library import Content, contents, select
from sekterm.audit.shelves import Owner, Shelf, library_folders, settings_for, shelf_of
from sekterm.core.checklists import Item
from sekterm.core.errors import InputError
from sekterm.core.given import read_given
from sekterm.core.home import private_folder
from sekterm.core.library import Entry, EntryKind, Imported
from sekterm.core.output import write_whole
from sekterm.core.standards import Standard
from sekterm.core.text import one_line
from sekterm.library.checklist_packs import checklist_text, parse_guides, standards_text
from sekterm.library.rule import Rule
from sekterm.library.rule_packs import SUFFIXES, parse_pack, rules_text
from sekterm.library.rules import pack_files


def import_pack(
    owner: Owner, path: Path, everywhere: bool = False, replace: bool = False
) -> Imported:
    """Copy in a pack, or a folder of packs. One fault anywhere refuses them all.

    A pack takes the place of one with the same name, but drops its entries only with `replace`.
    """
    path = path.expanduser()
    if not path.exists():
        raise InputError(f"{path} does not exist. Give a pack, or a folder of packs.")
    files = {file: read_given(file) for file in pack_files([path])}
    if not files:
        raise InputError(f"{path} holds no pack. A pack's name ends in {', '.join(SUFFIXES)}.")
    counts = [_count(text, file) for file, text in files.items()]
    place = _shelf(owner, everywhere).packs / path.resolve().name
    targets = {place / file.relative_to(path): text for file, text in files.items()}
    for target, text in targets.items():
        if target.is_file() and not replace:
            _keeps_entries(target, text)
    for target, text in targets.items():
        _write(target, text)
    return Imported(*map(sum, zip(*counts, strict=True)))


def entry_text(owner: Owner, *ids: str) -> str:
    """The entries as a pack that stands alone, to read, edit or pass on."""
    return pack_text([content for _, content in select(contents(owner), ids)])


def export_entries(owner: Owner, ids: Sequence[str], path: Path) -> None:
    text = entry_text(owner, *ids)
    suffixes = (".toml",) if text.startswith("[[") else (".yaml", ".yml")
    if path.suffix.lower() not in suffixes:
        raise InputError(f"End the file's name in {suffixes[0]}, so that it can be imported.")
    write_whole(path.expanduser(), text)


def export_packs(owner: Owner, folder: Path) -> int:
    """Copy every pack that is not bundled, in the order in which they apply. Returns how many."""
    files = {
        folder / f"{number:02}" / (file.name if file == source else file.relative_to(source)): file
        for number, source in enumerate(library_folders(owner), 1)
        for file in pack_files([source])
    }
    if files and folder.exists():
        raise InputError(f"{folder} exists. Choose a new name for the copy.")
    for target, text in {target: read_given(file) for target, file in files.items()}.items():
        _write(target, text)
    return len(files)


def save_entry(owner: Owner, entry_id: str, text: str, everywhere: bool = False) -> None:
    """Put an edited `entry_text` over the entry. With a new id in it, it adds an entry."""
    from sekterm.matchers.examples import failed_examples

    entry = _one(owner, entry_id)
    label = Path(_file_name(entry.kind, entry.id))
    pack = parse_pack(text, label)
    if pack.faults:
        raise InputError(pack.faults[0].message)
    names = _ids(text, label)
    if len(names) != 1:
        raise InputError("Keep exactly one entry in the text. Import a pack to add several.")
    for rule in pack.rules:
        if failures := failed_examples(rule):
            raise InputError(f"The rule fails its own example. It {failures[0]}")
    name = _file_name(entry.kind, names[0])
    _write(_shelf(owner, everywhere).edits / name, text)
    if everywhere and shelf_of(owner) != _shelf(owner, everywhere):
        (shelf_of(owner).edits / name).unlink(missing_ok=True)


def revert_entry(owner: Owner, entry_id: str) -> None:
    """Drop the edit that is in force, and so bring back what lay under it."""
    entry = _one(owner, entry_id)
    if not entry.edited:
        raise InputError(f"{entry.id} has not been edited.")
    Path(entry.pack).unlink()


def _ids(text: str, file: Path) -> list[str]:
    guides = parse_guides(text, file)
    names = [each.id for each in parse_pack(text, file).rules] + [each.id for each in guides.items]
    return names + [each.slug for each in guides.standards]


def _keeps_entries(target: Path, text: str) -> None:
    if lost := sorted({*_ids(read_given(target), target)} - {*_ids(text, target)}):
        raise InputError(
            f"The library's {target.name} has {len(lost):,} entries that this one lacks, such as "
            f"{lost[0]}. Rename the new pack to keep both, or import it with --replace."
        )


def _one(owner: Owner, entry_id: str) -> Entry:
    (entry, _), *others = select(contents(owner), [entry_id])
    if others:
        raise InputError(f"`{entry_id}` names several entries. Give one id.")
    return entry


def pack_text(chosen: Sequence[Content]) -> str:
    rules = [each for each in chosen if isinstance(each, Rule)]
    items = [each for each in chosen if isinstance(each, Item)]
    if standards := [each for each in chosen if isinstance(each, Standard)]:
        if len(standards) < len(chosen):
            raise InputError("Standards go in a TOML pack of their own. Choose them separately.")
        return standards_text(standards)
    built_in = "".join(
        f"# {one_line(each.id)} is part of the {each.lane} lane. It can be disabled, not edited.\n"
        for each in chosen
        if isinstance(each, EngineRule)
    )
    return (
        built_in + (rules_text(rules) if rules else "") + (checklist_text(items) if items else "")
    )


def _count(text: str, file: Path) -> tuple[int, int, int, int]:
    from sekterm.library.models import own_models

    pack = parse_pack(text, file)
    if pack.faults:
        more = f" (and {len(pack.faults) - 1} more)" if pack.faults[1:] else ""
        raise InputError(f"{pack.faults[0].message}{more}\nNothing was imported.")
    guides, models = parse_guides(text, file), own_models([file])
    if models.faults:
        raise InputError(f"{models.faults[0]}\nNothing was imported.")
    for item in guides.items:
        _check_queries(item, file)
    counts = len(pack.rules), len(guides.items), len(guides.standards), len(models.models)
    if not (any(counts) or pack.disabled):
        raise InputError(f"{file} holds no rules, checklist, standards or model.")
    return counts


def _check_queries(item: Item, file: Path) -> None:
    from sekterm.query.parser import parse

    for text in item.evidence.queries:
        try:
            parse(text)
        except InputError as error:
            raise InputError(
                f"{file}, a query of {item.id}: {error}\nNothing was imported."
            ) from None


def _shelf(owner: Owner, everywhere: bool) -> Shelf:
    return shelf_of(settings_for(owner) if everywhere else owner)


def _file_name(kind: EntryKind, entry_id: str) -> str:
    suffix = "toml" if kind is EntryKind.STANDARD else "yaml"
    return f"{kind}-{re.sub(r'[^a-z0-9._+-]', '_', entry_id.lower())}.{suffix}"


def _write(path: Path, text: str) -> None:
    private_folder(path.parent)
    write_whole(path, text)
