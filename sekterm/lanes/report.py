"""What a lane in which a model proposes hands back."""

from sekterm.core.candidates import Candidate
from sekterm.core.files import Gap
from sekterm.core.history import Remarks


class LaneReport(Remarks, frozen=True):
    candidates: tuple[Candidate, ...] = ()
    gaps: tuple[Gap, ...] = ()
