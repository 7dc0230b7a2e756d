"""Group survivors by root cause. Each meets a few anchors in one call, and doubt keeps it apart."""

from collections import defaultdict

from msgspec import Struct

from sekterm.core.cwe import family
from sekterm.core.judgements import Cluster
from sekterm.core.triage import TriageStep
from sekterm.workflow.triage.briefs import NONE, briefs, lettered
from sekterm.workflow.triage.plan import Subject
from sekterm.workflow.triage.session import Session

STEP = TriageStep.CLUSTER
_MOST_ANCHORS = 4
_RECENT_ANCHORS = 40


class ClusterReply(Struct, frozen=True, kw_only=True):
    reason: str = ""
    same_as: str
    certain: bool = False


async def run(session: Session) -> None:
    families: dict[int, list[Subject]] = defaultdict(list)
    for subject in session.survivors():
        families[family(subject.candidate.cwe or 0)].append(subject)

    async def work(members: list[Subject]) -> None:
        anchors_in: dict[str, list[Subject]] = defaultdict(list)
        for subject in members:
            paths = sorted({path for path, _ in _functions(subject)})
            near = {a.id: a for path in paths for a in anchors_in[path][-_RECENT_ANCHORS:]}
            cluster = await _place(session, subject, list(near.values()))
            session.record((subject, cluster))
            if cluster.anchor == subject.id:
                for path in paths:
                    anchors_in[path].append(subject)

    await session.each(STEP, list(families.values()), work)


async def _place(session: Session, subject: Subject, near: list[Subject]) -> Cluster:
    """One change can fix two flaws only if they pass through a common file."""
    alone = Cluster(anchor=subject.id)
    if not near:
        return alone
    own = _functions(subject)
    anchors = lettered(sorted(near, key=lambda a: -len(own & _functions(a)))[:_MOST_ANCHORS])
    fit = briefs(session, {**anchors, "New candidate": subject})
    choices = {"same_as": [NONE, *anchors]}
    reply = await session.ask(STEP, subject.id, fit, ClusterReply(same_as=NONE), choices)
    if isinstance(reply, str) or reply.value.same_as.lower() == NONE or not reply.value.certain:
        return alone
    if reply.value.same_as not in anchors:
        session.set_aside[STEP, "it named no anchor that was offered"] += 1
        return alone
    model, prompt = session.author(STEP)
    anchor = anchors[reply.value.same_as].id
    return Cluster(model=model, prompt=prompt, reason=reply.value.reason, anchor=anchor)


def _functions(subject: Subject) -> set[tuple[str, str]]:
    candidate = subject.candidate
    steps = (step for flow in candidate.flows for step in flow.steps)
    return {(candidate.location.path, candidate.function)} | {
        (step.location.path, step.function) for step in steps
    }
