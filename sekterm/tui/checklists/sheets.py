"""What the Checklists screen says about one item."""

from sekterm.core.checklists import ItemEvidence, ItemState
from sekterm.core.judgements import ItemProposal
from sekterm.core.vocabulary import Outcome
from sekterm.tui import words
from sekterm.tui.desk import Desk
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink, joined
from sekterm.tui.sheets import add_reasoning

_MOST_RELATED = 12


def item_sheet(
    desk: Desk, state: ItemState, evidence: ItemEvidence | None, proposal: ItemProposal | None
) -> Sheet:
    item = state.item
    references = (item.cwe and f"CWE-{item.cwe}", item.asvs and f"ASVS {item.asvs}")
    sheet = Sheet().line(Ink.STRONG(item.title))
    sheet.line(*joined(Ink.MUTED(text) for text in references if text))
    if state.outcome is not Outcome.NOT_COVERED:
        sign = words.OUTCOME_SIGNS[state.outcome]
        signed = Ink.MUTED(f" {state.auditor}, {words.local_time(state.at)}")
        sheet.line(sign, sign.ink(f" {words.spoken(state.outcome)}"), signed, hanging=2)
    sheet.text(state.stale and f"Stale: {state.stale}", Ink.WARN)
    sheet.text(state.note and f"{words.NOTE} {state.note}", Ink.WARN)
    if proposal and proposal.outcome is not state.outcome:
        sheet.heading(f"The model proposes: {words.spoken(proposal.outcome)}")
        add_reasoning(sheet, proposal, proposal.citations)
        sheet.text("`y` accepts it.", Ink.MUTED)
    sheet.heading("Look for").text(item.look_for)
    sheet.heading("Good looks like").text(item.good).heading("Why").text(item.why)
    sheet.heading("Findings")
    related = {*state.findings, *(evidence.findings if evidence else ())}
    for finding in desk.findings:
        if finding.id in related:
            sheet.line(Ink.LINK(finding.id, link=finding.id), Ink.TEXT(f" {finding.title}"))
    sheet.heading("Candidates")
    for id in evidence.candidates[:_MOST_RELATED] if evidence else ():
        if entry := desk.queue.entries.get(id):
            where = Ink.MUTED(f" {entry.path}:{entry.line}, {entry.state}")
            sheet.line(Ink.LINK(entry.title, link=entry), where, hanging=2)
    return sheet.heading("Not searched").bullets(evidence.gaps if evidence else (), Ink.WARN)
