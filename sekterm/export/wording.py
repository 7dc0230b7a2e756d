"""The sentences about a finding that every format shares."""

from collections.abc import Sequence

from sekterm.core.candidates import Flow, Location
from sekterm.core.checklists import ItemState
from sekterm.core.cwe import weakness
from sekterm.core.findings import Finding, Retest
from sekterm.core.report import MODEL_WRITTEN, labelled
from sekterm.core.vocabulary import Lane

_FEW = 8
_ORIGINS = {"auditor": "Found by reading the code", "checklist": "Raised from a checklist item"}
_RETESTS = {
    Retest.STILL_PRESENT: "",
    Retest.CHANGED: "The code has changed since this was recorded.",
    Retest.NO_LONGER_DETECTED: "The latest scan no longer detects this. That proves no fix.",
}


def words(word: str) -> str:
    return word.replace("_", " ").replace("-", " ")


def cwe_text(cwe: int | None) -> str:
    if cwe is None:
        return ""
    known = weakness(cwe)
    return f"CWE-{cwe} {known.name}" if known else f"CWE-{cwe}"


def span(location: Location) -> str:
    return (
        f"{location}-{location.last_line}" if location.last_line > location.line else str(location)
    )


def first_few(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - _FEW:,} more" if len(paths) > _FEW else ""
    return ", ".join(paths[:_FEW]) + more


def item_note(item: ItemState) -> str:
    places = ", ".join([*item.findings, *map(str, item.locations)])
    notes = (
        item.note,
        places and f"See {places}.",
        item.stale and f"Needs another look: {item.stale}",
    )
    return " ".join(filter(None, notes))


def flows_of(finding: Finding) -> tuple[Flow, ...]:
    candidate = finding.provenance.candidate
    return candidate.flows if candidate else ()


def advisories_of(finding: Finding) -> tuple[str, ...]:
    candidate = finding.provenance.candidate
    return candidate.facts if candidate and candidate.lane is Lane.DEPENDENCY else ()


def rule_of(finding: Finding) -> str:
    candidate = finding.provenance.candidate
    return candidate.rule if candidate else finding.provenance.lane


def description_of(finding: Finding) -> str:
    """For formats in which the title has no room for a label of its own."""
    title = f"[The title: {MODEL_WRITTEN}]" if "title" in finding.model_written else ""
    return "\n\n".join(filter(None, (labelled(finding, "description"), title)))


def status_note(finding: Finding) -> str:
    notes = [finding.status_reason]
    if acceptance := finding.acceptance:
        ends = "The acceptance expired on" if finding.expired else "It expires on"
        notes.append(f"Accepted by {acceptance.approver}. {ends} {acceptance.expires}.")
    notes.append(_RETESTS[finding.retest])
    return " ".join(note if note.endswith(".") else f"{note}." for note in notes if note)


def provenance_text(finding: Finding) -> str:
    provenance = finding.provenance
    candidate, judgements = provenance.candidate, provenance.judgements
    if candidate:
        origin = (
            f"Raised by the {candidate.lane} lane, rule {candidate.rule}, "
            f"with {candidate.confidence} confidence"
        )
    else:
        origin = _ORIGINS.get(provenance.lane, f"Raised by the {provenance.lane} lane")
    sentences = [origin + (f", at commit {provenance.commit[:10]}" if provenance.commit else "")]
    if (verdict := judgements.verdict) and verdict.verdict:
        sentences.append(f"The model {verdict.model} judged it {words(verdict.verdict)}")
    if (sceptic := judgements.sceptic) and sceptic.outcome:
        sentences.append(
            f"The sceptic attacked the verdict {words(sceptic.attacked)}: {sceptic.outcome}"
        )
    policy = f", under the policy {provenance.policy}" if provenance.policy else ""
    signed = "Promoted" if candidate else "Recorded"
    sentences.append(
        f"{signed} by {provenance.promoted_by} on {provenance.promoted_at[:10]}{policy}"
    )
    return ". ".join(sentences) + "."
