"""The closed sets of words that code, screens and docs share."""

from enum import StrEnum
from functools import cached_property
from typing import Self


class Word(StrEnum):
    """A word that people may type as `High`, `false-positive` or `Not applicable`."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        typed = _plain(str(value))
        return next((word for word in cls if _plain(word.value) == typed), None)

    @cached_property
    def rank(self) -> int:
        """The position in its set. Ordered sets list the most urgent word first."""
        return list(type(self)).index(self)


def _plain(word: str) -> str:
    return word.strip().lower().replace("-", "_").replace(" ", "_")


class Severity(Word):
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"
    INFO = "info"


class Confidence(Word):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Lane(Word):
    """When two lanes report one sink, the earlier one here leads the merged candidate."""

    FLOW = "flow"
    HYPOTHESIS = "hypothesis"
    ROUTE = "route"
    PATTERN = "pattern"
    REGEX = "regex"
    DEPENDENCY = "dependency"
    IMPORT = "import"
    SAVED = "saved"
    AGENT = "agent"


class Threat(Word):
    """Who controls a source."""

    REMOTE = "remote"
    ARCHIVE = "archive"
    STORED = "stored"
    LIBRARY = "library"
    LOCAL = "local"


DEFAULT_THREATS = (Threat.REMOTE, Threat.ARCHIVE, Threat.LIBRARY)
"""Stored data is also followed, to unescaped output alone, whenever remote input is."""


class State(Word):
    OPEN = "open"
    REVIEWED = "reviewed"
    PROMOTED = "promoted"
    REJECTED = "rejected"


class Verdict(Word):
    CONFIRMED = "confirmed"
    LIKELY = "likely"
    UNCERTAIN = "uncertain"
    FALSE_POSITIVE = "false_positive"


class Sceptic(Word):
    UPHELD = "upheld"
    REFUTED = "refuted"
    INCONCLUSIVE = "inconclusive"


class FindingStatus(Word):
    OPEN = "open"
    FIXED = "fixed"
    ACCEPTED = "accepted"
    FALSE_POSITIVE = "false_positive"


class Outcome(Word):
    OK = "ok"
    ISSUE = "issue"
    NOT_APPLICABLE = "not_applicable"
    NOT_VERIFIABLE = "not_verifiable"
    NOT_COVERED = "not_covered"


class ReviewType(Word):
    CODEBASE = "codebase-review"
    SECURITY = "security-review"
    API = "api-security-review"
    CONFIGURATION = "configuration-review"
    DEPENDENCY = "dependency-review"
