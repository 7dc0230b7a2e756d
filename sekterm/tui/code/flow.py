"""The steps of a flow, and the keys that walk them in the source pane."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sekterm.core.candidates import Candidate, Flow, Location
from sekterm.tui.code.source import SourcePane
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.ink import Ink, Line, spread, tail
from sekterm.tui.kit.rows import Rows
from sekterm.tui.words import FINDING

_NUMBERS = "①②③④⑤⑥⑦⑧⑨⑩"
_INKS = {"source": Ink.WARN, "sink": Ink.BAD, "match": Ink.BAD}
_SHORT = {"parameter": "param"}


class Stop(NamedTuple):
    """A step of a flow, or another place that belongs with a candidate."""

    sign: str
    kind: str
    label: str
    location: Location

    @property
    def ink(self) -> Ink:
        return Ink.BAD if self.sign == FINDING else _INKS.get(self.kind, Ink.ACCENT)


def steps_of(flow: Flow) -> list[Stop]:
    return [
        Stop(_NUMBERS[n : n + 1] or "•", step.kind, step.label or step.code, step.location)
        for n, step in enumerate(flow.steps)
    ]


class FlowPane(Rows[Stop]):
    def __init__(self, source: SourcePane, empty: str = "") -> None:
        super().__init__("Flow", "flow", empty)
        self.source = source
        self.flows: Sequence[Flow] = ()
        self.path = 0
        self._still = False
        self.path_changed: Callable[[], object] = lambda: None
        self.moved = self._follow
        self.chosen = self.open_step

    @property
    def flow(self) -> Flow | None:
        return self.flows[self.path] if self.flows else None

    @contextmanager
    def refreshing(self, same_subject: bool) -> Iterator[None]:
        """News of the same subject does not pull the source away from an auditor who reads it."""
        self._still = same_subject and self.source.active and self.source.has_text()
        try:
            yield
        finally:
            self._still = False

    def show_candidate(self, candidate: Candidate | None) -> None:
        if candidate is None:
            self.show_stops([])
        elif candidate.flows:
            self.show_flows(candidate.flows)
        else:
            related = (Stop("·", "related", "", place) for place in candidate.related)
            self.show_stops([Stop("▶", "match", candidate.code, candidate.location), *related])

    def show_flows(self, flows: Sequence[Flow], path: int = 0) -> None:
        self.flows, self.path = flows, path
        flow = flows[path]
        which = f" {path + 1} of {len(flows)}" if len(flows) > 1 else ""
        self.entitle(f"Flow{which} · {flow.route or f'{flow.threat} input'}")
        self.items = steps_of(flow)
        self.go(len(self.items) - 1)

    def turn(self, by: int) -> None:
        self.show_flows(self.flows, (self.path + by) % len(self.flows))
        self.path_changed()

    def show_stops(self, stops: Sequence[Stop], title: str = "Places") -> None:
        self.flows = ()
        self.entitle(title if stops else "Flow")
        self.items = stops
        self.go(0)

    def draw_item(self, item: Stop, width: int) -> list[Line]:
        kind = f"{_SHORT.get(item.kind, item.kind):<6} " if item.kind else ""
        place = f"{item.location.path.rpartition('/')[2]}:{item.location.line}"
        left = [item.ink(f"{item.sign} {kind}"), Ink.TEXT(item.label)]
        room = max(width * 2 // 5, width - len(kind) - len(item.label) - 3)
        return [spread(left, [Ink.MUTED(tail(place, room))], width)]

    @action("flow.open", "enter", "Read the step in the source pane", "read")
    def open_step(self) -> None:
        self.source.bring_up()

    def _follow(self) -> None:
        signs = [(stop.ink(stop.sign), stop.location) for stop in self.items]
        if self._still:
            self.source.mark_steps(signs)
        else:
            self.source.show(self.current.location if self.current else None, signs)


class Stepping:
    """Keys for a whole screen, so that a flow can be walked from any of its panes."""

    def __init__(self, pane: FlowPane) -> None:
        self._pane = pane

    def has_steps(self) -> bool:
        return len(self._pane.items) > 1

    def has_paths(self) -> bool:
        return len(self._pane.flows) > 1

    @action("flow.next", "]", "Next step or place; after the last, the first", "step", has_steps)
    def next_step(self) -> None:
        self._pane.go((self._pane.cursor + 1) % len(self._pane.items))

    @action("flow.previous", "[", "Previous step or place", when=has_steps)
    def previous_step(self) -> None:
        self._pane.go((self._pane.cursor - 1) % len(self._pane.items))

    @action("flow.next_path", "}", "Next path to the same sink", "path", has_paths)
    def next_path(self) -> None:
        self._pane.turn(1)

    @action("flow.previous_path", "{", "Previous path to the same sink", when=has_paths)
    def previous_path(self) -> None:
        self._pane.turn(-1)
