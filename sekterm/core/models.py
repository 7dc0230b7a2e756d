"""Model servers that were found, and what a test of a model showed."""

from msgspec import Struct


class FoundServer(Struct, frozen=True):
    kind: str
    base_url: str
    models: tuple[str, ...]
    window: int = 0
    slots: int = 0
    """How many calls it serves at once. Both numbers are zero if it does not say."""


class CheckResult(Struct, frozen=True):
    name: str
    passed: bool
    detail: str


class ModelCheck(Struct, frozen=True):
    model: str
    base_url: str
    results: tuple[CheckResult, ...]

    @property
    def passed(self) -> bool:
        return all(result.passed for result in self.results)
