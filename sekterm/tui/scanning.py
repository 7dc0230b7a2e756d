"""Scanning in the background, with the queue filling as it goes."""

from sekterm.audit import scan
from sekterm.core.scans import Found, ScanOptions, ScanResult
from sekterm.core.wording import counted
from sekterm.tui.desk import Desk
from sekterm.tui.jobs import Job
from sekterm.tui.kit.ink import Ink

SCAN = "scan"


def start_scan(desk: Desk, only_if_changed: bool = False, diff: str = "") -> None:
    def work(job: Job) -> ScanResult:
        return scan.scan(desk.project, ScanOptions(diff=diff or None), job.report, job.cancel)

    def found(events: list[Found]) -> None:
        desk.found([entry for event in events for entry in event.entries])

    def start(needed: bool) -> None:
        if needed and not (only_if_changed and SCAN in desk.jobs.running):
            desk.jobs.start(SCAN, work, lambda result: tell(desk, result), found)

    if only_if_changed and scan.last_scan(desk.project):
        desk.shell.aside(lambda: scan.needs_scan(desk.project), start)
    else:
        start(True)


def tell(desk: Desk, result: ScanResult, done: str = "Scanned") -> None:
    if result.cancelled:
        desk.shell.say("The scan was cancelled. What it had found is kept.", Ink.WARN)
    elif result.failures:
        failed = "; ".join(f"the {lane.lane} lane failed: {lane.error}" for lane in result.failures)
        desk.shell.say(f"The scan is incomplete: {failed}", Ink.BAD)
    else:
        new = result.new if result.new < len(result.ids) else 0
        changes = {"new": new, "no longer detected": result.gone, "cleared": result.cleared}
        parts = [counted(len(result.ids), "candidate")]
        parts += [f"{count:,} {change}" for change, count in changes.items() if count]
        desk.shell.say(f"{done}: {', '.join(parts)}.")
