"""Every command, timed as a whole process, in the order of an audit."""

import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from sekterm.audit import checklists, findings, queue, runs, status
from sekterm.audit.project import open_project
from sekterm.cli.commands import COMMANDS
from sekterm.core.report import ReportFormat
from sekterm.core.vocabulary import FindingStatus

from servers import Servers, advisories

SEKTERM = str(Path(sys.executable).with_name("sekterm"))
STRUCTURAL = 'cpg.call.name("exec.*").whereNot(_.argument(1).isLiteral)'
FLOWS = "cpg.sink.reachableByFlows(cpg.source)"

# A line is its row's label, then after a bar the rest of its arguments. A label's end in brackets
# is only a remark.
_AUDIT = (
    "--help",
    "scan (the first)",
    "scan (nothing changed)",
    "candidates",
    "candidates --json",
    "show | {first}",
    "routes",
    "coverage",
    "unread",
    f"query (structural) | '{STRUCTURAL}'",
    f"query (flows) | '{FLOWS}'",
    "query --pattern | 'eval($CODE)'",
    "variants | {first}",
    "presets",
    "teach | sanitiser '*.strip'",
    "lessons",
    "model setup | --base-url {model} --model scripted",
    "model check",
    "model calibrate",
    "triage --dry-run",
    "triage (20 candidates) | --max-candidates 20",
    "runs",
    "run show | {run}",
    "run replay | {run}",
    "promote | {first}",
    "reject | {second} --reason safe",
    "reopen | {second}",
    "defer | {second}",
    "undo",
    "note | {second} Later",
    "bookmark | {place}",
    "notes",
    "read | {place}",
    "log",
    "checklist",
    "checklist domains",
    "checklist show | {item}",
    "checklist propose | {item}",
    "checklist accept | {item}",
    "checklist set | {item} ok",
    "checklist dismiss | api --reason none",
    "finding add | {place} --cwe 89",
    "finding edit | F-2 --severity low",
    "finding merge | F-1 F-2",
    "finding status | F-1 false_positive --reason safe",
    "finding show | F-1",
    "finding delete | F-1",
    "promote --filter (all) | is:undecided",
    "finding proposal | {proposed} dismiss",
    "findings",
    "retest",
    "summary",
    *(f"report --format {kind} | --output {{folder}}/report{kind.suffix}" for kind in ReportFormat),
    "import | {folder}/report.sarif",
    "gate",
    "push | --url {url}",
    "push --to defectdojo | --url {url}",
    "pull | --url {url}",
    "standards",
    "agents-md",
    "advisories import | {folder}/all.zip",
    "advisories update | --url {url}",
    "advisories status",
    "library list",
    "library show | {item} --output {folder}/pack.yaml",
    "library import | {folder}/pack.yaml",
    "library disable | {item}",
    "library enable | {item}",
    "library test",
    "projects",
    "project show",
    "project set | --client Shop",
    "project copy | {folder}/copy.db",
    "project delete | --yes",
)
_IN_OTHER_INTERFACES = {"demo", "mcp"}
_MAY_FAIL = {"gate": 1, "model check": 3, "model calibrate": 3}
"""The status with which each says no. The stand-in confirms everything, so it fails its tests."""


def run(*arguments: object, cwd: Path | None = None, allowed: int = 0) -> float:
    """The seconds that a command takes."""
    words = list(map(str, arguments))
    started = time.perf_counter()
    done = subprocess.run([SEKTERM, *words], cwd=cwd, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    if done.returncode not in (0, allowed):
        raise SystemExit(f"sekterm {shlex.join(words)}: status {done.returncode}\n{done.stderr}")
    return seconds


class _Subjects(dict[str, object]):
    """What the lines name, each looked up when it is first needed."""

    def __init__(self, tree: Path, **known: object) -> None:
        super().__init__(known)
        self._tree = tree

    def __missing__(self, name: str) -> object:
        with open_project(self._tree) as project:
            match name:
                case "first" | "second" | "place":
                    first, second = queue.entries(project, limit=2)
                    self.update(
                        first=first.id, second=second.id, place=f"{first.path}:{first.line}"
                    )
                case "item":
                    self[name] = checklists.items(project, staleness=False)[0].id
                case "run":
                    self[name] = runs.list_runs(project)[0].run.id
                case "proposed":
                    self[name] = key = findings.findings(project)[0].id
                    status.propose_status(project, key, FindingStatus.FIXED, "Bound now.", "agent")
        return self[name]


def _words(line: str) -> tuple[str, str, list[str]]:
    """A line's command, its label, and all its arguments."""
    label, _, rest = line.partition(" | ")
    typed, bracket, remark = label.partition(" (")
    return (
        typed.partition("--")[0].strip(),
        f"`{typed}`{bracket}{remark}",
        shlex.split(f"{typed} {rest}"),
    )


def audit(tree: Path, folder: Path, servers: Servers) -> Iterator[tuple[str, float]]:
    lines = list(map(_words, _AUDIT))
    if missing := COMMANDS.keys() - _IN_OTHER_INTERFACES - {command for command, _, _ in lines}:
        raise SystemExit(f"Add a line to {__file__} for: {', '.join(sorted(missing))}.")
    (folder / "all.zip").write_bytes(advisories())
    subjects = _Subjects(tree, folder=folder, model=servers.model.url, url=servers.url)
    for command, label, words in lines:
        arguments = [word.format_map(subjects) for word in words]
        yield label, run(*arguments, cwd=tree, allowed=_MAY_FAIL.get(command, 0))
