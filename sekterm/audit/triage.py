"""Have a model judge the queue or the findings: for real, as a dry run, or as a replay."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from threading import Event

from msgspec import to_builtins
from msgspec.structs import replace

from sekterm.audit import decide, findings, queue
from sekterm.audit.asking import Asking, plan_for, refresh, session_for
from sekterm.audit.model import calibration_of, require_consent, served
from sekterm.audit.project import Project
from sekterm.audit.scan import last_scan
from sekterm.audit.status import propose_status
from sekterm.core.errors import InputError, StepError
from sekterm.core.events import Progress
from sekterm.core.findings import Retest
from sekterm.core.judgements import Judgements
from sekterm.core.runs import Run, RunStatus
from sekterm.core.triage import (
    Emit,
    Estimate,
    TriageOptions,
    TriageStep,
    TriageSummary,
    Usage,
    ignore,
)
from sekterm.core.vocabulary import FindingStatus, Sceptic, State, Verdict
from sekterm.llm.budget import Budget
from sekterm.llm.offline import DryAsker, ReplayAsker
from sekterm.llm.questions import UnkeptCalls
from sekterm.store import calls, runs
from sekterm.store.judgements import SubjectKind, standing
from sekterm.workflow.runner import Runner, start_run
from sekterm.workflow.triage import promote, steps, subjects
from sekterm.workflow.triage.estimate import estimate_lanes, estimate_steps, total
from sekterm.workflow.triage.ledger import Ledger, StoredCalls
from sekterm.workflow.triage.plan import Models, Plan, Subject
from sekterm.workflow.triage.session import Session

_EVERYTHING = TriageOptions()


def triage(
    project: Project,
    options: TriageOptions = _EVERYTHING,
    on_event: Emit = ignore,
    cancel: Event | None = None,
    resume: bool = False,
) -> TriageSummary:
    """A run that fails or is cancelled keeps what finished, and says so in the summary."""
    require_consent(project)
    store, settings = project.store, project.settings
    unfinished = _unfinished(project) if resume else None
    if unfinished and (earlier := steps.stored_plan(store, unfinished.id)):
        given = {name: getattr(options, name) for name in to_builtins(options)}
        options = replace(earlier.options, **given)
    plan = plan_for(settings, _checked(project, options))
    policy = _policy(project, plan)
    refresh(project, on_event, cancel)
    # A failed run starts anew, from the stored replies: its unusable ones get another chance.
    going_on = unfinished.id if unfinished and unfinished.status is RunStatus.INTERRUPTED else None
    scanned = last_scan(project)
    commit, branch = (scanned.commit, scanned.branch) if scanned else ("", "")
    promoted: list[str] = []
    with (
        served(settings, cancel) as models,
        Asking(cancel) as asking,
        suppress(asyncio.CancelledError),
        start_run(store, "triage", commit=commit, branch=branch, resume=going_on) as run,
    ):
        log = StoredCalls(store, run.id, on_event, first=0 if options.cache else run.id)
        budget = Budget(options.budget_tokens, _usage(project, run.id).tokens)
        session = session_for(project, plan, models, asking.live(log, budget, on_event), on_event)
        steps.begin(run, plan)
        if options.lanes:
            from sekterm.audit.exploring import ground_of
            from sekterm.workflow.triage.explore import explore

            explore(run, session, ground_of(project), asking.wait)
        session.subjects = steps.evidence(run, lambda: _subjects(project, session, asking))
        _judge(project, run, session, asking)
        if options.findings:
            _propose_statuses(project, session)
        elif options.auto_promote and not session.asker.stopped:
            ids = promote.eligible(session, options.auto_promote)
            promoted = run.step(
                TriageStep.PROMOTE.value,
                promote.Promotion(policy, ids),
                list[str],
                lambda log: _promote(project, ids, policy),
            )
    return _summary(project, run.id, session, promoted)


def estimate(
    project: Project,
    options: TriageOptions = _EVERYTHING,
    on_event: Emit = ignore,
    cancel: Event | None = None,
) -> Estimate:
    """Runs the deterministic steps, and needs no model."""
    settings = project.settings
    plan = plan_for(settings, _checked(project, options))
    refresh(project, on_event, cancel)
    log = StoredCalls(project.store, 0, ignore) if options.cache else UnkeptCalls()
    asker = DryAsker(log, options.budget_tokens)
    session = session_for(project, plan, Models.offline(plan), asker, on_event)
    try:
        with Asking(cancel) as asking:
            session.subjects = _subjects(project, session, asking)
            session.emit = ignore
            planned = [*estimate_lanes(plan), *asking.wait(estimate_steps(session, asker))]
    except asyncio.CancelledError:
        raise StepError("The estimate was cancelled.") from None
    return total(planned, len(session.subjects), (settings.price_input, settings.price_output))


def replay(
    project: Project, run_id: int, on_event: Emit = ignore, cancel: Event | None = None
) -> TriageSummary:
    """Rebuild a run's judgements from its evidence and replies. It calls and promotes nothing."""
    store = project.store
    replayed = runs.run(store, run_id)
    plan = steps.stored_plan(store, run_id) if replayed.kind == "triage" else None
    evidence = steps.stored_evidence(store, run_id)
    if plan is None or evidence is None:
        raise InputError(f"Run {run_id} judged nothing. `sekterm runs` lists the triage runs.")
    with (
        Asking(cancel) as asking,
        suppress(asyncio.CancelledError),
        start_run(store, "replay", commit=replayed.commit, branch=replayed.branch) as run,
    ):
        asker = ReplayAsker(StoredCalls(store, run.id, on_event, last=run_id))
        session = session_for(project, plan, Models.offline(plan), asker, on_event)
        session.subjects = evidence
        steps.begin(run, plan)
        _judge(project, run, session, asking)
    return _summary(project, run.id, session, [])


