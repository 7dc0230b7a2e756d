"""A finished tabulation as candidates, and as the gaps that it leaves."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sekterm.core.candidates import Candidate, Flow, FlowStep, StepKind
from sekterm.core.files import Gap, GapKind
from sekterm.core.vocabulary import Confidence, Lane, Severity, Threat
from sekterm.graph.routines import Site
from sekterm.ir.units import STORE
from sekterm.library.model_schema import Setting
from sekterm.library.models import prefixes
from sekterm.matchers.templates import TemplateOutput
from sekterm.taint.analysis import Analysis
from sekterm.taint.catalog import last_name
from sekterm.taint.flows import Flows
from sekterm.taint.kinds import POLLUTION
from sekterm.taint.sinks import Hit, Target
from sekterm.taint.solver import Solver

_MOST_UNRESOLVED = 40
_CONFIDENCES = list(Confidence)


def rule_of(kind: str) -> str:
    return f"flow-{kind}"


def flow_candidates(analysis: Analysis, solver: Solver) -> Iterator[Candidate]:
    flows = Flows(solver, analysis.texts)
    for target, hits in solver.sinks.hits.items():
        site = Site(target.routine, target.at)
        written = site.node.form is STORE and target.kind == POLLUTION
        if not written or site in solver.tainted_keys:
            yield _flow_candidate(analysis, flows, target, hits)


def _flow_candidate(analysis: Analysis, flows: Flows, target: Target, hits: list[Hit]) -> Candidate:
    best = flows.best([hit.fact for hit in hits], analysis.catalog.kinds.bits[target.kind])
    doubt = min(hit.confidence.rank for hit in hits) + len(best[0].guesses)
    doubt += best[0].threat in (Threat.LIBRARY, Threat.STORED, Threat.LOCAL)
    candidate = _candidate(analysis, Site(target.routine, target.at), target.kind)
    if output := target.output:
        best = tuple(into_template(flow, output) for flow in best)
        candidate = replace(candidate, location=output.location, code=output.code, function="")
    kind = analysis.catalog.kinds.by_name[target.kind]
    candidate = replace(
        candidate,
        title=kind.titles.get(best[0].threat, kind.title),
        confidence=_CONFIDENCES[min(doubt, len(_CONFIDENCES) - 1)],
        severity=_lowered(kind.severity) if best[0].threat is Threat.LIBRARY else kind.severity,
        flows=best,
    )
    return analysis.texts.marked(candidate)


def _lowered(severity: Severity) -> Severity:
    """A library's flaw needs a caller that passes it untrusted input."""
    return list(Severity)[min(severity.rank + 1, Severity.LOW.rank)]


def into_template(flow: Flow, output: TemplateOutput) -> Flow:
    *before, call = flow.steps
    last = FlowStep(StepKind.SINK, output.location, output.code, output.expression)
    return replace(flow, steps=(*before, replace(call, kind=StepKind.CALL), last))


def _candidate(analysis: Analysis, site: Site, name: str) -> Candidate:
    kind, location = analysis.catalog.kinds.by_name[name], analysis.texts.locate(site)
    return Candidate(
        lane=Lane.FLOW,
        rule=rule_of(name),
        title=kind.title,
        cwe=kind.cwe,
        severity=kind.severity,
        confidence=Confidence.HIGH,
        location=location,
        code=analysis.texts.code(location),
        function=site.routine.procedure.qualified,
        reason=kind.reason,
        fix=kind.fix,
    )


def setting_candidates(analysis: Analysis) -> Iterator[Candidate]:
    """Calls that are unsafe because of their constant arguments."""
    names = {
        last_name(name)
        for name, models in analysis.catalog.behaviours.items()
        if any(isinstance(model, Setting) for model in models)
    }
    for site in (site for name in sorted(names) for site in analysis.program.call_sites(name)):
        for kind in dict.fromkeys(setting.kind for setting in analysis.plans.of(*site).settings):
            if not analysis.resolver.constants.dead(site.routine, site.node.when):
                yield analysis.texts.marked(_candidate(analysis, site, kind))


def gaps(analysis: Analysis, solver: Solver, unfinished: Sequence[Threat]) -> Iterator[Gap]:
    """Those that following some sources left."""
    language = analysis.program.language
    for threat in unfinished:
        message = f"Following {threat} input in {language} stopped at its bound on steps."
        yield Gap(Lane.FLOW, GapKind.CAP, message)
    for message, count in analysis.resolver.bounds.items():
        yield Gap(Lane.FLOW, GapKind.CAP, f"{message}.", count=count)
    if capped := solver.worklist.capped:
        message = f"In some {language} functions, too much was tainted to follow deep fields."
        yield Gap(Lane.FLOW, GapKind.CAP, message, count=len(capped))
    if doubted := solver.worklist.doubted:
        message = f"Some {language} flows were left at the bounds on guesses, fields and calls."
        yield Gap(Lane.FLOW, GapKind.CAP, message, count=len(doubted))
    yield from _unresolved(analysis, solver)


def program_gaps(analysis: Analysis) -> Iterator[Gap]:
    """Those that hold whichever sources are followed."""
    language = analysis.program.language
    yield from (Gap(Lane.FLOW, GapKind.BAD_RULE, fault) for fault in analysis.catalog.faults)
    if unknown := sum(file.outline.unknown for file in analysis.program.files.values()):
        message = f"Some {language} syntax has no meaning here, and only passes its operands on."
        yield Gap(Lane.FLOW, GapKind.CAP, message, count=unknown)
    yield from _unmodelled(analysis)


def _unresolved(analysis: Analysis, solver: Solver) -> Iterator[Gap]:
    firsts: dict[str, Site] = {}
    counts: Counter[str] = Counter()
    for site in solver.unresolved:
        names = analysis.resolver.calls.targets(*site).names
        name = names[0].removesuffix("()") if names else site.node.name or "a computed function"
        firsts.setdefault(name, site)
        counts[name] += 1
    for name, count in counts.most_common(_MOST_UNRESOLVED):
        location = analysis.texts.locate(firsts[name])
        message = f"Tainted data reached `{name}`, which is neither in the tree nor in a model."
        yield Gap(Lane.FLOW, GapKind.UNRESOLVED_CALL, message, location.path, location.line, count)
    if (rest := len(counts) - _MOST_UNRESOLVED) > 0:
        message = f"Tainted data reached more {analysis.program.language} calls like these."
        yield Gap(Lane.FLOW, GapKind.UNRESOLVED_CALL, message, count=rest)


def _unmodelled(analysis: Analysis) -> Iterator[Gap]:
    files = [file.content for file in analysis.catalog.files]
    modelled = {package for file in files for package in file.packages}
    used = prefixes(analysis.imported) - modelled
    for name in (name for file in files for name in file.frameworks if name in used):
        message = f"The tree uses {name}, which has no model: its requests and sinks are not known."
        yield Gap(Lane.FLOW, GapKind.NO_MODEL, message)
