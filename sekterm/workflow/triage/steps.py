"""Run the judging steps in order, as stored steps of a run that can be cancelled and resumed."""

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from hashlib import blake2b
from time import time_ns
from typing import Any

from msgspec import Struct

from sekterm.core.history import Remarks
from sekterm.core.judgements import AnyJudgement
from sekterm.core.runs import Step
from sekterm.core.triage import TriageOptions, TriageStep
from sekterm.store import runs
from sekterm.store.database import Store, pack
from sekterm.workflow.runner import Runner, StepLog
from sekterm.workflow.triage import chains, cluster, normalise, rank, sceptic, verdict
from sekterm.workflow.triage.plan import Plan, Subject
from sekterm.workflow.triage.session import Made, Session

Work = Callable[[Session], Coroutine[Any, Any, None]]

_PLAN = "plan"
_STEPS: dict[TriageStep, Work] = {
    module.STEP: module.run for module in (verdict, normalise, cluster, sceptic, rank, chains)
}
_OF_THE_WHOLE_QUEUE = (TriageStep.CLUSTER, TriageStep.RANK, TriageStep.CHAINS)
_WITH_NO_FALLBACK = (TriageStep.VERDICT, TriageStep.SCEPTIC)


class StepInput(Struct, frozen=True):
    model: str
    prompt: str
    subjects: int
    state: str
    """A digest of the plan, the evidence and every judgement made before this step."""


class StepOutput(Remarks, frozen=True):
    judgements: dict[str, AnyJudgement]


def judging_steps(options: TriageOptions) -> dict[TriageStep, Work]:
    """A few chosen candidates are not grouped or ordered: that would undo the queue's order."""
    return {s: work for s, work in _STEPS.items() if not (options.ids and s in _OF_THE_WHOLE_QUEUE)}


def begin(run: Runner, plan: Plan) -> None:
    names = [step.value for step in judging_steps(plan.options)]
    run.step(_PLAN, plan, list[str], lambda log: names)


def evidence(run: Runner, build: Callable[[], list[Subject]]) -> list[Subject]:
    """A resumed run builds it again, since the tree and the queue may have changed."""
    return run.step(TriageStep.EVIDENCE.value, time_ns(), list[Subject], lambda log: build())


def stored_plan(store: Store, run_id: int) -> Plan | None:
    step = _step(store, run_id, _PLAN)
    return runs.step_input(store, step.id, Plan) if step else None


def stored_evidence(store: Store, run_id: int) -> list[Subject] | None:
    step = _step(store, run_id, TriageStep.EVIDENCE)
    return runs.step_output(store, step.id, list[Subject]) if step else None


def judge(run: Runner, session: Session, wait: Callable[[Coroutine[Any, Any, None]], None]) -> None:
    """Stops after a step in which the model went out of reach."""
    by_id = {subject.id: subject for subject in session.subjects}
    state = blake2b(pack((session.plan, session.subjects)), digest_size=8)
    keep = session.keep

    def do(step: TriageStep, _: StepLog) -> StepOutput:
        judgements: dict[str, AnyJudgement] = {}

        def collect(made: Sequence[Made]) -> None:
            judgements.update((subject.id, judgement) for subject, judgement in made)
            keep(made)

        session.keep = collect
        wait(_STEPS[step](session))
        report_failures(run, session, step, step in _WITH_NO_FALLBACK)
        ordered = {key: judgements[key] for key in by_id if key in judgements}
        return StepOutput(session.remarks(step), ordered)

    for step in judging_steps(session.plan.options):
        given = StepInput(*session.author(step), len(by_id), state.hexdigest())
        output = run.step(step.value, given, StepOutput, partial(do, step))
        for key, judgement in output.judgements.items():
            session.judged[key] = session.of(by_id[key]).including(judgement)
        session.remarked += () if step is TriageStep.VERDICT else output.remarks
        state.update(pack(output.judgements))
        if session.asker.stopped:
            return


def report_failures(run: Runner, session: Session, step: TriageStep, fatal: bool) -> None:
    reasons = [reason for (at, reason), _ in session.failures.most_common() if at is step]
    if session.asker.stopped:
        run.fail(f"The {step} step stopped: {session.asker.stopped}")
    elif reasons and fatal:
        count = sum(session.failures[step, reason] for reason in reasons)
        run.fail(f"The {step} step got no answer to {count} of its questions: {reasons[0]}")


def _step(store: Store, run_id: int, name: str) -> Step | None:
    return next((step for step in runs.steps(store, run_id) if step.name == name), None)
