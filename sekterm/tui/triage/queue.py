"""The queue pane: filtered, sorted, grouped and marked."""

from collections.abc import Hashable
from operator import attrgetter
from typing import NamedTuple

from sekterm.core.errors import InputError
from sekterm.core.queue import Grouping, Order, QueueEntry
from sekterm.core.vocabulary import State
from sekterm.core.wording import counted
from sekterm.review.ordering import grouped, ordered
from sekterm.tui import words
from sekterm.tui.desk import Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Choice, Menu
from sekterm.tui.kit.ink import Ground, Ink, Line, Span, blank, cells, joined, on, spread, tail
from sekterm.tui.kit.sieve import Sieve

_ORDER_KEYS = dict(zip(Order, "kscvprt", strict=True))
_GROUPING_KEYS = dict(zip(Grouping, "ncrfo", strict=True))


class Heading(NamedTuple):
    label: str
    ids: list[str]


type Row = str | Heading
"""A candidate is kept by its id, so that a decision changes no row's position."""


class QueuePane(Sieve[Row]):
    row_height = 2
    HINT = "text  sev:high  cwe:89  path:api/  lane:flow  verdict:likely  state:open  is:new  -not"

    def __init__(self, desk: Desk) -> None:
        super().__init__("Queue", "queue")
        self.desk = desk
        place = desk.place
        self.filter, self.order, self.grouping = place.filter, place.order, place.grouping
        self.ids: list[str] = []
        self._queue = desk.queue
        """The one that the rows were made from. A reload gives the desk another."""
        self.marked: set[str] = set()
        self._folded: set[str] = set()
        self._open: set[str] = set()

    @property
    def entry(self) -> QueueEntry | None:
        """The candidate under the cursor; on a group's heading, its first."""
        row = self.current
        if row is None:
            return None
        return self._queue.entries[row.ids[0] if isinstance(row, Heading) else row]

    @property
    def ahead(self) -> QueueEntry | None:
        rows = self.items[self.cursor + 1 : self.cursor + 3]
        return next((self._queue.entries[row] for row in rows if isinstance(row, str)), None)

    @property
    def on_group(self) -> bool:
        return isinstance(self.current, Heading)

    def targets(self) -> list[QueueEntry]:
        """What a decision is about: the marked candidates, or the group, or the one candidate."""
        ids = [id for id in self.ids if id in self.marked] if self.marked else self._under_cursor()
        if not ids:
            soon = " The scan is still running." if self.desk.jobs.running else ""
            raise InputError(f"There is no candidate under the cursor.{soon}")
        return [self._queue.entries[id] for id in ids]

    def identity(self, item: Row) -> Hashable:
        return (item.label,) if isinstance(item, Heading) else item

    def sift(self) -> list[Row]:
        entries = self.desk.queue.search.filter(self.filter)
        self._queue = self.desk.queue
        if self.order is not Order.RANK:
            entries = ordered(entries, self.order)
        elif not self.desk.scanned:
            # They arrive file by file, and only the scan's end ranks them.
            entries = ordered(entries, Order.SEVERITY)
        self.ids = list(map(attrgetter("id"), entries))
        self.marked.intersection_update(self.ids if self.marked else ())
        self._open = {entry.id for entry in entries if entry.state is State.OPEN}
        rows: list[Row] = []
        if self.grouping is Grouping.NONE:
            rows += self.ids
        else:
            for group in grouped(entries, self.grouping):
                heading = Heading(group.label, [entry.id for entry in group.entries])
                rows += [heading, *(() if group.label in self._folded else heading.ids)]
        self.empty = "" if rows else self._advice()
        return rows

    def recount(self) -> None:
        """Catch up with the decisions since the rows were arranged."""
        touched, entries = self._queue.take_touched(), self._queue.entries
        for id in touched.intersection(self.ids) if touched else ():
            (self._open.add if entries[id].state is State.OPEN else self._open.discard)(id)
        self.retitle()
        self.repaint()

    def heading(self) -> str:
        more = "" if self.desk.whole_queue else "+"
        return f"Queue · {len(self._open):,} open of {len(self.ids):,}{more}"

    def settings(self) -> list[str]:
        return [
            f"{len(self.marked):,} marked" if self.marked else "",
            *super().settings(),
            f"by {self.grouping}" if self.grouping is not Grouping.NONE else "",
            f"↓{self.order}" if self.order is not Order.RANK else "",
        ]

    def to_next_open(self) -> None:
        def is_open(row: Row) -> bool:
            if isinstance(row, Heading):
                reachable = self.on_group or row.label in self._folded
                return reachable and not self._open.isdisjoint(row.ids)
            return row in self._open and not self._queue.entries[row].cleared

        self.advance(is_open)

    def clear_filter(self) -> None:
        super().clear_filter()
        if self.entry and self.entry.state is not State.OPEN:
            self.to_next_open()

    def draw_item(self, item: Row, width: int) -> list[Line]:
        if isinstance(item, Heading):
            return self._draw_heading(item, width)
        lines = draw_entry(self._queue.entries[item], width, item in self.marked)
        return [on(Ground.SELECTED, line) for line in lines] if item in self.marked else lines

    @action("queue.mark", "space", "Mark the candidate or group, to decide several at once", "mark")
    def mark(self) -> None:
        self._toggle(self._under_cursor())
        self.move(0 if self.on_group else 1)

    @action("queue.mark_all", "ctrl+a", "Mark every candidate that the filter shows")
    def mark_all(self) -> None:
        self._toggle(self.ids)

    @action("queue.group", "g", "Group by cluster, rule, file or route", "group")
    async def group(self) -> None:
        choices = [Choice(key, grouping, grouping) for grouping, key in _GROUPING_KEYS.items()]
        self.grouping = await self.shell.ask(Menu("Group by", choices))
        self._folded.clear()
        self.rearrange(self.entry.id if self.entry else None)

    @action("queue.sort", "s", "Sort", "sort")
    async def sort(self) -> None:
        choices = [Choice(key, order, order) for order, key in _ORDER_KEYS.items()]
        self.order = await self.shell.ask(Menu("Sort by", choices))
        self.rearrange()
        self.go(0)

    @action("queue.fold", "enter", "Fold or unfold the group", "fold", lambda pane: pane.on_group)
    def fold(self) -> None:
        if isinstance(self.current, Heading):
            self._folded ^= {self.current.label}
            self.rearrange()

    @action("queue.unmark", "escape", "Clear the marks", when=lambda pane: pane.marked)
    def unmark(self) -> None:
        self._toggle(list(self.marked))

    def _under_cursor(self) -> list[str]:
        row = self.current
        return [] if row is None else row.ids if isinstance(row, Heading) else [row]

    def _toggle(self, ids: list[str]) -> None:
        if self.marked.issuperset(ids):
            self.marked.difference_update(ids)
        else:
            self.marked.update(ids)
        self.recount()

    def _advice(self) -> str:
        if self.desk.jobs.running or not self.desk.scanned:
            return "The scan has no candidate yet.\nThey appear here as they are found."
        return (
            "The scan raised no candidate. That does not make the code safe.\n"
            "Walk the checklists (2), and read the files (4) and routes (5)."
        )

    def _draw_heading(self, heading: Heading, width: int) -> list[Line]:
        sign = "▸" if heading.label in self._folded else "▾"
        count = counted(len(heading.ids), "candidate")
        summary = f"  {count}, {len(self._open.intersection(heading.ids)):,} open "
        return [
            [Ink.HEADING(f"{sign} {tail(heading.label, width - 2)}")],
            [Ink.MUTED(summary), Ink.FAINT("─" * (width - len(summary)))],
        ]


