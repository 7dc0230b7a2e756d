"""Time the import of made-up advisories, and the check of large lock files against them.

    python benchmarks/advisories.py [--advisories 200000] [--packages 2000]

Each record is about 2 KB. One package in five has advisories, ten of them.
"""

import argparse
import json
import os
import tempfile
import time
import zipfile
from pathlib import Path

from sekterm.core.home import find_home
from sekterm.lanes.dependency import check
from sekterm.workspace.tree import Workspace

from commands import run

PER_PACKAGE = 10


def record(number: int) -> dict[str, object]:
    package, release = divmod(number, PER_PACKAGE)
    events = [{"introduced": "0"}, {"fixed": f"1.{release}.{package % 50}"}]
    return {
        "id": f"MADE-UP-{number}",
        "modified": "2024-01-02T00:00:00Z",
        "aliases": [f"OTHER-{number}"],
        "details": f"A flaw, number {number}, lets a caller read a file. " * 20,
        "severity": [{"type": "CVSS_V3", "score": "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N"}],
        "references": [{"type": "WEB", "url": f"https://example.org/{n}"} for n in range(8)],
        "affected": [
            {
                "package": {
                    "ecosystem": ("npm", "PyPI")[package % 2],
                    "name": f"p{package // 2 * 5}",
                },
                "ranges": [{"type": "ECOSYSTEM", "events": events}],
                "versions": [
                    f"1.{minor}.{patch}" for minor in range(release) for patch in range(6)
                ],
            }
        ],
    }


def locks(count: int) -> dict[str, str]:
    versions = {f"p{number}": f"1.{number % 11}.{number % 7}" for number in range(count)}
    installed = {
        f"node_modules/{name}": {"version": version, "integrity": "sha512-" + "a" * 88}
        for name, version in versions.items()
    }
    wheels = (
        f'    {{ url = "https://example.org/{"a" * 120}.whl", hash = "sha256:{"a" * 64}" }},\n' * 8
    )
    return {
        "package-lock.json": json.dumps({"packages": installed}, indent=2),
        "uv.lock": "".join(
            f'[[package]]\nname = "{name}"\nversion = "{version}"\nwheels = [\n{wheels}]\n\n'
            for name, version in versions.items()
        ),
    }


def timed(label: str, *arguments: object) -> None:
    print(f"{run(*arguments):7.2f} s  {label}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--advisories", type=int, default=200_000)
    parser.add_argument("--packages", type=int, default=2000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEKTERM_HOME"] = f"{folder}/home"
        archive = Path(folder, "all.zip")
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as output:
            for number in range(options.advisories):
                output.writestr(f"{number}.json", json.dumps(record(number)))
        timed(f"import {options.advisories:,} advisories", "advisories", "import", archive)
        for name, text in locks(options.packages).items():
            tree = Path(folder, name.partition(".")[0])
            tree.mkdir()
            (tree / name).write_text(text)
            label = f"a first scan of {name}, {options.packages:,} packages"
            timed(label, "scan", tree, "--review", "dependency-review")
            started, read = time.process_time(), Workspace(tree).read
            found = len(list(check([name], read, find_home().advisories)))
            print(f"{time.process_time() - started:7.2f} s  the lane alone: {found} vulnerable")


if __name__ == "__main__":
    main()
