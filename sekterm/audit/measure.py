"""Test a model and measure its judgement. Neither sends any of a project's code."""

import asyncio
from threading import Event

from msgspec.structs import replace

from sekterm.audit.asking import Asking, plan_for
from sekterm.audit.model import save_calibration, served
from sekterm.core.calibration import Calibration
from sekterm.core.errors import StepError
from sekterm.core.models import ModelCheck
from sekterm.core.settings import Settings
from sekterm.core.triage import Emit, TriageOptions, ignore
from sekterm.library.cases import load_cases
from sekterm.llm import checks
from sekterm.llm.questions import UnkeptCalls
from sekterm.workflow.triage.calibrate import judge_cases, score


def check(settings: Settings) -> list[ModelCheck]:
    """One for the verdict's model, and one for the sceptic's if it is another."""
    with served(settings) as models:
        endpoints = dict.fromkeys((models.verdict, models.sceptic))
        return [asyncio.run(checks.check(endpoint)) for endpoint in endpoints]


def calibrate(
    settings: Settings,
    on_event: Emit = ignore,
    cancel: Event | None = None,
) -> Calibration:
    """The result is kept, unless the server failed: that says nothing of the model."""
    settings = replace(settings, sceptic_base_url="")
    plan, cases = plan_for(settings, TriageOptions()), load_cases()
    try:
        with served(settings, cancel) as models, Asking(cancel) as asking:
            asker = asking.live(UnkeptCalls(), None, on_event)
            work = judge_cases(cases, plan, models, asker, settings.concurrency, on_event)
            verdicts = asking.wait(work)
    except asyncio.CancelledError:
        raise StepError("The calibration was cancelled, and nothing was saved.") from None
    if asker.stopped:
        raise StepError(f"The calibration stopped: {asker.stopped}")
    calibration = score(plan.model, cases, verdicts)
    save_calibration(settings, calibration)
    return calibration
