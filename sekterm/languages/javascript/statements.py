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
    Jump,
    Load,
    Loop,
    Name,
    Return,
    Switch,
    Throw,
    Try,
)
from sekterm.languages.javascript.calls import Calls
from sekterm.languages.operators import symbol_of
from sekterm.languages.scripts import compared, first_child
from sekterm.languages.syntax import operands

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
        parts = [self.field(node, "object"), *self.body(node.child_by_field_name("body"))]
        return Block(node.start_byte, node.end_byte, parts)

    def on_if_statement(self, node: Node) -> Instruction:
        condition = self.field(node, "condition")
        then = self.body(node.child_by_field_name("consequence"))
        clause = node.child_by_field_name("alternative")
        otherwise = self.body(first_child(clause)) if clause else ()
        return If(node.start_byte, node.end_byte, condition, then, otherwise)

    def on_switch_statement(self, node: Node) -> Instruction:
        subject, clauses = self.field(node, "value"), node.child_by_field_name("body")
        cases = []
        for clause in operands(clauses) if clauses else ():
            value = clause.child_by_field_name("value")
            values = [self.lower(value)] if value else []
            body = self.statements(clause.children_by_field_name("body"))
            cases.append(Case(clause.start_byte, clause.end_byte, values, body))
        at, end = node.start_byte, node.end_byte
        return Switch(at, end, compared(subject), cases, falls_through=True)

    def on_while_statement(self, node: Node) -> Instruction:
        condition, body = self.field(node, "condition"), self.body(node.child_by_field_name("body"))
        runs_once = node.type == "do_statement"
        return Loop(node.start_byte, node.end_byte, condition, body, runs_once=runs_once)

    on_do_statement = on_while_statement

    def on_for_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        start = self.body(node.child_by_field_name("initializer"))
        condition = self.body(node.child_by_field_name("condition")) or [Const(at, at, True)]
        body = self.body(node.child_by_field_name("body"))
        step = self.body(node.child_by_field_name("increment"))
        return Block(at, end, [*start, Loop(at, end, condition[0], body, step)])

    def on_for_in_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        start: list[Instruction] = []
        body: list[Instruction] = []
        items = self.temporary(self.field(node, "right"), start)
        item = Load(items.at, items.end, items, KEYS if symbol_of(node) == "in" else ANY)
        binding = _BINDINGS.get(self.text(node.child_by_field_name("kind")), Binding.BLOCK)
        self.bind(node.child_by_field_name("left"), item, binding, body)
        with self.walking(node):
            body += self.body(node.child_by_field_name("body"))
        return Block(at, end, [*start, Loop(at, end, None, body)])

    def on_labeled_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        label, inner = (
            self.text(node.child_by_field_name("label")),
            node.child_by_field_name("body"),
        )
        body = self.body(inner)
        # In Svelte, `$:` marks a statement that runs whenever its inputs change.
        if label == "$" and len(body) == 1:
            return body[0]
        loop = body[0] if len(body) == 1 else None
        if isinstance(loop, Block) and inner and inner.type.startswith("for_"):
            loop = loop.body[-1]
        if isinstance(loop, Loop):
            loop.label = label
            return body[0]
        return Loop(at, end, Const(at, at, False), body, runs_once=True, label=label)

    def on_break_statement(self, node: Node) -> Instruction:
        again, label = node.type == "continue_statement", node.child_by_field_name("label")
        return Jump(node.start_byte, node.end_byte, again, self.text(label))

    on_continue_statement = on_break_statement

    def on_return_statement(self, node: Node) -> Instruction:
        return Return(node.start_byte, node.end_byte, self.inner(node))

    def on_throw_statement(self, node: Node) -> Instruction:
        return Throw(node.start_byte, node.end_byte, self.inner(node))

    def on_try_statement(self, node: Node) -> Instruction:
        body = self.body(node.child_by_field_name("body"))
        catch, final = node.child_by_field_name("handler"), node.child_by_field_name("finalizer")
        handlers = [self._handler(catch)] if catch else []
        last = self.body(final.child_by_field_name("body")) if final else ()
        return Try(node.start_byte, node.end_byte, body, handlers, last)

    def _handler(self, clause: Node) -> Handler:
        at, end = clause.start_byte, clause.end_byte
        body: list[Instruction] = []
        self.bind(
            clause.child_by_field_name("parameter"), Name(at, at, "%error"), Binding.BLOCK, body
        )
        return Handler(at, end, "%error", body + self.body(clause.child_by_field_name("body")))
