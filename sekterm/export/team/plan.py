"""Work out what the team server still lacks of an audit.

The server makes a new report of every save. So each of ours begins with a stamp, and each finding
ends with its uid: the server itself then says what has arrived, even after a reply was lost.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import takewhile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.exchange import HeldFinding, Link, SharedFinding
from sekterm.core.findings import Finding
from sekterm.core.report import Report
from sekterm.core.text import one_line, visible
from sekterm.core.vocabulary import FindingStatus, Outcome
from sekterm.core.wording import counted
from sekterm.export.team import holdings
from sekterm.export.team.client import TeamServer
from sekterm.export.team.findings import TEXT_LIMIT, identities, shared, uid_of

LIST_LIMIT = 500
"""The most findings, checklist results or rules that one report may hold."""
_REQUEST_LIMIT = 3 << 20
_SUMMARY_LIMIT = 150_000
_STAMP = re.compile(r"\[sekterm audit (\w+), state (\w+), part (\d+) of \d+\]")


class ItemResult(Struct, frozen=True):
    item_id: str
    outcome: Outcome


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The arguments of one `save_security_report`."""

    project: str
    summary: str
    findings: list[SharedFinding]
    repository: str = ""
    branch: str = ""
    commit_sha: str = ""
    reviewer: str = ""
    scope: str = ""
    review_type: str = ""
    checklist_results: list[ItemResult] | None = None
    scan_rules: list[str] | None = None


class TeamPlan(Struct, frozen=True):
    parts: list[Part]
    proposals: list[Finding]
    """Those whose status is to be proposed."""
    reopened: set[str]
    """The keys in `Link.proposed` of findings that are open again."""
    notes: list[str]


def plan(
    server: TeamServer, name: str, report: Report, rules_run: Sequence[str], link: Link
) -> TeamPlan:
    held = held_findings(server, name, link, report.findings)
    kept = {uid: each.identity for uid, each in held.items()}
    standing = sorted(report.standing, key=lambda each: (len(each.id), each.id))
    chosen = identities(standing, kept)
    findings = [shared(each, chosen[each.uid]) for each in report.standing]
    known_items = {item.id for item in holdings.checklist_items(server)}
    known_rules = {rule.id for rule in holdings.rules(server)}
    parts = _parts(name, report, findings, known_items, known_rules, rules_run)
    proposals = [
        each
        for each in report.findings
        if _needs_proposal(
            each, held.get(each.uid), link.proposed.get(proposal_key(server, name, each.uid))
        )
    ]
    notes = list(_limits(report, findings, held, known_items))
    reopened = {proposal_key(server, name, each.uid) for each in report.having(FindingStatus.OPEN)}
    return TeamPlan(missing(server, _stamped(parts, link.audit)), proposals, reopened, notes)


def proposal_key(server: TeamServer, name: str, uid: str) -> str:
    return blake2b(f"{server.url} {name}".encode(), digest_size=6).hexdigest() + uid


def held_findings(
    server: TeamServer, name: str, link: Link, findings: Sequence[Finding]
) -> dict[str, HeldFinding]:
    """By uid, the latest occurrence of each finding that this audit sent, or took from there."""
    pulled = {
        link.pulled[candidate]: finding.uid
        for finding in findings
        for candidate in finding.candidates
        if candidate in link.pulled
    }
    own = {report_id for report_id, _, _ in _own_reports(server, name, link.audit)}
    held: dict[str, HeldFinding] = {}
    for report in holdings.reports(server, name):
        if report.report_id in own or not held.keys() >= {*pulled.values()}:
            for each in holdings.findings_in(server, report.report_id):
                ours = uid_of(each) if report.report_id in own else pulled.get(each.identity, "")
                held.setdefault(ours, each)
    held.pop("", None)
    return held


def missing(server: TeamServer, parts: list[Part]) -> list[Part]:
    """Those that the audit's latest reports on the server do not already hold."""
    stamps = [stamp for part in parts if (stamp := _STAMP.match(part.summary))]
    if not stamps:
        return []
    audit, state = stamps[0][1], stamps[0][2]
    latest = takewhile(lambda own: own[1] == state, _own_reports(server, parts[0].project, audit))
    arrived = {number for _, _, number in latest}
    return [part for part, stamp in zip(parts, stamps, strict=True) if stamp[3] not in arrived]


def _own_reports(server: TeamServer, name: str, audit: str) -> Iterator[tuple[int, str, str]]:
    for each in holdings.reports(server, name):
        if (stamp := _STAMP.match(each.summary)) and stamp[1] == audit:
            yield each.report_id, stamp[2], stamp[3]


