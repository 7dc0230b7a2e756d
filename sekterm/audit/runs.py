"""The history of runs: steps with their tokens and cost, down to each prompt and reply."""

from sekterm.audit.project import Project
from sekterm.core.history import Remarks, RunView, StepView
from sekterm.core.runs import Run, Step
from sekterm.core.triage import Call, TriageStep, Usage
from sekterm.store import calls, runs


def list_runs(project: Project) -> list[RunView]:
    """The newest first, without their steps."""
    return [_view(project, run, []) for run in runs.runs(project.store)]


def show_run(project: Project, run_id: int) -> RunView:
    return _view(project, runs.run(project.store, run_id), runs.steps(project.store, run_id))


def run_calls(project: Project, run_id: int, step: str = "") -> list[Call]:
    """With their replies. `read_call` adds a call's messages."""
    return calls.calls_of(project.store, run_id, step)


def read_call(project: Project, call_id: int) -> Call:
    return calls.whole_call(project.store, call_id)


def _view(project: Project, run: Run, steps: list[Step]) -> RunView:
    prices = project.settings.price_input, project.settings.price_output
    used = calls.usage_by_step(project.store, run.id)
    usage = sum(used.values(), Usage())
    views = (
        StepView(
            step, own := used.get(step.name, Usage()), own.cost(*prices), _remarks(project, step)
        )
        for step in steps
    )
    return RunView(run, usage, usage.cost(*prices), tuple(views))


def _remarks(project: Project, step: Step) -> tuple[str, ...]:
    if step.name not in set(TriageStep) - {TriageStep.EVIDENCE, TriageStep.PROMOTE}:
        return ()
    output = runs.step_output(project.store, step.id, Remarks)
    return output.remarks if output else ()
