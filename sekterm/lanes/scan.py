"""Run the deterministic lanes over a tree."""

import gc
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from threading import Event

from sekterm.core.events import LaneEnded, LaneEvent, Progress
from sekterm.core.files import FileStatus, Gap, GapKind
from sekterm.core.vocabulary import Lane
from sekterm.graph.jobs import Survey
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.solving import Solving
from sekterm.lanes.surveys import Surveys
from sekterm.lanes.unentered import unentered_imports
from sekterm.languages.registry import FRONT_ENDS
from sekterm.workspace.languages import CODE

_PROGRESS_EVERY = 50
_THRESHOLDS = gc.get_threshold()


def run_lanes(request: ScanRequest, cancel: Event | None = None) -> Generator[LaneEvent]:
    """Close the generator to stop the scan. `cancel` ends a wait for a slow file, with an error."""
    with rare_collections(), closing(Surveys(request, cancel)) as surveys:
        code, rest = surveys.stages()
        yield from _file_events(surveys, code)
        solving = Solving(surveys)
        yield from _file_events(surveys, rest)
        yield from solving.events()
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
    """For work that makes millions of objects and keeps them all: a search for cycles is waste."""
    gc.set_threshold(10_000_000)
    try:
        yield
    finally:
        # Thawing puts them in the oldest generation, so no collection is due straight away.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*_THRESHOLDS)


def _file_events(surveys: Surveys, stage: Iterator[Survey]) -> Iterator[LaneEvent]:
    for count, survey in enumerate(stage):
        if count % _PROGRESS_EVERY == 0:
            yield Progress("Reading files", len(surveys.by_path), len(surveys.files))
        yield survey.coverage
        yield from survey.candidates
        yield from survey.gaps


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