def finding_proposals(project: Project) -> dict[str, Judgements]:
    """What the latest re-triage made of each finding. None of it has changed a finding."""
    held = standing(project.store, SubjectKind.FINDING)
    return {finding: latest.judgements for finding, latest in held.items()}


def _checked(project: Project, options: TriageOptions) -> TriageOptions:
    if options.findings and (options.auto_promote or options.lanes):
        raise InputError("--findings gives only proposals. Leave out --auto-promote and --lanes.")
    if options.findings:
        ids = [findings.finding(project, typed).id for typed in options.ids]
    else:
        ids = [entry.id for entry in queue.resolve(project, options.ids)] if options.ids else []
    return replace(options, ids=tuple(ids))


def _unfinished(project: Project) -> Run | None:
    latest = runs.runs(project.store, "triage", 1)
    if latest and latest[0].status is RunStatus.RUNNING:
        raise InputError(f"Run {latest[0].id} is still going on. Wait for it, or stop it first.")
    return latest[0] if latest and latest[0].status is not RunStatus.DONE else None


def _policy(project: Project, plan: Plan) -> str:
    if plan.options.auto_promote is None:
        return ""
    names = (plan.model, plan.sceptic_model)
    calibrations = {name: calibration_of(project.settings, name) for name in names}
    return promote.policy_text(plan.options.auto_promote, calibrations)


def _subjects(project: Project, session: Session, asking: Asking) -> list[Subject]:
    options, store = session.plan.options, project.store
    if options.findings:
        live = (FindingStatus.OPEN, FindingStatus.ACCEPTED)
        saved = findings.findings(project)
        chosen = [f for f in saved if (f.id in options.ids if options.ids else f.status in live)]
        noted = subjects.from_findings(store, chosen)
    else:
        noted = subjects.from_queue(store, options)

    def progress(event: Progress) -> None:
        asking.check()
        session.emit(event)

    notes, most = project.details.notes, options.max_candidates
    return subjects.with_evidence(noted, store, session.source, notes, most, progress)


def _judge(project: Project, run: Runner, session: Session, asking: Asking) -> None:
    kind = SubjectKind.FINDING if session.plan.options.findings else SubjectKind.CANDIDATE
    session.keep = Ledger(project.store, run.id, kind, session.emit).keep
    steps.judge(run, session, asking.wait)


def _promote(project: Project, ids: Sequence[str], policy: str) -> list[str]:
    """The auditor may have decided some of them while the model was at work."""
    with project.store.write():
        still_open = [e.id for e in queue.entries(project, ids) if e.state is State.OPEN]
        made = decide.promote(project, still_open, policy=policy) if still_open else []
    return [finding.id for finding in made]


def _propose_statuses(project: Project, session: Session) -> None:
    """Only a flaw whose lines are unchanged can have been a false positive all along."""
    waiting = {finding.id: finding for finding in findings.findings(project)}
    for key, judged in session.judged.items():
        dismissed = judged.verdict_word is Verdict.FALSE_POSITIVE
        finding = waiting.get(key)
        if not (dismissed and judged.verdict and finding) or judged.sceptic_word is Sceptic.REFUTED:
            continue
        unchanged = finding.retest is Retest.STILL_PRESENT
        status = FindingStatus.FALSE_POSITIVE if unchanged else FindingStatus.FIXED
        if finding.status is not status:
            propose_status(project, key, status, judged.verdict.reason, judged.verdict.model)


def _usage(project: Project, run_id: int) -> Usage:
    return sum(calls.usage_by_step(project.store, run_id).values(), Usage())


def _summary(project: Project, run_id: int, session: Session, promoted: list[str]) -> TriageSummary:
    run, usage = runs.run(project.store, run_id), _usage(project, run_id)
    judged = [session.of(subject) for subject in session.subjects]
    verdicts = Counter(each.verdict_word for each in judged)
    missing = (each.not_judged if each.verdict else "cancelled" for each in judged)
    return TriageSummary(
        run=run_id,
        verdicts={verdict: verdicts[verdict] for verdict in Verdict},
        not_judged=dict(Counter(filter(None, missing)).most_common()),
        usage=usage,
        reused=session.asker.reused,
        cost=usage.cost(project.settings.price_input, project.settings.price_output),
        promoted=tuple(promoted),
        remarks=tuple(session.remarked),
        cancelled=run.status is RunStatus.INTERRUPTED,
        error=run.error,
    )
