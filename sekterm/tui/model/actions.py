"""The palette's actions on the model itself: choose it, test it, measure it."""

from sekterm.audit import model as models
from sekterm.core.calibration import Calibration
from sekterm.core.models import ModelCheck
from sekterm.tui.desk import Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.ink import Ink
from sekterm.tui.model.setup import choose_model

MEASURE = "model test"


class Models:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def has_model(self) -> bool:
        return models.is_configured(self._desk.project.settings)

    @action("model.setup", "", "Choose the model")
    async def setup(self) -> None:
        await choose_model(self._desk)

    @action("model.check", "", "Test the model's schema, window and speed", when=has_model)
    def check(self) -> None:
        from sekterm.audit import measure

        settings = self._desk.project.settings
        self._desk.jobs.start(MEASURE, lambda job: measure.check(settings), self._tell_checks)

    @action("model.calibrate", "", "Calibrate the model on labelled twins", when=has_model)
    def calibrate(self) -> None:
        from sekterm.audit import measure

        settings = self._desk.project.settings
        self._desk.jobs.start(
            MEASURE, lambda job: measure.calibrate(settings, job.report, job.cancel), self._tell
        )

    def _tell_checks(self, checks: list[ModelCheck]) -> None:
        results = (
            f"{result.name} {'ok' if result.passed else 'FAILED'} ({result.detail})"
            for check in checks
            for result in check.results
        )
        ink = Ink.TEXT if all(check.passed for check in checks) else Ink.BAD
        self._desk.shell.say(f"{checks[0].model}: {'; '.join(results)}.", ink)

    def _tell(self, result: Calibration) -> None:
        ink = Ink.TEXT if result.passed else Ink.BAD
        self._desk.shell.say(f"Calibration of {result.model} {result.summary}.", ink)
