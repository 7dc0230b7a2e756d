"""Pass or fail for a pipeline, and the baselines that excuse what was already there."""

from pathlib import Path

import msgspec
from msgspec import Struct, field

from sekterm.audit.project import Project
from sekterm.core.errors import InputError
from sekterm.core.given import read_given
from sekterm.core.output import write_whole
from sekterm.core.runs import RunStatus
from sekterm.core.scans import failure_of
from sekterm.core.vocabulary import FindingStatus, Severity
from sekterm.review import findings
from sekterm.review.gate import GateResult, Known, judge
from sekterm.store import queue, runs, scans

MAX_BASELINE_MEGABYTES = 256
NO_SCAN = "There is no scan. Run `sekterm scan` first."


class _SarifResult(Struct):
    fingerprints: dict[str, str] = field(default_factory=dict)


class _SarifRun(Struct):
    results: list[_SarifResult] = field(default_factory=list)


class _Sarif(Struct):
    runs: list[_SarifRun]


def gate(
    project: Project,
    fail_on: Severity = Severity.HIGH,
    baseline: Path | None = None,
    count_suppressed: bool = False,
) -> GateResult:
    known = _read_baseline(baseline) if baseline else []
    store = project.store
    entries, found = queue.entries(store), findings.load(store)
    return judge(entries, found, _blockers(project), fail_on, known, count_suppressed)


def write_baseline(project: Project, file: Path) -> int:
    """Record today's candidates and open findings, and return how many there are."""
    if blockers := _blockers(project):
        raise InputError(blockers[0])
    known = [Known(each.id, each.rule, each.code) for each in queue.entries(project.store)]
    known += [
        Known(each.id, uid=each.uid)
        for each in findings.load(project.store)
        if each.status is FindingStatus.OPEN
    ]
    # One row a line, in a fixed order, so that a change to the baseline is easy to review.
    rows = sorted(msgspec.json.encode(each).decode() for each in known)
    write_whole(file, "[\n" + ",\n".join(rows) + "\n]\n")
    return len(known)


def _blockers(project: Project) -> list[str]:
    if scans.last_scan(project.store) is None:
        return [NO_SCAN]
    lanes = scans.lanes(project.store)
    blockers = [failure_of(each) for each in lanes if each.error]
    (latest,) = runs.runs(project.store, "scan", 1)
    if latest.status is not RunStatus.DONE and not blockers:
        blockers.append(f"The latest scan is not complete ({latest.status}). Scan again.")
    return blockers


def _read_baseline(file: Path) -> list[Known]:
    text = read_given(file, MAX_BASELINE_MEGABYTES)
    try:
        parsed: list[Known] | _Sarif = msgspec.json.decode(text, type=list[Known] | _Sarif)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{file} is no baseline ({error}). Make one with `sekterm gate --write-baseline`."
        ) from error
    if isinstance(parsed, list):
        return parsed
    results = (result for run in parsed.runs for result in run.results)
    return [Known(identity) for result in results for identity in result.fingerprints.values()]
