"""Order the subjects 1..N. The model inserts the leading ones by comparison with anchors."""

from msgspec import Struct

from sekterm.core.events import Progress
from sekterm.core.judgements import Judgements, Rank
from sekterm.core.triage import TriageStep
from sekterm.core.vocabulary import Sceptic, Verdict
from sekterm.workflow.triage.briefs import NONE, briefs, lettered
from sekterm.workflow.triage.plan import Subject
from sekterm.workflow.triage.session import SURVIVING, Session

STEP = TriageStep.RANK
MOST_COMPARED = 50
_ANCHORS = 6


class RankReply(Struct, frozen=True, kw_only=True):
    reason: str = ""
    goes_before: str


async def run(session: Session) -> None:
    if not any(session.of(subject).verdict_word for subject in session.subjects):
        return
    by_engine = sorted(session.subjects, key=lambda subject: _standing(session, subject))
    standing = {subject.id for subject in session.unrefuted()}
    clusters: dict[str, list[Subject]] = {}
    for subject in by_engine:
        if subject.id in standing:
            cluster = session.of(subject).cluster
            clusters.setdefault(cluster.anchor if cluster else subject.id, []).append(subject)
    groups = list(clusters.values())
    compared, rest = groups[:MOST_COMPARED], groups[MOST_COMPARED:]
    if rest:
        session.set_aside[STEP, f"only the first {MOST_COMPARED} are compared"] += len(rest)
    ordered: list[list[Subject]] = []
    for done, group in enumerate(compared, 1):
        ordered.insert(await _position(session, group[0], [g[0] for g in ordered]), group)
        session.emit(Progress(STEP.value, done, len(compared)))
    final = [subject for group in (*ordered, *rest) for subject in group]
    final += [subject for subject in by_engine if subject.id not in standing]
    session.record(*((s, Rank(position=position)) for position, s in enumerate(final, 1)))


async def _position(session: Session, subject: Subject, ordered: list[Subject]) -> int:
    """Each reply narrows the range sevenfold. With none it goes last, in the engine's order."""
    low, high = 0, len(ordered)
    while low < high:
        count = min(_ANCHORS, high - low)
        places = [low + (high - low + 1) * (n + 1) // (count + 1) - 1 for n in range(count)]
        anchors = lettered([ordered[place] for place in places])
        fit = briefs(session, {**anchors, "New candidate": subject})
        choices = {"goes_before": [NONE, *anchors]}
        reply = await session.ask(STEP, subject.id, fit, RankReply(goes_before=NONE), choices)
        if isinstance(reply, str):
            break
        letter = reply.value.goes_before
        if letter not in anchors and letter.lower() != NONE:
            session.set_aside[STEP, "it named no anchor that was offered"] += 1
            break
        index = list(anchors).index(letter) if letter in anchors else count
        low = places[index - 1] + 1 if index else low
        high = places[index] if index < count else high
    return high


def _standing(session: Session, subject: Subject) -> tuple[int, int, float]:
    judged = session.of(subject)
    rating = judged.rating
    severity = rating.severity if rating else subject.candidate.severity
    return _tier(judged), severity.rank, -rating.score if rating else 0


def _tier(judged: Judgements) -> int:
    """Whatever still needs a person's look goes ahead of what a cited line dismissed."""
    refuted = judged.sceptic_word is Sceptic.REFUTED
    if judged.verdict_word in SURVIVING:
        cited = judged.sceptic and any(citation.verified for citation in judged.sceptic.citations)
        return 0 if not refuted else 2 if cited else 1
    return 3 if judged.verdict_word is Verdict.FALSE_POSITIVE and not refuted else 1
