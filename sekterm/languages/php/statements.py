"""Blocks, inline HTML and control flow."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    KEYS,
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
    Store,
    Switch,
    Try,
)
from sekterm.languages.forms import compared
from sekterm.languages.php.calls import Calls
from sekterm.languages.php.intrinsics import echo
from sekterm.languages.syntax import operands

_INERT = frozenset(
    {"text", "php_tag", "php_end_tag", "text_interpolation", "empty_statement", "declare_directive"}
    | {"goto_statement", "named_label_statement"}
)
_BLOCKS = frozenset({"compound_statement", "colon_block", "declare_statement", "ERROR"})
_SHORT_ECHO = re.compile(rb"<\?=\s*+(?:/\*[^*]*+\*/\s*+)?")
_SWITCH = ""


class Statements(Calls):
    def __init__(self, source: bytes, path: str) -> None:
        super().__init__(source, path)
        self.comment: Node | None = None
        """The comment just before the statement or member that is being lowered."""
        self._echoed = {match.end() for match in _SHORT_ECHO.finditer(source)}
        self._enclosing: list[str] = []

    def statements(self, nodes: Iterable[Node]) -> list[Instruction]:
        body: list[Instruction] = []
        self.comment = None
        for node in nodes:
            kind = node.type
            if kind == "comment":
                self.comment = node
                continue
            if self._echoed and node.start_byte in self._echoed:
                body.append(echo(self.inner(node), node.start_byte, node.end_byte))
            elif kind in _BLOCKS:
                body += self.statements(node.named_children)
            elif kind == "namespace_use_declaration":
                self.use(node)
            elif kind not in _INERT:
                body.append(self.lower(node))
            self.comment = None
        return body

    def field_body(self, node: Node, name: str = "body") -> list[Instruction]:
        """Between `:` and `endfor`, each statement has the field's name."""
        return self.statements(node.children_by_field_name(name))

    def on_namespace_definition(self, node: Node) -> Instruction:
        self.enter_namespace(self.field_text(node, "name"))
        return Block(node.start_byte, node.end_byte, self.field_body(node))

    def on_const_declaration(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        constants = [Assign(at, end, *pair, Binding.FUNCTION) for pair in self.constants(node)]
        return Block(at, end, constants)

    def constants(self, declaration: Node) -> list[tuple[str, Instruction]]:
        elements = [
            operands(item) for item in operands(declaration) if item.type == "const_element"
        ]
        return [(self.text(parts[0]), self.lower(parts[-1])) for parts in elements if parts]

    def on_if_statement(self, node: Node) -> Instruction:
        first = If(
            node.start_byte, node.end_byte, self.field(node, "condition"), self.field_body(node)
        )
        last = first
        for clause in node.children_by_field_name("alternative"):
            if clause.type == "else_clause":
                last.otherwise = self.field_body(clause)
            else:
                condition = self.field(clause, "condition")
                nested = If(clause.start_byte, clause.end_byte, condition, self.field_body(clause))
                last.otherwise, last = [nested], nested
        return first

    def on_switch_statement(self, node: Node) -> Instruction:
        subject, clauses = self.field(node, "condition"), node.child_by_field_name("body")
        cases = []
        self._enclosing.append(_SWITCH)
        for clause in operands(clauses):
            value = clause.child_by_field_name("value")
            values = [self.lower(value)] if value else []
            body = self.statements(child for child in clause.named_children if child != value)
            cases.append(Case(clause.start_byte, clause.end_byte, values, body))
        self._enclosing.pop()
        return Switch(node.start_byte, node.end_byte, compared(subject), cases, falls_through=True)

    def _loop(self, node: Node, condition: Instruction | None, nodes: list[Node]) -> Loop:
        label = str(node.start_byte)
        self._enclosing.append(label)
        body = self.statements(nodes)
        self._enclosing.pop()
        return Loop(node.start_byte, node.end_byte, condition, body, label=label)

    def on_while_statement(self, node: Node) -> Instruction:
        loop = self._loop(node, self.field(node, "condition"), node.children_by_field_name("body"))
        loop.runs_once = node.type == "do_statement"
        return loop

    on_do_statement = on_while_statement

    def on_for_statement(self, node: Node) -> Instruction:
        at, end, start = node.start_byte, node.end_byte, self.field_body(node, "initialize")
        condition = self.field_body(node, "condition") or [Const(at, at, True)]
        loop = self._loop(node, condition[0], node.children_by_field_name("body"))
        loop.step = self.field_body(node, "update")
        return Block(at, end, [*start, loop])

    def on_foreach_statement(self, node: Node) -> Instruction:
        at, end, parts = node.start_byte, node.end_byte, operands(node)
        if len(parts) < 2:
            return Block(at, end, self.each(node))
        start: list[Instruction] = []
        items = self.temporary(self.lower(parts[0]), start)
        *keys, target = operands(parts[1]) if parts[1].type == "pair" else [parts[1]]
        first = [self.assign(key, Load(items.at, items.end, items, KEYS)) for key in keys]
        first.append(self.assign(target, Load(items.at, items.end, items, ANY)))
        loop = self._loop(node, None, parts[2:])
        loop.body = [*first, *loop.body]
        if target.type == "by_ref" and type(given := first[-1]) is Assign:
            changed = Name(given.at, given.end, given.name)
            loop.step = [Store(given.at, given.end, items, ANY, changed)]
        return Block(at, end, [*start, loop])

    def on_break_statement(self, node: Node) -> Instruction:
        """A number counts enclosing loops and switches. In a switch, `continue` is `break`."""
        depth = self.inner(node)
        levels = depth.value if type(depth) is Const and type(depth.value) is int else 1
        label = self._enclosing[-levels] if 0 < levels <= len(self._enclosing) else _SWITCH
        again = node.type == "continue_statement" and label != _SWITCH
        return Jump(node.start_byte, node.end_byte, again, label)

    on_continue_statement = on_break_statement

    def on_try_statement(self, node: Node) -> Instruction:
        body, handlers, final = self.field_body(node), [], []
        for clause in operands(node):
            at, end = clause.start_byte, clause.end_byte
            if clause.type == "catch_clause":
                caught = self.assign(clause.child_by_field_name("name"), Name(at, at, "%error"))
                handlers.append(Handler(at, end, "%error", [caught, *self.field_body(clause)]))
            elif clause.type == "finally_clause":
                final = self.field_body(clause)
        return Try(node.start_byte, node.end_byte, body, handlers, final)
