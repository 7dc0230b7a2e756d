"""TypeScript's types, reduced to the name by which the engine looks one up."""

from tree_sitter import Node

from sekterm.ir.instructions import NUMBER
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import first_child, operands

_NUMBERS = frozenset({"number", "boolean", "bigint"})
_NOTHING = frozenset({"null", "undefined", "void"})
_CONTAINERS = frozenset({"Array", "ReadonlyArray", "Set", "Iterable", "AsyncIterable"})
# These have the members of their first argument. `await` is transparent, so a promise has too.
_TRANSPARENT = frozenset(
    {"Promise", "Awaited", "Readonly", "Partial", "Required", "NonNullable", "Pick", "Omit"}
    | {"ReturnType", "InstanceType"}
)
_WRAPPERS = frozenset(
    {"type_annotation", "parenthesized_type", "readonly_type", "intersection_type", "type_query"}
)


class Annotations(Lowering):
    def type_name(self, node: Node | None) -> str:
        if node is None:
            return ""
        kind = node.type
        if kind in ("type_identifier", "nested_type_identifier", "identifier"):
            return self.text(node)
        if kind == "predefined_type":
            return NUMBER if self.text(node) in _NUMBERS else ""
        if kind in _WRAPPERS:
            return self._first_type(node)
        if kind == "array_type":
            return _container(self._first_type(node))
        if kind == "union_type":
            options = [item for item in operands(node) if self.text(item) not in _NOTHING]
            return self.type_name(options[0]) if len(options) == 1 else ""
        if kind != "generic_type":
            return ""
        name = self.field_text(node, "name")
        if name == "Record":
            return ""
        if name not in _TRANSPARENT and name not in _CONTAINERS:
            return name
        element = self._first_type(node.child_by_field_name("type_arguments"))
        return element if name in _TRANSPARENT else _container(element)

    def claimed_type(self, node: Node | None) -> str:
        """Nothing checks a type at run time, so one that says `number` makes no text safe."""
        name = self.type_name(node)
        return "" if name.endswith(NUMBER) else name

    def _first_type(self, node: Node | None) -> str:
        return self.type_name(first_child(node))


def _container(element: str) -> str:
    return element and f"[]{element}"
