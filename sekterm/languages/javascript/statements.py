"""Blocks, hoisting and control flow."""

from collections.abc import Iterable

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    KEYS,
    Binding,
    Block,
    Case,
    Const,
    Handler,
    If,
    Instruction,
    Load,
    Loop,
    Name,
    Switch,
    Try,
)
from sekterm.languages.forms import compared
from sekterm.languages.javascript.calls import Calls
from sekterm.languages.operators import symbol_of
from sekterm.languages.syntax import first_child, operands

_VARIABLES = frozenset({"lexical_declaration", "variable_declaration", "using_declaration"})
_HOISTED = frozenset(
    {
        "function_declaration",
        "generator_function_declaration",
        "interface_declaration",
        "type_alias_declaration",
    }
)
_INERT = frozenset(
    {
        "comment",
        "html_comment",
        "hash_bang_line",
        "empty_statement",
        "debugger_statement",
        "ambient_declaration",
        "function_signature",
    }
)
_BINDINGS = {"": Binding.EXISTING, "var": Binding.FUNCTION}


class Statements(Calls):
    def statements(self, nodes: Iterable[Node]) -> list[Instruction]:
        hoisted: list[Instruction] = []
        body: list[Instruction] = []
        for node in nodes:
            self.statement(node, hoisted, body)
        return hoisted + body if hoisted else body

    def statement(self, node: Node, hoisted: list[Instruction], body: list[Instruction]) -> None:
        kind = node.type
        if kind == "expression_statement":
            body.append(self.inner(node))
        elif kind in _VARIABLES:
            self.declare(node, body)
        elif kind in _HOISTED:
            hoisted.append(self.lower(node))
        elif kind == "ERROR":
            for child in node.named_children:
                self.statement(child, hoisted, body)
        elif kind not in _INERT:
            body.append(self.lower(node))

    def body(self, node: Node | None) -> list[Instruction]:
        if node is None:
            return []
        return self.statements(node.named_children if node.type == "statement_block" else [node])

    def on_statement_block(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, self.statements(node.named_children))

    def on_with_statement(self, node: Node) -> Instruction:
        parts = [self.field(node, "object"), *self.field_body(node)]
        return Block(node.start_byte, node.end_byte, parts)

    def on_if_statement(self, node: Node) -> Instruction:
        condition = self.field(node, "condition")
        then = self.field_body(node, "consequence")
        clause = node.child_by_field_name("alternative")
        otherwise = self.body(first_child(clause)) if clause else ()
        return If(node.start_byte, node.end_byte, condition, then, otherwise)

    def on_switch_statement(self, node: Node) -> Instruction:
        subject, clauses = self.field(node, "value"), node.child_by_field_name("body")
        cases = []
        for clause in operands(clauses):
            value = clause.child_by_field_name("value")
            values = [self.lower(value)] if value else []
            body = self.statements(clause.children_by_field_name("body"))
            cases.append(Case(clause.start_byte, clause.end_byte, values, body))
        at, end = node.start_byte, node.end_byte
        return Switch(at, end, compared(subject), cases, falls_through=True)

    def on_for_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        start = self.field_body(node, "initializer")
        condition = self.field_body(node, "condition") or [Const(at, at, True)]
        body = self.field_body(node)
        step = self.field_body(node, "increment")
        return Block(at, end, [*start, Loop(at, end, condition[0], body, step)])

    def on_for_in_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        start: list[Instruction] = []
        body: list[Instruction] = []
        items = self.temporary(self.field(node, "right"), start)
        item = Load(items.at, items.end, items, KEYS if symbol_of(node) == "in" else ANY)
        binding = _BINDINGS.get(self.field_text(node, "kind"), Binding.BLOCK)
        self.bind(node.child_by_field_name("left"), item, binding, body)
        with self.walking(node):
            body += self.field_body(node)
        return Block(at, end, [*start, Loop(at, end, None, body)])

    def on_labeled_statement(self, node: Node) -> Instruction:
        body = self.field_body(node)
        # In Svelte, `$:` marks a statement that runs whenever its inputs change.
        if len(body) == 1 and self.field_text(node, "label") == "$":
            return body[0]
        return self.labelled(node, body)

    def on_try_statement(self, node: Node) -> Instruction:
        body = self.field_body(node)
        catch, final = node.child_by_field_name("handler"), node.child_by_field_name("finalizer")
        handlers = [self._handler(catch)] if catch else []
        last = self.field_body(final) if final else ()
        return Try(node.start_byte, node.end_byte, body, handlers, last)

    def _handler(self, clause: Node) -> Handler:
        at, end = clause.start_byte, clause.end_byte
        body: list[Instruction] = []
        self.bind(
            clause.child_by_field_name("parameter"), Name(at, at, "%error"), Binding.BLOCK, body
        )
        return Handler(at, end, "%error", body + self.field_body(clause))
