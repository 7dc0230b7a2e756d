"""Use an earlier outcome again, if no edit since then touches what its analysis read."""

from msgspec import Struct

from sekterm.graph.cache import Cache, key_of
from sekterm.graph.edits import unnoticed
from sekterm.graph.footprints import Footprint, footprint_of
from sekterm.graph.program import Program
from sekterm.graph.texts import Search, Texts
from sekterm.lanes.shares import Outcome, Share
from sekterm.lanes.subjects import Subject

_MOST_EDITS = 64
"""With more files edited since the analysis, some edit nearly always matters."""


class _Analysed(Struct):
    digests: dict[str, str]
    texts: dict[str, bytes]
    """A digest of each file that was read whole."""
    searches: dict[str, dict[Search, bool]]
    footprint: Footprint
    outcome: Outcome

    def reads_the_same(self, path: str, texts: Texts) -> bool:
        if path in self.texts:
            return key_of(texts.read(path)) == self.texts[path]
        return all(texts.finds(path, *each) == found for each, found in self.searches[path].items())


def keep_analysis(
    subject: Subject, share: Share, program: Program, texts: Texts, outcome: Outcome
) -> None:
    units = {survey.coverage.path: survey.unit for survey in subject.surveys}
    digests = {path: key_of(texts.read(path)) for path in texts.read_whole}
    footprint = footprint_of(program, texts, units.__getitem__)
    kept = _Analysed(subject.digests, digests, texts.searches, footprint, outcome)
    Cache(subject.request.cache).save(_name(subject, share), subject.key, kept)


def reused(subject: Subject, share: Share, texts: Texts) -> Outcome | None:
    """The very outcome that a new analysis would give, or None."""
    kept = Cache(subject.request.cache).load(_name(subject, share), subject.key, _Analysed)
    if kept is None:
        return None
    touched = (file.path for file in subject.touched(kept.outcome.read))
    if not all(kept.reads_the_same(path, texts) for path in touched):
        return None
    read = {file.path for file in kept.outcome.read}
    kept.outcome.read = [file for file in subject.files if file.path in read]
    edited = {
        survey.coverage.path: survey.unit
        for survey in subject.surveys
        if survey.coverage.digest != kept.digests[survey.coverage.path]
    }
    moves = unnoticed(kept.footprint, edited, texts) if len(edited) <= _MOST_EDITS else None
    return None if moves is None or subject.changed(texts) else moves.apply(kept.outcome)


def _name(subject: Subject, share: Share) -> str:
    return f"footprint-{subject.language}-{share}"
