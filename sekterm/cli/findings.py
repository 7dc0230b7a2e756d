"""`sekterm findings`, `finding show` and `retest`."""

from collections.abc import Iterator
from itertools import zip_longest
from shutil import get_terminal_size
from typing import Annotated

import msgspec
import typer

from sekterm.audit import findings as record
from sekterm.audit import retest as retesting
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_text, say, table_text
from sekterm.cli.show import block, flow_blocks, judgement_blocks
from sekterm.core.findings import Comparison, Finding, Retest
from sekterm.core.text import one_line, visible

FindingId = Annotated[str, typer.Argument(metavar="ID", help="A finding's id, such as F-3.")]

_NONE = "There are no findings yet. `sekterm promote` and `sekterm finding add` make them."


def findings(ctx: typer.Context, as_json: Json = False) -> None:
    """List the findings, the most severe first."""
    found = record.findings(project_of(ctx, create=False))
    if as_json:
        print_json([finding_json(finding) for finding in found])
    elif found:
        print(findings_table(found))
    else:
        say(_NONE)


def show(ctx: typer.Context, typed: FindingId, as_json: Json = False) -> None:
    """Show a finding with its provenance and its history."""
    project = project_of(ctx, create=False)
    finding = record.finding(project, typed)
    history = [(each.at, each.auditor, each.summary) for each in record.history(project, typed)]
    if as_json:
        trail = [dict(zip(("at", "auditor", "summary"), row, strict=True)) for row in history]
        print_json(finding_json(finding) | {"history": trail})
        return
    origin = finding.provenance
    blocks = [
        f"{finding.id}  {one_line(finding.title)}\n{table_text((), _header(finding))}",
        block("Description", finding.description),
        block("Fix", finding.fix),
        *(block(f"As recorded, {e.location}", *e.numbered()) for e in origin.excerpts),
        *(flow_blocks(origin.candidate) if origin.candidate else ()),
        *(judgement_blocks(origin.judgements) if origin.candidate else ()),
        block("History", table_text((), history)),
    ]
    print_text("\n\n".join(filter(None, blocks)))


def retest(ctx: typer.Context, as_json: Json = False) -> None:
    """Say whether each finding is still present, changed or no longer detected.

    Scan first: the same tree after a fix, or a new checkout with --project. No status changes.
    """
    comparisons = retesting.retest(project_of(ctx, create=False))
    if as_json:
        print_json([finding_json(c.finding) | {"old": c.old, "new": c.new} for c in comparisons])
    elif comparisons:
        print(findings_table([each.finding for each in comparisons]))
        for each in comparisons:
            if each.finding.retest is not Retest.STILL_PRESENT:
                heading = f"{each.finding.id} {_spaced(each.finding.retest)}"
                print_text(f"\n{block(heading, *_side_by_side(each))}")
    else:
        say(_NONE)


def finding_json(finding: Finding) -> dict[str, object]:
    return {"id": finding.id, "path": finding.path, "line": finding.line} | msgspec.structs.asdict(
        finding
    )


def findings_table(found: list[Finding]) -> str:
    rows = (
        (f.id, f.severity, f.score, _status(f), _spaced(f.retest), f.cwe, _where(f), f.title)
        for f in found
    )
    headers = ("Id", "Severity", "CVSS", "Status", "Retest", "CWE", "Location", "Title")
    return table_text(headers, rows)


def _status(finding: Finding) -> str:
    expired = ", acceptance expired" if finding.expired else ""
    proposed = f", {finding.proposal.status} proposed" if finding.proposal else ""
    return f"{finding.status}{expired}{proposed}"


def _where(finding: Finding) -> str:
    more = len(finding.locations) - 1
    return f"{finding.locations[0]}{f' +{more}' if more else ''}" if finding.locations else ""


def _spaced(retest: Retest) -> str:
    return retest.replace("_", " ")


def _header(finding: Finding) -> list[tuple[str, str]]:
    origin, risk, proposal = finding.provenance, finding.acceptance, finding.proposal
    policy = f" under the policy {origin.policy}" if origin.policy else ""
    rows = [
        ("Severity", finding.severity.value),
        ("CVSS", f"{finding.score}  {finding.vector}" if finding.vector else ""),
        ("CWE", f"CWE-{finding.cwe}" if finding.cwe else ""),
        ("Status", _status(finding)),
        ("Reason", finding.status_reason),
        ("Accepted", f"by {risk.approver}, until {risk.expires}" if risk else ""),
        ("Proposal", f"{proposal.status}, by {proposal.by}: {proposal.reason}" if proposal else ""),
        ("Retest", _spaced(finding.retest)),
        *((f"Location {n}", str(at)) for n, at in enumerate(finding.locations, 1)),
        ("Checklist", ", ".join(finding.items)),
        ("By a model", ", ".join(finding.model_written)),
        ("Lane", origin.lane),
        ("Recorded", f"by {origin.promoted_by}{policy}, at {origin.promoted_at}"),
        ("Commit", origin.commit),
    ]
    return [(label, text) for label, text in rows if text]


def _side_by_side(comparison: Comparison) -> Iterator[str]:
    width = max((get_terminal_size((160, 24)).columns - 5) // 2, 30)
    old, new = comparison.old, comparison.new
    left = [f"Then: {old.location}", *old.numbered()] if old else ["Then: not recorded"]
    right = [f"Now: {new.location}", *new.numbered()] if new else ["Now: the lines are gone"]
    # Lines too long for two columns would hide the very change that is being looked for.
    if max(map(len, left)) > width:
        yield from (*left, *right)
        return
    for before, after in zip_longest(left, right, fillvalue=""):
        yield f"{visible(before):<{width}} | {after}".rstrip()
