"""Findings that others wrote, on the team server or through MCP, as candidates to triage."""

import re
from contextlib import suppress

from sekterm.core.candidates import Candidate, Location
from sekterm.core.cwe import parse_cwe
from sekterm.core.errors import InputError
from sekterm.core.exchange import SharedFinding
from sekterm.core.text import one_line, window
from sekterm.core.vocabulary import Confidence, Lane
from sekterm.evidence.citations import Cited, verify
from sekterm.evidence.source import Source
from sekterm.lanes.report import UNCLASSIFIED

_TEXT_LIMIT = 8000
_NEARBY = 20


def as_candidate(finding: SharedFinding, source: Source, lane: Lane, author: str) -> Candidate:
    """Raises InputError, with the reason, for one that names no line of the tree."""
    path = (finding.file_path or "").strip().replace("\\", "/").removeprefix("./")
    lines = source.lines(path) if path else ()
    if not lines:
        raise InputError(f"{one_line(path)} is not in the tree" if path else "it names no file")
    line = finding.line_start or 1
    if not 0 < line <= len(lines):
        raise InputError(f"{one_line(path)} has no line {line}")
    last = min(max(finding.line_end or line, line), len(lines))
    place = Location(path, line, end_line=last if last > line else 0)
    problem = citation_problem(finding, place, source)
    cwe = None
    with suppress(InputError):
        cwe = parse_cwe(finding.cwe or "")
    facts = [f"Reported by {author}."]
    facts.append(
        f"Its citation is not verified: {problem}." if problem else "Its citation is verified."
    )
    if cwe is None:
        facts.append("It named no CWE.")
    return Candidate(
        lane=lane,
        rule=one_line(finding.rule_id or f"{lane}-cwe-{cwe or UNCLASSIFIED}")[:200],
        title=window(one_line(source.mask(finding.title[:_TEXT_LIMIT]))),
        cwe=cwe or UNCLASSIFIED,
        severity=finding.severity,
        confidence=Confidence.LOW if problem else Confidence.MEDIUM,
        location=place,
        code=window(lines[line - 1]),
        reason=source.mask(finding.description[:_TEXT_LIMIT]),
        fix=source.mask((finding.recommendation or "")[:_TEXT_LIMIT]),
        facts=tuple(facts),
    )


def citation_problem(finding: SharedFinding, place: Location, source: Source) -> str:
    """Why the quoted evidence is not at the place that the finding gives; empty if it is."""
    quote = re.sub(r"(?m)^```.*$", "", source.mask((finding.evidence or "")[:_TEXT_LIMIT])).strip()
    if not quote:
        return "it quotes no code"
    lines = range(place.line, min(place.last_line, place.line + _NEARBY) + 1)
    problems = [
        verify([Cited(place.path, n, quote)], source, subject=place)[0].problem for n in lines
    ]
    return problems[0] if all(problems) else ""
