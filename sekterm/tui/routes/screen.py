"""Routes: every entry point with its guards, and the sinks that it reaches."""

import re
from collections.abc import Collection, Hashable, Sequence

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from sekterm.audit import queue, reading
from sekterm.core.route_filter import route_filter
from sekterm.core.routes import Route
from sekterm.core.wording import counted
from sekterm.review.coverage import is_read
from sekterm.tui.code.flow import FlowPane, Stepping, Stop
from sekterm.tui.code.recording import toggle_read
from sekterm.tui.code.source import SourcePane
from sekterm.tui.desk import Change, Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Choice, Menu
from sekterm.tui.kit.document import Document, Sheet
from sekterm.tui.kit.ink import Ink, Line, cells, joined
from sekterm.tui.kit.rows import columns
from sekterm.tui.kit.sieve import Sieve
from sekterm.tui.screen import AuditScreen

_METHOD_INKS = {"GET": Ink.FUNCTION, "DELETE": Ink.BAD, "ANY": Ink.ACCENT}
_TITLES = [[Ink.MUTED(title)] for title in ("Path", "Guards", "Sinks (! input)", "Handler")]
_WIDEST = (60, 34, 22, 18)
_MEASURED = 500
_ROOMY = 100
_OWNER = re.compile(r"^(?:\w+\.)+(?=\w{8})")
"""What comes before a guard's own name, if that name says enough."""
_NOT_YET = "The routes show here once a scan has ended."
_NONE = (
    "The scan found no entry point that it can model.\n"
    "There may be others: look for them in Files (4)."
)
_ORDERS = {
    "file": lambda route: route.location,
    "path": lambda route: (route.route, route.method),
    "guards": lambda route: (len(route.guards), route.guards),
    "sinks": lambda route: (-sum(sink.tainted for sink in route.sinks), -len(route.sinks)),
}


class RouteTable(Sieve[Route]):
    HINT = "text  unread  method:POST,PUT  guard:none  sink:sql  path:admin  -guard:login"

    def __init__(self) -> None:
        super().__init__("Routes", "routes")
        self.read: dict[str, set[int]] = {}
        self.order = "file"
        self._shares = [-size for size in _WIDEST]

    def identity(self, item: Route) -> Hashable:
        return (item.label, item.location.path, item.handler)

    def is_unread(self, route: Route) -> bool:
        return not is_read(route.location, self.read)

    def words_of(self, item: Route) -> str:
        kinds = (sink.kind for sink in item.sinks)
        marks = (*item.guards, "unread" if self.is_unread(item) else "")
        return " ".join((item.label, item.handler, item.location.path, *kinds, *marks))

    def sift(self) -> Sequence[Route]:
        terms = self.filter.split()
        fields = [term for term in terms if re.fullmatch(r"-?\w+:.*", term)]
        holds = route_filter(" ".join(term for term in fields if not term.endswith(":")))
        routes = self.with_words(term for term in terms if term not in fields)
        return sorted(filter(holds, routes), key=_ORDERS[self.order])

    def heading(self) -> str:
        bare = sum(not route.guards for route in self.items)
        read = len(self.items) - sum(map(self.is_unread, self.items))
        return f"{counted(len(self.items), 'route')} · {bare:,} with no guard · {read:,} read"

    def fill(self, items: Sequence[Route], at: Hashable = None) -> None:
        """Each column gets a share of the width that follows what it has to hold."""
        cells_of = [_cells(route) for route in items[:_MEASURED]]
        longest = (max(map(cells, column)) for column in zip(_TITLES, *cells_of, strict=True))
        self._shares = [-min(size, most) for size, most in zip(longest, _WIDEST, strict=True)]
        super().fill(items, at)

    def draw_header(self, width: int) -> Line:
        return self._row(width, [], [Ink.MUTED("Method")], _TITLES)

    def draw_item(self, item: Route, width: int) -> list[Line]:
        mark = [Ink.GOOD("" if self.is_unread(item) else "✓")]
        method = [_METHOD_INKS.get(item.method, Ink.NUMBER)(item.method)]
        return [self._row(width, mark, method, _cells(item))]

    def _row(self, width: int, mark: Line, method: Line, rest: Sequence[Line]) -> Line:
        shared = list(zip(rest, self._shares, strict=True))
        return columns(width, (mark, 1), (method, 7), *shared[: 4 if width >= _ROOMY else 3])

    @action("routes.sort", "s", "Sort by file, path, guards or sinks", "sort")
    async def sort(self) -> None:
        self.order = await self.shell.ask(Menu("Sort by", [Choice(o[0], o, o) for o in _ORDERS]))
        self.rearrange()
        self.go(0)


def _cells(route: Route) -> list[Line]:
    tainted = {sink.kind for sink in route.sinks if sink.tainted}
    others = {sink.kind for sink in route.sinks} - tainted
    sinks = [*(Ink.BAD(f"{kind}!") for kind in sorted(tainted)), *map(Ink.MUTED, sorted(others))]
    guards = (Ink.GOOD(_OWNER.sub("", guard)) for guard in route.guards)
    return [
        [Ink.STRONG(route.route)],
        joined(guards, ", ") or [Ink.WARN("none")],
        joined(sinks, " "),
        [Ink.MUTED(route.handler.rpartition(".")[2])],
    ]


class RoutesScreen(AuditScreen):
    source: SourcePane

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.table = RouteTable()
        self.source = SourcePane(desk, "The route's handler shows here.")
        self.reaches = FlowPane(self.source, "Handler and sinks")
        self.about = Document("Route", "route")
        self.companions = (Stepping(self.reaches),)
        self.table.moved = self._follow
        self.table.chosen = self.source.bring_up

    def compose(self) -> ComposeResult:
        yield self.table
        lead = Vertical(self.reaches, self.about, classes="lead")
        yield Horizontal(lead, self.source, classes="below")

    def load(self, changes: Collection[Change]) -> None:
        if Change.DECISIONS in changes:
            self.table.read = reading.read_sets(self.project)
            self.table.empty = _NONE if self.desk.scanned else _NOT_YET
            known = self.table.everything
            self.table.fill(queue.routes(self.project) if Change.TREE in changes else known)

    @action("routes.mark", "m", "Mark the route read or unread, and advance", "mark read")
    def mark(self) -> None:
        route = self.table.require()
        toggle_read(self.desk, [route.location])
        if self.table.current == route and not self.table.is_unread(route):
            self.table.advance(self.table.is_unread)

    @action("routes.read", "enter", "Read the handler", "read", lambda screen: screen.table.active)
    def read(self) -> None:
        self.focus_pane(self.source)

    def _follow(self) -> None:
        route = self.table.current
        subject = route and self.table.identity(route)
        stops = [Stop("▶", "", route.handler, replace(route.location, column=0))] if route else []
        for sink in route.sinks if route else ():
            label = f"{sink.kind}: {self.desk.code_at(sink.location)}"
            # With no column, the call is not lit as one that input reaches.
            unlit = Stop("·", "calls", label, replace(sink.location, column=0))
            stops.append(Stop("!", "sink", label, sink.location) if sink.tainted else unlit)
        self.reaches.show_stops(stops, subject=subject)
        self.about.show(_about(route) if route else Sheet(), subject)


def _about(route: Route) -> Sheet:
    sheet = Sheet().line(Ink.STRONG(route.label))
    sheet.field("Guards", ", ".join(route.guards) or Ink.WARN("none was found"))
    return sheet.field("Through", ", ".join(route.middleware)).field("Framework", route.framework)
