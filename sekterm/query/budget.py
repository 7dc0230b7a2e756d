"""What one query may spend: steps of work, and time inside its regexes."""

from collections.abc import Iterable
from time import perf_counter

from sekterm.core.queries import QueryError
from sekterm.query.tree import Step

MOST_WORK = 6_000_000
"""A node that a step visits is one unit, and a fact that the solver finds is several."""
REGEX_SECONDS = 10.0

_REMEMBERED_LENGTH = 64


class Budget:
    def __init__(self, text: str, first: Step) -> None:
        self.step = first
        """The one at work, for a refusal to point at."""
        self._text = text
        self._work = MOST_WORK
        self._seconds = REGEX_SECONDS
        self._verdicts: dict[tuple[Step, str], bool] = {}

    def refusal(self, step: Step, cause: str, suggestion: str) -> QueryError:
        return QueryError(self._text, step.position, cause, suggestion)

    def spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            cause = f"the query was stopped after {MOST_WORK:,} steps of work"
            raise self.refusal(self.step, cause, "Narrow it earlier, with `name` or `filename`.")

    def admits(self, step: Step, values: Iterable[str]) -> bool:
        """Whether any value is one of a step's texts, or matches one of its regexes."""
        for value in values:
            verdict = self._verdicts.get((step, value))
            if verdict is None:
                verdict = value in step.texts or self._matches(step, value)
                if len(value) <= _REMEMBERED_LENGTH:
                    self._verdicts[step, value] = verdict
            if verdict:
                return True
        return False

    def _matches(self, step: Step, value: str) -> bool:
        lowered = value.lower()
        for regex in step.regexes:
            if regex.words and not any(map(lowered.__contains__, regex.words)):
                continue
            began = perf_counter()
            try:
                matched = regex.matches(value)
                self._seconds -= perf_counter() - began
            except TimeoutError:
                matched, self._seconds = False, 0
            if self._seconds <= 0:
                raise self.refusal(step, "this regex takes too long", "Use fewer nested repeats.")
            if matched:
                return True
        return False
