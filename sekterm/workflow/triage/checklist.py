"""A model proposes a checklist item's outcome, and the engine holds it to its citations."""

from msgspec import Struct

from sekterm.core.checklists import Item, ItemEvidence
from sekterm.core.errors import StepError
from sekterm.core.judgements import ItemProposal
from sekterm.core.triage import TriageStep
from sekterm.core.vocabulary import Outcome
from sekterm.evidence.citations import Citations, verify
from sekterm.evidence.item import MOST_PLACES, PLACES, item_pack
from sekterm.workflow.triage.session import Session

STEP = TriageStep.CHECKLIST
_OUTCOMES = (Outcome.ISSUE, Outcome.OK, Outcome.NOT_APPLICABLE, Outcome.NOT_VERIFIABLE)


class ItemReply(Struct, frozen=True, kw_only=True):
    citations: Citations = ()
    reason: str = ""
    outcome: Outcome


async def propose(session: Session, item: Item, evidence: ItemEvidence, notes: str) -> ItemProposal:
    model, prompt = session.author(STEP)
    if not evidence.spots:
        reason = "The engine gathered no place to look at, so no model was asked."
        return ItemProposal(item=item.id, outcome=Outcome.NOT_VERIFIABLE, reason=reason)
    pack = item_pack(item, evidence, session.source, [notes])
    assumed = ItemReply(outcome=Outcome.NOT_VERIFIABLE)
    choices = {"path": pack.paths, "outcome": list(map(str, _OUTCOMES))}
    reply = await session.ask(STEP, item.id, pack.fit, assumed, choices)
    if isinstance(reply, str):
        raise StepError(f"No proposal for {item.id}: {reply}")
    said = reply.value
    citations = verify(said.citations, session.source, pack)
    saw_all = evidence.total <= MOST_PLACES and PLACES not in reply.left_out and not evidence.gaps
    doubt = ""
    if said.outcome is Outcome.NOT_COVERED or not any(c.verified for c in citations):
        doubt = "cited no line that the engine could verify"
    elif said.outcome is not Outcome.ISSUE and not saw_all:
        doubt = "did not see every place"
    changed = bool(doubt) and said.outcome is not Outcome.NOT_VERIFIABLE
    return ItemProposal(
        model=model,
        prompt=prompt,
        item=item.id,
        outcome=Outcome.NOT_VERIFIABLE if changed else said.outcome,
        reason=said.reason,
        citations=citations,
        remarks=reply.remarks + (f"The model said {said.outcome}, but {doubt}.",) * changed,
    )
