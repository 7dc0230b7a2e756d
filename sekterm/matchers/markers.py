"""Comments that ask a scanner to look away. None of them hides a candidate."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from sekterm.core.candidates import Candidate

_IGNORE = re.compile(r"secreview:ignore\b(.*)", re.IGNORECASE)
_LEADING_IDS = re.compile(r"(?:[\s,:=\[]*\w+(?:[-.]\w+)+)*")
_FOREIGN = re.compile(r"(?:#|//|/\*|<!--|--)\s*#?(nosec|nosemgrep|nosem)\b", re.IGNORECASE)
_COMMENT_LINE = re.compile(r"\s*(?:#|//|/\*|<!--|--|;|\{#)")


def apply_markers(candidate: Candidate, lines: Sequence[str]) -> Candidate:
    """Read the markers on the candidate's lines, and in a comment on the line above."""
    location = candidate.location
    nearby = list(lines[location.line - 1 : location.last_line])
    if 1 < location.line <= len(lines) and _COMMENT_LINE.match(lines[location.line - 2]):
        nearby.append(lines[location.line - 2])

    facts: dict[str, None] = {}
    suppressed = candidate.suppressed
    for line in nearby:
        if (marker := _IGNORE.search(line)) and _covers(marker[1], candidate):
            suppressed = True
            facts["A secreview:ignore comment marks this as suppressed."] = None
        if foreign := _FOREIGN.search(line):
            facts[f"A {foreign[1].lower()} comment asks another scanner to skip this."] = None
    if not facts:
        return candidate
    return replace(candidate, suppressed=suppressed, facts=(*candidate.facts, *facts))


def _covers(rest: str, candidate: Candidate) -> bool:
    """Ids come straight after the marker; any other words are the author's explanation."""
    listed = _LEADING_IDS.match(rest)
    ids = set(re.findall(r"[\w.-]+", listed[0].lower())) if listed else set()
    return not ids or any(rule.lower() in ids for rule in (candidate.rule, *candidate.merged))
