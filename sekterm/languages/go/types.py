"""Go's types as the engine names them, and the values that a type gives: zeros and literals."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    NUMBER,
    SPREAD_NAMED,
    Build,
    Const,
    Instruction,
    Key,
    Load,
    Name,
)
from sekterm.languages.forms import typed
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import first_child, operands

# `byte`, `uint8` and `rune` are missing on purpose: text is copied through them.
NUMBERS = frozenset(
    {"bool", "int", "int8", "int16", "int32", "int64", "uint", "uint16", "uint32", "uint64"}
    | {"uintptr", "float32", "float64", "complex64", "complex128"}
)
TEXTS = frozenset({"string", "byte", "uint8", "rune", "any"})
_ELEMENT_FIELD = {
    "slice_type": "element",
    "array_type": "element",
    "implicit_length_array_type": "element",
    "map_type": "value",
    "channel_type": "value",
}
_WRAPPERS = ("pointer_type", "parenthesized_type", "generic_type", "type_elem")


def bare(node: Node | None) -> Node | None:
    """A type without its pointer, parentheses and type arguments."""
    while node is not None and node.type in _WRAPPERS:
        node = first_child(node)
    return node


class Types(Lowering):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.declared: dict[str, Node] = {}
        """What each type that this file declares is made of."""
        self.embedded: set[str] = set()
        """The names of the embedded fields of this file's structs."""
        self.local_types: dict[str, str] = {}
        """The current function's types, with the names under which the module holds them."""
        self.hoisted: dict[str, Node] = {}
        """What those types, and structs with no name, are made of."""

    def type_of(self, node: Node | None) -> str:
        node = bare(node)
        if node is None:
            return ""
        kind = node.type
        if kind in _ELEMENT_FIELD:
            return "[]" + self.type_of(node.child_by_field_name(_ELEMENT_FIELD[kind]))
        if kind == "struct_type" and node.end_byte - node.start_byte > len("struct{}"):
            return self.hoist("struct", node)
        if kind not in ("type_identifier", "qualified_type", "identifier", "selector_expression"):
            return ""
        name = self.text(node)
        if name in NUMBERS:
            return NUMBER
        return "" if name == "any" else self.local_types.get(name, name)

    def hoist(self, name: str, made_of: Node) -> str:
        """The engine looks types up in the module, so a local one gets a name there."""
        unique = f"{name}@{made_of.start_byte}"
        self.hoisted[unique] = made_of
        self.announce(unique, made_of)
        return unique

    def announce(self, name: str, made_of: Node) -> None:
        if name not in self.declared:
            self.declared[name] = made_of
            if made_of.type == "struct_type":
                fields = self.struct_fields(made_of)
                self.embedded.update(field for field, _, embedded in fields if embedded)

    def type_value(self, node: Node) -> Instruction:
        """A named type as an expression."""
        at, end = node.start_byte, node.end_byte
        package, _, name = self.type_of(node).rpartition(".")
        return Load(at, end, Name(at, end, package), name) if package else Name(at, end, name)

    def zero(self, place: Node, type_node: Node | None) -> Instruction:
        at, end, name = place.start_byte, place.end_byte, self.type_of(type_node)
        if name == "string":
            return Const(at, end, "")
        if name == NUMBER:
            return Const(at, end, False if self.text(type_node) == "bool" else 0)
        if type_node is not None and type_node.type in ("pointer_type", "function_type"):
            return typed(Const(at, end, None), name)
        return Build(at, end, (), (), name)

    def struct_fields(self, struct: Node) -> list[tuple[str, Node, bool]]:
        """Each field's name and declaration, and whether it is embedded."""
        found = []
        for declaration in (each for body in operands(struct) for each in operands(body)):
            if names := declaration.children_by_field_name("name"):
                found += [(self.text(name), declaration, False) for name in names if name.is_named]
            elif name := self.type_of(declaration.child_by_field_name("type")):
                found.append((name.rpartition(".")[2], declaration, True))
        return found

    def on_composite_literal(self, node: Node) -> Instruction:
        body = node.child_by_field_name("body") or node
        literal = self._literal(body, node.child_by_field_name("type"))
        literal.at = node.start_byte
        return literal

    def _literal(self, node: Node, type_node: Node | None) -> Build:
        name, shape = self.type_of(type_node), bare(type_node)
        shape = self.declared.get(name, shape)
        kind = "" if shape is None else shape.type
        element, positions = None, []
        if shape is not None and kind in _ELEMENT_FIELD:
            element = shape.child_by_field_name(_ELEMENT_FIELD[kind])
        elif shape is not None and kind == "struct_type":
            positions = [field for field, _, _ in self.struct_fields(shape)]
        keys: list[Key] = []
        values: list[Instruction] = []
        for position, entry in enumerate(operands(node)):
            key: Key = positions[position] if position < len(positions) else ""
            if entry.type == "keyed_element":
                key = self._key(entry.child_by_field_name("key"), is_field=element is None)
                entry = entry.child_by_field_name("value") or entry
            value = self._element(entry, element)
            if isinstance(key, str) and key and self._embeds(key, value):
                keys.append(SPREAD_NAMED)
                values.append(value)
            keys.append(key)
            values.append(value)
        return Build(node.start_byte, node.end_byte, keys, values, name)

    def _embeds(self, field: str, value: Instruction) -> bool:
        """Whether the value's own fields are promoted. It is lowered twice, so it must be plain."""
        if isinstance(value, Build):
            named_alike = value.type.rpartition(".")[2] == field
            return named_alike and SPREAD_NAMED not in value.keys
        return field in self.embedded and isinstance(value, Name | Load)

    def _key(self, node: Node | None, is_field: bool) -> Key:
        inner = first_child(node)
        if is_field and inner is not None and inner.type == "identifier":
            return self.text(inner)
        return self._element(node, None)

    def _element(self, node: Node | None, type_node: Node | None) -> Instruction:
        if node is not None and node.type == "literal_element":
            node = first_child(node)
        if node is not None and node.type == "literal_value":
            return self._literal(node, type_node)
        return self.lower(node)
