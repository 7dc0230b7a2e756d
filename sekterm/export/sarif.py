"""SARIF 2.1.0, written so that GitHub, GitLab and DefectDojo all read the same thing."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import quote

import msgspec
from msgspec import Struct

from sekterm import __version__
from sekterm.core.candidates import Candidate, Flow, FlowStep, Location
from sekterm.core.files import Gap, GapKind
from sekterm.core.scoring import severity_of
from sekterm.core.text import visible
from sekterm.core.vocabulary import Severity
from sekterm.workspace.names import system_name

SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
FINGERPRINT = "sekterm/v1"
DESCRIPTION_LIMIT = 1024
"""GitHub's limit on a rule's descriptions."""
RELATED_LIMIT = 1000
"""GitHub refuses the whole log for one result with more."""
MESSAGE_LIMIT = 2048
"""GitLab drops a result whose message is longer."""

type _Json = dict[str, Any]

# Each consumer turns a number back into a severity, so these sit inside all of their bands.
_GRADES = {
    Severity.CRITICAL: ("error", 9.5),
    Severity.HIGH: ("error", 8.0),
    Severity.MEDIUM: ("warning", 5.5),
    Severity.LOW: ("note", 2.0),
    Severity.INFO: ("note", 0.0),
}
_LINK = re.compile(r"\[([^\[\]]*)\](?=\()")
_PLACEHOLDER = re.compile(r"\{\d+\}")


class Result(Struct, frozen=True, kw_only=True):
    """What a candidate and a finding have in common, as far as SARIF can say it."""

    identity: str
    rule: str
    title: str
    message: str
    reason: str
    fix: str
    cwe: int | None
    severity: Severity
    score: float | None = None
    location: Location
    code: str
    flows: tuple[Flow, ...] = ()
    related: tuple[Location, ...] = ()
    suppressed_in_source: bool = False
    dismissal: str | None = None
    """Why the auditor holds that this is a false positive."""
    properties: Mapping[str, object] = {}


def candidates_sarif(
    candidates: Iterable[Candidate],
    gaps: Iterable[Gap] = (),
    rejected: Mapping[str, str] | None = None,
) -> str:
    """The log of a scan. `rejected` gives the auditor's reason for each rejected candidate's id."""
    reasons = rejected or {}
    return write_sarif([_from_candidate(each, reasons.get(each.id)) for each in candidates], gaps)


def write_sarif(results: Sequence[Result], gaps: Iterable[Gap] = ()) -> str:
    gaps = list(gaps)
    rule_ids = _rule_ids(results)
    indexes: dict[str, int] = {}
    rules: list[_Json] = []
    written = []
    for result in results:
        rule_id = rule_ids[result.rule, result.cwe, result.severity]
        if rule_id not in indexes:
            indexes[rule_id] = len(rules)
            rules.append(_rule(rule_id, result))
        written.append(_result(result, rule_id, indexes[rule_id]))
    invocation = {
        "executionSuccessful": not any(gap.kind is GapKind.FAILED and not gap.path for gap in gaps),
        "toolExecutionNotifications": [_notification(gap) for gap in gaps],
    }
    run = {
        "tool": {"driver": {"name": "sekterm", "semanticVersion": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": written,
    }
    log = {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}
    return msgspec.json.encode(log).decode() + "\n"


def _from_candidate(candidate: Candidate, dismissal: str | None) -> Result:
    return Result(
        identity=candidate.id or f"{candidate.rule}@{candidate.location}",
        rule=candidate.rule,
        title=candidate.title,
        message=f"{candidate.title}. {candidate.reason}" if candidate.reason else candidate.title,
        reason=candidate.reason,
        fix=candidate.fix,
        cwe=candidate.cwe,
        severity=candidate.severity,
        location=candidate.location,
        code=candidate.code,
        flows=candidate.flows,
        related=candidate.related,
        suppressed_in_source=candidate.suppressed,
        dismissal=dismissal,
        properties={"lane": candidate.lane, "confidence": candidate.confidence},
    )


def _rule_ids(results: Sequence[Result]) -> dict[tuple[str, int | None, Severity], str]:
    """Consumers read the CWE and the severity from the rule, so a rule with several is split."""
    variants: defaultdict[str, set[tuple[int | None, Severity]]] = defaultdict(set)
    for result in results:
        variants[result.rule].add((result.cwe, result.severity))
    ids = {}
    for rule, seen in variants.items():
        cwes, severities = map(set, zip(*seen, strict=True))
        for cwe, severity in seen:
            by_cwe = f"/cwe-{cwe}" if cwe and len(cwes) > 1 else ""
            by_severity = f"/{severity}" if len(severities) > 1 else ""
            ids[rule, cwe, severity] = rule + by_cwe + by_severity
    return ids


def _grade(result: Result) -> tuple[str, float]:
    """The CVSS score stands for the severity only while the auditor has not overruled it."""
    level, typical = _GRADES[result.severity]
    agrees = result.score is not None and severity_of(result.score) is result.severity
    return level, (result.score or typical) if agrees else typical


def _rule(rule_id: str, result: Result) -> _Json:
    level, score = _grade(result)
    reason = result.reason or result.title
    tags = ["security", *([f"external/cwe/cwe-{result.cwe}"] if result.cwe else [])]
    return {
        "id": rule_id,
        "shortDescription": _message(result.title, DESCRIPTION_LIMIT),
        "fullDescription": _message(reason, DESCRIPTION_LIMIT),
        "help": _message(result.fix or reason),
        "defaultConfiguration": {"level": level},
        "properties": {"tags": tags, "security-severity": str(score)},
    }


def _result(result: Result, rule_id: str, rule_index: int) -> _Json:
    level, score = _grade(result)
    written: _Json = {
        "ruleId": rule_id,
        "ruleIndex": rule_index,
        "level": level,
        "rank": round(score * 10, 1),
        "message": _message(result.message),
        "locations": [_location(result.location, result.code)],
        "fingerprints": {FINGERPRINT: result.identity},
        "partialFingerprints": {"primaryLocationLineHash": f"{result.identity}:1"},
        "properties": {"severity": result.severity, **result.properties},
    }
    if flows := [_code_flow(flow) for flow in result.flows if flow.steps]:
        written["codeFlows"] = flows
    if result.related:
        written["relatedLocations"] = [
            {"id": number, **_location(place)}
            for number, place in enumerate(result.related[:RELATED_LIMIT], 1)
        ]
    if result.dismissal is not None:
        written["suppressions"] = [
            {"kind": "external", "status": "accepted", "justification": visible(result.dismissal)}
        ]
    elif result.suppressed_in_source:
        written["suppressions"] = [{"kind": "inSource"}]
    return written


def _code_flow(flow: Flow) -> _Json:
    written: _Json = {"threadFlows": [{"locations": [_step(step) for step in flow.steps]}]}
    if flow.route:
        written["message"] = _message(flow.route)
    return written


def _step(step: FlowStep) -> _Json:
    location = _location(step.location, step.code)
    location["message"] = _message(f"{step.kind} {step.label}".rstrip())
    return {"location": location, "kinds": [step.kind]}


def _location(place: Location, code: str = "") -> _Json:
    column = place.column or 1
    region: _Json = {
        "startLine": max(place.line, 1),
        "startColumn": column,
        "endLine": max(place.last_line, 1),
        "endColumn": place.end_column or column + max(len(code), 1),
    }
    if code:
        region["snippet"] = {"text": visible(code)}
    return {"physicalLocation": {"artifactLocation": _artifact(place.path), "region": region}}


@lru_cache(maxsize=4096)
def _artifact(path: str) -> _Json:
    return {"uri": quote(os.fsencode(system_name(path))), "uriBaseId": "%SRCROOT%"}


def _notification(gap: Gap) -> _Json:
    written: _Json = {
        "level": "error" if gap.kind is GapKind.FAILED else "note",
        "message": _message(gap.message),
        "properties": {"lane": gap.lane, "kind": gap.kind, "count": gap.count},
    }
    if gap.path:
        written["locations"] = [_location(Location(gap.path, gap.line))]
    return written


def _message(text: str, limit: int = MESSAGE_LIMIT) -> _Json:
    """SARIF reads `[a](b)` as a link and `{0}` as an argument, even in plain text."""
    text = visible(text)
    if "](" in text:
        text = _LINK.sub(r"\\[\1\\]", text)
    if "{" in text:
        text = _PLACEHOLDER.sub(r"{\g<0>}", text)
    return {"text": text if len(text) <= limit else text[: limit - 1] + "…"}
