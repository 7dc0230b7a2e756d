"""Facts, the contexts that they hold in, and the worklist that tabulates them."""

import sys
from collections import deque
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import chain

from msgspec import Struct

from sekterm.core.vocabulary import Threat
from sekterm.graph.program import Cell
from sekterm.graph.routines import Routine, Site, site_of
from sekterm.ir.units import NONE
from sekterm.taint.kinds import MARKS
from sekterm.taint.paths import DEEPEST, Path

_OTHER_PATHS = 3
_LEAST_FACTS = 60
_FACTS_PER_NODE = 2
_LEAST_TRIES = 1_000_000
_TRIES_PER_FACT = 3
"""As in ordinary code. In a bundle, nearly all steps lead to nothing new."""
_LONGEST_PATHS = (2, 1, 0, 0, 0, -1)


class Bounds(Struct, frozen=True):
    """How far taint is followed."""

    guesses: int
    keys: int
    calls: int
    """Nested calls, below the function that has the source or that it is returned to."""


FAR = Bounds(guesses=3, keys=DEEPEST, calls=24)
NEAR = {Threat.STORED: Bounds(1, 3, 3), Threat.LIBRARY: Bounds(3, 4, 8)}
"""These sources are everywhere, and their long flows are seldom real."""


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
    doubt: int = 0
    """How many guesses lie between the source and here."""
    caller: Fact | None = None
    """For a fact that a call gives back: the one that went in."""
    others: list[Fact] | None = None
    """Other facts that lead here."""

    @property
    def site(self) -> Site:
        return site_of((self.routine, self.at))

    def onto(self, at: int, path: Path, mask: int = 0, guess: str = "") -> Fact:
        """The next step within the function."""
        doubt = self.doubt + 1 if guess else self.doubt
        mask = mask or self.mask
        return Fact(
            self.context, self.routine, at, path, mask, self, NONE, 0, self.via, guess, doubt
        )

    def into(self, context: Context, site: Site, guess: str = "") -> Fact:
        """The same taint in another function."""
        doubt = self.doubt + 1 if guess else self.doubt
        return Fact(context, *site, self.path, self.mask, self, guess=guess, doubt=doubt)


class Way(IntEnum):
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

    __slots__ = ("callers", "depth", "doubt", "exits", "mask", "outer", "routine")

    def __init__(
        self, routine: Routine | None = None, mask: int = 0, doubt: int = 0, outer: bool = False
    ) -> None:
        self.mask, self.doubt = mask, doubt
        """It also serves a call with fewer kinds, or with more doubt."""
        self.routine = routine
        self.depth = 0
        self.outer = outer
        """Code outside the tree makes the call."""
        self.callers: list[Caller] = []
        self.exits: list[Exit] = []


class Worklist:
    """Fewest guesses first, then breadth first, so that the first way to a fact is the best.

    Recursive structures give endless paths. As a function uses up its allowance of facts, it
    takes only those with ever shorter paths, and at last none.
    """

    def __init__(self) -> None:
        self._pending = [deque[Fact]() for _ in range(FAR.guesses + 1)]
        self.count = 0
        self.tries = 0
        """Steps taken, whether or not they led to a new fact."""
        self._most_facts = self._most_tries = sys.maxsize
        self.capped: set[Routine] = set()
        self.doubted: set[tuple[Routine, int]] = set()
        self.bounds = FAR
        self._used: dict[Routine, int] = {}
        self._seen: dict[tuple[object, ...], list[Fact]] = {}

    def add(self, fact: Fact) -> bool:
        """Queue a fact, and say whether it is new."""
        self.tries += 1
        mask, routine = fact.mask, fact.routine
        if mask <= MARKS:
            return False
        keys, bounds = len(fact.path), self.bounds
        if fact.doubt > bounds.guesses or keys > bounds.keys or keys + fact.doubt > DEEPEST:
            self.doubted.add((routine.base, fact.at))
            return False
        key = (
            routine,
            fact.at,
            fact.context,
            fact.path,
            mask & MARKS,
            fact.since,
            fact.lead,
            fact.via,
        )
        known = self._seen.get(key)
        for first in known or ():
            if first.mask & mask == mask and first.doubt <= fact.doubt:
                if first.others is None:
                    first.others = [fact]
                elif len(first.others) < _OTHER_PATHS:
                    first.others.append(fact)
                return False
        used = self._used.get(routine.base, 0)
        if used > _LEAST_FACTS:
            step = _LEAST_FACTS + _FACTS_PER_NODE * len(routine.body.whole)
            if used > step and keys > _LONGEST_PATHS[min(used // step, len(_LONGEST_PATHS)) - 1]:
                self.capped.add(routine.base)
                return False
        self._used[routine.base] = used + 1
        if known is None:
            self._seen[key] = [fact]
        else:
            known.append(fact)
        self._pending[fact.doubt].append(fact)
        self.count += 1
        return True

    def allow(self, facts: int) -> None:
        self._most_facts = self.count + facts
        self._most_tries = self.tries + _LEAST_TRIES + _TRIES_PER_FACT * facts

    @property
    def spent(self) -> bool:
        return self.count >= self._most_facts or self.tries >= self._most_tries

    def take(self) -> Fact | None:
        for queue in self._pending:
            if queue:
                return queue.popleft()
        return None

    def renew(self) -> None:
        """Start on another threat class, with nothing pending and fresh allowances."""
        for queue in self._pending:
            queue.clear()
        self._used.clear()
        self.allow(sys.maxsize)

    def facts(self) -> Iterator[Fact]:
        return chain.from_iterable(self._seen.values())

    def reached(self) -> set[tuple[Routine, int]]:
        return {(fact.routine.base, fact.at) for fact in self.facts()}
