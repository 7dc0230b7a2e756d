"""Variables, their scopes, and every way to write to one."""

from itertools import chain, islice, pairwise
from typing import Final

from msgspec import Struct
from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    END,
    WHOLE,
    Assign,
    Binding,
    Block,
    Build,
    Concat,
    Const,
    If,
    Instruction,
    Key,
    Load,
    Name,
    Op,
    Operator,
    Store,
)
from sekterm.languages import operators
from sekterm.languages.forms import after
from sekterm.languages.php.names import Names
from sekterm.languages.syntax import first_child, operands

THIS: Final = "$this"
EXTRACTED: Final = "%extracted"

_ALWAYS_VISIBLE = frozenset(
    {THIS, "$GLOBALS", "$_GET", "$_POST", "$_REQUEST", "$_COOKIE", "$_FILES", "$_SERVER"}
    | {"$_SESSION", "$_ENV"}
)
_MOST_VARIABLE_VARIABLES = 32
_MOST_TEXTS = 8


class Scope(Struct):
    assigned: dict[str, None] = {}
    unassigned: dict[str, None] = {}
    """Read before any assignment: PHP creates these on demand, and a callee may fill them."""
    parameters: set[str] = set()
    outer: set[str] = set()
    """Those that belong to the file or to an enclosing function."""
    references: set[str] = set()
    aliases: dict[str, str] = {}
    texts: dict[str, list[str]] = {}
    """The literals that each variable was given, since one may name a function."""
    extracts: bool = False
    uses_arguments: bool = False


