"""The one way in which a candidate becomes a finding with no key pressed."""

from collections.abc import Mapping

from msgspec import Struct

from sekterm.core.calibration import Calibration
from sekterm.core.errors import InputError
from sekterm.core.vocabulary import Sceptic, Verdict
from sekterm.workflow.triage.session import SURVIVING, Session


class Promotion(Struct, frozen=True):
    policy: str
    candidates: list[str]


def policy_text(threshold: Verdict, calibrations: Mapping[str, Calibration | None]) -> str:
    """What the provenance says. `calibrations` is by model. Refuses a policy that may not act."""
    if threshold not in SURVIVING:
        raise InputError(f"--auto-promote takes `confirmed` or `likely`, not `{threshold}`.")
    records = []
    for model, calibration in calibrations.items():
        if calibration and not calibration.passed:
            raise InputError(
                f"{model} cannot auto-promote: its calibration {calibration.summary}. "
                "Choose another model, or leave out --auto-promote."
            )
        state = f"calibration {calibration.summary}" if calibration else "never calibrated"
        records.append(f"{model}, {state}")
    return f"auto-promote {threshold}, upheld by the sceptic ({'; '.join(records)})"


def eligible(session: Session, threshold: Verdict) -> list[str]:
    return [
        subject.id
        for subject in session.subjects
        if (verdict := (judged := session.of(subject)).verdict_word)
        and verdict.rank <= threshold.rank
        and judged.sceptic_word is Sceptic.UPHELD
        and not subject.candidate.suppressed
    ]
