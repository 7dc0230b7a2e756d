"""Endpoints as the records that the auditor sees."""

from functools import cache

from sekterm.core.candidates import Location
from sekterm.core.routes import Route, RouteSink
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Type
from sekterm.graph.texts import Texts
from sekterm.taint.routes.endpoints import Endpoint, Surface
from sekterm.taint.routes.reach import Reach, tainted_sinks
from sekterm.taint.solver import Solver


def route_table(surface: Surface, reach: Reach, solver: Solver) -> list[Route]:
    texts = surface.analysis.texts
    locate = cache(texts.locate)
    tainted: dict[Routine, dict[tuple[Site, str], bool]] = {}
    for routine, site, kind in tainted_sinks(solver) if surface.endpoints else ():
        tainted.setdefault(routine, {})[site, kind] = True

    @cache
    def sinks(handler: Routine) -> tuple[RouteSink, ...]:
        found = dict.fromkeys(reach.sinks(handler), False) | tainted.get(handler, {})
        rows = (RouteSink(kind, locate(site), fed) for (site, kind), fed in found.items())
        return tuple(sorted(rows, key=lambda sink: (not sink.tainted, sink.location, sink.kind)))

    return [
        Route(
            endpoint.method,
            endpoint.path,
            endpoint.name,
            location_of(endpoint, texts),
            endpoint.framework,
            tuple(check.label for check in endpoint.guards),
            sinks(endpoint.handler) if endpoint.handler else (),
            tuple(check.label for check in endpoint.checks if not check.guards),
        )
        for endpoint in surface.endpoints
    ]


def location_of(endpoint: Endpoint, texts: Texts) -> Location:
    """A class stands for the handlers that it inherits, since it is what differs between them."""
    handler, cls = endpoint.handler, endpoint.cls
    if cls and not (handler and _declares(cls, handler)):
        return texts.span(cls.file.path, cls.record.at, cls.record.end)
    return texts.extent(handler) if handler else texts.locate(endpoint.site)


def _declares(cls: Type, handler: Routine) -> bool:
    procedure = handler.procedure
    return bool(procedure.owner) or (handler.file is cls.file and procedure.cls == cls.index)
