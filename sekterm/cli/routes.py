"""`sekterm routes`."""

from typing import Annotated

import typer
from msgspec import Struct

from sekterm.audit import queue
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_table, say
from sekterm.core.route_filter import route_filter
from sekterm.core.routes import Route
from sekterm.core.wording import counted


class SinkJson(Struct):
    kind: str
    path: str
    line: int
    tainted: bool


class RouteJson(Struct):
    method: str
    route: str
    path: str
    line: int
    guards: tuple[str, ...]
    middleware: tuple[str, ...]
    handler: str
    framework: str
    sinks: list[SinkJson]


def routes(
    ctx: typer.Context,
    text: Annotated[
        str,
        typer.Option(
            "--filter",
            metavar="TEXT",
            help="Fields, as in 'method:POST,PUT guard:none sink:sql -path:login'.",
            show_default=False,
        ),
    ] = "",
    as_json: Json = False,
) -> None:
    """List each entry point with its guards and the sinks that it reaches.

    A sink marked `!` is reached by the route's input.
    """
    holds = route_filter(text)
    everything = queue.routes(project_of(ctx, create=False))
    found = list(filter(holds, everything))
    if as_json:
        print_json([_json(route) for route in found])
    elif found:
        print_table(
            ("Method", "Route", "Guards", "Reaches", "Handler", "Location"), map(_row, found)
        )
        bare = sum(not route.guards for route in found)
        say(f"{counted(len(found), 'route')}, {bare:,} with no guard that the engine recognised.")
    elif everything:
        say("No route matches the filter.")
    else:
        say("The scan found no entry point of a framework that it models. There may be others.")


def _row(route: Route) -> tuple[object, ...]:
    tainted = {sink.kind for sink in route.sinks if sink.tainted}
    others = {sink.kind for sink in route.sinks} - tainted
    sinks = " ".join([*(f"{kind}!" for kind in sorted(tainted)), *sorted(others)])
    guards = ", ".join(route.guards) or "none"
    return route.method, route.route, guards, sinks, route.handler, route.location


def _json(route: Route) -> RouteJson:
    at = route.location
    sinks = [SinkJson(s.kind, s.location.path, s.location.line, s.tainted) for s in route.sinks]
    return RouteJson(
        route.method,
        route.route,
        at.path,
        at.line,
        route.guards,
        route.middleware,
        route.handler,
        route.framework,
        sinks,
    )
