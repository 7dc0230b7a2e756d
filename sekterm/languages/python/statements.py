"""Python's statements, other than definitions."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    Assign,
    Binding,
    Block,
    Call,
    Const,
    Handler,
    If,
    Import,
    Instruction,
    Load,
    Loop,
    Name,
    Op,
    Operator,
    Store,
    Throw,
    Try,
    Typed,
)
from sekterm.languages.lowering import Lowering
from sekterm.languages.operators import symbol_of
from sekterm.languages.python.annotations import type_name
from sekterm.languages.python.expressions import Expressions
from sekterm.languages.syntax import operands

_NO_EFFECT = {"comment", "string", "pass_statement", "line_continuation", "ellipsis"}


class Statements(Expressions):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.wildcards: list[str] = []

    def body(self, node: Node | None) -> list[Instruction]:
        children = [] if node is None else node.named_children
        return [self.lower(child) for child in children if child.type not in _NO_EFFECT]

    def on_block(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, self.body(node))

    on_expression_statement = on_ERROR = on_block

    on_pass_statement = on_future_import_statement = on_type_alias_statement = Lowering.on_null
    on_chevron = Lowering.on_null

    def on_assignment(self, node: Node) -> Instruction:
        if (right := node.child_by_field_name("right")) is None:
            return self.on_null(node)
        value = self.lower(right)
        if (annotation := node.child_by_field_name("type")) is not None:
            value = Typed(value.at, value.end, value, type_name(self.text(annotation)))
        return self.assign(node.child_by_field_name("left"), value)

    def on_augmented_assignment(self, node: Node) -> Instruction:
        left, right = self.field(node, "left"), self.field(node, "right")
        value = self.combine(node, symbol_of(node)[:-1], left, right)
        return self.assign(node.child_by_field_name("left"), value)

    def on_delete_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        targets = [t for t in self.each(node) if isinstance(t, Load)]
        return Block(at, end, [Store(at, end, t.base, t.key, Const(at, at, None)) for t in targets])

    def on_global_statement(self, node: Node) -> Instruction:
        self.outer.update(map(self.text, operands(node)))
        return self.on_null(node)

    on_nonlocal_statement = on_global_statement

    def on_raise_statement(self, node: Node) -> Instruction:
        return Throw(node.start_byte, node.end_byte, next(iter(self.each(node)), None))

    def on_assert_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        return If(at, end, self.inner(node), (), [Throw(at, end, None)])

    def on_print_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        self.python_2.append(at)
        return Call(at, end, Name(at, at, node.type.removesuffix("_statement")), self.each(node))

    on_exec_statement = on_print_statement

    def on_if_statement(self, node: Node) -> Instruction:
        branches = [node, *node.children_by_field_name("alternative")]
        tests = [
            (branch, self.field(branch, "condition"), self.field_body(branch, "consequence"))
            for branch in branches
            if branch.type != "else_clause"
        ]
        rest = self.field_body(branches[-1]) if branches[-1].type == "else_clause" else []
        for branch, test, then in reversed(tests):
            rest = [If(branch.start_byte, branch.end_byte, test, then, rest)]
        return rest[0]

    def on_for_statement(self, node: Node) -> Instruction:
        return self._loop(
            node, None, [self.iterate(node, Binding.FUNCTION), *self.field_body(node)]
        )

    def on_while_statement(self, node: Node) -> Instruction:
        return self._loop(node, self.field(node, "condition"), self.field_body(node))

    def _loop(self, node: Node, test: Instruction | None, body: list[Instruction]) -> Instruction:
        at, end = node.start_byte, node.end_byte
        loop = Loop(at, end, test, body)
        clause = node.child_by_field_name("alternative")
        if clause and (otherwise := self.field_body(clause)):
            return Block(at, end, [loop, If(at, end, Op(at, at, Operator.NUMBER, ()), otherwise)])
        return loop

    def on_try_statement(self, node: Node) -> Instruction:
        result = Try(node.start_byte, node.end_byte, self.field_body(node), [])
        handlers = []
        for clause in operands(node)[1:]:
            parts = operands(clause)
            body = self.body(parts[-1] if parts else None)
            if clause.type == "else_clause":
                result.otherwise = body
            elif clause.type == "finally_clause":
                result.final = body
            else:
                alias = parts[0].child_by_field_name("alias") if parts else None
                name = self.text(parts[1] if len(parts) > 2 else alias)
                handlers.append(Handler(clause.start_byte, clause.end_byte, name, body))
        result.handlers = handlers
        return result

    def on_with_statement(self, node: Node) -> Instruction:
        clause = next((child for child in node.named_children if child.type == "with_clause"), None)
        items = [self.field(item, "value") for item in operands(clause)]
        return Block(node.start_byte, node.end_byte, items + self.field_body(node))

    def on_as_pattern(self, node: Node) -> Instruction:
        return self.assign(node.child_by_field_name("alias"), self.inner(node))

    def on_import_statement(self, node: Node) -> Instruction:
        body: list[Instruction] = []
        for item in operands(node):
            at, end = item.start_byte, item.end_byte
            name, alias = self._imported(item)
            if not alias:
                body.append(Import(at, end, name))
                name = alias = name.partition(".")[0]
            body.append(Assign(at, end, alias, Import(at, end, name), Binding.FUNCTION))
        return Block(node.start_byte, node.end_byte, body)

    def on_import_from_statement(self, node: Node) -> Instruction:
        module = self.field_text(node, "module_name").replace(" ", "")
        body: list[Instruction] = []
        source = self.temporary(Import(node.start_byte, node.end_byte, module), body)
        names = node.children_by_field_name("name")
        for item in names:
            at, end = item.start_byte, item.end_byte
            name, alias = self._imported(item)
            body.append(
                Assign(at, end, alias or name, Load(at, end, source, name), Binding.FUNCTION)
            )
            if name.islower():  # It may be a module of its own.
                body.append(Import(at, end, module + ("" if module[-1:] == "." else ".") + name))
        if not names:
            self.wildcards.append(module)
        return Block(node.start_byte, node.end_byte, body)

    def _imported(self, item: Node) -> tuple[str, str]:
        if item.type != "aliased_import":
            return self.text(item), ""
        return self.field_text(item, "name"), self.field_text(item, "alias")

    def on_match_statement(self, node: Node) -> Instruction:
        body: list[Instruction] = []
        subject = self.temporary(self.field(node, "subject"), body)
        cases = node.child_by_field_name("body")
        rest: list[Instruction] = []
        for case in reversed(cases.children_by_field_name("alternative") if cases else []):
            at, end, bound = case.start_byte, case.end_byte, list[Instruction]()
            patterns = [child for child in operands(case) if child.type == "case_pattern"]
            value = subject if len(patterns) == 1 else Load(at, end, subject, ANY)
            tests = [self._pattern(pattern, value, bound) for pattern in patterns]
            test = Op(at, end, Operator.AND, tests + self.each(case.child_by_field_name("guard")))
            rest = [*bound, If(at, end, test, self.field_body(case, "consequence"), rest)]
        return Block(node.start_byte, node.end_byte, body + rest)

    def _pattern(self, node: Node, value: Instruction, bound: list[Instruction]) -> Instruction:
        """The test that a pattern makes. What it captures is added to `bound`."""
        at, end, kind, parts = node.start_byte, node.end_byte, node.type, operands(node)
        if kind in ("dotted_name", "splat_pattern", "identifier") and len(parts) < 2:
            bound.append(self.assign(node, value))
            return Const(at, end, True)
        if kind in ("case_pattern", "as_pattern", "union_pattern"):
            tests = [self._pattern(part, value, bound) for part in parts] or [Const(at, end, True)]
            return Op(at, end, Operator.OR if kind == "union_pattern" else Operator.AND, tests)
        if kind == "keyword_pattern" and parts:
            return self._pattern(parts[-1], Load(at, end, value, self.text(parts[0])), bound)
        if not kind.endswith("_pattern"):
            literal = (
                self.lower(node) if kind != "dotted_name" else Op(at, end, Operator.NUMBER, ())
            )
            return Op(at, end, Operator.EQ, [value, literal])
        keys = node.children_by_field_name("key")
        inner = [part for part in parts[kind == "class_pattern" :] if part not in keys]
        for index, part in enumerate(inner):
            key = self.lower(keys[index]) if index < len(keys) else ANY
            if kind in ("list_pattern", "tuple_pattern") and "*" not in self.text(node):
                key = str(index)
            keyword = kind == "class_pattern" and "=" in self.text(part)
            self._pattern(part, value if keyword else Load(at, end, value, key), bound)
        return Op(at, end, Operator.NUMBER, ())
