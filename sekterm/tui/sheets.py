"""What several screens say in the same way: a model's judgements, and standards."""

from collections.abc import Sequence

from sekterm.core.candidates import Location
from sekterm.core.judgements import Citation, Judgement, Judgements
from sekterm.core.standards import Standard
from sekterm.tui import words
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink, joined


def add_verdict(sheet: Sheet, judgements: Judgements, calibration: str) -> None:
    verdict, rating = judgements.verdict, judgements.rating
    if verdict is None:
        return
    if verdict.verdict is None:
        sheet.gap().text(f"Not judged: {verdict.reason}", Ink.WARN)
        return
    parts = [words.VERDICT_INKS[verdict.verdict](words.spoken(verdict.verdict))]
    if rating:
        parts += [words.severity_word(rating.severity), Ink.TEXT(f"CVSS {rating.score:.1f}")]
    sheet.gap().line(*joined(parts))
    add_reasoning(sheet, verdict, verdict.citations)
    sheet.line(*joined([Ink.FAINT(verdict.model), Ink.FAINT(calibration)]))
    for chain in judgements.chains:
        sheet.heading(f"∞ Chain of {len(chain.members)}: {chain.title}").text(chain.reason)


def add_reasoning(sheet: Sheet, judgement: Judgement, citations: Sequence[Citation]) -> None:
    places = {str(c): Location(c.path, c.line) for c in citations if c.verified}
    sheet.text(judgement.reason, links=places)
    for citation in citations:
        if citation.verified:
            sheet.line(Ink.GOOD("✓ "), words.link_to(places[str(citation)]), hanging=2)
        else:
            sheet.line(Ink.BAD("✗ "), Ink.MUTED(f"{citation}: {citation.problem}"), hanging=2)
    sheet.bullets(judgement.remarks, Ink.MUTED)


def add_standards(sheet: Sheet, standards: Sequence[Standard]) -> Sheet:
    for standard in standards:
        sheet.heading(f"Standard: {standard.title}").text(standard.content)
    return sheet
