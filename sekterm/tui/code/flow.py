"""The steps of a flow, and the keys that walk them in the source pane."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sekterm.core.candidates import Candidate, Flow, Location
from sekterm.tui.code.source import SourcePane
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.ink import Ink, Line, Span, cells, spread, tail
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
    """A `subject` names what the stops belong to. News of the same one does not pull the source
    away from an auditor who is reading it.
    """

    def __init__(self, source: SourcePane, title: str = "Flow") -> None:
        super().__init__(title, "flow")
        self.source = source
        self.flows: Sequence[Flow] = ()
        self.path = 0
        self._subject: object = None
        self.path_changed: Callable[[], object] = lambda: None
        self.moved = self._follow
        self.chosen = self.open_step

    @property
    def flow(self) -> Flow | None:
        return self.flows[self.path] if self.flows else None

    def show_candidate(self, candidate: Candidate | None) -> None:
        if candidate is None:
            self.show_stops([])
        elif candidate.flows:
            self.show_flows(candidate.flows, subject=candidate.id)
        else:
            related = (Stop("·", "related", "", place) for place in candidate.related)
            match = Stop("▶", "match", candidate.code, candidate.location)
            self.show_stops([match, *related], "Places", candidate.id)

    def show_flows(self, flows: Sequence[Flow], path: int = 0, subject: object = None) -> None:
        self.flows, self.path = flows, path
        flow = flows[path]
        which = f" {path + 1} of {len(flows)}" if len(flows) > 1 else ""
        self.entitle(f"Flow{which} · {flow.route or f'{flow.threat} input'}")
        self._show(steps_of(flow), len(flow.steps) - 1, subject)

    def turn(self, by: int) -> None:
        subject = self._subject
        self.show_flows(self.flows, (self.path + by) % len(self.flows))
        self._subject = subject
        self.path_changed()

    def show_stops(self, stops: Sequence[Stop], title: str = "", subject: object = None) -> None:
        self.flows = ()
        self.entitle(title or self.label)
        self._show(stops, 0, subject)

    def draw_item(self, item: Stop, width: int) -> list[Line]:
        kind = f"{_SHORT.get(item.kind, item.kind):<6} " if item.kind else ""
        left = [item.ink(f"{item.sign} {kind}"), Ink.TEXT(item.label)]
        line = f":{item.location.line}"
        place = item.location.path.rpartition("/")[2] + line
        spare = width - cells(left) - 1
        # The source pane's title names its own file, so that name gives way to the label.
        if len(place) > spare and item.location.path == self.source.path:
            place = line
        return [spread(left, [Ink.MUTED(tail(place, max(width * 2 // 5, spare)))], width)]

    @action("flow.open", "enter", "Read the step in the source pane", "read")
    def open_step(self) -> None:
        self.source.bring_up()

    def _show(self, stops: Sequence[Stop], cursor: int, subject: object) -> None:
        same, self._subject = subject is not None and subject == self._subject, subject
        if same and stops == self.items:
            self.repaint()
            return
        self.items = stops
        if same and self.source.active and self.source.has_text():
            self.cursor = cursor
            self.repaint()
            self.source.mark_steps(self._signs())
        else:
            self.go(cursor)

    def _follow(self) -> None:
        self.source.show(self.current.location if self.current else None, self._signs())

    def _signs(self) -> list[tuple[Span, Location]]:
        return [(stop.ink(stop.sign), stop.location) for stop in self.items]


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
