"""Coverage in figures and in words, the same for the pane, the command and the report."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from sekterm.core.candidates import Location
from sekterm.core.coverage import CoverageSummary, LaneCoverage, Share, Skipped
from sekterm.core.events import LaneEnded
from sekterm.core.files import FileCoverage, FileStatus, GapKind
from sekterm.core.wording import counted

MAX_NAMED = 12


def lanes_covered(
    files: Sequence[FileCoverage], ended: Iterable[LaneEnded]
) -> tuple[LaneCoverage, ...]:
    figures = []
    for end in ended:
        lines = [file.lines for file in files if end.lane in file.lanes]
        figures.append(LaneCoverage(end.lane, len(lines), sum(lines), len(end.rules), end.error))
    return tuple(figures)


def skipped_files(files: Iterable[FileCoverage]) -> tuple[Skipped, ...]:
    reasons = Counter(file.reason for file in files if file.status is FileStatus.SKIPPED)
    return tuple(Skipped(reason, count) for reason, count in reasons.most_common())


def line_sets(locations: Iterable[Location]) -> dict[str, set[int]]:
    lines: dict[str, set[int]] = {}
    for at in locations:
        lines.setdefault(at.path, set()).update(range(at.line, at.last_line + 1))
    return lines


def is_read(location: Location, read: Mapping[str, set[int]]) -> bool:
    lines = read.get(location.path)
    return lines is not None and lines.issuperset(range(location.line, location.last_line + 1))


def lines_read(files: Iterable[FileCoverage], read: Mapping[str, set[int]]) -> Share:
    """Of the analysed files, and of any other that the auditor has begun."""
    lines = {
        file.path: file.lines
        for file in files
        if file.status is not FileStatus.SKIPPED or file.path in read
    }
    done = sum(min(len(numbers), lines.get(path, 0)) for path, numbers in read.items())
    return Share(done, sum(lines.values()))


def describe(summary: CoverageSummary) -> list[tuple[str, str]]:
    """Each figure's label and its sentence."""
    partial = f", {summary.partial:,} of them in part" if summary.partial else ""
    files = f"{summary.analysed} files{partial}" if summary.scanned else "not scanned yet"
    rows = [("Analysed", files)]
    if summary.diff:
        kept = f"the latest scan kept only the candidates on lines changed since {summary.diff}"
        rows.append(("Change only", kept))
    rows += [("Skipped", f"{counted(s.files, 'file')}: {s.reason}") for s in summary.skipped]
    rows += [(f"Lane {lane.lane}", _lane(lane)) for lane in summary.lanes]
    if off := summary.disabled:
        more = f" and {len(off) - MAX_NAMED:,} more" if off[MAX_NAMED:] else ""
        rows.append(("Disabled", ", ".join(off[:MAX_NAMED]) + more))
    caps = sum(gap.count for gap in summary.gaps if gap.kind is GapKind.CAP)
    unanswered = f", {len(summary.not_covered):,} not covered" if summary.not_covered else ""
    return [
        *rows,
        ("Gaps", f"{len(summary.gaps):,}, with {counted(caps, 'cap')} hit"),
        ("Judged", f"{summary.judged} candidates"),
        ("Decided", f"{summary.decided} candidates"),
        ("Routes", f"{summary.routes} reviewed"),
        ("Read", f"{summary.read} lines ({summary.read.fraction:.0%})"),
        ("Items", f"{summary.items} answered{unanswered}"),
        *(("Pack left out", fault) for fault in summary.refused),
    ]


def _lane(lane: LaneCoverage) -> str:
    if lane.error:
        return f"failed: {lane.error}"
    rules = f", {counted(lane.rules, 'rule')}" if lane.rules else ""
    return f"{counted(lane.files, 'file')}, {counted(lane.lines, 'line')}{rules}"
