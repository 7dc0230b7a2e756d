"""Java statements."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from sekterm.ir.instructions import (
    ITEM,
    Assign,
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
    Switch,
    Try,
)
from sekterm.languages.forms import typed
from sekterm.languages.java.expressions import Expressions
from sekterm.languages.syntax import operands

_YIELDED = "%yielded"


class Statements(Expressions):
    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = self.locals
        self.locals = dict(outer)
        yield
        self.locals = outer

    def statements(self, nodes: list[Node]) -> list[Instruction]:
        body: list[Instruction] = []
        for node in nodes:
            if node.type == "local_variable_declaration":
                body += self._variables(node)
            else:
                body.append(self.lower(node))
        return body

    def body(self, node: Node | None) -> list[Instruction]:
        """A block or a single statement, in a scope of its own."""
        if node is None or not node.is_named:
            return []
        with self.scope():
            return self.statements(operands(node) if node.type == "block" else [node])

    def _variables(self, node: Node) -> list[Instruction]:
        declared = self.type_of(node.child_by_field_name("type"))
        declarators = node.children_by_field_name("declarator")
        return [self._declare(each, declared, self.initial(each)) for each in declarators]

    def initial(self, declarator: Node) -> Instruction:
        value = declarator.child_by_field_name("value")
        if value is None:
            return Const(declarator.start_byte, declarator.end_byte, None)
        return self.lower(value)

    def declared_type(self, declarator: Node, declared: str) -> str:
        """`String names[]` puts half of its type after the name."""
        if declared and declarator.child_by_field_name("dimensions") is not None:
            return f"[]{declared}"
        return declared

    def _declare(self, node: Node, declared: str, value: Instruction) -> Instruction:
        name = self.field_text(node, "name")
        declared = self.locals[name] = self.declared_type(node, declared)
        return Assign(node.start_byte, value.end, name, typed(value, declared), Binding.BLOCK)

    def on_local_variable_declaration(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, self._variables(node))

    def on_block(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, self.body(node))

    def on_synchronized_statement(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, self.each(node))

    def on_if_statement(self, node: Node) -> Instruction:
        condition = self.field(node, "condition")
        then = self.field_body(node, "consequence")
        otherwise = self.field_body(node, "alternative")
        return If(node.start_byte, node.end_byte, condition, then, otherwise)

    def on_assert_statement(self, node: Node) -> Instruction:
        """Assertions are off unless the JVM is told otherwise, so one guards nothing."""
        condition, *message = self.each(node)
        return If(node.start_byte, node.end_byte, condition, (), message)

    def on_for_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        with self.scope():
            start = self.statements(node.children_by_field_name("init"))
            test = node.child_by_field_name("condition")
            condition = Const(at, at, True) if test is None else self.lower(test)
            step = self.statements(node.children_by_field_name("update"))
            body = self.field_body(node)
        return Block(at, end, [*start, Loop(at, end, condition, body, step)])

    def on_enhanced_for_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        start: list[Instruction] = []
        items = self.temporary(self.field(node, "value"), start)
        with self.scope():
            declared = self.type_of(node.child_by_field_name("type"))
            item = self._declare(node, declared, Load(items.at, items.end, items, ITEM))
            body = self.field_body(node)
        return Block(at, end, [*start, Loop(at, end, None, [item, *body])])

    def on_labeled_statement(self, node: Node) -> Instruction:
        return self.labelled(node, [self.lower(part) for part in operands(node)[1:]])

    def on_try_statement(self, node: Node) -> Instruction:
        handlers: list[Handler] = []
        final: list[Instruction] = []
        with self.scope():
            body = self.each(node.child_by_field_name("resources"))
            body += self.field_body(node)
        for clause in node.named_children:
            if clause.type == "catch_clause":
                handlers.append(self._handler(clause))
            elif clause.type == "finally_clause":
                final = self.each(clause)
        return Try(node.start_byte, node.end_byte, body, handlers, final)

    on_try_with_resources_statement = on_try_statement

    def on_resource(self, node: Node) -> Instruction:
        if node.child_by_field_name("value") is None:
            return self.inner(node)
        declared = self.type_of(node.child_by_field_name("type"))
        return self._declare(node, declared, self.field(node, "value"))

    def _handler(self, clause: Node) -> Handler:
        name = self.text(operands(clause)[0].child_by_field_name("name"))
        with self.scope():
            self.locals[name] = ""
            body = self.field_body(clause)
        return Handler(clause.start_byte, clause.end_byte, name, body)

    def on_switch_expression(self, node: Node) -> Instruction:
        """A statement too: the grammar has one node for both."""
        at, end = node.start_byte, node.end_byte
        start: list[Instruction] = []
        subject = self.field(node, "condition")
        if not isinstance(subject, Name):
            subject = self.temporary(subject, start)
        arms = operands(node.child_by_field_name("body"))
        with self.scope():
            cases = [self._case(arm, subject) for arm in arms]
        arrows = any(arm.type == "switch_rule" for arm in arms)
        start.append(Switch(at, end, subject, cases, falls_through=not arrows))
        if arrows or self.source.find(b"yield ", at, end) >= 0:
            unset = Assign(at, at, _YIELDED, Const(at, at, None), Binding.BLOCK)
            return Block(at, end, [unset, *start, Name(at, end, _YIELDED)])
        return Block(at, end, start)

    def _case(self, arm: Node, subject: Name) -> Case:
        at, end = arm.start_byte, arm.end_byte
        parts = operands(arm)
        values: list[Instruction] = []
        body: list[Instruction] = []
        default = False
        while parts and parts[0].type == "switch_label":
            choices = operands(parts.pop(0))
            default = default or not choices or self.text(choices[-1]) == "default"
            for choice in choices:
                if choice.type == "pattern":
                    body += self.bind_pattern(choice, subject)
                    values.append(subject)
                elif choice.type == "guard":
                    body += self.each(choice)
                else:
                    values.append(self.lower(choice))
        body += self.statements(parts)
        if arm.type == "switch_rule" and parts and parts[-1].type == "expression_statement":
            body[-1] = Assign(body[-1].at, body[-1].end, _YIELDED, body[-1])
        return Case(at, end, () if default else values, body)

    def on_yield_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        result = Assign(at, end, _YIELDED, self.inner(node))
        return Block(at, end, [result, Jump(at, end)])
