#!/usr/bin/env python3
"""Copy the `category: security` rules of some languages out of a semgrep-rules checkout."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import yaml


def copy_security_rules(checkout: Path, folders: Iterable[str], dest: Path) -> int:
    """Return how many rules were copied.

    They go into one file, as the registry serves them. Semgrep starts a process to check each
    file of rules, and a hundred of those take longer than a scan.
    """
    kept = []
    for source in sorted(path for name in folders for path in (checkout / name).rglob("*")):
        if source.suffix not in (".yaml", ".yml") or ".test" in source.suffixes:
            continue
        document = yaml.load(source.read_bytes(), yaml.CSafeLoader)
        prefix = ".".join(source.relative_to(checkout).with_suffix("").parts)
        for rule in document.get("rules", []) if isinstance(document, dict) else []:
            if rule.get("metadata", {}).get("category") == "security":
                kept.append({**rule, "id": f"{prefix}.{rule['id']}"})
    if not kept:
        raise ValueError(f"no security rules for this language in {checkout}")
    dest.mkdir(parents=True, exist_ok=True)
    (dest / "rules.yaml").write_text(yaml.safe_dump({"rules": kept}, sort_keys=False), "utf-8")
    return len(kept)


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