class Variables(Names):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.scope = Scope()
        self.hoisted: list[Instruction] = []

    def read(self, name: str, at: int, end: int) -> Instruction:
        scope = self.scope
        name = scope.aliases.get(name, name)
        if name not in scope.assigned and name not in scope.outer and name not in _ALWAYS_VISIBLE:
            scope.unassigned[name] = None
            if scope.extracts:
                given = Load(at, end, Name(at, end, EXTRACTED), name[1:])
                return Op(at, end, Operator.EITHER, [Name(at, end, name), given])
        return Name(at, end, name)

    def write(self, name: str, value: Instruction, at: int) -> Instruction:
        scope, end = self.scope, max(at, value.end)
        name = scope.aliases.get(name, name)
        if name in scope.outer or name in _ALWAYS_VISIBLE:
            return Assign(at, end, name, value)
        scope.assigned[name] = None
        if type(value) is Const and type(value.value) is str:
            texts = scope.texts.setdefault(name, [])
            texts += [value.value] if len(texts) < _MOST_TEXTS else []
        if name in scope.references:
            value = Store(at, end, Name(at, at, f"&{name}"), WHOLE, value)
        return Assign(at, end, name, value, Binding.FUNCTION)

    def on_variable_name(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        return self.read(self.source[at:end].decode(errors="replace"), at, end)

    def _named_by(self, node: Node, body: list[Instruction]) -> dict[str, Instruction]:
        """The variables that `$$name` may be, each with the test that it is."""
        at, end = node.start_byte, node.end_byte
        spelling = self.temporary(self.lower(first_child(node)), body)
        spelled = (f"${text}" for texts in self.scope.texts.values() for text in texts)
        return {
            name: Op(at, end, Operator.EQ, [spelling, Const(at, end, name[1:])])
            for name in islice(chain(self.scope.assigned, spelled), _MOST_VARIABLE_VARIABLES)
        }

    def on_dynamic_variable_name(self, node: Node) -> Instruction:
        at, end, inner = node.start_byte, node.end_byte, first_child(node)
        if inner is not None and inner.type == "name":
            return self.read(f"${self.text(inner)}", at, end)
        body: list[Instruction] = []
        value: Instruction = Const(at, end, None)
        for name, test in self._named_by(node, body).items():
            value = Op(at, end, Operator.CHOOSE, [test, self.read(name, at, end), value])
        return Block(at, end, [*body, value])

    def member_key(self, node: Node | None) -> Key:
        return self.text(node) if node is not None and node.type == "name" else self.lower(node)

    def on_member_access_expression(self, node: Node) -> Instruction:
        base, key = self.field(node, "object"), self.member_key(node.child_by_field_name("name"))
        return Load(node.start_byte, node.end_byte, base, key)

    on_nullsafe_member_access_expression = on_member_access_expression

    def on_subscript_expression(self, node: Node) -> Instruction:
        at, end, parts = node.start_byte, node.end_byte, operands(node)
        base = self.lower(parts[0])
        key = self.lower(parts[1]) if len(parts) > 1 else END
        if type(base) is Name and base.name == "$GLOBALS" and type(key) is Const:
            return Name(at, end, f"${key.value}")
        return Load(at, end, base, key)

    def assign(self, target: Node | None, value: Instruction) -> Instruction:
        if target is None:
            return value
        at, end, kind = target.start_byte, max(target.end_byte, value.end), target.type
        if kind == "variable_name":
            return self.write(self.text(target), value, at)
        if kind == "by_ref":
            return self.assign(first_child(target), value)
        if kind not in ("list_literal", "dynamic_variable_name"):
            return _put(self.lower(target), value)
        body: list[Instruction] = []
        whole = self.temporary(value, body)
        if kind == "list_literal":
            self._unpack(target, whole, body)
        else:
            for name, test in self._named_by(target, body).items():
                body.append(If(at, end, test, [self.write(name, whole, at)]))
        return Block(at, end, [*body, whole])

    def _unpack(self, pattern: Node, whole: Name, body: list[Instruction]) -> None:
        index = 0
        key: Key | None = None
        children = [child for child in pattern.children if not child.is_extra]
        for item, following in pairwise(children):
            if item.type == ",":
                index, key = index + 1, None
            elif following.type == "=>":
                key = self.lower(item)
            elif item.is_named:
                element = Load(item.start_byte, item.end_byte, whole, key or str(index))
                body.append(self.assign(item, element))

    def on_assignment_expression(self, node: Node) -> Instruction:
        return self.assign(node.child_by_field_name("left"), self.field(node, "right"))

    def on_reference_assignment_expression(self, node: Node) -> Instruction:
        left, value = node.child_by_field_name("left"), self.field(node, "right")
        if left is not None and left.type == "variable_name" and type(value) is Name:
            self.scope.aliases[self.text(left)] = value.name
            return value
        assignment = self.assign(left, value)
        if type(assignment) is not Assign or type(value) is not Load:
            return assignment
        self.scope.references.add(assignment.name)
        return Assign(value.at, value.end, f"&{assignment.name}", assignment, Binding.FUNCTION)

    def _update(self, node: Node, target: Node | None, symbol: str) -> Instruction:
        at, end = node.start_byte, node.end_byte
        body: list[Instruction] = []
        is_variable = target is not None and target.type == "variable_name"
        old = self.lower(target) if is_variable else self.place(self.lower(target), body)
        parts = [old, self.field(node, "right")]
        if symbol == ".":
            value: Instruction = Concat(at, end, parts)
        else:
            joins = symbol == "??" or (symbol == "+" and type(parts[1]) is Build)
            value = Op(at, end, Operator.EITHER if joins else Operator.NUMBER, parts)
        return after(body, self.assign(target, value) if is_variable else _put(old, value))

    def on_augmented_assignment_expression(self, node: Node) -> Instruction:
        return self._update(node, node.child_by_field_name("left"), operators.symbol_of(node)[:-1])

    def on_update_expression(self, node: Node) -> Instruction:
        return self._update(node, node.child_by_field_name("argument"), "+")

    def on_unset_statement(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        body = []
        for target in operands(node):
            self.scope.aliases.pop(self.text(target), None)
            self.scope.references.discard(self.text(target))
            body.append(self.assign(target, Const(at, end, None)))
        return Block(at, end, body)

    def on_global_declaration(self, node: Node) -> Instruction:
        self.scope.outer.update(self.text(name) for name in operands(node))
        return Const(node.start_byte, node.end_byte, None)

    def on_function_static_declaration(self, node: Node) -> Instruction:
        """A static variable is one of the file, under a name that only this function uses."""
        at, end = node.start_byte, node.end_byte
        for item in operands(node):
            name = self.field_text(item, "name")
            kept = self.scope.aliases[name] = f"{name}@{at}"
            self.scope.outer.add(kept)
            self.hoisted.append(Assign(at, end, kept, self.field(item, "value"), Binding.FUNCTION))
        return Const(at, end, None)


def _put(place: Instruction, value: Instruction) -> Instruction:
    at, end = place.at, max(place.end, value.end)
    if type(place) is Load:
        return Store(at, end, place.base, place.key, value)
    if type(place) is Name:
        return Assign(at, end, place.name, value)
    return Store(at, end, place, ANY, value)
