"""Go's control flow."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    ITEM,
    KEYS,
    Assign,
    Binding,
    Block,
    Build,
    Call,
    Case,
    Const,
    Handler,
    If,
    Instruction,
    Jump,
    Load,
    Loop,
    Name,
    Op,
    Operator,
    Return,
    Switch,
    Try,
)
from sekterm.languages.forms import typed
from sekterm.languages.go.assignments import Assignments, listed, result_keys
from sekterm.languages.go.expressions import RECOVERED
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import operands

_ASSIGNMENTS = ("short_var_declaration", "assignment_statement", "receive_statement")
_BREAKABLE = ("for_statement", "switch_statement", "select_statement")
_COUNTERS = frozenset({"i", "j", "n", "idx", "index"})


def _statements_in(node: Node | None) -> list[Node]:
    """Those of a block or of a case."""
    return [
        statement
        for part in operands(node)
        if part.type in ("statement_list", "ERROR")
        for statement in operands(part)
    ]


class Statements(Assignments):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.named_results: list[str] = []

    @contextmanager
    def scope(self) -> Iterator[None]:
        self.scopes.append({})
        yield
        self.scopes.pop()

    def statement(self, node: Node | None) -> list[Instruction]:
        if node is None:
            return []
        kind = node.type
        if kind in _ASSIGNMENTS:
            return self.assignment(node)
        if kind in ("var_declaration", "const_declaration"):
            return self.variables(node)
        if kind == "type_declaration":
            return self.each(node)
        return [self.lower(node)]

    def sequence(self, block: Node | None) -> list[Instruction]:
        """A block's statements in the current scope. What follows a `defer` is its `try` body."""
        whole: list[Instruction] = []
        body = whole
        for node in _statements_in(block):
            if node.type == "defer_statement":
                body = self._defer(node, body)
            else:
                body += self.statement(node)
        return whole

    def _defer(self, node: Node, body: list[Instruction]) -> list[Instruction]:
        at, end = node.start_byte, node.end_byte
        call = self.inner(node)
        if isinstance(call, Call):
            if not call.args and isinstance(call.callee, Name | Load):
                # Nothing flows into `Close()` or `Unlock()`, so it need not cost a `try`.
                body.append(call)
                return body
            call.args = [self.temporary(arg, body) for arg in call.args]
        handlers = []
        if self.source.find(b"recover()", at, end) >= 0:
            body.append(Assign(at, end, RECOVERED, Const(at, end, None), Binding.BLOCK))
            caught = Assign(at, end, RECOVERED, Name(at, end, "%panic"))
            handlers.append(Handler(at, end, "%panic", [caught]))
        rest: list[Instruction] = []
        body.append(Try(at, end, rest, handlers, [call]))
        return rest

    def body(self, block: Node | None) -> list[Instruction]:
        with self.scope():
            return self.sequence(block)

    def on_block(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, self.body(node))

    on_go_statement = on_defer_statement = Lowering.inner

    def on_empty_statement(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, ())

    # Going on with the next statement keeps every flow that a forward jump would carry.
    on_goto_statement = on_fallthrough_statement = on_empty_statement

    def on_return_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        values = [self.lower(each) for part in operands(node) for each in listed(part)]
        values = values or [Name(at, end, name) for name in self.named_results]
        if len(values) > 1:
            return Return(at, end, Build(at, end, result_keys(len(values)), values))
        return Return(at, end, next(iter(values), None))

    def on_if_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        with self.scope():
            start = self.statement(node.child_by_field_name("initializer"))
            condition = self.field(node, "condition")
            then = self.field_body(node, "consequence")
            otherwise = self.statement(node.child_by_field_name("alternative"))
        choice = If(at, end, condition, then, otherwise)
        return Block(at, end, [*start, choice]) if start else choice

    def on_for_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        clause = operands(node)[0]
        start: list[Instruction] = []
        loop = Loop(at, end, Const(at, at, True), ())
        with self.scope():
            if clause.type == "range_clause":
                loop.condition, loop.body = None, self._range(clause, start)
            elif clause.type == "for_clause":
                start = self.statement(clause.child_by_field_name("initializer"))
                if (test := clause.child_by_field_name("condition")) is not None:
                    loop.condition = self.lower(test)
                loop.step = self.statement(clause.child_by_field_name("update"))
            elif clause.type != "block":
                loop.condition = self.lower(clause)
            loop.body = [*loop.body, *self.field_body(node)]
        return Block(at, end, [*start, loop])

    def _range(self, clause: Node, start: list[Instruction]) -> list[Instruction]:
        items = self.temporary(self.field(clause, "right"), start)
        at, end = items.at, items.end
        targets = listed(clause.child_by_field_name("left"))
        # A lone variable is a slice's index, a map's key or a channel's element; only names tell.
        first: Instruction = Load(at, end, items, ITEM if len(targets) == 1 else KEYS)
        if targets and self.text(targets[0]) in _COUNTERS:
            first = Op(at, end, Operator.NUMBER, ())
        return self.bind(clause, targets, [first, Load(at, end, items, ANY)][: len(targets)])

    def on_labeled_statement(self, node: Node) -> Instruction:
        """On any other statement, the label is for a `goto`."""
        inner = next(iter(operands(node)[1:]), None)
        body = self.statement(inner)
        if inner and inner.type.endswith(_BREAKABLE):
            return self.labelled(node, body)
        return body[0] if len(body) == 1 else Block(node.start_byte, node.end_byte, body)

    def on_expression_switch_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        cases: list[Case] = []
        with self.scope():
            start = self.statement(node.child_by_field_name("initializer"))
            value = node.child_by_field_name("value")
            subject = None if value is None else self.lower(value)
            arms = self._arms(node)
            falls = [
                self.text(next(reversed(_statements_in(a)), None)) == "fallthrough" for a in arms
            ]
            for arm, goes_on in zip(arms, falls, strict=True):
                values = [self.lower(each) for each in listed(arm.child_by_field_name("value"))]
                body = self.body(arm)
                if any(falls) and not goes_on:
                    body.append(Jump(arm.end_byte, arm.end_byte))
                cases.append(Case(arm.start_byte, arm.end_byte, values, body))
        return Block(at, end, [*start, Switch(at, end, subject, cases, any(falls))])

    def on_type_switch_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        cases: list[Case] = []
        with self.scope():
            start = self.statement(node.child_by_field_name("initializer"))
            subject = self.temporary(self.field(node, "value"), start)
            aliases = listed(node.child_by_field_name("alias"))
            for arm in self._arms(node):
                types = arm.children_by_field_name("type")
                value = typed(subject, self.type_of(types[0]) if len(types) == 1 else "")
                with self.scope():
                    cases.append(self._undecided(arm, [self.declare(a, value) for a in aliases]))
        return Block(at, end, [*start, Switch(at, end, None, cases)])

    def on_select_statement(self, node: Node) -> Instruction:
        cases: list[Case] = []
        for arm in self._arms(node):
            with self.scope():
                start = self.statement(arm.child_by_field_name("communication"))
                cases.append(self._undecided(arm, start))
        return Switch(node.start_byte, node.end_byte, None, cases)

    def _arms(self, node: Node) -> list[Node]:
        return [child for child in node.named_children if child.type.endswith("_case")]

    def _undecided(self, arm: Node, start: list[Instruction]) -> Case:
        """A case that is chosen by something that the engine does not compute."""
        at, end = arm.start_byte, arm.end_byte
        values = () if arm.type == "default_case" else [Op(at, at, Operator.NUMBER, ())]
        return Case(at, end, values, start + self.sequence(arm))
