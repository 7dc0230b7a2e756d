"""What a triage would cost: its own steps, run with stored or assumed replies and no call."""

from collections.abc import Sequence

from sekterm.core.triage import Estimate, StepEstimate, TriageStep, Usage
from sekterm.core.vocabulary import Lane
from sekterm.lanes.agent.loop import MOST_TOKENS, MOST_TURNS
from sekterm.llm.live import ATTEMPTS
from sekterm.llm.offline import DryAsker
from sekterm.llm.tokens import prompt_limit
from sekterm.workflow.triage.plan import Plan
from sekterm.workflow.triage.session import Session
from sekterm.workflow.triage.steps import judging_steps

_TURN_REPLY = 120
_PROPOSALS_REPLY = 600


def estimate_lanes(plan: Plan) -> list[StepEstimate]:
    """Each prompt is counted at the most that the window allows. What they find is not counted."""
    estimates = []
    for lane in plan.options.lanes:
        calls, reply = (MOST_TURNS, _TURN_REPLY) if lane is Lane.AGENT else (1, _PROPOSALS_REPLY)
        tokens = min(calls * prompt_limit(plan.window), MOST_TOKENS)
        planned, most = (
            Usage(calls, tokens, calls * reply),
            Usage(calls * ATTEMPTS, tokens * ATTEMPTS),
        )
        estimates.append(_step_estimate(TriageStep(lane), planned, Usage(), most))
    return estimates


async def estimate_steps(session: Session, asker: DryAsker) -> list[StepEstimate]:
    estimates: list[StepEstimate] = []
    for step, work in judging_steps(session.plan.options).items():
        await work(session)
        planned = asker.planned[step]
        # What follows an unknown verdict may not be needed at all.
        certain = step is TriageStep.VERDICT or not any(e.calls for e in estimates)
        rounds = 2 if step is TriageStep.VERDICT else 1
        least = planned if certain else Usage()
        most = Usage(*(n * rounds * ATTEMPTS for n in (planned.calls, planned.input_tokens)))
        estimates.append(_step_estimate(step, planned, least, most, asker.cached[step]))
    return estimates


def _step_estimate(
    step: TriageStep, planned: Usage, least: Usage, most: Usage, cached: int = 0
) -> StepEstimate:
    return StepEstimate(
        step=step,
        calls=planned.calls,
        input_tokens=planned.input_tokens,
        output_tokens=planned.output_tokens,
        calls_range=(least.calls, most.calls),
        input_tokens_range=(least.input_tokens, most.input_tokens),
        cached=cached,
    )


def total(steps: Sequence[StepEstimate], candidates: int, prices: tuple[float, float]) -> Estimate:
    usage = sum((Usage(s.calls, s.input_tokens, s.output_tokens) for s in steps), Usage())
    least, most = (
        sum((Usage(s.calls_range[end], s.input_tokens_range[end]) for s in steps), Usage())
        for end in (0, 1)
    )
    return Estimate(
        candidates=candidates,
        calls=usage.calls,
        input_tokens=usage.input_tokens,
        output_tokens=usage.output_tokens,
        calls_range=(least.calls, most.calls),
        input_tokens_range=(least.input_tokens, most.input_tokens),
        cost=usage.cost(*prices),
        steps=tuple(steps),
    )
