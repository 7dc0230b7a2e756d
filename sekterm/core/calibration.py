"""How well one model told real bugs from their safe twins."""

from math import sqrt

from msgspec import Struct

MOST_BUGS_LOST = 0.15
_Z = 1.96


class Share(Struct, frozen=True):
    count: int
    total: int

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.count} of {self.total} ({self.value:.0%}, 95% interval {low:.0%}–{high:.0%})"

    @property
    def value(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval, which stays honest for small samples and at 0 or 100%."""
        spread = _Z * sqrt(self.count * (1 - self.value) + _Z**2 / 4)
        centre, scale = self.count + _Z**2 / 2, self.total + _Z**2
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


class Calibration(Struct, frozen=True, kw_only=True):
    model: str
    date: str
    false_alarms_removed: Share
    real_bugs_lost: Share
    real_bugs_confirmed: Share
    false_alarms_confirmed: Share
    not_judged: int

    @property
    def cases(self) -> int:
        return self.false_alarms_removed.total + self.real_bugs_lost.total

    @property
    def has_signal(self) -> bool:
        """Whether its verdicts on the two kinds differ by more than chance explains."""
        return (
            self.false_alarms_removed.interval[0] > self.real_bugs_lost.interval[1]
            and self.real_bugs_confirmed.interval[0] > self.false_alarms_confirmed.interval[1]
        )

    @property
    def passed(self) -> bool:
        return self.has_signal and self.real_bugs_lost.value <= MOST_BUGS_LOST

    @property
    def summary(self) -> str:
        result = "passed" if self.passed else "failed" if self.has_signal else "failed, no signal"
        return (
            f"{result}: removed {self.false_alarms_removed.value:.0%} of false alarms, "
            f"lost {self.real_bugs_lost.value:.0%} of real bugs"
        )
