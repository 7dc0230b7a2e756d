#!/usr/bin/env python3
"""Time sekterm, Semgrep CE and foxguard on checkouts and print Markdown tables.

The tools take turns as whole processes, so that a change in load falls on all of them. Each
figure is the median of --runs runs. Memory is the peak of the resident sizes summed over a
tool's processes. Every scan reads a temporary copy of the checkout, which is never run.

In a git checkout, the latest changes to source files are also undone, one file before each
rescan. The last of those rescans must give what a scan with no cache gives.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from pathlib import Path
from statistics import geometric_mean, median

from measure import Run, ScanError, measure, offline_prefix
from semgrep_rules import copy_security_rules

TOOLS = ("sekterm", "semgrep", "foxguard")
NOT_SOURCE = {".git", ".venv", "node_modules", "vendor", "static", "dist"}
MODIFIED = re.compile(r"^:\d+ \d+ (\w+) \w+ M\t(.+)$", re.MULTILINE)


class Scan(StrEnum):
    SEKTERM = "sekterm"
    SEMGREP = "Semgrep"
    FOXGUARD = "foxguard"
    ONE_WORKER = "One worker"
    UNCHANGED = "Rescan, no change"
    EDITED = "Rescan, added function"
    HISTORY = "Rescan, real edit"


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: tuple[str, ...]
    rule_folders: tuple[str, ...]
    edit: str  # a declaration, since a scanner might see through an added comment


LANGUAGES = (
    Language("Python", (".py",), ("python",), "def edit%d(x): return x"),
    Language(
        "JS/TS",
        (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx"),
        ("javascript", "typescript"),
        "function edit%d(x) { return x }",
    ),
    Language("Java", (".java",), ("java",), "class Edit%d { int f(int x) { return x; } }"),
    Language("Go", (".go",), ("go",), "func edit%d(x int) int { return x }"),
    Language("PHP", (".php",), ("php",), "function edit%d($x) { return $x; }"),
)


@dataclass(frozen=True)
class Result:
    name: str
    language: Language
    lines: int
    runs: dict[Scan, list[Run]]

    def seconds(self, scan: Scan) -> float:
        return median(run.seconds for run in self.runs[scan])

    def megabytes(self, scan: Scan) -> float:
        return median(run.peak_bytes for run in self.runs[scan]) / 1e6


def source_lines(tree: Path, language: Language) -> dict[Path, int]:
    """Lines per file, without vendored code: bundled scripts would outweigh the application."""
    return {
        path: path.read_bytes().count(b"\n")
        for path in sorted(tree.rglob("*"))
        if path.suffix in language.suffixes
        and NOT_SOURCE.isdisjoint(path.relative_to(tree).parts)
        and path.is_file()
        and not path.is_symlink()
    }


def file_to_edit(tree: Path, lines: dict[Path, int]) -> Path:
    """The file of median length."""
    files = sorted(without_tests(tree, lines) or lines, key=lines.__getitem__)
    return files[len(files) // 2]


def without_tests(tree: Path, files: Iterable[Path]) -> list[Path]:
    """A default scan may skip tests, and then an edit to one costs nothing."""
    return [path for path in files if not re.search("(?i)test|spec", str(path.relative_to(tree)))]


def earlier_versions(checkout: Path, tree: Path, files: list[Path]) -> Iterator[tuple[Path, bytes]]:
    """From each commit in turn, the newest first: one of these files as it was before."""

    def git(*words: str) -> bytes:
        return subprocess.run(["git", "-C", checkout, *words], capture_output=True).stdout

    log = git("log", "-500", "--no-merges", "--raw", "--no-abbrev", "--format=%x00")
    seen: set[Path] = set()
    for commit in log.decode(errors="replace").split("\0"):
        blobs = {tree / path: blob for blob, path in MODIFIED.findall(commit)}
        if path := next((path for path in blobs if path in files and path not in seen), None):
            yield path, git("cat-file", "blob", blobs[path])
        seen |= blobs.keys()


@dataclass(frozen=True)
class Bench:
    """The scans of one copied tree."""

    args: argparse.Namespace
    tree: Path
    scratch: Path

    @property
    def output(self) -> Path:
        return self.scratch / "out.sarif"

    def run(self, tool: str, *words: str | Path, **env: str) -> Run:
        self.output.unlink(missing_ok=True)
        argv = [getattr(self.args, tool), *map(str, words)]
        run = measure(argv, self.tree, env, self.args.timeout)
        if not self.output.is_file() or not self.output.stat().st_size:
            raise ScanError(f"{tool} wrote no SARIF")
        return run

    def new_home(self) -> str:
        return tempfile.mkdtemp(prefix="home-", dir=self.scratch)

    def sekterm(self, home: str, *options: str, **env: str) -> Run:
        words = ("scan", self.tree, *options, "--format", "sarif", "--output", self.output)
        return self.run("sekterm", *words, SEKTERM_HOME=home, **env)

    def cold_scans(self, rules: Path) -> Iterator[tuple[Scan, Run]]:
        for _ in range(self.args.runs):
            if "sekterm" in self.args.tools:
                yield Scan.SEKTERM, self.sekterm(self.new_home(), "--no-cache")
                if self.args.one_worker:
                    run = self.sekterm(self.new_home(), "--no-cache", SEKTERM_WORKERS="1")
                    yield Scan.ONE_WORKER, run
            if "semgrep" in self.args.tools:
                offline = ("--metrics=off", "--disable-version-check", "--oss-only")
                options = ("-j", str(self.args.jobs), "-q", "--config", rules)
                report = ("--sarif", "-o", self.output)
                yield Scan.SEMGREP, self.run("semgrep", "scan", *offline, *options, *report, ".")
            if "foxguard" in self.args.tools:
                run = self.run("foxguard", "-f", "sarif", "--output", self.output, ".")
                yield Scan.FOXGUARD, run

    def rescans(self, edited: Path, language: Language) -> Iterator[tuple[Scan, Run]]:
        home = self.new_home()
        self.sekterm(home)
        for number in range(self.args.runs):
            yield Scan.UNCHANGED, self.sekterm(home)
            with edited.open("a", encoding="utf-8") as handle:
                handle.write(f"\n{language.edit % number}\n")
            yield Scan.EDITED, self.sekterm(home)

    def history(self, versions: Iterable[tuple[Path, bytes]]) -> Iterator[tuple[Scan, Run]]:
        home = self.new_home()
        self.sekterm(home)
        for path, content in islice(versions, self.args.edits):
            path.write_bytes(content)
            yield Scan.HISTORY, self.sekterm(home)
        cached = self.output.read_bytes()
        self.sekterm(home, "--no-cache")
        if self.output.read_bytes() != cached:
            raise ScanError("a rescan differs from a scan with no cache")


def benchmark(checkout: Path, args: argparse.Namespace) -> Result:
    name = checkout.resolve().name
    with tempfile.TemporaryDirectory(prefix="speed-") as temp:
        scratch = Path(temp).resolve()
        tree, rules = scratch / "tree", scratch / "rules"
        shutil.copytree(checkout, tree, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        sources = {language: source_lines(tree, language) for language in LANGUAGES}
        language, lines = max(sources.items(), key=lambda item: sum(item[1].values()))
        if not lines:
            raise ValueError(f"no source files in {checkout}")
        if "semgrep" in args.tools:
            copy_security_rules(args.semgrep_rules, language.rule_folders, rules)
        bench = Bench(args, tree, scratch)
        phases = [bench.cold_scans(rules)]
        if "sekterm" in args.tools:
            phases.append(bench.rescans(file_to_edit(tree, lines), language))
            if (checkout / ".git").exists():
                versions = earlier_versions(checkout, tree, without_tests(tree, lines))
                phases.append(bench.history(versions))
        runs: dict[Scan, list[Run]] = defaultdict(list)
        for scan, run in (item for phase in phases for item in phase):
            print(f"{name}: {scan}: {run.seconds:.2f} s", file=sys.stderr, flush=True)
            runs[scan].append(run)
    return Result(name, language, sum(lines.values()), dict(runs))


def table(results: list[Result], wanted: list[Scan], ratios: list[tuple[Scan, Scan]]) -> str:
    """Times and memory of the wanted scans that were run, then ratios of their times."""
    measured = set.intersection(*(set(result.runs) for result in results))
    scans = [scan for scan in wanted if scan in measured]
    ratios = [pair for pair in ratios if set(pair) <= measured]

    def cells(group: list[Result]) -> Iterator[str]:
        for scan in scans:
            seconds = geometric_mean(r.seconds(scan) for r in group)
            sizes = [r.megabytes(scan) for r in group]
            memory = f"{geometric_mean(sizes):.0f}" if all(sizes) else "too brief to sample"
            yield f"{seconds:.2f} ({memory})"
        for top, bottom in ratios:
            yield f"{geometric_mean(r.seconds(top) / r.seconds(bottom) for r in group):.2f}"

    header = ["Repository", "Lines", *(f"{scan} s (peak MB)" for scan in scans)]
    header += [f"{top} ÷ {bottom}" for top, bottom in ratios]
    rows = [header, ["---"] * len(header)]
    rows += [[r.name, f"{r.lines:,} {r.language.name}", *cells([r])] for r in results]
    rows.append(["Geometric mean", "", *cells(results)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def report(results: list[Result], runs: int) -> str:
    peers, rescans = [Scan.SEMGREP, Scan.FOXGUARD], [Scan.UNCHANGED, Scan.EDITED, Scan.HISTORY]
    network = "without a network" if offline_prefix() else "with the network reachable"
    parts = [
        f"Medians of {runs} run(s) on {os.cpu_count()} cores, {network}.",
        table(results, [Scan.SEKTERM, *peers], [(peer, Scan.SEKTERM) for peer in peers]),
    ]
    if Scan.SEKTERM in results[0].runs:
        ratios = [*((Scan.SEKTERM, scan) for scan in rescans), (Scan.ONE_WORKER, Scan.SEKTERM)]
        parts.append(table(results, [*rescans, Scan.ONE_WORKER], ratios))
    return "\n\n".join(parts)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("checkouts", type=Path, nargs="+")
    add("--runs", type=int, default=3, help="runs of each scan (default 3)")
    add("--edits", type=int, default=9, help="real edits to undo in a git checkout (default 9)")
    add("--tools", type=lambda text: text.split(","), default=TOOLS, help=",".join(TOOLS))
    add("--semgrep-rules", type=Path, help="a checkout of semgrep/semgrep-rules")
    add("--jobs", type=int, default=os.cpu_count(), help="Semgrep's -j (default: every core)")
    add("--one-worker", action="store_true", help="also time sekterm with SEKTERM_WORKERS=1")
    add("--timeout", type=float, default=600, help="seconds per scan")
    for tool in TOOLS:
        add(f"--{tool}", default=tool, metavar="PATH", help="the program, if it is not on PATH")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if "semgrep" in args.tools and not args.semgrep_rules:
        parser.error("Semgrep needs --semgrep-rules")
    for checkout in args.checkouts:
        if not checkout.is_dir():
            parser.error(f"{checkout} is not a folder")
    for tool in args.tools:
        if tool not in TOOLS:
            parser.error(f"unknown tool {tool!r}: choose from {', '.join(TOOLS)}")
        if not (program := shutil.which(getattr(args, tool))):
            parser.error(f"{tool} not found: name it with --{tool}, or leave it out of --tools")
        setattr(args, tool, os.path.abspath(program))  # scans run in another folder
    return args


def main() -> None:
    args = parse_arguments()
    try:
        results = [benchmark(checkout, args) for checkout in args.checkouts]
    except (OSError, ValueError, ScanError) as error:
        sys.exit(f"speed.py: {error}")
    print(report(results, args.runs))


if __name__ == "__main__":
    main()
