"""One verdict for each subject, and one round of look-ups if it is uncertain."""

from functools import partial
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.judgements import Answer, VerdictJudgement
from sekterm.core.triage import TriageStep
from sekterm.core.vocabulary import Verdict
from sekterm.evidence.citations import Citations, verify
from sekterm.evidence.lookups import MOST_NAMES, look_up, wanted_names
from sekterm.evidence.pack import Pack
from sekterm.llm.schema import at_most
from sekterm.workflow.triage.plan import Subject
from sekterm.workflow.triage.session import Session

STEP = TriageStep.VERDICT
_Answer = Annotated[str, at_most(characters=240)]
_Name = Annotated[str, at_most(characters=60)]


class VerdictReply(Struct, frozen=True, kw_only=True):
    """The verdict comes last, so that a model writes it after its reasons."""

    answers: Annotated[tuple[_Answer, ...], at_most(items=4)] = ()
    citations: Citations = ()
    reason: str = ""
    look_up: Annotated[tuple[_Name, ...], at_most(items=MOST_NAMES)] = ()
    verdict: Verdict


_ASSUMED = VerdictReply(verdict=Verdict.CONFIRMED, reason="A reason of the usual length. " * 3)


async def run(session: Session) -> None:
    async def work(subject: Subject) -> None:
        session.record((subject, await judge(session, subject)))

    await session.each(STEP, [s for s in session.subjects if not s.skipped], work)
    session.record(
        *((s, VerdictJudgement(reason=s.skipped)) for s in session.subjects if s.skipped)
    )


async def judge(session: Session, subject: Subject) -> VerdictJudgement:
    first, names = await _ask(session, subject, subject.pack)
    if first.verdict is not Verdict.UNCERTAIN or not names:
        return first
    listed = ", ".join(names)
    wider = look_up(subject.pack, names, session.source, session.paths())
    if wider is None:
        return _remarked(first, f"The tree holds nothing more about {listed}.")
    second, _ = await _ask(session, subject, wider)
    if second.verdict is None:
        return _remarked(first, f"Asking again after a look-up failed: {second.reason}.")
    return replace(_remarked(second, f"Looked up {listed}."), looked_up=tuple(names))


async def _ask(
    session: Session, subject: Subject, pack: Pack
) -> tuple[VerdictJudgement, list[str]]:
    model, prompt = session.author(STEP)
    questions = session.plan.prompts.questions_for(subject.candidate)
    closing = "\n".join(("Questions:", *(f"{n}. {text}" for n, text in enumerate(questions, 1))))
    fit = partial(pack.fit, closing=closing)
    reply = await session.ask(STEP, subject.id, fit, _ASSUMED, {"path": pack.paths})
    if isinstance(reply, str):
        return VerdictJudgement(model=model, prompt=prompt, reason=reply), []
    said = reply.value
    judgement = VerdictJudgement(
        model=model,
        prompt=prompt,
        verdict=said.verdict,
        reason=said.reason,
        answers=tuple(map(Answer, questions, said.answers, strict=False)),
        citations=verify(said.citations, session.source, pack, subject.candidate.location),
        remarks=reply.remarks,
    )
    if said.verdict is Verdict.FALSE_POSITIVE and not any(c.verified for c in judgement.citations):
        judgement = _remarked(
            replace(judgement, verdict=Verdict.UNCERTAIN),
            "The model dismissed it but cited no line that the engine could verify.",
        )
    return judgement, wanted_names(said.look_up)


def _remarked(judgement: VerdictJudgement, remark: str) -> VerdictJudgement:
    return replace(judgement, remarks=(*judgement.remarks, remark))
