"""What a model is told about a tree, so that it can name sources and sinks that no model has."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from sekterm.core.queries import Helper, Profile, Unmodelled, Wrapper
from sekterm.core.symbols import Hit
from sekterm.graph.routines import Routine, Site
from sekterm.ir.units import CALL
from sekterm.query.graph import Graph
from sekterm.query.names import target_of
from sekterm.query.reach import Reach, seeds_of
from sekterm.taint.analysis import Analysis
from sekterm.taint.routes import reach as routes
from sekterm.taint.routes.handled import routes_with_input
from sekterm.taint.routes.table import fed_sinks, route_table

_MOST = 30
_MOST_NAMES = 400
_MOST_HOLDERS = 200


def profile(graph: Graph) -> Profile:
    analyses = graph.analyses
    unmodelled = [found for each in analyses for found in _unmodelled(graph, each)]
    wrappers = [found for each in analyses for found in _wrappers(graph, each)]
    helpers = [found for each in analyses for found in _much_used(each)]
    libraries = sum(map(_libraries, analyses), Counter[str]())
    kinds = {
        name: None
        for each in analyses
        for name, kind in each.catalog.kinds.by_name.items()
        if kind.threats
    }
    return Profile(
        languages=tuple(each.program.language for each in analyses),
        frameworks=tuple(name for name, _ in libraries.most_common(_MOST)),
        routes=tuple(
            route
            for surface, solver in zip(graph.surfaces, graph.solvers.values(), strict=True)
            for route in routes_with_input(
                route_table(surface, routes.Reach(surface.analysis)),
                fed_sinks(solver, surface.analysis.texts),
            )
        ),
        unmodelled=tuple(sorted(unmodelled, key=lambda each: -each.sites)[:_MOST]),
        wrappers=tuple(sorted(wrappers, key=lambda each: -each.callers)[:_MOST]),
        much_used=tuple(sorted(helpers, key=lambda each: -each.callers)[:_MOST]),
        sink_kinds=tuple(kinds),
    )


def _libraries(analysis: Analysis) -> Counter[str]:
    program = analysis.program
    return Counter(
        program.imports.library_name(specifier)
        for file in program.files.values()
        for specifier in file.unit.imports
        if not program.locate(file, specifier)
    )


def _unmodelled(graph: Graph, analysis: Analysis) -> Iterator[Unmodelled]:
    sites: dict[str, list[Site]] = {}
    for site in graph.solvers[analysis].unresolved:
        if target := _library_target(analysis, site) or (site.node.name and f"*.{site.node.name}"):
            sites.setdefault(target, []).append(site)
    for target in sorted(sites, key=lambda target: -len(sites[target]))[:_MOST]:
        yield Unmodelled(target, len(sites[target]), _hit(analysis, sites[target][0]))


def _wrappers(graph: Graph, analysis: Analysis) -> Iterator[Wrapper]:
    holders: dict[Routine, list[Site]] = {}
    for site in graph.sinks:
        if site.node.form is CALL and graph.document(site.routine.file.path).analysis is analysis:
            holders.setdefault(site.routine, []).append(site)

    def callers(routine: Routine) -> int:
        return analysis.program.calls.count(routine.procedure.name) if routine.procedure.name else 0

    for routine in sorted(filter(callers, holders), key=callers, reverse=True)[:_MOST_HOLDERS]:
        sources = {each: seeds_of(each) for each in graph.method(routine).parameters()}
        reach = Reach(analysis, sources, modelled=True)
        reached = (
            (s, k) for s in holders[routine] for k in graph.sinks[s] if reach.at_sink(s, [k])
        )
        for site, kind in islice(reached, 1):
            if count := len(analysis.resolver.calls.users(routine).calls):
                yield Wrapper(target_of(routine), kind, count, _hit(analysis, site))


def _much_used(analysis: Analysis) -> Iterator[Helper]:
    program = analysis.program
    counts = Counter(name for file in program.files.values() for name in file.unit.calls if name)
    for name, _ in counts.most_common(_MOST_NAMES):
        site = next(program.call_sites(name))
        if analysis.plans.of(*site).known or analysis.plans.of(*site).closed:
            continue
        callers, example = program.calls.count(name), _hit(analysis, site)
        if routines := analysis.resolver.calls.targets(*site).routines:
            extent = analysis.texts.extent(routines[0])
            yield Helper(target_of(routines[0]), callers, example, extent)
        elif target := _library_target(analysis, site):
            yield Helper(target, callers, example, None)


def _library_target(analysis: Analysis, call: Site) -> str:
    packages = tuple(f"{name}." for name in analysis.imported)
    names = analysis.resolver.calls.targets(*call).names
    return next(
        (
            name.removesuffix("()")
            for name in names
            if name.startswith(packages) and "[" not in name
        ),
        "",
    )


def _hit(analysis: Analysis, site: Site) -> Hit:
    place = analysis.texts.locate(site)
    return Hit(place, analysis.texts.code(place), site.routine.procedure.qualified)
