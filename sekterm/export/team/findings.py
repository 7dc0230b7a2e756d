"""A finding in the team server's words, and the way back to ours."""

import re
from collections.abc import Iterable, Mapping

from sekterm.core.cwe import family
from sekterm.core.exchange import HeldFinding, Identity, SharedFinding
from sekterm.core.findings import Finding
from sekterm.core.report import labelled
from sekterm.core.text import one_line, visible
from sekterm.core.vocabulary import Lane
from sekterm.export import wording

TEXT_LIMIT = 8000
"""For each of a finding's texts, so that 500 findings fit in one request."""
_TITLE_LIMIT = 200
_RULE_LIMIT = 60
_PATH_LIMIT = 500
_SIGNATURE = re.compile(r"\n\(sekterm finding \S+, (\S+)\)\s*\Z")
_CATEGORIES = {Lane.DEPENDENCY: "dependency", Lane.ROUTE: "api"}
_CREDENTIALS = 798


def uid_of(held: HeldFinding) -> str:
    """Which of our findings the server's is; empty for someone else's."""
    signed = _SIGNATURE.search(held.description)
    return signed[1] if signed else ""


def identities(findings: Iterable[Finding], kept: Mapping[str, Identity]) -> dict[str, Identity]:
    """By uid. Twins in one file would be one finding to the server, so a later one shows its id."""
    chosen = dict(kept)
    taken = {_key(identity) for identity in kept.values()}
    for finding in findings:
        if finding.uid in chosen:
            continue
        rule, path = one_line(wording.rule_of(finding))[:_RULE_LIMIT], finding.path[-_PATH_LIMIT:]
        title = one_line(finding.title)[:_TITLE_LIMIT]
        identity = Identity(rule, path or None, title)
        if _key(identity) in taken or len(title) < 3:
            mark = f" ({finding.id})"
            identity = Identity(rule, path or None, title[: _TITLE_LIMIT - len(mark)] + mark)
        taken.add(_key(identity))
        chosen[finding.uid] = identity
    return chosen


def shared(finding: Finding, identity: Identity) -> SharedFinding:
    """What the server has no field for goes into the description."""
    main = finding.locations[0] if finding.locations else None
    notes = []
    if identity.title.removesuffix(f" ({finding.id})") != finding.title:
        notes.append(f"Title: {finding.title}")
    if main and identity.file_path != main.path:
        notes.append(f"Now at: {main}")
    if finding.vector:
        notes.append(f"CVSS: {finding.score} {finding.vector}")
    if others := finding.locations[1:]:
        notes.append(f"Also at: {', '.join(map(str, others))}")
    for flow in wording.flows_of(finding)[:1]:
        notes.append(
            f"Flow: {' -> '.join(dict.fromkeys(str(step.location) for step in flow.steps))}"
        )
    notes += [*wording.advisories_of(finding), wording.provenance_text(finding)]
    body = _cut(f"{wording.description_of(finding)}\n\n" + "\n".join(notes))
    excerpts = finding.provenance.excerpts[:1]
    evidence = [line for each in excerpts for _, is_hit, line in each.rows() if is_hit]
    return SharedFinding(
        title=identity.title,
        severity=finding.severity,
        description=f"{body}\n(sekterm finding {finding.id}, {finding.uid})",
        rule_id=identity.rule_id,
        category=_category(finding),
        cwe=f"CWE-{finding.cwe}" if finding.cwe else None,
        file_path=identity.file_path,
        line_start=main.line if main else None,
        line_end=main.last_line if main else None,
        evidence=_cut("\n".join(evidence)) or None,
        recommendation=_cut(labelled(finding, "fix")) or None,
    )


def _category(finding: Finding) -> str:
    candidate = finding.provenance.candidate
    if family(finding.cwe or 0) == _CREDENTIALS:
        return "secret"
    return _CATEGORIES.get(candidate.lane, "code") if candidate else "code"


def _key(identity: Identity) -> tuple[str | None, ...]:
    return identity.rule_id, identity.file_path, identity.title.strip().lower()


def _cut(text: str) -> str:
    text = visible(text).strip()
    return text if len(text) <= TEXT_LIMIT else f"{text[:TEXT_LIMIT]}… [cut]"
