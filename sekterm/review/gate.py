"""What fails a pipeline. No model has a say."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from sekterm.core.findings import Finding
from sekterm.core.queue import QueueEntry
from sekterm.core.vocabulary import Confidence, FindingStatus, Severity
from sekterm.review.findings import RETEST


class Problem(Struct, frozen=True, kw_only=True):
    id: str
    why: str
    severity: Severity
    title: str
    path: str
    line: int


class Known(Struct, frozen=True, omit_defaults=True):
    """A candidate or a finding that a baseline lists."""

    id: str
    rule: str = ""
    code: str = ""
    uid: str = ""


class GateResult(Struct, frozen=True, kw_only=True):
    passed: bool
    fail_on: Severity
    blockers: list[str]
    """Why the scan cannot be relied on."""
    problems: list[Problem]
    in_baseline: int = 0
    suppressed: int = 0


def judge(
    entries: Sequence[QueueEntry],
    findings: Iterable[Finding],
    blockers: list[str],
    fail_on: Severity,
    baseline: Sequence[Known] = (),
    count_suppressed: bool = False,
) -> GateResult:
    old = _in_baseline(entries, baseline)
    problems: list[Problem] = []
    excused = suppressed = 0
    for finding in findings:
        why = _trouble(finding)
        if not why or finding.severity.rank > fail_on.rank:
            continue
        known = finding.uid in old or (finding.candidates and old.issuperset(finding.candidates))
        # A baseline cannot outlast the date on which someone agreed to look again.
        if known and not finding.expired:
            excused += 1
        else:
            problems.append(_problem(finding, why))
    for entry in entries:
        urgent = entry.confidence is Confidence.HIGH and entry.severity.rank <= fail_on.rank
        if not urgent or not entry.undecided:
            continue
        if entry.id in old:
            excused += 1
        elif entry.suppressed and not count_suppressed:
            suppressed += 1
        else:
            problems.append(_problem(entry, "undecided candidate"))
    return GateResult(
        passed=not blockers and not problems,
        fail_on=fail_on,
        blockers=blockers,
        problems=problems,
        in_baseline=excused,
        suppressed=suppressed,
    )


def _trouble(finding: Finding) -> str:
    if finding.status is FindingStatus.OPEN:
        return "expired acceptance" if finding.expired else "open finding"
    # The candidate of a fixed finding stays promoted, so nothing else would notice its return.
    proposal = finding.proposal
    if finding.status is FindingStatus.FIXED and proposal and proposal.by == RETEST:
        return "fixed, but detected again"
    return ""


def _problem(subject: Finding | QueueEntry, why: str) -> Problem:
    return Problem(
        id=subject.id,
        why=why,
        severity=subject.severity,
        title=subject.title,
        path=subject.path,
        line=subject.line,
    )


def _in_baseline(entries: Sequence[QueueEntry], baseline: Sequence[Known]) -> set[str]:
    """Each row excuses one candidate: by its id or, after a rename, by its rule and code."""
    old = {known.uid or known.id for known in baseline}
    current = {entry.id for entry in entries}
    spare = Counter((k.rule, k.code) for k in baseline if k.code and k.id not in current)
    for entry in entries:
        if entry.id not in old and spare[entry.rule, entry.code] > 0:
            spare[entry.rule, entry.code] -= 1
            old.add(entry.id)
    return old
