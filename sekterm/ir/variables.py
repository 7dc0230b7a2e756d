"""The variables of one function while its graph is built: bindings, joins and captures."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from sekterm.ir.instructions import (
    Binding,
)
from sekterm.ir.units import EXPORT, FREE, NONE, PHI, Condition, Node


class State(Struct, gc=False):
    """Control at one point: each variable's node, and the condition that holds."""

    values: dict[str, int]
    when: int


class Variables:
    """A variable that closures use is exported only where one of them may run: before a call,
    and when control leaves a block. A value overwritten before that never reaches them."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.conditions: list[Condition] = []
        self.values: dict[str, int] = {}
        self.when = NONE
        self.alive = True
        self.declared: set[str] = set()
        self.free: dict[str, int] = {}
        self.outer_writes: set[str] = set()
        self.captured: set[str] = set()
        self.volatile: set[str] = set()
        """Variables that a closure or an included file can write."""
        self.included_at = NONE
        """The last include: the file may have changed any variable assigned before it."""
        self.dormant: dict[str, set[str]] = {}
        """What each named closure will capture once the code mentions it."""
        self.unexported: dict[str, None] = {}
        self.shared: set[str] = set()
        self.shadowed: list[tuple[str, int, bool]] = []
        self.depth = 0
        self.trail: list[tuple[str, int, int]] | None = None
        """Inside a `try`: every assignment, since a handler may see any of them."""

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def read(self, name: str, at: int, end: int) -> int:
        if self.dormant and name in self.dormant:
            self.capture(self.dormant.pop(name))
        value = self.values.get(name)
        if value is None:
            return self.free_node(name, at, end)
        if value < self.included_at or name in self.volatile:
            both = (value, self.free_node(name, at, end))
            return self.add(Node(PHI, at, end, self.when, both, "", (self.when, self.when)))
        return value

    def free_node(self, name: str, at: int = 0, end: int = 0) -> int:
        node = self.free.get(name)
        if node is None:
            node = self.free[name] = self.add(Node(FREE, at, end, NONE, (), name))
        return node

    def write(self, name: str, value: int, binding: Binding, at: int, end: int) -> None:
        if binding is Binding.BLOCK and self.depth:
            self.shadowed.append((name, self.values.get(name, NONE), name in self.declared))
        if binding:
            self.declared.add(name)
        self.values[name] = value
        if self.trail is not None:
            self.trail.append((name, value, self.when))
        if name not in self.declared:
            self.outer_writes.add(name)
            self.add(Node(EXPORT, at, end, self.when, (value,), name))
        elif name in self.captured:
            self.unexported[name] = None

    def capture(self, names: Iterable[str]) -> None:
        pending = sorted(names)
        for name in pending:
            if name not in self.captured:
                self.captured.add(name)
                pending += sorted(self.dormant.pop(name, ()))
                if name in self.declared:
                    self.unexported[name] = None

    def export(self) -> None:
        for name in self.unexported:
            value = self.values.get(name)
            if value is not None:
                origin = self.nodes[value]
                self.shared.add(name)
                self.add(Node(EXPORT, origin.at, origin.end, self.when, (value,), name))
        self.unexported.clear()

    def enter_block(self) -> int:
        self.depth += 1
        return len(self.shadowed)

    def leave_block(self, mark: int) -> None:
        self.depth -= 1
        if len(self.shadowed) > mark:
            if self.dormant:
                for name, _, _ in self.shadowed[mark:]:
                    self.capture(self.dormant.pop(name, ()))
            self.export()
            self._unshadow(self.values, mark)
            self.declared -= {name for name, _, outer in self.shadowed[mark:] if not outer}
            del self.shadowed[mark:]

    def _unshadow(self, values: dict[str, int], mark: int) -> None:
        for name, previous, _ in reversed(self.shadowed[mark:]):
            if previous == NONE:
                values.pop(name, None)
            else:
                values[name] = previous

    def suspend(self, into: list[State], mark: int | None = None) -> None:
        """End the current path, keeping its state for a later `join`."""
        if self.alive:
            if self.unexported:
                self.export()
            if mark is not None:
                self.values = self.values.copy()
                self._unshadow(self.values, mark)
            into.append(State(self.values, self.when))
        self.alive = False

    def here(self) -> State:
        if self.unexported:
            self.export()
        return State(self.values, self.when)

    def branch(self, start: State, test: int, holds: bool = True) -> None:
        self.conditions.append(Condition(start.when, test, holds))
        self.values, self.when, self.alive = start.values.copy(), len(self.conditions) - 1, True

    def join(self, states: Sequence[State]) -> None:
        self.alive = bool(states)
        if not states:
            return
        first = states[0]
        self.values, self.when = first.values, first.when
        differing: set[str] = set()
        for state in states[1:]:
            self.when = self._common(self.when, state.when)
            if state.values != first.values:
                differing.update(name for name, _ in state.values.items() ^ first.values.items())
        if differing:
            self.values = first.values.copy()
        for name in sorted(differing):
            otherwise = NONE if name in self.declared else self.free_node(name)
            arrivals = [(state.values.get(name, otherwise), state.when) for state in states]
            self.values[name] = self.merge([pair for pair in arrivals if pair[0] != NONE])

    def merge(self, arrivals: Sequence[tuple[int, int]]) -> int:
        """The node for a value that arrives by several paths, each with its condition."""
        args, conditions = zip(*arrivals, strict=True)
        origin = self.nodes[args[0]]
        return self.add(Node(PHI, origin.at, origin.end, self.when, args, "", conditions))

    def _common(self, first: int, second: int) -> int:
        while first != second:
            if first > second:
                first = self.conditions[first].parent
            else:
                second = self.conditions[second].parent
        return first
