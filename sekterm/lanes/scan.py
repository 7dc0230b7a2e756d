"""Run the deterministic lanes over a tree."""

import gc
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.core.events import LaneEnded, LaneEvent, Progress
from sekterm.core.files import FileStatus, Gap, GapKind
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Lane
from sekterm.graph.cache import key_of
from sekterm.graph.jobs import Survey
from sekterm.languages.registry import FRONT_ENDS
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.surveys import Surveys
from sekterm.lanes.unentered import unentered_imports
from sekterm.workspace.languages import CODE

_PROGRESS_EVERY = 50
_PURE_CODE = FRONT_ENDS.keys() - {"html", "php"}
"""The languages that no template is written in."""
_GRAPH_LANES = (Lane.FLOW, Lane.ROUTE)


class _Solved(Struct):
    candidates: list[Candidate] = []
    gaps: list[Gap] = []
    routes: list[Route] = []
    ended: list[LaneEnded] = []


def run_lanes(request: ScanRequest) -> Generator[LaneEvent, None, None]:
    """Close the generator to cancel the scan."""
    with rare_collections(), closing(Surveys(request)) as surveys:
        code, rest = surveys.stages()
        yield from _file_events(surveys, code)
        yield from _graph_events(surveys)
        yield from _file_events(surveys, rest)
        yield from _without_flow(surveys)
        yield from unentered_imports(surveys)
        rules = surveys.rule_summary
        yield from rules.gaps
        for lane, ids in rules.ids.items():
            if lane in request.lanes:
                yield LaneEnded(lane, rules=ids)
        if Lane.DEPENDENCY in request.lanes:
            from sekterm.lanes import dependency

            imported = frozenset(name for s in surveys.by_path.values() for name in s.imports)
            yield from dependency.run(
                surveys.workspace, surveys.files, request.advisories, imported
            )


@contextmanager
def rare_collections() -> Iterator[None]:
    """The graph is millions of objects that all stay alive, so searching them for cycles is waste."""
    thresholds = gc.get_threshold()
    gc.set_threshold(10_000_000)
    try:
        yield
    finally:
        # Thawing puts them in the oldest generation, so no collection is due straight away.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*thresholds)


def _file_events(surveys: Surveys, stage: Iterator[Survey]) -> Iterator[LaneEvent]:
    for count, survey in enumerate(stage):
        if count % _PROGRESS_EVERY == 0:
            yield Progress("Reading files", len(surveys.by_path), len(surveys.files))
        yield survey.coverage
        yield from survey.candidates
        yield from survey.gaps


def _graph_events(surveys: Surveys) -> Iterator[LaneEvent]:
    request, errors = surveys.request, []
    languages = [name for name in dict.fromkeys(FRONT_ENDS.values()) if surveys.units(name)]
    gaps: dict[Gap, None] = {}
    ended: list[LaneEnded] = []
    for done, language in enumerate(languages):
        yield Progress(f"Following flows in {language}", done, len(languages))
        try:
            solved = _solve(surveys, language)
        except Exception as error:  # The other languages and lanes go on.
            errors.append(f"the {language} analysis failed with {error!r}")
            continue
        yield from solved.candidates
        yield from solved.routes
        ended += solved.ended
        gaps |= dict.fromkeys(solved.gaps)
    yield from gaps
    for lane in _GRAPH_LANES:
        if lane in request.lanes:
            rules = {rule: None for each in ended if each.lane is lane for rule in each.rules}
            own = [each.error for each in ended if each.lane is lane and each.error]
            yield LaneEnded(lane, "; ".join(errors + own), tuple(rules))


def _solve(surveys: Surveys, language: str) -> _Solved:
    request = surveys.request
    # Manifests, templates and property files take part too; another language's code does not.
    others = [file for file in surveys.files if file.language not in _PURE_CODE]
    contents = [
        (survey.coverage.path, survey.coverage.digest) for survey in surveys.units(language)
    ]
    key = key_of(surveys.key, contents, others, request.lanes, request.threats, request.lessons)
    solved = surveys.cache.load(f"flows-{language}", key, _Solved)
    if solved is None:
        from sekterm.lanes import flow

        solved = _Solved()
        for event in flow.run(surveys, language):
            if isinstance(event, Candidate):
                solved.candidates.append(event)
            elif isinstance(event, Gap):
                solved.gaps.append(event)
            elif isinstance(event, LaneEnded):
                solved.ended.append(event)
            else:
                solved.routes.append(event)
        surveys.cache.save(f"flows-{language}", key, solved)
    return solved


def _without_flow(surveys: Surveys) -> Iterator[Gap]:
    languages = Counter(
        survey.coverage.language
        for survey in surveys.by_path.values()
        if survey.coverage.status is not FileStatus.SKIPPED
    )
    for language in sorted(languages.keys() & CODE - FRONT_ENDS.keys()):
        if Lane.FLOW in surveys.request.lanes:
            message = f"Files in {language} get no flow analysis, only pattern and regex rules."
            yield Gap(Lane.FLOW, GapKind.NOT_CHECKED, message, count=languages[language])
