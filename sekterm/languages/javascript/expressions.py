"""Literals, names, fields and operators."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    SPREAD,
    SPREAD_NAMED,
    Block,
    Build,
    Call,
    Concat,
    Const,
    Function,
    Instruction,
    Key,
    Load,
    Member,
    Name,
    Op,
    Operator,
    Store,
)
from sekterm.languages import operators
from sekterm.languages.forms import TABLE_ENTRIES, typed
from sekterm.languages.javascript.annotations import Annotations
from sekterm.languages.javascript.imports import EXPORTS
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import operands

THIS: Final = "this"
ARGUMENTS: Final = "arguments"

_OPERATORS = {**operators.OPERATORS, "in": Operator.IN}
_EQUALITIES = frozenset({"==", "===", "!=", "!=="})
_LITERALS = frozenset({"string", "number"})
_KEY_WALK = re.compile(
    rb"for\s*\((?:var |let |const )?\s*(\w+) (?:in ([\w.]+)|of Object\.keys\(([\w.]+)\))\s*\)"
    rb"|Object\.keys\(([\w.]+)\)\s*\.(?:forEach|map)\(\s*(?:async )?(?:function\s*)?\(?\s*(\w+)"
)


class Expressions(Annotations):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.uses_arguments = False
        self.exports_shadowed = False
        self.walked: dict[str, bytes] = {}
        """Each variable that holds a key, to the spelling of the object that has it."""

    def variable(self, name: str) -> str:
        """Module wrappers pass `exports` around under that name, so it needs no scoping."""
        return EXPORTS if name == "exports" and not self.exports_shadowed else name

    def on_identifier(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        name = self.source[at:end].decode(errors="replace")
        if name == ARGUMENTS:
            self.uses_arguments = True
        elif name == "exports":
            name = self.variable(name)
        return Name(at, end, name)

    on_shorthand_property_identifier = on_this = on_type_identifier = on_identifier

    def on_super(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        return Op(at, end, Operator.SUPER, [Name(at, end, THIS)])

    on_undefined = on_meta_property = on_property_identifier = Lowering.on_null
    on_private_property_identifier = Lowering.on_null

    def on_regex(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, self.text(node))

    def on_string(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        return Const(at, end, self._piece(at + 1, end - 1))

    def _piece(self, at: int, end: int) -> str:
        return operators.unescape(self.source[at:end].decode(errors="replace"))

    def template_parts(self, node: Node) -> list[Instruction]:
        """Literal pieces at the even places, and substitutions between them."""
        parts: list[Instruction] = []
        at, end = node.start_byte + 1, node.end_byte - 1
        for child in node.named_children:
            if child.type == "template_substitution":
                stop = child.start_byte
                parts += Const(at, stop, self._piece(at, stop)), self.inner(child)
                at = child.end_byte
        return [*parts, Const(at, end, self._piece(at, end))]

    def on_template_string(self, node: Node) -> Instruction:
        parts = self.template_parts(node)
        if len(parts) == 1:
            return parts[0]
        kept = [part for part in parts if type(part) is not Const or part.value != ""]
        return Concat(node.start_byte, node.end_byte, kept)

    on_await_expression = on_non_null_expression = Lowering.inner
    on_satisfies_expression = on_instantiation_expression = on_spread_element = Lowering.inner
    on_computed_property_name = on_decorator = Lowering.inner

    def on_as_expression(self, node: Node) -> Instruction:
        parts = operands(node)
        return self.annotated(self.lower(parts[0]), parts[1] if len(parts) > 1 else None)

    def on_type_assertion(self, node: Node) -> Instruction:
        return self.lower(operands(node)[-1])

    def annotated(self, value: Instruction, annotation: Node | None) -> Instruction:
        if annotation is None or type(value) in (Function, Const, Build):
            return value
        return typed(value, self.claimed_type(annotation))

    def on_sequence_expression(self, node: Node) -> Instruction:
        parts = self.each(node)
        if len(parts) == 2 and type(parts[0]) is Const:
            return parts[1]
        return Block(node.start_byte, node.end_byte, parts)

    def on_member_expression(self, node: Node) -> Instruction:
        at, end = node.byte_range
        base, key = self.field(node, "object"), self.field_text(node, "property")
        if key == "exports" and type(base) is Name and base.name == "module":
            return Name(at, end, EXPORTS)
        if key == "length":
            return Op(at, end, Operator.NUMBER, [Load(at, end, base, key)])
        if key == "$route":  # Vue's router gives it to every component.
            return Name(at, end, key)
        return Load(at, end, base, key)

    on_nested_identifier = on_member_expression

    def on_subscript_expression(self, node: Node) -> Instruction:
        base, key = self.field(node, "object"), self.field(node, "index")
        # An object's own key gives its own value, never a prototype.
        if type(key) is Name and self.source[base.at : base.end] == self.walked.get(key.name):
            return Load(node.start_byte, node.end_byte, base, ANY)
        return Load(node.start_byte, node.end_byte, base, _constant_key(key))

    @contextmanager
    def walking(self, node: Node) -> Iterator[None]:
        """While a loop or a call that goes through an object's keys is lowered, note which."""
        outer = self.walked
        if found := _KEY_WALK.match(self.source, node.start_byte, node.end_byte):
            key, holder = found[1] or found[5], found[2] or found[3] or found[4]
            self.walked = {**outer, key.decode(): holder}
        yield
        self.walked = outer

    def key(self, node: Node | None) -> Key:
        """The name of a property, where one is declared."""
        if node is not None and node.type in ("string", "computed_property_name"):
            return _constant_key(self.lower(node))
        return self.text(node) or ANY

    def on_array(self, node: Node) -> Instruction:
        items = operands(node)
        if len(items) > TABLE_ENTRIES and all(item.type in _LITERALS for item in items):
            del items[TABLE_ENTRIES:]
        keys = [SPREAD if item.type == "spread_element" else "" for item in items]
        return Build(node.start_byte, node.end_byte, keys, [self.lower(item) for item in items])

    def on_object(self, node: Node) -> Instruction:
        keys: list[Key] = []
        values: list[Instruction] = []
        for item in operands(node):
            kind = item.type
            if kind == "pair":
                key = self.key(item.child_by_field_name("key"))
                value = named(self.field(item, "value"), key)
            elif kind == "method_definition":
                key, value = self.key(item.child_by_field_name("name")), self.lower(item)
                if isinstance(value, Function) and value.member is Member.SETTER:
                    key = f"set {value.name}"
                elif isinstance(value, Function) and value.member is Member.GETTER:
                    value.member = Member.PLAIN
                    value = Call(value.at, value.end, value, ())
            else:
                key = self.text(item) if kind == "shorthand_property_identifier" else SPREAD_NAMED
                value = self.lower(item)
            keys.append(key)
            values.append(value)
        return Build(node.start_byte, node.end_byte, keys, values)

    def on_binary_expression(self, node: Node) -> Instruction:
        symbol = operators.symbol_of(node)
        if symbol in _EQUALITIES and (check := self._type_check(node)):
            return operators.unary(node, symbol[0], check) if symbol[0] == "!" else check
        return operators.binary_expression(node, self.lower, _OPERATORS)

    def _type_check(self, node: Node) -> Instruction | None:
        """`typeof x === "number"` is the call `typeof(x, "number")`, which a guard can match."""
        sides = node.child_by_field_name("left"), node.child_by_field_name("right")
        for side, other in (sides, sides[::-1]):
            if side and side.type == "unary_expression" and operators.symbol_of(side) == "typeof":
                at, end = node.start_byte, node.end_byte
                args = [self.field(side, "argument"), self.lower(other)]
                return Call(at, end, Name(at, at, "typeof"), args)
        return None

    def on_unary_expression(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        symbol, operand = operators.symbol_of(node), self.field(node, "argument")
        if symbol == "void":
            return Block(at, end, [operand, Const(at, end, None)])
        if symbol == "delete" and isinstance(operand, Load):
            if isinstance(operand.key, str | Const):
                return Store(at, end, operand.base, operand.key, Const(at, end, None))
            return Op(at, end, Operator.NUMBER, [operand.base, operand.key])
        return operators.unary(node, symbol, operand)

    def on_yield_expression(self, node: Node) -> Instruction:
        at, end, value = node.start_byte, node.end_byte, self.inner(node)
        if any(child.type == "*" for child in node.children):
            value = Load(at, end, value, ANY)
        # Coroutine runners resume a generator with what it yielded, once that has settled.
        body: list[Instruction] = []
        result = self.temporary(value, body)
        return Block(at, end, [*body, Op(at, end, Operator.YIELD, [result]), result])


def named(value: Instruction, name: Key) -> Instruction:
    """An anonymous function takes the name that it is assigned to."""
    if type(value) is Function and not value.name and isinstance(name, str):
        value.name = name
    return value


def _constant_key(key: Instruction) -> Key:
    if type(key) is Const and isinstance(key.value, str) and key.value.isidentifier():
        return key.value
    return key
