"""A query's rows as candidates."""

from collections.abc import Iterable

from sekterm.core.candidates import Candidate
from sekterm.core.symbols import Hit
from sekterm.core.vocabulary import Confidence, Lane, Severity


def as_candidates(
    hits: Iterable[Hit],
    *,
    lane: Lane,
    rule: str,
    title: str,
    cwe: int | None,
    severity: Severity,
    message: str = "",
    confidence: Confidence = Confidence.LOW,
) -> list[Candidate]:
    """One for each place."""
    return [
        Candidate(
            lane=lane,
            rule=rule,
            title=title,
            cwe=cwe,
            severity=severity,
            confidence=confidence,
            location=hit.location,
            code=hit.code,
            function=hit.function,
            reason=message,
            flows=hit.flows,
        )
        for hit in {hit.location: hit for hit in hits}.values()
    ]
