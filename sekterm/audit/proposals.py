"""A model's proposals for checklist items. Each waits until the auditor accepts it."""

from threading import Event

from sekterm.audit import answers, checklists
from sekterm.audit.model import require_consent, served
from sekterm.audit.project import Project
from sekterm.audit.scan import last_scan
from sekterm.core.candidates import Location
from sekterm.core.checklists import ItemState
from sekterm.core.errors import InputError, StepError
from sekterm.core.judgements import ItemProposal
from sekterm.core.triage import TriageOptions, ignore
from sekterm.store import judgements
from sekterm.store.judgements import Entry, SubjectKind


def propose_outcome(project: Project, item_id: str, cancel: Event | None = None) -> ItemProposal:
    import asyncio

    from sekterm.audit.asking import Asking, plan_for, refresh, session_for
    from sekterm.workflow.runner import start_run
    from sekterm.workflow.triage import checklist
    from sekterm.workflow.triage.ledger import StoredCalls

    require_consent(project)
    item, store = checklists.item(project, item_id), project.store
    if last_scan(project):
        refresh(project, ignore, cancel)
    evidence = checklists.evidence(project, item.id)
    plan = plan_for(project.settings, TriageOptions())
    try:
        with (
            served(project.settings, cancel) as models,
            Asking(cancel) as asking,
            start_run(store, checklist.STEP.value) as run,
        ):
            asker = asking.live(StoredCalls(store, run.id, ignore), None, ignore)
            session = session_for(project, plan, models, asker, ignore)
            proposal = run.step(
                checklist.STEP.value,
                item,
                ItemProposal,
                lambda log: asking.wait(
                    checklist.propose(session, item, evidence, project.details.notes)
                ),
            )
            entry = Entry(item.id, evidence.digest, proposal)
            judgements.add_judgements(store, run.id, SubjectKind.ITEM, [entry])
    except asyncio.CancelledError:
        raise StepError(f"The proposal for {item.id} was cancelled.") from None
    return proposal


def item_proposals(project: Project) -> dict[str, ItemProposal]:
    """The latest for each item, whether or not the auditor has answered since."""
    return {
        key: proposal for key, (_, proposal) in judgements.item_proposals(project.store).items()
    }


def accept_outcome(project: Project, item_id: str) -> ItemState:
    """Answer the item as proposed, under the auditor's name, with the verified lines attached."""
    item = checklists.item(project, item_id)
    digest, proposal = judgements.item_proposals(project.store).get(item.id, ("", None))
    if proposal is None:
        raise InputError(f"{item.id} has no proposal. Run `sekterm checklist propose {item.id}`.")
    if digest != checklists.evidence(project, item.id).digest:
        raise InputError(f"The code behind {item.id} has changed. Ask for a new proposal.")
    places = [Location(c.path, c.line) for c in proposal.citations if c.verified]
    note = f"Proposed by {proposal.model}: {proposal.reason}" if proposal.model else proposal.reason
    own = checklists.item_state(project, item.id).note
    kept = own if note in own else f"{own}\n{note}".strip()
    return answers.answer(project, item.id, proposal.outcome, kept, places)
