"""Where, in a function, a check keeps a value from causing some kinds."""

from typing import NamedTuple

from msgspec.structs import astuple

from sekterm.graph.routines import Place, Routine, Site
from sekterm.ir.units import CALL, NONE, RETURN, THROW
from sekterm.taint.catalog import Trait
from sekterm.taint.kinds import NORMALIZED
from sekterm.taint.plans import Plans
from sekterm.taint.proofs import Proofs

_FARTHEST = 10


class Clearing(NamedTuple):
    """Under the condition `scope`, the nodes after `start` get the value without these kinds."""

    scope: int
    start: int
    proof: int


class Guards:
    def __init__(self, plans: Plans) -> None:
        self._plans = plans
        self._proofs = Proofs(plans)
        self._kinds = plans.catalog.kinds
        self._mentions: dict[Routine, dict[int, list[int]]] = {}
        self._clearings: dict[tuple[Routine, int], dict[Place, list[Clearing]]] = {}
        self._exits: dict[Routine, dict[int, int]] = {}

    def mentions(self, routine: Routine) -> dict[int, list[int]]:
        """The conditions whose test is computed from each node."""
        found = self._mentions.get(routine.base)
        if found is None:
            found = self._mentions[routine.base] = {}
            nodes, reached = routine.nodes, dict[int, set[int]]()
            for index, condition in enumerate(routine.conditions):
                if condition.test not in reached:
                    seen = reached[condition.test] = set()
                    level = {condition.test}
                    for _ in range(_FARTHEST):
                        level -= {NONE}
                        seen |= level
                        level = {
                            a for at in level for a in (*nodes[at].args, nodes[at].extra)
                        } - seen
                for at in reached[condition.test]:
                    found.setdefault(at, []).append(index)
        return found

    def on(self, routine: Routine, root: int) -> dict[Place, list[Clearing]]:
        """For the value of a node, and for its parts."""
        found = self._clearings.get((routine, root))
        if found is None:
            found = self._clearings[routine, root] = {}
            clears = self._kinds.every << self._kinds.width
            for index in self.mentions(routine).get(root, ()):
                parent, test, holds = astuple(routine.conditions[index])
                for place, proof in self._proofs.of(routine, test, holds).items():
                    if place[0] == root and proof & clears:
                        found.setdefault(place, []).append(Clearing(index, test, proof))
                # A branch that calls `abort` ends there, so what follows has the other outcome.
                for place, proof in self._proofs.of(routine, test, not holds).items():
                    if place[0] == root and proof & clears and index in self.exits(routine):
                        after = Clearing(parent, self.exits(routine)[index], proof)
                        found.setdefault(place, []).append(after)
        return found

    def asserted(self, routine: Routine, at: int, users: list[int]) -> list[Clearing]:
        """For the calls that take a node and only return if it is safe."""
        found, nodes = [], routine.nodes
        for user in users:
            if nodes[user].form is CALL and (
                not routine.uses[user] or self._plans.of(routine, user).asserts
            ):
                place = routine.place(at)
                if proof := self._proofs.after(Site(routine, user), None).get(place):
                    found.append(Clearing(nodes[user].when, user, proof))
        return found

    def exits(self, routine: Routine) -> dict[int, int]:
        """The conditions under which a call never returns, each with that call."""
        found = self._exits.get(routine)
        if found is None:
            found = self._exits[routine] = {}
            for at in routine.every(CALL):
                when = routine.nodes[at].when
                if when != NONE and not routine.uses[at] and self._never_returns(routine, at):
                    found.setdefault(when, at)
        return found

    def _never_returns(self, routine: Routine, at: int) -> bool:
        if Trait.EXITS in self._plans.of(routine, at).traits:
            return True
        targets = self._plans.resolver.calls.targets(routine, at)
        return not targets.open and all(
            target.every(THROW) and not target.every(RETURN) for target in targets.routines
        )

    def cleared(
        self, routine: Routine, clearings: list[Clearing], when: int, at: int, mask: int
    ) -> int:
        """The mask as it is at a node that runs under `when`."""
        shift = self._kinds.width if mask & NORMALIZED else 0
        scopes = routine.scopes(when)
        for scope, start, proof in clearings:
            if at > start and scope in scopes:
                mask &= ~(proof >> shift & self._kinds.every)
        return mask
