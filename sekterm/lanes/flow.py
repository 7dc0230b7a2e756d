"""The flow lane: solve one language, and report what reaches a sink."""

from collections.abc import Iterator, Sequence

import msgspec

from sekterm.core.candidates import Candidate
from sekterm.core.events import LaneEnded
from sekterm.core.files import Gap, GapKind
from sekterm.core.lessons import Lesson
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Lane
from sekterm.graph.texts import Texts
from sekterm.ir.units import Unit
from sekterm.lanes import route
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.subjects import Subject
from sekterm.library.models import own_models
from sekterm.taint.analysis import Analysis
from sekterm.taint.results import flow_candidates, gaps, rule_of, setting_candidates
from sekterm.taint.templates import Templates

_decode = msgspec.msgpack.Decoder(Unit).decode


def analyse(subject: Subject, texts: Texts, lessons: Sequence[Lesson]) -> Analysis:
    units = {survey.coverage.path: _decode(survey.unit) for survey in subject.surveys}
    matches = (found for survey in subject.surveys for found in survey.candidates)
    raw = [found.location.path for found in matches if found.rule.endswith("-autoescape-off")]
    outputs = Templates(subject.files, texts, raw).outputs
    own = own_models(subject.request.rule_folders)
    imports = subject.imports(texts.read)
    return Analysis(subject.language, units, imports, texts, outputs, own, lessons)


def run(analysis: Analysis, request: ScanRequest) -> Iterator[Candidate | Gap | Route | LaneEnded]:
    language = analysis.program.language
    solver, unfinished = analysis.solve(request.threats)
    if Lane.ROUTE in request.lanes:
        try:
            yield from list(route.run(analysis, solver, request.disabled_rules))
        except Exception as error:  # The flows are still worth having.
            yield LaneEnded(Lane.ROUTE, f"finding the {language} routes failed with {error!r}")
    if Lane.FLOW in request.lanes:
        found = [*flow_candidates(analysis, solver), *setting_candidates(analysis)]
        found.sort(key=lambda candidate: (candidate.location, candidate.rule))
        yield from (
            candidate for candidate in found if candidate.rule not in request.disabled_rules
        )
        yield from gaps(analysis, solver, unfinished)
        for path in sorted(analysis.program.imports.broken):
            message = "It cannot be parsed, so the imports that it declares were not followed."
            yield Gap(Lane.FLOW, GapKind.NOT_CHECKED, message, path)
        faults = own_models(request.rule_folders).faults
        yield from (Gap(Lane.FLOW, GapKind.BAD_RULE, fault) for fault in faults)
        rules = map(rule_of, analysis.catalog.kinds.by_name)
        yield LaneEnded(Lane.FLOW, rules=tuple(r for r in rules if r not in request.disabled_rules))
