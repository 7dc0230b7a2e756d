"""The vocabulary as the screens show it. Each word has a sign or a text, never a colour alone."""

from datetime import datetime

from sekterm.core.candidates import Location
from sekterm.core.findings import Retest
from sekterm.core.judgements import Judgements
from sekterm.core.runs import Run
from sekterm.core.vocabulary import FindingStatus, Outcome, Sceptic, Severity, Verdict, Word
from sekterm.tui.kit.ink import Ink, Line, Span

NOTE, BOOKMARK, FINDING, CANDIDATE, READ, STALE = "✎", "⚑", "◆", "●", "┃", "┊"

SEVERITY_INKS = {
    Severity.CRITICAL: Ink.CRITICAL,
    Severity.HIGH: Ink.HIGH,
    Severity.MEDIUM: Ink.MEDIUM,
    Severity.LOW: Ink.LOW,
    Severity.INFO: Ink.MUTED,
}
VERDICT_INKS = {
    Verdict.CONFIRMED: Ink.BAD,
    Verdict.LIKELY: Ink.NUMBER,
    Verdict.UNCERTAIN: Ink.WARN,
    Verdict.FALSE_POSITIVE: Ink.GOOD,
}
SCEPTIC_SIGNS = {
    Sceptic.UPHELD: Ink.GOOD("✓"),
    Sceptic.REFUTED: Ink.BAD("✗"),
    Sceptic.INCONCLUSIVE: Ink.WARN("?"),
}
STATUS_INKS = {
    FindingStatus.OPEN: Ink.BAD,
    FindingStatus.FIXED: Ink.GOOD,
    FindingStatus.ACCEPTED: Ink.WARN,
    FindingStatus.FALSE_POSITIVE: Ink.MUTED,
}
RETEST_INKS = {
    Retest.STILL_PRESENT: Ink.BAD,
    Retest.CHANGED: Ink.WARN,
    Retest.NO_LONGER_DETECTED: Ink.ACCENT,
}
OUTCOME_SIGNS = {
    Outcome.OK: Ink.GOOD("✓"),
    Outcome.ISSUE: Ink.BAD(FINDING),
    Outcome.NOT_APPLICABLE: Ink.MUTED("–"),
    Outcome.NOT_VERIFIABLE: Ink.WARN("?"),
    Outcome.NOT_COVERED: Ink.FAINT("○"),
}
_SHORT = {Severity.CRITICAL: "CRIT", Severity.MEDIUM: "MED "}


def spoken(word: Word) -> str:
    return word.replace("_", " ")


def severity_tag(severity: Severity) -> Span:
    """Always four cells wide."""
    return SEVERITY_INKS[severity](_SHORT.get(severity, f"{severity.upper():<4}"))


def severity_word(severity: Severity) -> Span:
    return SEVERITY_INKS[severity](severity)


def verdict_tag(judgements: Judgements) -> Line:
    verdict, sceptic = judgements.verdict_word, judgements.sceptic_word
    if verdict is None:
        return []
    word = VERDICT_INKS[verdict](spoken(verdict))
    return [word, Ink.TEXT(" "), SCEPTIC_SIGNS[sceptic]] if sceptic else [word]


def link_to(location: Location) -> Span:
    return Ink.LINK(str(location), link=location)


def revision(run: Run) -> str:
    """As in `main@4f2a91c`. Empty if the tree is no git repository."""
    return "@".join(filter(None, (run.branch, run.commit[:7])))


def local_time(stamp: str) -> str:
    """A stored time, in the auditor's own zone."""
    try:
        return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}"
    except ValueError:
        return stamp
