"""The model chooses a CWE and metrics in words. The engine builds the vector and scores it."""

from functools import cache
from typing import Any

from msgspec import defstruct

from sekterm.core import scoring
from sekterm.core.cwe import weakness
from sekterm.core.judgements import Rating
from sekterm.core.triage import TriageStep
from sekterm.core.vocabulary import Word
from sekterm.llm.questions import Fitted
from sekterm.workflow.triage.plan import Subject
from sekterm.workflow.triage.session import Session

STEP = TriageStep.NORMALISE
_EVIDENCE_TOKENS = 1100


async def run(session: Session) -> None:
    async def work(subject: Subject) -> None:
        if rating := await _rate(session, subject):
            session.record((subject, rating))

    await session.each(STEP, session.survivors(), work)


async def _rate(session: Session, subject: Subject) -> Rating | None:
    version = session.plan.cvss_version
    metrics = scoring.METRICS[version]
    listed = (f'- "{_field(m)}": {", ".join(m.values.values()).lower()}' for m in metrics)
    closing = "\n".join((f"CVSS {version} metrics:", *listed))

    def fit(tokens: int) -> Fitted:
        return subject.pack.fit(min(tokens, _EVIDENCE_TOKENS), closing)

    reply = await session.ask(STEP, subject.id, fit, _assumed(version), {})
    if isinstance(reply, str):
        return None
    said = reply.value
    vector = scoring.build_vector(version, {m.key: getattr(said, _field(m)).name for m in metrics})
    score = scoring.score(vector)
    if not score:
        session.set_aside[STEP, "the metrics give no impact, which contradicts the verdict"] += 1
        return None
    known = said.cwe == subject.candidate.cwe or weakness(said.cwe) is not None
    model, prompt = session.author(STEP)
    return Rating(
        model=model,
        prompt=prompt,
        reason=said.reason,
        remarks=() if known else (f"CWE-{said.cwe} is not in the table, so it was set aside.",),
        cwe=said.cwe if known else subject.candidate.cwe,
        vector=vector,
        score=score,
        severity=scoring.severity_of(score),
    )


@cache
def _assumed(version: str) -> Any:
    """A reply with one closed field for each of the version's metrics, named by its letters."""
    closed_set: Any = Word
    words = {
        _field(m): closed_set(m.key, {letter: word.lower() for letter, word in m.values.items()})
        for m in scoring.METRICS[version]
    }
    reply = defstruct("RatingReply", [("reason", str), ("cwe", int), *words.items()])
    return reply("A reason of the usual length.", 0, *(next(iter(w)) for w in words.values()))


def _field(metric: scoring.Metric) -> str:
    return metric.name.lower().replace(" of the ", " of ").replace(" ", "_")
