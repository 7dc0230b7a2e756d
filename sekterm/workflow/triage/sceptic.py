"""A second opinion, in a fresh context, that tries to prove each verdict wrong."""

from functools import partial

from msgspec import Struct

from sekterm.core.judgements import ScepticJudgement, VerdictJudgement
from sekterm.core.triage import TriageStep
from sekterm.core.vocabulary import Sceptic, Severity, Verdict
from sekterm.evidence.citations import Citations, verify
from sekterm.evidence.lookups import look_up
from sekterm.workflow.triage.plan import Subject
from sekterm.workflow.triage.session import SURVIVING, Session

STEP = TriageStep.SCEPTIC


class ScepticReply(Struct, frozen=True, kw_only=True):
    citations: Citations = ()
    reason: str = ""
    outcome: Sceptic


async def run(session: Session) -> None:
    async def work(subject: Subject) -> None:
        verdict = session.of(subject).verdict
        if verdict and verdict.verdict:
            session.record((subject, await _attack(session, subject, verdict, verdict.verdict)))

    await session.each(STEP, [s for s in session.subjects if _deserves(session, s)], work)


def _deserves(session: Session, subject: Subject) -> bool:
    verdict = session.of(subject).verdict_word
    severe = subject.candidate.severity.rank <= Severity.HIGH.rank
    return verdict in SURVIVING or (verdict is Verdict.FALSE_POSITIVE and severe)


async def _attack(
    session: Session, subject: Subject, verdict: VerdictJudgement, attacked: Verdict
) -> ScepticJudgement:
    model, prompt = session.author(STEP)
    pack = subject.pack
    if verdict.looked_up:
        pack = look_up(pack, verdict.looked_up, session.source, session.paths()) or pack
    # The first reviewer read hostile text, so its words stay inside the fence.
    cited = ", ".join(str(citation) for citation in verdict.citations if citation.verified)
    pack = pack.opening_with(
        f"The first reviewer's reason: {verdict.reason}", f"It cited: {cited or 'no verified line'}"
    )
    fit = partial(pack.fit, closing=f"The verdict to attack: {attacked}.")
    assumed = ScepticReply(outcome=Sceptic.UPHELD)
    reply = await session.ask(STEP, subject.id, fit, assumed, {"path": pack.paths})
    if isinstance(reply, str):
        return ScepticJudgement(model=model, prompt=prompt, attacked=attacked, reason=reply)
    said = reply.value
    citations = verify(said.citations, session.source, pack, subject.candidate.location)
    remarks = reply.remarks
    if said.outcome is Sceptic.REFUTED and not any(citation.verified for citation in citations):
        remarks += ("The refutation cites no line that the engine could verify.",)
    return ScepticJudgement(
        model=model,
        prompt=prompt,
        attacked=attacked,
        outcome=said.outcome,
        reason=said.reason,
        citations=citations,
        remarks=remarks,
    )
