"""Gather the bundled rules and the auditor's own into the set that a scan runs."""

import hashlib
import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from sekterm import __version__
from sekterm.library.bundled import bundled
from sekterm.library.rule import Rule, RulePack, RuleSet
from sekterm.library.rule_packs import SUFFIXES, read_bundled_pack, read_pack


def load_rules(
    folders: Sequence[Path] = (), disabled: Collection[str] = (), cache: Path | None = None
) -> RuleSet:
    """The enabled rules. One in a later folder replaces an earlier one with the same id."""
    library = read_library(folders, cache)
    off = {*disabled, *library.disabled}
    rules = tuple(
        msgspec.structs.replace(rule, match=(), clean=(), pack="")
        for rule in library.rules
        if rule.id not in off
    )
    return RuleSet(rules, library.faults, _digest([msgspec.msgpack.encode(rules)]))


def read_library(folders: Sequence[Path] = (), cache: Path | None = None) -> RulePack:
    """Every rule, enabled or not, with its examples."""
    root = bundled("rules")
    ours = pack_files([root / "patterns", root / "regex"])
    theirs = pack_files(folders)
    stored = None
    if cache is not None:
        # One file for each list of folders, so that editing a pack leaves nothing behind.
        stored = cache / f"rules-{_digest(map(os.fsencode, [root, *folders]))}.msgpack"
        stamp = _digest(map(_stamp, [root / "weaknesses.yaml", *ours, *theirs]))
        with suppress(OSError, msgspec.DecodeError):
            seen, library = msgspec.msgpack.decode(stored.read_bytes(), type=tuple[str, RulePack])
            if seen == stamp:
                return library

    packs = [RulePack(read_bundled_pack(path.relative_to(root).as_posix())) for path in ours]
    packs += map(read_pack, theirs)
    rules: dict[str, Rule] = {rule.id: rule for pack in packs for rule in pack.rules}
    library = RulePack(
        tuple(rules.values()),
        tuple(name for pack in packs for name in pack.disabled),
        tuple(fault for pack in packs for fault in pack.faults),
    )
    if stored is not None:
        with suppress(OSError):
            stored.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stored.write_bytes(msgspec.msgpack.encode((stamp, library)))
    return library


def pack_files(folders: Iterable[Path]) -> list[Path]:
    """The packs under each folder, in name order. A file stands for itself."""
    return [
        path
        for folder in folders
        for path in ([folder] if folder.is_file() else sorted(folder.rglob("*")))
        if path.suffix.lower() in SUFFIXES and path.is_file()
    ]


def _stamp(path: Path) -> bytes:
    status = path.stat()
    return os.fsencode(f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.blake2b(b"\0".join([__version__.encode(), *parts]), digest_size=12).hexdigest()
