"""`sekterm gate`."""

from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit import gate as gating
from sekterm.audit.project import NoProject
from sekterm.audit.scan import needs_scan
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_table, print_text, say
from sekterm.core.vocabulary import Severity
from sekterm.core.wording import counted
from sekterm.review.gate import GateResult

GATE_FAILED = 1


def gate(
    ctx: typer.Context,
    fail_on: Annotated[Severity, typer.Option(help="The least that fails.")] = Severity.HIGH,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Excuse what this baseline, or a scan's output, lists."),
    ] = None,
    write_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write today's baseline, and pass.")
    ] = None,
    count_suppressed: Annotated[
        bool, typer.Option("--count-suppressed", help="Do not honour secreview:ignore.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Exit with 1 on an open finding, a fixed one that is detected again, an expired acceptance or
    an undecided high-confidence candidate at or above the threshold, and when there is no scan or
    a lane failed.
    """
    if write_baseline:
        written = gating.write_baseline(project_of(ctx, create=False), write_baseline)
        say(f"Wrote {counted(written, 'row')} to {write_baseline}.")
        return
    try:
        project = project_of(ctx, create=False)
    except NoProject:
        result = GateResult(passed=False, fail_on=fail_on, blockers=[gating.NO_SCAN], problems=[])
    else:
        result = gating.gate(project, fail_on, baseline, count_suppressed)
        if result.passed and project.root.exists() and needs_scan(project):
            say("The tree or the rules have changed since the scan that this result rests on.")
    if as_json:
        print_json(result)
    else:
        _print(result)
    if not result.passed:
        raise typer.Exit(GATE_FAILED)


def _print(result: GateResult) -> None:
    if result.problems:
        rows = [(p.id, p.severity, p.why, f"{p.path}:{p.line}", p.title) for p in result.problems]
        print_table(("Id", "Severity", "Problem", "Location", "Title"), rows)
    excused = {"in the baseline": result.in_baseline, "suppressed": result.suppressed}
    aside = ", ".join(f"{count:,} {why}" for why, count in excused.items() if count)
    outcome = (
        f"The gate {'passed' if result.passed else 'failed'}: "
        f"{counted(len(result.problems), 'problem')} at {result.fail_on} or above"
    )
    print_text("\n".join([*result.blockers, f"{outcome} ({aside})." if aside else f"{outcome}."]))
