"""What the engine knows of a tree, as a pack: where its own knowledge ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from sekterm.core.candidates import Location
from sekterm.core.files import Gap, GapKind
from sekterm.core.routes import Route
from sekterm.evidence.candidate import add_notes
from sekterm.evidence.pack import Pack, PackBuilder, Place, span
from sekterm.evidence.source import Source
from sekterm.graph.routines import Routine
from sekterm.library.model_schema import Sink
from sekterm.taint.analysis import Analysis
from sekterm.taint.catalog import last_name

_MOST_OF_A_KIND = 15
_MOST_LIBRARIES = 30
_MOST_NAMES = 400
_MOST_SITES = 2000
_LINES_OF_A_FUNCTION = 5

_Row = tuple[str, str, list[Place]]


def build_profile(
    analyses: Sequence[Analysis],
    routes: Sequence[Route],
    gaps: Sequence[Gap],
    source: Source,
    notes: str,
) -> Pack:
    pack = PackBuilder(source)
    frameworks = ", ".join(sorted({route.framework for route in routes})) or "none that it knows"
    pack.add("the tree", [*map(_language, analyses), f"Frameworks with routes: {frameworks}"])
    add_notes(pack, source, [notes])
    unknown = (GapKind.NO_MODEL, GapKind.UNRESOLVED_CALL)
    sections: list[list[_Row]] = [
        [
            ("unmodelled calls", gap.message, [(gap.path, gap.line)] if gap.path else [])
            for gap in gaps
            if gap.kind in unknown
        ],
        [("routes", f"Route: {route.label} at {route.location}", []) for route in routes],
        *(list(rows(analysis)) for analysis in analyses for rows in (_wrappers, _much_used)),
    ]
    # One of each kind in turn, so that a small window still sees every kind.
    for row in chain(*zip_longest(*(section[: 2 * _MOST_OF_A_KIND] for section in sections))):
        if row:
            pack.add(row[0], [row[1]], row[2])
    return pack.build()


def _language(analysis: Analysis) -> str:
    files = analysis.program.files.values()
    used = Counter(
        analysis.program.imports.library_name(specifier)
        for file in files
        for specifier in file.unit.imports
        if not analysis.program.locate(file, specifier)
    )
    libraries = ", ".join(name for name, _ in used.most_common(_MOST_LIBRARIES)) or "no library"
    return f"{len(files)} {analysis.program.language} files, which import {libraries}"


def _wrappers(analysis: Analysis) -> Iterator[_Row]:
    """The tree's functions that hold a sink, the most called first."""
    calls = analysis.program.calls
    names = sorted(
        {
            last_name(name)
            for name, models in analysis.catalog.behaviours.items()
            if any(isinstance(model, Sink) for model in models)
        }
    )
    found: dict[Routine, _Row] = {}
    sites = (site for name in names for site in analysis.program.call_sites(name))
    for site, _ in zip(sites, range(_MOST_SITES), strict=False):
        if site.routine.index and (sinks := analysis.plans.of(*site).sinks):
            at = analysis.texts.locate(site)
            fact = f"Wrapper around a {sinks[0].kind} sink: {_target(site.routine)}"
            head = analysis.texts.extent(site.routine)
            found.setdefault(site.routine, ("wrappers", fact, span(at.path, (head.line, at.line))))
    called = [routine for routine in found if calls.count(routine.procedure.name)]
    called.sort(key=lambda routine: -calls.count(routine.procedure.name))
    yield from (found[routine] for routine in called)


def _much_used(analysis: Analysis) -> Iterator[_Row]:
    """The tree's own helpers, and the library calls that no model describes."""
    program = analysis.program
    counts = Counter(name for file in program.files.values() for name in file.unit.calls if name)
    for name, _ in counts.most_common(_MOST_NAMES):
        site = next(program.call_sites(name), None)
        if site is None or analysis.plans.of(*site).known:
            continue
        targets, at = analysis.resolver.calls.targets(*site), analysis.texts.locate(site)
        times = f"called from {program.calls.count(name)} functions"
        library = next((n for n in targets.names if n.partition(".")[0] in analysis.imported), "")
        if targets.routines:
            routine = targets.routines[0]
            places = [*_opening(analysis.texts.extent(routine)), (at.path, at.line)]
            yield "helpers", f"Function {_target(routine)}, {times}", places
        elif library:
            fact = f"Library call with no model: {library.removesuffix('()')}, {times}"
            yield "unmodelled calls", fact, [(at.path, at.line)]


def _target(routine: Routine) -> str:
    return f"{routine.file.path}:{routine.procedure.qualified}"


def _opening(function: Location) -> list[Place]:
    return span(function.path, range(function.line, function.last_line + 1)[:_LINES_OF_A_FUNCTION])
