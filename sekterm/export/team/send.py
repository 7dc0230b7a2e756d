"""Carry out a plan. Any step may be repeated after a failure."""

import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from sekterm.core.findings import Finding
from sekterm.core.text import one_line
from sekterm.core.wording import counted
from sekterm.export.http import quoted
from sekterm.export.team.client import TeamServer, ToolRefusal
from sekterm.export.team.plan import Part, missing
from sekterm.export.wording import status_note, words

_REASON_LIMIT = 1000
_LATER_OCCURRENCE = re.compile(r"act on finding (\d+)")


class _Saved(Struct):
    report_id: int
    warnings: list[str] = []


def save(server: TeamServer, parts: list[Part]) -> Iterator[str]:
    for part in missing(server, parts):
        saved = server.one("save_security_report", _Saved, msgspec.to_builtins(part))
        yield f"Saved report {saved.report_id}, with {counted(len(part.findings), 'finding')}."
        yield from (f"The server warns: {quoted(warning)}" for warning in saved.warnings)


def propose(server: TeamServer, finding_id: int, finding: Finding) -> None:
    reason = f"The auditor set {finding.id} to {words(finding.status)}. {status_note(finding)}"
    arguments = {
        "finding_id": finding_id,
        "status": finding.status,
        "reason": one_line(reason)[:_REASON_LIMIT],
    }
    try:
        server.text("propose_finding_status", arguments)
    except ToolRefusal as refusal:
        # Someone else's report has repeated the finding since.
        later = _LATER_OCCURRENCE.search(str(refusal))
        if later is None:
            raise
        server.text("propose_finding_status", {**arguments, "finding_id": int(later[1])})
