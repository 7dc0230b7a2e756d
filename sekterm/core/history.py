"""Runs and steps as the history shows them: with what they used."""

from msgspec import Struct

from sekterm.core.runs import Run, Step
from sekterm.core.triage import Usage


class Remarks(Struct, frozen=True):
    """The start of each model step's output: what it set aside, and why it stopped."""

    remarks: tuple[str, ...]


class StepView(Struct, frozen=True):
    step: Step
    usage: Usage
    cost: float | None
    remarks: tuple[str, ...]


class RunView(Struct, frozen=True):
    run: Run
    usage: Usage
    cost: float | None
    """At today's prices; None if none are set."""
    steps: tuple[StepView, ...]
