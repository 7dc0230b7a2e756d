"""Gather the bundled rules and the auditor's own into the set that a scan runs."""

import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from sekterm.library.bundled import bundled
from sekterm.library.documents import cached, digest, stamp
from sekterm.library.rule import Rule, RulePack, RuleSet
from sekterm.library.rule_packs import SUFFIXES, read_bundled_pack, read_pack


def load_rules(
    folders: Sequence[Path] = (), disabled: Collection[str] = (), cache: Path | None = None
) -> RuleSet:
    """The enabled rules. One in a later folder replaces an earlier one with the same id."""
    library = read_library(folders, cache)
    off = {*disabled, *library.disabled}
    enabled = (rule for rule in library.rules if rule.id not in off)
    secrets = (rule for rule in (*library.replaced, *library.rules) if rule.secret)
    return RuleSet(_bare(enabled), library.faults, _bare(secrets))


def read_library(folders: Sequence[Path] = (), cache: Path | None = None) -> RulePack:
    """Every rule, enabled or not, with its examples."""
    root = bundled("rules")
    ours = pack_files([root / "patterns", root / "regex"])
    theirs = pack_files(folders)
    file = cache and cache / f"rules-{digest([os.fsencode(each) for each in (root, *folders)])}"
    key = stamp([root / "weaknesses.yaml", *ours, *theirs])
    names = [path.relative_to(root).as_posix() for path in ours]
    return cached(file, key, RulePack, lambda: _merged(names, theirs))


def _bare(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(replace(rule, match=(), clean=(), pack="") for rule in rules)


def _merged(ours: list[str], theirs: list[Path]) -> RulePack:
    packs = [*(RulePack(read_bundled_pack(name)) for name in ours), *map(read_pack, theirs)]
    rules = {rule.id: rule for pack in packs for rule in pack.rules}
    return RulePack(
        tuple(rules.values()),
        tuple(name for pack in packs for name in pack.disabled),
        tuple(fault for pack in packs for fault in pack.faults),
        tuple(rule for pack in packs for rule in pack.rules if rules[rule.id] is not rule),
    )


def pack_files(folders: Iterable[Path]) -> list[Path]:
    """The packs under each folder, in name order. A file stands for itself."""
    return [
        path
        for folder in folders
        for path in ([folder] if folder.is_file() else sorted(folder.rglob("*")))
        if path.suffix.lower() in SUFFIXES and path.is_file()
    ]