def _parts(
    name: str,
    report: Report,
    findings: list[SharedFinding],
    known_items: set[str],
    known_rules: set[str],
    rules_run: Sequence[str],
) -> list[Part]:
    project = report.project
    answered = [item for item in report.checklist if item.outcome is not Outcome.NOT_COVERED]
    results = [ItemResult(item.id, item.outcome) for item in answered if item.id in known_items]
    rules = [rule for rule in rules_run if rule in known_rules]
    other_rules = ", ".join(rule for rule in rules_run if rule not in known_rules)
    scope = project.scope_text + (f"\n\nRules run by sekterm: {other_rules}" if other_rules else "")
    first = Part(
        project=name,
        summary=_summary(report, known_items),
        findings=[],
        repository=project.repository[:500],
        branch=project.branch[:200],
        commit_sha=project.commit,
        reviewer=one_line(project.auditor)[:200],
        scope=visible(scope)[:_SUMMARY_LIMIT],
        review_type=project.review,
    )
    batches = list(_batches(findings))
    count = max(len(batches), -(-max(len(results), len(rules)) // LIST_LIMIT))
    return [
        replace(
            first,
            findings=batches[number] if number < len(batches) else [],
            checklist_results=results[number * LIST_LIMIT :][:LIST_LIMIT] or None,
            scan_rules=rules[number * LIST_LIMIT :][:LIST_LIMIT] or None,
        )
        for number in range(count)
    ]


def _batches(findings: list[SharedFinding]) -> Iterator[list[SharedFinding]]:
    batch: list[SharedFinding] = []
    size = 0
    for finding in findings:
        weight = len(msgspec.json.encode(finding))
        if len(batch) == LIST_LIMIT or size + weight > _REQUEST_LIMIT:
            yield batch
            batch, size = [], 0
        batch.append(finding)
        size += weight
    yield batch


def _summary(report: Report, known_items: set[str]) -> str:
    others = [
        f"- {item.id} ({item.title}): {item.outcome}. {one_line(item.note)}".rstrip()
        for item in report.checklist
        if item.id not in known_items and item.outcome is not Outcome.NOT_COVERED
    ]
    paragraphs = [report.summary.text]
    if others:
        paragraphs.append("\n".join(["Checklist items that this server does not have:", *others]))
    return visible("\n\n".join(paragraphs))[:_SUMMARY_LIMIT]


def _stamped(parts: list[Part], audit: str) -> list[Part]:
    state = blake2b(msgspec.json.encode(parts), digest_size=5).hexdigest()
    stamp = f"[sekterm audit {audit}, state {state}, part {{}} of {len(parts)}]"
    return [
        replace(part, summary=f"{stamp.format(number)}\n\n{part.summary}")
        for number, part in enumerate(parts, 1)
    ]


def _needs_proposal(finding: Finding, held: HeldFinding | None, proposed: str | None) -> bool:
    if finding.status is FindingStatus.OPEN or finding.status == proposed:
        return False
    if held is None:
        return finding.status is FindingStatus.ACCEPTED
    return finding.status not in (held.status, held.proposed_status)


def _limits(
    report: Report,
    findings: list[SharedFinding],
    held: Mapping[str, HeldFinding],
    known_items: set[str],
) -> Iterator[str]:
    """What the server cannot hold, and what becomes of it."""
    answered = (item for item in report.checklist if item.outcome is not Outcome.NOT_COVERED)
    closed = report.having(FindingStatus.FIXED, FindingStatus.FALSE_POSITIVE)
    uids = {finding.uid for finding in report.findings}
    reopened = (held.get(each.uid) for each in report.having(FindingStatus.OPEN))
    counts = (
        (len(findings), "finding", "CVSS, flow and provenance go into the description"),
        (
            sum(
                one_line(f.title) not in s.title
                for f, s in zip(report.standing, findings, strict=True)
            ),
            "changed title",
            "the server keeps the first, and the description gives the new one",
        ),
        (
            sum("… [cut]" in f"{f.description}{f.evidence}{f.recommendation}" for f in findings),
            "finding",
            f"a text is cut at {TEXT_LIMIT:,} characters",
        ),
        (
            sum(each.uid not in held for each in closed),
            "fixed or false finding",
            "never sent, since the server would open it",
        ),
        (
            sum(each.status == "open" for uid, each in held.items() if uid not in uids),
            "deleted or merged finding",
            "still open on the server, until someone closes it there",
        ),
        (
            sum(bool(each and each.proposed_status) for each in reopened),
            "open finding",
            "a proposal to close it waits on the server, and cannot be withdrawn from here",
        ),
        (
            sum(item.id not in known_items for item in answered),
            "checklist answer",
            "the server does not have the item, so it goes into the summary",
        ),
        (len(report.chains), "chain", "not sent"),
        (len(report.rejected), "rejection", "not sent"),
    )
    return (f"{counted(count, noun)}: {fate}." for count, noun, fate in counts if count)
