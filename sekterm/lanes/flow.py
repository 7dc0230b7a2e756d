"""The flow lane: solve one language, and report what reaches a sink."""

from collections.abc import Iterator, Sequence

import msgspec

from sekterm.core.events import LaneEnded
from sekterm.core.files import Gap, GapKind
from sekterm.core.lessons import Lesson
from sekterm.core.vocabulary import Lane
from sekterm.graph.texts import Texts
from sekterm.ir.units import Unit
from sekterm.lanes import route
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.shares import Outcome, Share
from sekterm.lanes.subjects import Subject
from sekterm.library.models import own_models
from sekterm.taint.analysis import Analysis
from sekterm.taint.results import flow_candidates, gaps, program_gaps, rule_of, setting_candidates
from sekterm.taint.routes.table import fed_sinks
from sekterm.taint.templates import Templates

_decode = msgspec.msgpack.Decoder(Unit).decode


def analyse(subject: Subject, texts: Texts, lessons: Sequence[Lesson]) -> Analysis:
    units = {survey.coverage.path: _decode(survey.unit) for survey in subject.surveys}
    outputs = Templates(subject.files, texts, subject.unescaped).outputs
    own = own_models(subject.request.rule_folders)
    imports = subject.imports(texts)
    return Analysis(subject.language, units, imports, texts, outputs, own, lessons)


def run(analysis: Analysis, request: ScanRequest, share: Share) -> Outcome:
    solver, unfinished = analysis.solve(request.threats, share.threats)
    rest, disabled = share is Share.REST, request.disabled_rules
    outcome = _routes(analysis, disabled) if not rest and Lane.ROUTE in request.lanes else Outcome()
    if Lane.ROUTE in request.lanes:
        outcome.fed += fed_sinks(solver, analysis.texts)
    if Lane.FLOW in request.lanes:
        found = [
            *flow_candidates(analysis, solver),
            *(setting_candidates(analysis) if rest else ()),
        ]
        outcome.candidates += (each for each in found if each.rule not in disabled)
        outcome.gaps += gaps(analysis, solver, unfinished)
        outcome.gaps += program_gaps(analysis) if rest else ()
        outcome.gaps += _unusable(analysis, request)
        rules = map(rule_of, analysis.catalog.kinds.by_name)
        outcome.ended.append(
            LaneEnded(Lane.FLOW, rules=tuple(r for r in rules if r not in disabled))
        )
    return outcome


def _routes(analysis: Analysis, disabled: frozenset[str]) -> Outcome:
    try:
        return route.run(analysis, disabled)
    except Exception as error:  # The flows are still worth having.
        failure = f"finding the {analysis.program.language} routes failed with {error!r}"
        return Outcome(ended=[LaneEnded(Lane.ROUTE, failure)])


def _unusable(analysis: Analysis, request: ScanRequest) -> Iterator[Gap]:
    for path in sorted(analysis.program.imports.broken):
        message = "It cannot be parsed, so the imports that it declares were not followed."
        yield Gap(Lane.FLOW, GapKind.NOT_CHECKED, message, path)
    for fault in own_models(request.rule_folders).faults:
        yield Gap(Lane.FLOW, GapKind.BAD_RULE, fault)
