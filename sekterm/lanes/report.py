"""What a lane in which a model proposes hands back."""

from sekterm.core.candidates import Candidate
from sekterm.core.files import Gap
from sekterm.core.history import Remarks

UNCLASSIFIED = 693
"""Protection Mechanism Failure: the widest CWE, for a flaw that names none."""
_HIGHEST_CWE = 9999


class LaneReport(Remarks, frozen=True):
    candidates: tuple[Candidate, ...] = ()
    gaps: tuple[Gap, ...] = ()


def proposed_cwe(number: int) -> int:
    return number if 0 < number <= _HIGHEST_CWE else UNCLASSIFIED