def draw_entry(entry: QueueEntry, width: int, marked: bool = False) -> list[Line]:
    settled = not entry.undecided
    severity = words.severity_tag(entry.severity)
    title = [
        severity._replace(ink=Ink.FAINT) if settled else severity,
        (Ink.MUTED if settled else Ink.STRONG)(f" {entry.title}"),
    ]
    judgements = entry.judgements
    rank = f"#{judgements.rank.position}" if judgements.rank else ""
    lead = Ink.KEY("  ✓  ") if marked else Ink.FAINT(f"{rank:>4} ")
    extras = [
        Ink.ACCENT("∞" if judgements.chains else ""),
        Ink.WARN(words.NOTE if entry.note else ""),
        Ink.FAINT(f"+{entry.paths - 1}" if entry.paths > 1 else ""),
    ]
    tags = joined(extras, " ")
    tags += [blank(1 if tags else 0), *(words.verdict_tag(judgements) or [Ink.FAINT(entry.lane)])]
    place = tail(
        f"{entry.path}:{entry.line}", max(width // 2, width - cells(tags) - 1) - cells([lead])
    )
    return [spread(title, [_standing(entry)], width), spread([lead, Ink.MUTED(place)], tags, width)]


def _standing(entry: QueueEntry) -> Span:
    if entry.state is State.PROMOTED:
        return Ink.BAD(f"{words.FINDING} {entry.finding}")
    if entry.state is State.REJECTED:
        return Ink.FAINT("rejected")
    if entry.cleared:
        return Ink.GOOD("cleared")
    if entry.state is State.REVIEWED:
        return Ink.WARN("deferred")
    if entry.suppressed:
        return Ink.MUTED("suppressed")
    return Ink.ACCENT("new" if entry.new else "")
