"""Solve each share of each language in a worker, unless the cache has the outcome."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import msgspec

from sekterm.core.events import LaneEnded, LaneEvent, Progress
from sekterm.core.files import Gap
from sekterm.core.vocabulary import Lane
from sekterm.graph.cache import key_of
from sekterm.lanes.shares import Outcome, Share, joined
from sekterm.lanes.subjects import Subject
from sekterm.lanes.surveys import Surveys
from sekterm.languages.registry import FRONT_ENDS

if TYPE_CHECKING:
    from sekterm.graph.texts import Texts

_GRAPH_LANES = (Lane.FLOW, Lane.ROUTE)


class Solving:
    """The work starts at once, so that it goes on while the remaining files are surveyed."""

    def __init__(self, surveys: Surveys) -> None:
        self._request = surveys.request
        subjects = [surveys.subject(language) for language in dict.fromkeys(FRONT_ENDS.values())]
        self._languages = [subject.language for subject in subjects if subject.surveys]
        self._work = {
            subject.language: [_Work(surveys, subject, share) for share in Share]
            for subject in sorted(subjects, key=lambda subject: -len(subject.surveys))
            if subject.surveys
        }

    def events(self) -> Iterator[LaneEvent]:
        errors: list[str] = []
        gaps: dict[Gap, None] = {}
        ended: list[LaneEnded] = []
        for done, language in enumerate(self._languages):
            shares = self._work[language]
            try:
                while not all(work.poll() for work in shares):
                    yield Progress(f"Following flows in {language}", done, len(self._languages))
            except Exception as error:  # The other languages and lanes go on.
                errors.append(f"the {language} analysis failed with {error!r}")
                continue
            solved = joined([w.outcome for w in shares if w.outcome])
            yield from solved.candidates
            yield from solved.routes
            ended += solved.ended
            gaps |= dict.fromkeys(solved.gaps)
        yield from gaps
        for lane in (lane for lane in _GRAPH_LANES if lane in self._request.lanes):
            rules = {rule: None for each in ended if each.lane is lane for rule in each.rules}
            own = [each.error for each in ended if each.lane is lane and each.error]
            yield LaneEnded(lane, "; ".join(errors + own), tuple(rules))


class _Work:
    """One share of one language."""

    def __init__(self, surveys: Surveys, subject: Subject, share: Share) -> None:
        self._cache = surveys.cache
        self._place = f"flows-{subject.language}-{share}", key_of(subject.key, subject.digests)
        self.outcome = self._cache.load(*self._place, Outcome)
        if self.outcome is not None and not subject.touched(self.outcome.read):
            return
        self.outcome = None
        if surveys.request.cache:
            from sekterm.lanes.reuse import reused

            self._settle(reused(subject, share, surveys.texts))
        if self.outcome is None:
            self._task = surveys.workers.call(solve, subject, share)

    def poll(self) -> bool:
        """Wait a little, and say whether the outcome is there."""
        if self.outcome is None and (encoded := self._task.poll()) is not None:
            self._settle(msgspec.msgpack.decode(encoded, type=Outcome))
        return self.outcome is not None

    def _settle(self, outcome: Outcome | None) -> None:
        self.outcome = outcome
        if outcome is not None and outcome.lasting:
            self._cache.save(*self._place, outcome)


def solve(texts: Texts, subject: Subject, share: Share) -> bytes:
    """An encoded `Outcome`. Only the worker that runs this imports the engine."""
    from sekterm.lanes import flow
    from sekterm.lanes.reuse import keep_analysis

    request = subject.request
    analysis = flow.analyse(subject, texts, request.lessons)
    outcome = flow.run(analysis, request, share)
    outcome.read = [
        file
        for file in subject.files
        if file.path in texts.read_whole or file.path in texts.searches
    ]
    outcome.stale = subject.changed(texts)
    if request.cache and outcome.lasting:
        keep_analysis(subject, share, analysis.program, texts, outcome)
    return msgspec.msgpack.encode(outcome)
