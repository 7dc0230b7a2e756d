"""Endpoints as the records that the auditor sees."""

from collections.abc import Iterator
from functools import cache

from sekterm.core.candidates import Location
from sekterm.core.routes import Route, RouteSink
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Type
from sekterm.graph.texts import Texts
from sekterm.taint.flows import trails
from sekterm.taint.routes.endpoints import Endpoint, Surface
from sekterm.taint.routes.handled import Fed, Handled
from sekterm.taint.routes.reach import Reach
from sekterm.taint.solver import Solver


def route_table(surface: Surface, reach: Reach) -> Iterator[Handled]:
    texts = surface.analysis.texts

    @cache
    def sinks(handler: Routine) -> tuple[RouteSink, ...]:
        found = {(texts.locate(site), kind) for site, kind in reach.sinks(handler)}
        return tuple(RouteSink(kind, location, tainted=False) for location, kind in sorted(found))

    for endpoint in surface.endpoints:
        handler = endpoint.handler
        route = Route(
            endpoint.method,
            endpoint.path,
            endpoint.name,
            location_of(endpoint, texts),
            endpoint.framework,
            tuple(check.label for check in endpoint.guards),
            sinks(handler) if handler else (),
            tuple(check.label for check in endpoint.checks if not check.guards),
        )
        yield Handled(
            route, texts.extent(handler) if handler else None, bool(handler and not handler.index)
        )


def fed_sinks(solver: Solver, texts: Texts) -> Iterator[Fed]:
    for target, hits in solver.sinks.hits.items():
        ways = trails([hit.fact for hit in hits])
        passed = dict.fromkeys(fact.routine.base for way in ways for fact in way)
        sink = texts.locate(Site(target.routine, target.at))
        for function in dict.fromkeys(scope for each in passed for scope in _scopes(each)):
            yield Fed(texts.extent(function), target.kind, sink)


def _scopes(routine: Routine) -> Iterator[Routine]:
    """It, and the functions around it."""
    yield routine
    while routine.parent and routine.parent.index:
        yield (routine := routine.parent)


def location_of(endpoint: Endpoint, texts: Texts) -> Location:
    """A class stands for the handlers that it inherits, since it is what differs between them."""
    handler, cls = endpoint.handler, endpoint.cls
    if cls and not (handler and _declares(cls, handler)):
        return texts.span(cls.file.path, cls.record.at, cls.record.end)
    return texts.extent(handler) if handler else texts.locate(endpoint.site)


def _declares(cls: Type, handler: Routine) -> bool:
    procedure = handler.procedure
    return bool(procedure.owner) or (handler.file is cls.file and procedure.cls == cls.index)
