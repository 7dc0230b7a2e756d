"""What the Findings screen says about one finding."""

from collections.abc import Sequence
from typing import Any

from sekterm.core import cwe
from sekterm.core.decisions import Decision
from sekterm.core.findings import Finding, Retest
from sekterm.core.judgements import Judgements
from sekterm.tui import words
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink, joined
from sekterm.tui.sheets import add_verdict


def finding_sheet(finding: Finding, second_opinion: Judgements | None) -> Sheet:
    score = Ink.TEXT(f"CVSS {finding.score:.1f}" if finding.score is not None else "")
    status = words.STATUS_INKS[finding.status](words.spoken(finding.status))
    sheet = Sheet().line(Ink.STRONG(f"{finding.id} {finding.title}"))
    sheet.line(*joined([words.severity_word(finding.severity), score, status]))
    if finding.cwe:
        sheet.text(f"CWE-{finding.cwe}: {cwe.name_of(finding.cwe)}", Ink.MUTED)
    sheet.text(finding.status_reason)
    if accepted := finding.acceptance:
        lapse = "It expired after" if finding.expired else "It holds until"
        sheet.text(f"{accepted.approver} accepted the risk. {lapse} {accepted.expires}.", Ink.WARN)
    if finding.retest is not Retest.STILL_PRESENT:
        sheet.heading("Retest").text(
            f"The code is {words.spoken(finding.retest)}. `R` shows the old and the new.",
            words.RETEST_INKS[finding.retest],
        )
    if proposal := finding.proposal:
        sheet.heading(f"Proposed: {words.spoken(proposal.status)}")
        sheet.text(f"{proposal.by}: {proposal.reason}")
        sheet.text("`a` accepts it, and `d` dismisses it.", Ink.MUTED)
    for field in ("description", "fix"):
        label = " (a model's text; A approves it)" if field in finding.model_written else ""
        text = getattr(finding, field)
        sheet.heading(field.title() + label)
        sheet.text(text or "None yet. Press `e` to write it.", Ink.TEXT if text else Ink.MUTED)
    sheet.heading("Vector").text(finding.vector)
    sheet.heading("Checklist items").text(", ".join(finding.items))
    if second_opinion:
        sheet.heading("Triaged again").text("This is a proposal; it changes nothing.", Ink.MUTED)
        add_verdict(sheet, second_opinion, "")
    return sheet


def provenance_sheet(finding: Finding, history: Sequence[Decision[Any]]) -> Sheet:
    origin = finding.provenance
    judgements, candidate = origin.judgements, origin.candidate
    sheet = Sheet().field("Lane", origin.lane).field("Rule", candidate.rule if candidate else "")
    sheet.field("Lines", ", ".join(str(excerpt.location) for excerpt in origin.excerpts))
    sheet.field("Commit", origin.commit[:12])
    if verdict := judgements.verdict:
        sheet.field("Model", verdict.model).field("Verdict", *words.verdict_tag(judgements))
    if (sceptic := judgements.sceptic) and sceptic.outcome:
        sheet.field("Sceptic", f"{sceptic.outcome} “{words.spoken(sceptic.attacked)}”")
    sheet.field("Signed", f"{origin.promoted_by}, {words.local_time(origin.promoted_at)}")
    sheet.field("Policy", origin.policy).heading("History")
    for decision in history:
        when = f"{words.local_time(decision.at)} {decision.auditor}: "
        sheet.line(Ink.MUTED(when), Ink.TEXT(decision.summary), hanging=2)
    return sheet
