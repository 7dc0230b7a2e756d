"""What the front ends of JavaScript and PHP lower alike."""

from tree_sitter import Node

from sekterm.ir.instructions import Block, Const, Instruction, Load, Name
from sekterm.languages.syntax import Lowering


def first_child(node: Node) -> Node | None:
    """The first named child that is no comment. After a syntax error there may be none."""
    for child in node.named_children:
        if not child.is_extra:
            return child
    return None


def compared(subject: Instruction) -> Instruction | None:
    """`switch (true)` has no subject: its cases are conditions."""
    return None if type(subject) is Const and subject.value is True else subject


def after(body: list[Instruction], value: Instruction) -> Instruction:
    return Block(value.at, value.end, [*body, value]) if body else value


class ScriptLowering(Lowering):
    def on_null(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, None)

    def inner(self, node: Node) -> Instruction:
        """The value of syntax that only wraps an expression."""
        child = first_child(node)
        return self.on_null(node) if child is None else self.lower(child)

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

    on_parenthesized_expression = on_expression_statement = inner
