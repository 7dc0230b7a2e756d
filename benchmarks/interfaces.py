"""Time every command, screen and MCP tool on each tree, and print one Markdown table.

    python benchmarks/interfaces.py SMALL LARGE [--only screens] [--runs 3] [--all]

A tree needs 20 candidates. A number in its place makes one up, with that many candidates and a
20,000-line file. Each interface audits each tree in a new home, as a process of its own, and a
model or a server is a stand-in on loopback that answers at once.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import commands
import mcp_tools
import workstation
from servers import Servers, serving

INTERFACES = {"commands": commands.audit, "screens": workstation.audit, "mcp": mcp_tools.audit}
OWN_ROWS, SHARING_A_ROW = 12, 8
PER_FILE, LONG_FILE = 50, 20_000

Table = dict[str, list[float]]
"""For each label, its seconds on each tree."""


def yardstick() -> float:
    def once() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import typer"], check=True)
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(9))


def made_up(folder: Path, candidates: int) -> Path:
    def function(name: str) -> str:
        return f"def hash_{name}(password):\n    return hashlib.md5(password + {name}).digest()\n\n"

    root = folder / f"{candidates}-candidates"
    root.mkdir()
    for file in range(candidates // PER_FILE - 1):
        functions = (function(f"user{file}_{n}") for n in range(PER_FILE))
        (root / f"module{file}.py").write_text("import hashlib\n" + "".join(functions))
    filler = 'total = sum(item["price"] * 1.2 for item in basket if item)  # with tax\n'
    parts = (function(f"a{n}") + filler * (LONG_FILE // PER_FILE - 3) for n in range(PER_FILE))
    (root / "long.py").write_text("import hashlib\n" + "".join(parts))
    return root


def measure(interface: str, trees: Sequence[Path], runs: int, servers: Servers) -> Table:
    table: Table = defaultdict(list)
    for tree in trees:
        samples = defaultdict(list)
        for _ in range(runs):
            with tempfile.TemporaryDirectory() as folder:
                os.environ["SEKTERM_HOME"] = f"{folder}/home"
                for label, seconds in INTERFACES[interface](tree, Path(folder), servers):
                    print(f"{seconds * 1000:8,.0f} ms  {tree.name}: {label}", file=sys.stderr)
                    samples[label].append(seconds)
        for label, times in samples.items():
            table[label].append(statistics.median(times))
    return table


def rows(table: Table, own_rows: int) -> Iterator[tuple[str, str, list[float]]]:
    """The worst first. The quick ones share rows, which show the slowest of each."""
    labels = sorted(table, key=lambda label: -max(table[label]))
    for label in labels[:own_rows]:
        yield label, "", table[label]
    for start in range(own_rows, len(labels), SHARING_A_ROW):
        sharing = labels[start : start + SHARING_A_ROW]
        slowest = [max(times) for times in zip(*map(table.get, sharing), strict=True)]
        yield "; ".join(sharing), "≤ " * (len(sharing) > 1), slowest


def markdown(tables: dict[str, Table], trees: Sequence[Path], every: bool) -> Iterator[str]:
    unit = yardstick()

    def line(*cells: str) -> str:
        return f"| {' | '.join(cells)} |"

    yield line("Interface", "What", *(f"{tree.name}, ms" for tree in trees), "× yardstick")
    yield "|---|---|" + "--:|" * (len(trees) + 1)
    yield line("yardstick", '`python -c "import typer"`', *[f"{unit * 1000:.0f}"] * len(trees), "1")
    for interface, table in tables.items():
        for label, sign, times in rows(table, len(table) if every else OWN_ROWS):
            figures = (f"{sign}{seconds * 1000:,.0f}" for seconds in times)
            yield line(interface, label, *figures, f"{sign}{max(times) / unit:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", nargs="+", metavar="TREE")
    parser.add_argument("--only", choices=INTERFACES, action="append")
    parser.add_argument("--runs", type=int, default=1, help="show the median of so many audits")
    parser.add_argument("--all", action="store_true", help="give the quick ones a row each too")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, serving() as servers:
        trees = [
            made_up(Path(folder), int(tree)) if tree.isdecimal() else Path(tree).resolve()
            for tree in options.trees
        ]
        tables = {
            interface: measure(interface, trees, options.runs, servers)
            for interface in options.only or INTERFACES
        }
    print(*markdown(tables, trees, options.all), sep="\n")


if __name__ == "__main__":
    main()
