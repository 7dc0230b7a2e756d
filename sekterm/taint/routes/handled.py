"""Join routes with the flows through their handlers, which another process may have found."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.candidates import Flow, Location
from sekterm.core.routes import Route, RouteSink
from sekterm.taint.routes.paths import WRITING_METHODS


class Handled(Struct, frozen=True, array_like=True):
    route: Route
    """Its sinks are those that its calls lead to, whether or not its input does."""
    handler: Location | None
    script: bool
    """The handler is a file's top level, which the file's functions are no part of."""


class Fed(Struct, frozen=True, array_like=True):
    """A sink that input reaches, and a function on a way there or around one."""

    function: Location
    kind: str
    sink: Location


def routes_with_input(handled: Iterable[Handled], fed: Iterable[Fed]) -> list[Route]:
    tainted: dict[Location | None, dict[tuple[Location, str], RouteSink]] = {}
    for each in fed:
        sink = RouteSink(each.kind, each.sink, tainted=True)
        tainted.setdefault(each.function, {})[each.sink, each.kind] = sink
    return [
        _with_sinks(each.route, tainted[each.handler]) if each.handler in tainted else each.route
        for each in handled
    ]


def _with_sinks(route: Route, tainted: dict[tuple[Location, str], RouteSink]) -> Route:
    others = (sink for sink in route.sinks if (sink.location, sink.kind) not in tainted)
    return replace(route, sinks=(*map(tainted.__getitem__, sorted(tainted)), *others))


class Labels:
    """Of a handler's routes, one that changes state names its flows."""

    def __init__(self, handled: Sequence[Handled]) -> None:
        self._by_path: dict[str, dict[Location, Handled]] = {}
        for each in sorted(handled, key=lambda each: each.route.method not in WRITING_METHODS):
            if each.handler:
                handlers = self._by_path.setdefault(each.handler.path, {})
                handlers.setdefault(each.handler, each)

    def given(self, flow: Flow) -> Flow:
        """With the route of the first handler that it passes through."""
        for step in flow.steps:
            handlers = self._by_path.get(step.location.path, {})
            around = [
                extent
                for extent, each in handlers.items()
                if _holds(extent, step.location) and not (each.script and step.function)
            ]
            if around:
                return replace(flow, route=handlers[max(around)].route.label)
        return flow


def _holds(outer: Location, inner: Location) -> bool:
    start, end = (outer.line, outer.column), (outer.end_line, outer.end_column)
    return start <= (inner.line, inner.column) < end
