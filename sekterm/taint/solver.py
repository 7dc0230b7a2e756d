"""One forward tabulation for every kind: each fact is carried to the users of its node."""

import sys
from collections.abc import Callable, Mapping

from msgspec import Struct

from sekterm.graph.routines import Place, Routine
from sekterm.ir.instructions import ANY
from sekterm.ir.units import CALL, LOAD, NONE, PARAM, PHI, STORE, Form, Node
from sekterm.taint.facts import Fact
from sekterm.taint.guards import Clearing, Guards
from sekterm.taint.kinds import MARKS
from sekterm.taint.plans import Plans
from sekterm.taint.steps import Steps
from sekterm.taint.templates import Outputs

_ALIASING = {Form.LOAD, Form.STORE, Form.BUILD, Form.PHI, Form.TYPED, Form.OP, Form.EXPORT}
"""These can give an object a second name before a write to it."""


class _Fan(Struct, gc=False):
    """What is the same for every fact at one node."""

    users: list[int]
    place: Place
    clearings: list[Clearing]
    tested: Mapping[Place, list[Clearing]]
    """For the object that the node is part of, and for its other parts."""
    changed: Place | None
    """Its place in an object that the function writes to."""
    numeric: bool
    by_field: dict[str, list[int]] = {}
    """The users that matter when only one field is tainted."""


class Solver(Steps):
    def __init__(self, plans: Plans, outputs: Outputs) -> None:
        super().__init__(plans, outputs)
        self.guards = Guards(plans)
        self.barriers: set[tuple[Routine, int, int]] = set()
        """Steps from a node to one of its users that no taint takes."""
        self._accessors = self.program.accessors
        self._fans: dict[tuple[Routine, int], _Fan] = {}
        self._rules: Mapping[Form, Callable[[Fact, int, Node, bool], None]] = {
            form: rule for form in Form if (rule := getattr(self, f"_on_{form.name.lower()}", None))
        }

    def run(self, budget: int) -> bool:
        """Work until nothing is left, or the budget of facts is spent. Say whether it finished."""
        worklist = self.worklist
        worklist.allow(budget)
        while not (spent := worklist.spent) and (fact := worklist.take()) is not None:
            self._carry(fact)
        worklist.renew()
        return not spent

    def _fan(self, routine: Routine, at: int) -> _Fan:
        fan = self._fans.get((routine, at))
        if fan is None:
            nodes, dead, guards = routine.nodes, self.resolver.constants.dead, self.guards
            users = [
                user
                for user in routine.uses[at]
                if (nodes[user].when == NONE or not dead(routine, nodes[user].when))
                and (routine.base, at, user) not in self.barriers
                and not (nodes[at].form is PHI and routine.excludes(at, user))
            ]
            place = routine.place(at)
            clearings = guards.asserted(routine, at, users) if len(users) > 1 else []
            tested = guards.on(routine, int(place[0])) if users else {}
            clearings += tested.get(place, ())
            roots = self.containers.roots(routine) if users else ()
            held = self.containers.aliases.place(routine, at) if roots else place
            changed = held if held[0] in roots else None
            declared = routine.procedure.slots[at].type if nodes[at].form is PARAM else ""
            numeric = self.plans.is_number(routine, declared)
            fan = self._fans[routine, at] = _Fan(users, place, clearings, tested, changed, numeric)
        return fan

    def _carry(self, fact: Fact) -> None:
        routine, since = fact.routine, fact.since
        fan, nodes = self._fan(routine, fact.at), routine.nodes
        if not fan.users:
            return
        if fan.numeric:
            fact.mask &= ~self.kinds.textual
        clearings = self._clearings(fact, fan)
        replacing: list[int] = []
        for at in self._field_users(fan, routine, fact.path[0]) if fact.path else fan.users:
            node = nodes[at]
            if replacing and any(routine.dominates(call, at) for call in replacing):
                continue
            active = since == NONE or routine.reaches(since, at)
            if not active and node.form not in _ALIASING and not (node.form is CALL and fact.path):
                continue
            if active and fan.changed and self._overwritten(fact, fan.changed, at, node):
                continue
            here = fact
            if clearings and node.form is not PHI:
                here = self._guarded(fact, clearings, node.when, at)
            if here.mask > MARKS:
                self._rules[node.form](here, at, node, active)
            more = fact.path and node.form in (CALL, STORE) and since < at < fan.users[-1]
            if more and self.containers.replaced_in(at, fact):
                replacing.append(at)

    def _field_users(self, fan: _Fan, routine: Routine, key: str) -> list[int]:
        """Without the commonest use of all: reading a field that is not the tainted one."""
        users = fan.by_field.get(key)
        if users is None:
            users = fan.by_field[key] = [
                at
                for at in fan.users
                if (node := routine.nodes[at]).form is not LOAD
                or node.name == key
                or key[:1] == "<"
                or not node.name.isidentifier()
                or node.name in self._accessors
            ]
        return users

    def _clearings(self, fact: Fact, fan: _Fan) -> list[Clearing]:
        routine, found = fact.routine, fan.clearings
        if fact.path and fan.tested:
            found = found + fan.tested.get((*fan.place, *fact.path), [])
        if fact.via != NONE:
            found = found + self._fan(routine, fact.via).clearings
        return found

    def _guarded(self, fact: Fact, clearings: list[Clearing], when: int, at: int) -> Fact:
        mask = self.guards.cleared(fact.routine, clearings, when, at, fact.mask)
        ahead = fact.via == NONE and any(clearing.start > at for clearing in clearings)
        if mask == fact.mask and not ahead:
            return fact
        step = fact.onto(fact.at, fact.path)
        step.mask, step.since, step.lead = mask, fact.since, fact.lead
        step.via = fact.at if ahead else fact.via
        return step

    def _overwritten(self, fact: Fact, place: Place, at: int, node: Node) -> bool:
        path = fact.path
        if node.form is LOAD and node.args[0] == fact.at and (not path or path[0] == ANY):
            path = (node.name, *path[1:])
        since = fact.at if fact.since == NONE else fact.since
        return self.containers.overwritten(fact.routine, place, path, since, at)

    def _on_phi(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        routine = fact.routine
        clearings = self._clearings(fact, self._fan(routine, fact.at))
        for arg, when in zip(node.args, node.value, strict=True):
            if arg == fact.at and not self.resolver.constants.dead(routine, when):
                # A loop's head comes before the checks that its back edge has passed.
                arrival = at if arg < at else sys.maxsize
                here = self._guarded(fact, clearings, when, arrival) if clearings else fact
                if here.mask > MARKS and when not in self.guards.exits(routine):
                    self._alias(here, at, fact.path, active)
