"""The model proposes how flaws combine, and the engine checks every member."""

from collections import defaultdict
from typing import Annotated

from msgspec import Struct

from sekterm.core.judgements import Chain, Chains
from sekterm.core.text import one_line
from sekterm.core.triage import TriageStep
from sekterm.core.vocabulary import Severity
from sekterm.llm.schema import at_most
from sekterm.workflow.triage.briefs import briefs, lettered
from sekterm.workflow.triage.plan import Subject
from sekterm.workflow.triage.session import Session

STEP = TriageStep.CHAINS
_BATCH = 16
_LONGEST_TITLE = 100
_MOST_CHAINS = 4


class ProposedChain(Struct, frozen=True):
    members: tuple[str, ...]
    reason: str
    title: Annotated[str, at_most(characters=_LONGEST_TITLE)]
    severity: Severity


class ChainsReply(Struct, frozen=True):
    chains: Annotated[tuple[ProposedChain, ...], at_most(items=_MOST_CHAINS)]


async def run(session: Session) -> None:
    # Chains join unlike flaws, so each batch is dealt some of every weakness.
    standing = sorted(session.unrefuted(), key=lambda subject: subject.candidate.cwe or 0)
    count = -(-len(standing) // _BATCH)
    found: dict[str, list[Chain]] = defaultdict(list)

    async def work(batch: list[Subject]) -> None:
        for chain in await _propose(session, lettered(batch)):
            for member in chain.members:
                found[member].append(chain)

    await session.each(STEP, [standing[n::count] for n in range(count) if len(standing) > 1], work)
    model, prompt = session.author(STEP)
    session.record(
        *(
            (subject, Chains(model=model, prompt=prompt, chains=tuple(found[subject.id])))
            for subject in session.subjects
        )
    )


async def _propose(session: Session, members: dict[str, Subject]) -> list[Chain]:
    fit = briefs(session, members)
    reply = await session.ask(STEP, "", fit, ChainsReply(()), {"members": list(members)})
    if isinstance(reply, str):
        return []
    chains: dict[frozenset[str], Chain] = {}
    for said in reply.value.chains[:_MOST_CHAINS]:
        letters = frozenset(said.members)
        if not letters <= members.keys():
            session.set_aside[STEP, "a member is no flaw that was offered"] += 1
        elif len(letters) < max(2, len(said.members)):
            session.set_aside[STEP, "its members are not two or more different flaws"] += 1
        else:
            ids = tuple(members[letter].id for letter in said.members)
            title = one_line(said.title)[:_LONGEST_TITLE]
            chains.setdefault(letters, Chain(title, ids, said.severity, said.reason))
    return list(chains.values())
