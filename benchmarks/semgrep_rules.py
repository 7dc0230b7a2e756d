#!/usr/bin/env python3
"""Copy the `category: security` rules of some languages out of a semgrep-rules checkout."""

from __future__ import annotations

import argparse
import shutil
from collections.abc import Iterable
from pathlib import Path

import yaml


def copy_security_rules(checkout: Path, folders: Iterable[str], dest: Path) -> int:
    """Return how many rules were copied. The layout is kept: Semgrep builds ids from it."""
    count = 0
    for source in (path for name in folders for path in (checkout / name).rglob("*")):
        if source.suffix not in (".yaml", ".yml") or ".test" in source.suffixes:
            continue
        document = yaml.safe_load(source.read_bytes())
        rules = document.get("rules", []) if isinstance(document, dict) else []
        kept = [rule for rule in rules if rule.get("metadata", {}).get("category") == "security"]
        if not kept:
            continue
        target = dest / source.relative_to(checkout)
        target.parent.mkdir(parents=True, exist_ok=True)
        if len(kept) == len(rules):
            shutil.copyfile(source, target)
        else:
            target.write_text(yaml.safe_dump({"rules": kept}, sort_keys=False), encoding="utf-8")
        count += len(kept)
    if not count:
        raise ValueError(f"no security rules for this language in {checkout}")
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("dest", type=Path, help="the folder to give to `semgrep --config`")
    parser.add_argument("folders", nargs="+", help="such as: javascript typescript")
    args = parser.parse_args()
    try:
        print(copy_security_rules(args.checkout, args.folders, args.dest), "rules")
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
