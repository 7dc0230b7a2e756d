"""Functions as the resolver and the solver walk them."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from sekterm.graph.bodies import Body, ByIndex
from sekterm.ir.instructions import ANY, Operator
from sekterm.ir.units import CALL, CONST, LOAD, NONE, OP, TYPED, Condition, Form, Node, Procedure

if TYPE_CHECKING:
    from sekterm.graph.calls import Targets
    from sekterm.graph.constants import Constant
    from sekterm.graph.files import File
    from sekterm.graph.symbols import Symbols

type Place = tuple[int | str, ...]
"""A node, then the keys that lead from it. Two reads of `a.b` have one place."""


class Routine:
    """A procedure with what is known of its nodes so far.

    A copy with some parameters bound shares the code and has its own knowledge; `base` is
    the original.
    """

    def __init__(
        self, file: File, index: int, procedure: Procedure, base: Routine | None = None
    ) -> None:
        self.file = file
        self.index = index
        self.procedure = procedure
        self.base = base or self
        self.given: dict[int, tuple[str, ...]] = base.given if base else {}
        """The library types that a framework passes in each slot."""
        self.bindings: set[int] = set()
        self.forget()

    def forget(self) -> None:
        self.symbols: dict[int, Symbols] = {}
        self.targets: dict[int, Targets] = {}
        self.constants: dict[int, frozenset[Constant]] = {}
        self.dead: dict[int, bool] = {NONE: False}

    def __repr__(self) -> str:
        return f"{self.file.path}:{self.procedure.qualified}"

    @cached_property
    def body(self) -> Body:
        return Body(self.procedure.code) if self.base is self else self.base.body

    @cached_property
    def nodes(self) -> ByIndex[Node]:
        return self.body.nodes

    @cached_property
    def conditions(self) -> list[Condition]:
        return self.body.control.conditions

    @cached_property
    def parent(self) -> Routine | None:
        return None if self.index == 0 else self.file.routine(self.procedure.parent)

    @cached_property
    def uses(self) -> ByIndex[list[int]]:
        """Each node's users, in order and once each."""
        return self.body.uses

    @cached_property
    def steering(self) -> list[int]:
        """The slots whose value can decide a branch, a key or a callee."""
        tests = {condition.test for condition in self.conditions}
        nodes = self.nodes
        return [
            slot
            for slot in range(len(self.procedure.slots))
            if slot in tests
            or any(
                nodes[user].form is OP or slot == nodes[user].extra or _calls_on(nodes[user], slot)
                for user in self.uses[slot]
            )
        ]

    def every(self, form: Form) -> list[int]:
        return self.body.every[form]

    def named(self, name: str, *forms: Form) -> list[int]:
        return self.body.named[name, forms]

    def longer_than(self, nodes: int) -> bool:
        return self.body.longer_than[nodes]

    def within(self, other: Routine) -> bool:
        """Whether this is `other`, or is written inside it."""
        inner, outer = self.procedure, other.procedure
        return self.file is other.file and outer.at <= inner.at and inner.end <= outer.end

    def place(self, index: int) -> Place:
        nodes, keys = self.nodes, []
        while True:
            node = nodes[index]
            if node.form is LOAD:
                keys.append(self.key_of(node))
            elif node.form is CALL and node.extra == NONE and self._is_accessor(node):
                keys.append(f"{node.name}{[nodes[arg].value for arg in node.args[1:]]}")
            elif node.form is not TYPED:
                return (index, *reversed(keys))
            index = node.args[0]

    def key_of(self, node: Node) -> str:
        return f"@{node.extra}" if node.name == ANY and node.extra != NONE else node.name

    def _is_accessor(self, call: Node) -> bool:
        nodes = self.nodes
        return call.name[:3].lower() == "get" and all(
            nodes[arg].form is CONST for arg in call.args[1:]
        )

    def under(self, when: int, condition: int) -> bool:
        """Whether `condition` holds wherever `when` does."""
        conditions = self.conditions
        while when > condition:
            when = conditions[when].parent
        return when == condition

    def scopes(self, when: int) -> set[int]:
        """Every condition that `when` is under, for asking about many."""
        conditions, found = self.conditions, {NONE}
        while when != NONE:
            found.add(when)
            when = conditions[when].parent
        return found

    def dominates(self, first: int, then: int) -> bool:
        return first < then and self.under(self.nodes[then].when, self.nodes[first].when)

    def loop_of(self, first: int, second: int) -> bool:
        """Whether one loop repeats both nodes."""
        return any(
            start <= first < end and start <= second < end for start, end in self.body.control.loops
        )

    def reaches(self, first: int, then: int) -> bool:
        """Whether `then` can run after `first`."""
        if first >= then:
            return self.loop_of(first, then)
        conditions = self.conditions
        left, right = self.nodes[first].when, self.nodes[then].when
        last_left = last_right = NONE
        while left != right:
            if left > right:
                last_left, left = left, conditions[left].parent
            else:
                last_right, right = right, conditions[right].parent
        if NONE in (last_left, last_right):
            return True
        test = conditions[last_left].test
        exclusive = (
            test != NONE
            and test == conditions[last_right].test
            and conditions[last_left].holds != conditions[last_right].holds
        )
        # Leaving a loop's body leads back to its test, which then goes the other way.
        return not exclusive or self.loop_of(first, then) or self.loop_of(first, test)

    def outcomes(self, when: int) -> set[tuple[int, bool]]:
        """Each node that is known to be truthy, or falsy, under a condition."""
        found = set()
        while when != NONE:
            condition = self.conditions[when]
            test, holds, when = condition.test, condition.holds, condition.parent
            while (
                test != NONE
                and self.nodes[test].form is OP
                and self.nodes[test].value == Operator.NOT
            ):
                test, holds = self.nodes[test].args[0], not holds
            if test != NONE:
                found.add((test, holds))
        return found

    def excludes(self, phi: int, user: int) -> bool:
        """Whether a user runs only when the same test has made a join give a constant."""
        node = self.nodes[phi]
        if self.nodes[user].when == node.when or self.loop_of(phi, phi):
            return False
        opposite = {(test, not holds) for test, holds in self.outcomes(self.nodes[user].when)}
        return all(
            self.nodes[arg].form is CONST
            or (self.nodes[arg].form is TYPED and self.nodes[self.nodes[arg].args[0]].form is CONST)
            or not opposite.isdisjoint(self.outcomes(when))
            for arg, when in zip(node.args, node.value, strict=True)
        )

    def handler(self, index: int) -> int:
        """The `CAUGHT` node for an exception at a node, or `NONE`."""
        handlers = self.body.control.handlers
        return next((node for start, end, node in handlers if start <= index < end), NONE)


def _calls_on(node: Node, receiver: int) -> bool:
    return node.form is CALL and node.args[0] == receiver


class Site(NamedTuple):
    """One node of the program."""

    routine: Routine
    at: int

    @property
    def node(self) -> Node:
        return self.routine.nodes[self.at]

    def arg(self, position: int) -> Site:
        routine, at = self
        return site_of((routine, routine.nodes[at].args[position]))


site_of: Callable[[tuple[Routine, int]], Site] = partial(tuple.__new__, Site)
"""For hot paths: `Site(routine, at)` runs Python code, and this does not."""
