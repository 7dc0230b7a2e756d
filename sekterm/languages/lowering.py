"""The base of every front end: dispatch on node types, and the syntax that grammars name alike."""

from collections.abc import Callable
from typing import Any, ClassVar

from tree_sitter import Node

from sekterm.ir.instructions import (
    Assign,
    Binding,
    Block,
    Const,
    Instruction,
    Jump,
    Load,
    Loop,
    Name,
    Op,
    Operator,
    Return,
    Throw,
    Unknown,
)
from sekterm.languages.operators import number
from sekterm.languages.syntax import first_child, operands

_HANDLER = "on_"


class Lowering:
    """Turns a node of type `x` into an instruction with the method `on_x`."""

    _handlers: ClassVar[dict[str, Callable[[Any, Node], Instruction]]]

    def __init_subclass__(cls) -> None:
        names = [name for name in dir(cls) if name.startswith(_HANDLER)]
        cls._handlers = {name.removeprefix(_HANDLER): getattr(cls, name) for name in names}

    def __init__(self, source: bytes) -> None:
        self.source = source
        self._temporaries = 0

    def lower(self, node: Node | None) -> Instruction:
        """A part that is missing, as after a syntax error, is a null constant."""
        if node is None:
            return Const(0, 0, None)
        return self._handlers.get(node.type, Lowering._unknown)(self, node)

    def _unknown(self, node: Node) -> Instruction:
        return Unknown(node.start_byte, node.end_byte, self.each(node))

    def field(self, node: Node, name: str) -> Instruction:
        return self.lower(node.child_by_field_name(name))

    def each(self, node: Node | None) -> list[Instruction]:
        return [self.lower(child) for child in operands(node)]

    def inner(self, node: Node) -> Instruction:
        """The value of syntax that only wraps an expression, or text that the parser skipped."""
        child = first_child(node) or next(iter(operands(node)), None)
        return self.on_null(node) if child is None else self.lower(child)

    def body(self, node: Node | None) -> list[Instruction]:
        """The statements of a block, by the language's own rules of scope."""
        raise NotImplementedError

    def field_body(self, node: Node, name: str = "body") -> list[Instruction]:
        return self.body(node.child_by_field_name(name))

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def field_text(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))

    def temporary(self, value: Instruction, body: list[Instruction]) -> Name:
        """Compute a value once, at the end of `body`, and give the name that holds it."""
        self._temporaries += 1
        name = f"%{self._temporaries}"
        body.append(Assign(value.at, value.end, name, value, Binding.BLOCK))
        return Name(value.at, value.end, name)

    def once(self, value: Instruction, body: list[Instruction]) -> Instruction:
        """A value that can stand in several places. Copies of nested code would multiply."""
        return value if isinstance(value, Name | Const) else self.temporary(value, body)

    def place(self, target: Instruction, body: list[Instruction]) -> Instruction:
        """A variable or a field that can be both read and written."""
        if not isinstance(target, Load):
            return self.once(target, body)
        base = self.once(target.base, body)
        key = target.key if isinstance(target.key, str) else self.once(target.key, body)
        return Load(target.at, target.end, base, key)

    def labelled(self, node: Node, body: list[Instruction]) -> Instruction:
        """`label: statement`. Any statement but a loop becomes one that runs once."""
        at, end, parts = node.start_byte, node.end_byte, operands(node)
        label, loop = self.text(parts[0]), body[0] if len(body) == 1 else None
        if isinstance(loop, Block) and "for_" in parts[-1].type:
            loop = loop.body[-1]
        if isinstance(loop, Loop):
            loop.label = label
            return body[0]
        return Loop(at, end, Const(at, at, False), body, runs_once=True, label=label)

    def on_identifier(self, node: Node) -> Instruction:
        at, end = node.byte_range
        return Name(at, end, self.source[at:end].decode(errors="replace"))

    def on_number(self, node: Node) -> Instruction:
        return number(node, self.text(node))

    def on_true(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, True)

    def on_false(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, False)

    def on_null(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, None)

    on_parenthesized_expression = on_expression_statement = inner

    def on_ternary_expression(self, node: Node) -> Instruction:
        parts = [self.field(node, name) for name in ("condition", "consequence", "alternative")]
        return Op(node.start_byte, node.end_byte, Operator.CHOOSE, parts)

    def on_while_statement(self, node: Node) -> Instruction:
        condition, body = self.field(node, "condition"), self.field_body(node)
        runs_once = node.type == "do_statement"
        return Loop(node.start_byte, node.end_byte, condition, body, runs_once=runs_once)

    on_do_statement = on_while_statement

    def on_break_statement(self, node: Node) -> Instruction:
        again, label = node.type == "continue_statement", self.text(first_child(node))
        return Jump(node.start_byte, node.end_byte, again, label)

    on_continue_statement = on_break_statement

    def on_return_statement(self, node: Node) -> Instruction:
        return Return(node.start_byte, node.end_byte, self.inner(node))

    def on_throw_statement(self, node: Node) -> Instruction:
        return Throw(node.start_byte, node.end_byte, self.inner(node))
