"""Nodes for the instructions that compute a value."""

from collections.abc import Callable
from typing import Any, ClassVar

from sekterm.ir import instructions as ir
from sekterm.ir.instructions import ANY, KEYS, SPREAD, Instruction, Operator
from sekterm.ir.units import (
    BUILD,
    CALL,
    CONCAT,
    CONST,
    IMPORT,
    LOAD,
    NONE,
    OP,
    STORE,
    TYPED,
    UNKNOWN,
    YIELD,
    Node,
)
from sekterm.ir.variables import State, Variables

_LARGEST_KEPT_TABLE = 24
_INT64 = 2**63


class Values(Variables):
    """`_on_x` builds the node of an instruction of class `X`, and gives its index."""

    builders: ClassVar[dict[type, Callable[[Any, Any], int]]]
    """Those methods by class. A subclass may wrap them, to learn each instruction's node."""

    def __init_subclass__(cls) -> None:
        cls.builders = {
            kind: builder
            for kind in Instruction.__subclasses__()
            if (builder := getattr(cls, f"_on_{kind.__name__.lower()}", None))
        }

    def value(self, instruction: Instruction) -> int:
        return self.builders[type(instruction)](self, instruction)

    def each(self, instructions: ir.Body) -> tuple[int, ...]:
        builders = self.builders
        return tuple([builders[type(item)](self, item) for item in instructions])

    def null(self, at: int, end: int) -> int:
        return self.add(Node(CONST, at, end, self.when))

    def _on_const(self, const: ir.Const) -> int:
        value = const.value
        if type(value) is int and not -_INT64 <= value < _INT64:
            value = float("inf")
        elif type(value) is str and not value.isascii():
            value = _encodable(value)
        return self.add(Node(CONST, const.at, const.end, self.when, (), "", value))

    def _on_name(self, name: ir.Name) -> int:
        return self.read(name.name, name.at, name.end)

    def _key(self, key: ir.Key) -> tuple[str, int]:
        if isinstance(key, str):
            return key if key.isascii() else _encodable(key), NONE
        index = self.value(key)
        node = self.nodes[index]
        if node.form is CONST and (name := key_name(node.value)) is not None:
            return name, NONE
        return ANY, index

    def _on_load(self, load: ir.Load) -> int:
        base = self.value(load.base)
        name, key = self._key(load.key)
        indexed = type(load.key) is not str
        return self.add(Node(LOAD, load.at, load.end, self.when, (base,), name, None, key, indexed))

    def _on_store(self, store: ir.Store) -> int:
        value = self.value(store.value)
        args = (self.value(store.base), value)
        name, key = self._key(store.key)
        self.add(Node(STORE, store.at, store.end, self.when, args, name, None, key))
        return value

    def _on_build(self, build: ir.Build) -> int:
        at, end = build.at, build.end
        constant = all(map(_is_literal, build.values)) and all(
            type(key) is str or type(key) is ir.Const for key in build.keys
        )
        if constant and len(build.values) > _LARGEST_KEPT_TABLE:
            return self.add(Node(BUILD, at, end, self.when, (), build.type, None, NONE, True))
        keys: list[str] = []
        args: list[int] = []
        position: int | None = 0
        for key, value in zip(build.keys, build.values, strict=True):
            if key == "":
                name = ANY if position is None else str(position)
                position = None if position is None else position + 1
            else:
                name, computed = self._key(key)
                if computed != NONE:
                    keys.append(KEYS)
                    args.append(computed)
                elif name == SPREAD:
                    position = None
            keys.append(name)
            args.append(self.value(value))
        return self.add(
            Node(BUILD, at, end, self.when, tuple(args), build.type, keys, NONE, constant)
        )

    def _on_concat(self, concat: ir.Concat) -> int:
        parts = self.each(concat.parts)
        return self.add(
            Node(CONCAT, concat.at, concat.end, self.when, parts, "", None, NONE, concat.plus)
        )

    def _on_op(self, op: ir.Op) -> int:
        operator, operands = op.operator, op.operands
        if operator is Operator.CHOOSE:
            return self._choose(*operands)
        if operator is Operator.AND or operator is Operator.OR:
            args = self._short_circuit(operands, operator is Operator.AND)
        else:
            args = self.each(operands)
        if operator is Operator.YIELD:
            self.add(Node(YIELD, op.at, op.end, self.when, args))
            return self.add(Node(UNKNOWN, op.at, op.end, self.when))
        if operator is Operator.REF and self.nodes[args[0]].form is not CONST:
            return args[0]
        node = self.add(Node(OP, op.at, op.end, self.when, args, "", operator.value))
        target = operands[0] if operator is Operator.REF else None
        if isinstance(target, ir.Name):
            # A constant cannot be written to, so the variable takes a node that can.
            self.write(target.name, node, ir.Binding.EXISTING, op.at, op.end)
        return node

    def _choose(self, condition: Instruction, *alternatives: Instruction) -> int:
        test = self.value(condition)
        start, ends, arrivals = self.here(), list[State](), []
        for holds, alternative in zip((True, False), alternatives, strict=True):
            self.branch(start, test, holds)
            arrivals.append((self.value(alternative), self.when))
            self.suspend(ends)
        self.join(ends)
        return self.merge(arrivals)

    def _short_circuit(self, operands: ir.Body, goes_on: bool) -> tuple[int, ...]:
        args, ends = [self.value(operands[0])], list[State]()
        for operand in operands[1:]:
            start = self.here()
            self.branch(start, args[-1], not goes_on)
            self.suspend(ends)
            self.branch(start, args[-1], goes_on)
            args.append(self.value(operand))
        self.suspend(ends)
        self.join(ends)
        return tuple(args)

    def _on_call(self, call: ir.Call) -> int:
        target, receiver, callee, name = call.callee, NONE, NONE, ""
        if type(target) is ir.Load and call.receiver is None:
            receiver = self.value(target.base)
            name, key = self._key(target.key)
            if key != NONE:
                callee = self.add(
                    Node(LOAD, target.at, target.end, self.when, (receiver,), ANY, None, key)
                )
                name = ""
        else:
            callee = self.value(target)
            name = target.name if type(target) is ir.Name else self.nodes[callee].name
            if call.receiver is not None:
                receiver = self.value(call.receiver)
        args = (receiver, *self.each(call.args))
        if self.unexported:
            self.export()
        names = call.names if call.names and any(call.names) else None
        return self.add(
            Node(CALL, call.at, call.end, self.when, args, name, names, callee, call.new)
        )

    def _on_typed(self, typed: ir.Typed) -> int:
        value = self.value(typed.value)
        if not typed.type:
            return value
        return self.add(Node(TYPED, typed.at, typed.end, self.when, (value,), typed.type))

    def _on_import(self, item: ir.Import) -> int:
        shares = item.shares_variables
        if shares:
            self.capture(self.values)
            self.export()
            self.included_at = len(self.nodes)
        specifier = _encodable(item.specifier)
        return self.add(
            Node(IMPORT, item.at, item.end, self.when, (), specifier, None, NONE, shares)
        )

    def _on_unknown(self, unknown: ir.Unknown) -> int:
        args = self.each(unknown.operands)
        return self.add(Node(UNKNOWN, unknown.at, unknown.end, self.when, args, flag=True))


def key_name(value: ir.Scalar) -> str | None:
    """The key that a constant gives; None if its place depends on the container's length."""
    if type(value) is str:
        return value
    return str(value) if type(value) is int and value >= 0 else None


def _encodable(text: str) -> str:
    """An escape in a literal can spell half of a surrogate pair, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()


def _is_literal(value: Instruction) -> bool:
    return type(value) is ir.Const or (
        type(value) is ir.Build and all(map(_is_literal, value.values))
    )
