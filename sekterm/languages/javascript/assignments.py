"""Declarations of variables, assignments and destructuring."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    SPREAD_NAMED,
    Assign,
    Binding,
    Block,
    Body,
    Build,
    Call,
    Const,
    Function,
    Instruction,
    Load,
    Name,
    Op,
    Operator,
    Parameter,
    Store,
)
from sekterm.languages import operators
from sekterm.languages.forms import after, either, last_name
from sekterm.languages.javascript.expressions import Expressions, named
from sekterm.languages.javascript.imports import EXPORTS
from sekterm.languages.syntax import first_child, operands

PATTERNS = frozenset({"object_pattern", "array_pattern"})
_NAMES = frozenset({"identifier", "shorthand_property_identifier_pattern"})
_DEFAULTED = frozenset({"assignment_pattern", "object_assignment_pattern"})
_GLOBAL_OBJECTS = frozenset({"window", "globalThis", "global"})


class Assignments(Expressions):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.variables: set[str] = set()
        """What the current function has declared for its whole body."""

    def declare(self, node: Node, body: list[Instruction]) -> None:
        binding = Binding.FUNCTION if node.type == "variable_declaration" else Binding.BLOCK
        for declarator in node.named_children:
            target = declarator.child_by_field_name("name")
            if target is None:
                continue
            given = declarator.child_by_field_name("value")
            if (
                given is None
                and binding is Binding.FUNCTION
                and self.text(target) in self.variables
            ):
                continue
            value = self.lower(given) if given else self.on_null(declarator)
            value = self.annotated(value, declarator.child_by_field_name("type"))
            if not self._state_hook(target, value, body):
                self.bind(target, value, binding, body)

    def _state_hook(self, target: Node, value: Instruction, body: list[Instruction]) -> bool:
        """`const [x, setX] = useState(first)` declares a variable and the function that sets it."""
        if type(value) is not Call or last_name(value.callee) != "useState":
            return False
        names = operands(target)
        if target.type != "array_pattern" or [name.type for name in names] != ["identifier"] * 2:
            return False
        at, end = value.at, value.end
        state, setter = map(self.text, names)
        first = value.args[0] if value.args else Const(at, end, None)
        if isinstance(first, Function):
            first = Call(first.at, first.end, first, ())
        # The component runs again after each change, so the first read may see any later value.
        cell = self.temporary(first, body)
        body.append(Assign(at, end, setter, assigner(cell, setter), Binding.BLOCK))
        body.append(Assign(at, end, state, cell, Binding.BLOCK))
        return True

    def bind(
        self, target: Node | None, value: Instruction, binding: Binding, body: list[Instruction]
    ) -> None:
        """Append what gives `value` to a name, a field or a pattern."""
        if target is None:
            body.append(value)
            return
        kind = target.type
        if kind in _NAMES:
            name = self.text(target)
            if binding is Binding.FUNCTION:
                self.variables.add(name)
            if name == "exports":
                self.exports_shadowed |= binding is Binding.BLOCK and not _is_exports(value)
                name = self.variable(name)
                binding = Binding.EXISTING if name == EXPORTS else binding
            at, end = target.start_byte, max(target.end_byte, value.end)
            body.append(Assign(at, end, name, named(value, name), binding))
        elif kind == "object_pattern":
            self._bind_fields(target, self.temporary(value, body), binding, body)
        elif kind == "array_pattern":
            self._bind_elements(target, self.temporary(value, body), binding, body)
        elif kind in _DEFAULTED:
            value = either(value, self.field(target, "right"))
            self.bind(target.child_by_field_name("left"), value, binding, body)
        else:
            body.append(write(self.lower(target), value))

    def _bind_fields(
        self, pattern: Node, whole: Name, binding: Binding, body: list[Instruction]
    ) -> None:
        taken: list[str] = []
        for item in operands(pattern):
            at, end, kind = item.start_byte, item.end_byte, item.type
            if kind == "rest_pattern":
                rest = self.temporary(Build(at, end, [SPREAD_NAMED], [whole]), body)
                body += [Store(at, end, rest, key, Const(at, end, None)) for key in taken]
                self.bind(first_child(item), rest, binding, body)
                continue
            is_pair = kind == "pair_pattern"
            key = self.key(item.child_by_field_name("key" if is_pair else "left") or item)
            if isinstance(key, str):
                taken.append(key)
            target = item.child_by_field_name("value") if is_pair else item
            self.bind(target, Load(at, end, whole, key), binding, body)

    def _bind_elements(
        self, pattern: Node, whole: Name, binding: Binding, body: list[Instruction]
    ) -> None:
        index = 0
        for item in pattern.children:
            at, end, kind = item.start_byte, item.end_byte, item.type
            if kind == ",":
                index += 1
            elif kind == "rest_pattern":
                bounds = Const(at, end, index), Const(at, end, None)
                rest = Op(at, end, Operator.SLICE, [whole, *bounds])
                self.bind(first_child(item), rest, binding, body)
            elif item.is_named and not item.is_extra:
                self.bind(item, Load(at, end, whole, str(index)), binding, body)

    def on_assignment_expression(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        left, value = node.child_by_field_name("left"), self.field(node, "right")
        body: list[Instruction] = []
        if left is not None and left.type in PATTERNS:
            whole = self.temporary(value, body)
            self.bind(left, whole, Binding.EXISTING, body)
            return Block(at, end, [*body, whole])
        target = self.lower(left)
        if last_name(target) == "prototype":
            target = self.place(target, body)
            return Block(at, end, body + (field_stores(target, [value]) or [write(target, value)]))
        if type(target) is Load and _is_public(target.base):
            kept = self.temporary(named(value, target.key), body)
            exported = Store(at, end, Name(at, at, EXPORTS), target.key, kept)
            return Block(at, end, [*body, exported, write(target, kept)])
        return write(target, value)

    def on_augmented_assignment_expression(self, node: Node) -> Instruction:
        body: list[Instruction] = []
        target, symbol = self.place(self.field(node, "left"), body), operators.symbol_of(node)[:-1]
        value = operators.binary(node, symbol, target, self.field(node, "right"))
        return after(body, write(target, value))

    def on_update_expression(self, node: Node) -> Instruction:
        body: list[Instruction] = []
        target = self.place(self.field(node, "argument"), body)
        value = Op(node.start_byte, node.end_byte, Operator.NUMBER, [target])
        return after(body, write(target, value))


def write(target: Instruction, value: Instruction) -> Instruction:
    at, end = target.at, max(target.end, value.end)
    if type(target) is Name:
        name = "exports" if target.name == EXPORTS else target.name
        return Assign(at, end, target.name, named(value, name))
    if type(target) is Load:
        return Store(at, end, target.base, target.key, named(value, target.key))
    return value


def field_stores(target: Instruction, objects: Body) -> list[Instruction]:
    """One store for each field of the objects; none unless they are all written out."""
    literals = [item for item in objects if isinstance(item, Build)]
    fields = [pair for item in literals for pair in zip(item.keys, item.values, strict=True)]
    if len(literals) < len(objects) or any(key in ("", SPREAD_NAMED) for key, _ in fields):
        return []
    return [Store(value.at, value.end, target, key, value) for key, value in fields]


def assigner(variable: Name, name: str) -> Function:
    """A closure that gives its argument to the variable."""
    at, end = variable.at, variable.end
    body = [Assign(at, end, variable.name, Name(at, end, "value"))]
    return Function(at, end, name, [Parameter(at, end, "value")], body)


def _is_exports(value: Instruction) -> bool:
    return isinstance(value, Name | Assign) and value.name == EXPORTS


def _is_public(base: Instruction) -> bool:
    """A script with no module system publishes on the global object, or as a jQuery plug-in."""
    if type(base) is Name:
        return base.name in _GLOBAL_OBJECTS
    return type(base) is Load and base.key == "fn"
