"""The right-hand column: what the model said, what the engine knows, and what is covered."""

from sekterm.core import cwe
from sekterm.core.candidates import Candidate, Flow, Location
from sekterm.core.coverage import CoverageSummary
from sekterm.core.judgements import Judgements
from sekterm.core.queue import QueueEntry
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Sceptic, State, Verdict
from sekterm.review.coverage import describe
from sekterm.tui import words
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink, blank, joined
from sekterm.tui.sheets import add_reasoning


def add_standing(sheet: Sheet, entry: QueueEntry) -> None:
    if entry.state is State.PROMOTED:
        link = Ink.LINK(entry.finding, link=entry.finding)
        sheet.line(Ink.BAD(f"{words.FINDING} Promoted to "), link)
    elif entry.state is State.REJECTED:
        sheet.text(f"Rejected: {entry.reason}", Ink.MUTED)
    elif entry.state is State.REVIEWED:
        sheet.text("Deferred", Ink.WARN)
    if entry.cleared:
        sheet.text("A lesson cleared it.", Ink.GOOD)
    if entry.suppressed:
        sheet.text("A comment in the code suppresses it.", Ink.MUTED)
    sheet.text(entry.hint, Ink.WARN)
    if entry.note:
        sheet.line(Ink.WARN(f"{words.NOTE} {entry.note}"), hanging=2)


def add_facts(sheet: Sheet, candidate: Candidate, flow: Flow | None, route: Route | None) -> None:
    sheet.heading("Why").text(candidate.reason).bullets(candidate.facts)
    if flow:
        first = flow.steps[0]
        sheet.heading(f"Source: {flow.threat} input")
        sheet.line(Ink.TYPE(first.label or first.code), blank(1), words.link_to(first.location))
        if route:
            sheet.heading("Route").line(Ink.LINK(route.label, link=route.location))
            guards = f"Guards: {', '.join(route.guards)}" if route.guards else "No guard was found."
            sheet.text(guards, Ink.TEXT if route.guards else Ink.WARN)
        sheet.heading("Checks on the path")
        for check in flow.checks:
            sheet.line(Ink.FAINT("• "), Ink.TYPE(check.code), hanging=2)
            sheet.line(
                blank(2), Ink.TEXT(f"{check.note} "), words.link_to(check.location), hanging=2
            )
        if not flow.checks:
            sheet.text("No sanitiser and no check.")
        sheet.heading("The engine guessed").bullets(flow.guesses)
    sheet.heading("Fix").text(candidate.fix)
    sheet.heading("Rule").text(", ".join((candidate.rule, *candidate.merged)), Ink.MUTED)
    if candidate.cwe:
        sheet.text(f"CWE-{candidate.cwe}: {cwe.name_of(candidate.cwe)}", Ink.MUTED)


def heading_of(candidate: Candidate) -> Sheet:
    parts = [
        words.severity_word(candidate.severity),
        Ink.MUTED(f"CWE-{candidate.cwe}" if candidate.cwe else ""),
        Ink.MUTED(f"{candidate.confidence} confidence"),
    ]
    return Sheet().line(Ink.STRONG(candidate.title)).line(*joined(parts))


def add_answers(sheet: Sheet, judgements: Judgements) -> None:
    sheet.heading("The model's answers")
    for answer in judgements.verdict.answers if judgements.verdict else ():
        sheet.text(answer.question, Ink.MUTED).text(answer.answer)
    sheet.heading("The model's rating").text(judgements.rating.vector if judgements.rating else "")


def sceptic_sheet(judgements: Judgements) -> Sheet:
    sheet, sceptic = Sheet(), judgements.sceptic
    if sceptic is None:
        return sheet
    attacked = f"the verdict “{words.spoken(sceptic.attacked)}”"
    if sceptic.outcome is None:
        return sheet.text(f"Did not judge {attacked}: {sceptic.reason}", Ink.WARN)
    sign = words.SCEPTIC_SIGNS[sceptic.outcome]
    joint = " on " if sceptic.outcome is Sceptic.INCONCLUSIVE else " "
    sheet.line(sign, sign.ink(f" {sceptic.outcome}"), Ink.TEXT(joint + attacked), hanging=2)
    if sceptic.outcome is Sceptic.REFUTED and sceptic.attacked is Verdict.FALSE_POSITIVE:
        sheet.text("Look again: this may be real.", Ink.BAD)
    add_reasoning(sheet, sceptic, sceptic.citations)
    return sheet


def coverage_sheet(summary: CoverageSummary) -> Sheet:
    sheet = Sheet()
    sheet.meter("analysed", summary.analysed.done, summary.analysed.total)
    sheet.meter("decided", summary.decided.done, summary.decided.total)
    read = summary.read
    sheet.meter("read", read.done, read.total, f"{read.done * 100 // max(1, read.total)} %")
    sheet.meter("items", summary.items.done, summary.items.total)
    for label, text in describe(summary):
        sheet.heading(label).text(text)
    sheet.heading("Gaps")
    for gap in summary.gaps[:200]:
        place = [blank(1), words.link_to(Location(gap.path, gap.line or 1))] if gap.path else []
        sheet.line(Ink.WARN(f"{gap.lane}: "), Ink.TEXT(gap.message), *place, hanging=2)
    if more := len(summary.gaps[200:]):
        sheet.text(f"`sekterm coverage` lists {more:,} more.")
    return sheet
