"""Solve each language in a worker, unless the cache has the answer."""

from collections.abc import Iterator, Mapping

import msgspec

from sekterm.core.events import LaneEnded, LaneEvent, Progress
from sekterm.core.files import Gap
from sekterm.core.vocabulary import Lane
from sekterm.graph.cache import key_of
from sekterm.lanes.subjects import Solved, Subject, solve
from sekterm.lanes.surveys import Surveys
from sekterm.languages.registry import FRONT_ENDS

_PURE_CODE = FRONT_ENDS.keys() - {"html", "php"}
"""The languages that no template is written in."""
_GRAPH_LANES = (Lane.FLOW, Lane.ROUTE)


class Solving:
    """The work starts at once, so that it goes on while the remaining files are surveyed."""

    def __init__(self, surveys: Surveys, known: Mapping[str, Solved]) -> None:
        self._surveys = surveys
        subjects = map(surveys.subject, dict.fromkeys(FRONT_ENDS.values()))
        self._subjects = [subject for subject in subjects if subject.surveys]
        self._keys = {subject.language: self._key(subject) for subject in self._subjects}
        self._cached = {
            language: known.get(language) or surveys.cache.load(f"flows-{language}", key, Solved)
            for language, key in self._keys.items()
        }
        largest_first = sorted(self._subjects, key=lambda subject: -len(subject.surveys))
        self._tasks = {
            subject.language: surveys.workers.call(solve, subject, surveys.rules)
            for subject in largest_first
            if self._cached[subject.language] is None
        }

    def _key(self, subject: Subject) -> bytes:
        """Manifests, templates and property files take part; another language's code does not."""
        request = subject.request
        others = [file for file in subject.files if file.language not in _PURE_CODE]
        code = [(survey.coverage.path, survey.coverage.digest) for survey in subject.surveys]
        options = (request.lanes, request.threats, request.lessons)
        return key_of(self._surveys.key, code, others, options)

    def events(self) -> Iterator[LaneEvent]:
        errors: list[str] = []
        gaps: dict[Gap, None] = {}
        ended: list[LaneEnded] = []
        for done, (language, solved) in enumerate(self._cached.items()):
            try:
                while solved is None:
                    yield Progress(f"Following flows in {language}", done, len(self._cached))
                    solved = self._poll(language)
            except Exception as error:  # The other languages and lanes go on.
                errors.append(f"the {language} analysis failed with {error!r}")
                continue
            yield from solved.candidates
            yield from solved.routes
            ended += solved.ended
            gaps |= dict.fromkeys(solved.gaps)
        yield from gaps
        for lane in (lane for lane in _GRAPH_LANES if lane in self._surveys.request.lanes):
            rules = {rule: None for each in ended if each.lane is lane for rule in each.rules}
            own = [each.error for each in ended if each.lane is lane and each.error]
            yield LaneEnded(lane, "; ".join(errors + own), tuple(rules))

    def _poll(self, language: str) -> Solved | None:
        encoded = self._tasks[language].poll()
        if encoded is None:
            return None
        solved = msgspec.msgpack.decode(encoded, type=Solved)
        if not solved.stale and not any(each.error for each in solved.ended):
            self._surveys.cache.save(f"flows-{language}", self._keys[language], solved)
        return solved
