"""Facts, the contexts that they hold in, and the worklist that tabulates them."""

from __future__ import annotations

from collections import Counter, deque
from enum import Enum, auto

from msgspec import Struct

from sekterm.graph.program import Cell
from sekterm.graph.routines import Routine, Site
from sekterm.ir.units import NONE
from sekterm.taint.kinds import MARKS
from sekterm.taint.paths import Path

_OTHER_PATHS = 3
_PATHS_PER_NODE = 12
"""Past this many at one node, a path is cut to its first key; past four times as many, to none."""


class Fact(Struct, eq=False, gc=False):
    """In this context, the part `path` of a node's value can cause the kinds in `mask`."""

    context: Context
    routine: Routine
    at: int
    path: Path
    mask: int
    previous: Fact | None = None
    since: int = NONE
    """For a write to the heap: the node that made it. Only later nodes see it."""
    lead: int = 0
    """How many of the path's keys only lead to the object that was written."""
    via: int = NONE
    """An earlier node on the flow that a later guard checks."""
    guess: str = ""
    caller: Fact | None = None
    """For a fact that a call gives back: the one that went in."""
    others: list[Fact] | None = None
    """Other facts that lead here."""

    @property
    def site(self) -> Site:
        return Site(self.routine, self.at)

    def onto(self, at: int, path: Path, mask: int = 0, guess: str = "") -> Fact:
        """The next step within the function."""
        return Fact(
            self.context, self.routine, at, path, mask or self.mask, self, NONE, 0, self.via, guess
        )

    def into(self, context: Context, site: Site, guess: str = "") -> Fact:
        """The same taint in another function."""
        return Fact(context, site.routine, site.at, self.path, self.mask, self, guess=guess)


class Way(Enum):
    RETURN = auto()
    THROW = auto()
    PARAMETER = auto()
    """A write to the object in the slot at which the fact is."""
    ASSIGN = auto()
    MUTATE = auto()


class Exit(Struct, gc=False):
    """Taint leaving a function. `ASSIGN` and `MUTATE` go to an outer function's variable."""

    way: Way
    fact: Fact
    cell: Cell | None = None


class Caller(Struct, gc=False):
    fact: Fact
    """At the call."""
    callback: int = 0
    """If a library makes the call: the position at which it was given the function."""


class Context:
    """One entry fact of a function. Its exits are its summary, and serve every caller.

    A context with no routine holds the facts that belong to no call.
    """

    __slots__ = ("callers", "exits", "outer", "routine")

    def __init__(self, routine: Routine | None = None, outer: bool = False) -> None:
        self.routine = routine
        self.outer = outer
        """Code outside the tree makes the call."""
        self.callers: list[Caller] = []
        self.exits: list[Exit] = []


class Worklist:
    """Breadth first, so that the first way to a fact is a shortest one."""

    def __init__(self) -> None:
        self.pending: deque[Fact] = deque()
        self.count = 0
        self.widened: Counter[Routine] = Counter()
        self._seen: dict[tuple[Context, Routine, int], dict[object, Fact]] = {}

    def add(self, fact: Fact) -> bool:
        """Queue a fact, and say whether it is new."""
        if fact.mask <= MARKS:
            return False
        place = (fact.context, fact.routine, fact.at)
        known = self._seen.get(place)
        if known is None:
            known = self._seen[place] = {}
        elif fact.path:
            if len(known) >= _PATHS_PER_NODE and fact.lead == 0:
                keep = 1 if len(known) < 4 * _PATHS_PER_NODE else 0
                self.widened[fact.routine.base] += len(fact.path) > keep
                fact.path = fact.path[:keep]
        key = (fact.path, fact.mask, fact.since, fact.lead, fact.via)
        first = known.get(key)
        if first is None:
            known[key] = fact
            self.pending.append(fact)
            self.count += 1
            return True
        if first.others is None:
            first.others = [fact]
        elif len(first.others) < _OTHER_PATHS:
            first.others.append(fact)
        return False

    def reached(self) -> set[tuple[Routine, int]]:
        return {(routine.base, at) for _, routine, at in self._seen}
