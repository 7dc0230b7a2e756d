"""Conditions and joins for the instructions that steer control."""

from msgspec import Struct

from sekterm.ir import instructions as ir
from sekterm.ir.instructions import Binding, Operator
from sekterm.ir.units import CAUGHT, NONE, OP, PHI, RETURN, THROW, Node
from sekterm.ir.values import Values
from sekterm.ir.variables import State
from sekterm.ir.walk import assigned


class _Target(Struct, gc=False):
    """A loop or switch that a jump can leave."""

    label: str
    mark: int
    breaks: list[State]
    continues: list[State] | None


class Control(Values):
    def __init__(self) -> None:
        super().__init__()
        self.loops: list[tuple[int, int]] = []
        self.handlers: list[tuple[int, int, int]] = []
        self._targets: list[_Target] = []

    def run(self, body: ir.Body) -> int:
        """Build a body in the current scope, and give the value of its last instruction."""
        builders, result = self.builders, 0
        for instruction in body:
            if not self.alive:
                break
            result = builders[type(instruction)](self, instruction)
        return result

    def block(self, body: ir.Body) -> int:
        mark = self.enter_block()
        result = self.run(body)
        self.leave_block(mark)
        return result

    def _on_block(self, block: ir.Block) -> int:
        return self.block(block.body) or self.null(block.at, block.end)

    def _on_if(self, item: ir.If) -> int:
        test = self.value(item.condition)
        start, ends = self.here(), list[State]()
        for holds, body in ((True, item.then), (False, item.otherwise)):
            self.branch(start, test, holds)
            if body:
                self.block(body)
            self.suspend(ends)
        self.join(ends)
        return 0

    def _on_switch(self, switch: ir.Switch) -> int:
        subject = NONE if switch.subject is None else self.value(switch.subject)
        groups = _case_groups(switch)
        entries: list[list[State]] = []
        for values, _, _ in groups:
            entries.append([])
            if values:
                test = self._case_test(subject, values)
                start = self.here()
                self.branch(start, test, True)
                self.suspend(entries[-1])
                self.branch(start, test, False)
        target = _Target("", len(self.shadowed), [], None)
        defaults = (entry for entry, group in zip(entries, groups, strict=True) if group[1])
        self.suspend(next(defaults, target.breaks))
        if switch.breakable:
            self._targets.append(target)
        fallen: list[State] = []
        for entry, (_, _, body) in zip(entries, groups, strict=True):
            self.join(entry + fallen)
            fallen = []
            self.block(body)
            self.suspend(fallen if switch.falls_through else target.breaks)
        if switch.breakable:
            self._targets.pop()
        self.join(target.breaks + fallen)
        return 0

    def _case_test(self, subject: int, values: ir.Body) -> int:
        at, end, tests = values[0].at, values[-1].end, self.each(values)
        if subject != NONE:
            equal = Operator.EQ.value
            tests = tuple(
                self.add(Node(OP, at, end, self.when, (subject, test), "", equal)) for test in tests
            )
        return self.add(Node(OP, at, end, self.when, tests, "", Operator.OR.value))

    def _on_loop(self, loop: ir.Loop) -> int:
        self.values = self.here().values.copy()
        first, heads = len(self.nodes), {}
        for name, binding in sorted(assigned([loop.condition, *loop.body, *loop.step]).items()):
            if binding is Binding.FUNCTION:
                self.declared.add(name)
            before = self.values.get(name, NONE)
            if before == NONE and name not in self.declared:
                before = self.free_node(name)
            arrivals = ([], []) if before == NONE else ([before], [self.when])
            heads[name] = arrivals, self.add(Node(PHI, loop.at, loop.at, self.when))
            self.values[name] = heads[name][1]
        target = _Target(loop.label, len(self.shadowed), [], [])
        assert target.continues is not None
        if not loop.runs_once:
            self._loop_test(loop, target)
        self._targets.append(target)
        self.block(loop.body)
        self._targets.pop()
        self.suspend(target.continues)
        self.join(target.continues)
        self.run(loop.step)
        if self.alive and loop.runs_once:
            self._loop_test(loop, target)
        back: list[State] = []
        self.suspend(back)
        for name, ((args, conditions), head) in heads.items():
            for state in back:
                args.append(state.values.get(name, head))
                conditions.append(state.when)
            self.nodes[head].args, self.nodes[head].value = tuple(args), conditions
        self.loops.append((first, len(self.nodes)))
        self.join(target.breaks)
        return 0

    def _loop_test(self, loop: ir.Loop, target: _Target) -> None:
        test = NONE if loop.condition is None else self.value(loop.condition)
        start = self.here()
        self.branch(start, test, False)
        self.suspend(target.breaks)
        self.branch(start, test, True)

    def _on_jump(self, jump: ir.Jump) -> int:
        for target in reversed(self._targets):
            states = target.continues if jump.again else target.breaks
            if states is not None and jump.label in ("", target.label):
                self.suspend(states, target.mark)
                break
        return 0

    def _on_try(self, item: ir.Try) -> int:
        start, ends, outer_trail = self.here(), list[State](), self.trail
        self.branch(start, NONE)
        first, self.trail = len(self.nodes), []
        self.block(item.body)
        last, trail, self.trail = len(self.nodes), self.trail, outer_trail
        if outer_trail is not None:
            outer_trail += trail
        self.block(item.otherwise)
        self.suspend(ends)
        self.branch(start, NONE)
        self._interrupt(trail)
        thrown = self.here()
        if item.handlers:
            origin = item.handlers[0]
            caught = self.add(Node(CAUGHT, origin.at, origin.at, self.when))
            self.handlers.append((first, last, caught))
        for handler in item.handlers:
            self.branch(thrown, NONE)
            mark = self.enter_block()
            if handler.name:
                self.write(handler.name, caught, Binding.BLOCK, handler.at, handler.end)
            self.run(handler.body)
            self.leave_block(mark)
            self.suspend(ends)
        self.join(ends or [thrown])
        self.block(item.final)
        self.alive = self.alive and bool(ends)
        return 0

    def _interrupt(self, trail: list[tuple[str, int, int]]) -> None:
        """Give each variable every value that it had in a body which an exception cut short."""
        arrivals: dict[str, list[tuple[int, int]]] = {}
        for name, value, when in trail:
            if name in self.values:
                arrivals.setdefault(name, [(self.values[name], self.when)]).append((value, when))
            elif name in self.declared:
                arrivals.setdefault(name, []).append((value, when))
        for name, values in arrivals.items():
            self.values[name] = self.merge(values)

    def _on_return(self, item: ir.Return) -> int:
        value = self.null(item.at, item.end) if item.value is None else self.value(item.value)
        self.leave(Node(RETURN, item.at, item.end, self.when, (value,)))
        return 0

    def _on_throw(self, item: ir.Throw) -> int:
        args = () if item.value is None else (self.value(item.value),)
        self.leave(Node(THROW, item.at, item.end, self.when, args))
        return 0

    def leave(self, node: Node) -> None:
        for names in list(self.dormant.values()):
            self.capture(names)
        self.export()
        self.add(node)
        self.alive = False


def _case_groups(switch: ir.Switch) -> list[tuple[ir.Body, bool, ir.Body]]:
    """Each body with all the values that lead straight to it, and whether the default does."""
    groups: list[tuple[ir.Body, bool, ir.Body]] = []
    values: list[ir.Instruction] = []
    default = False
    for case in switch.cases:
        values += case.values
        default = default or not case.values
        if case.body or not switch.falls_through or case is switch.cases[-1]:
            groups.append((values, default, case.body))
            values, default = [], False
    return groups
