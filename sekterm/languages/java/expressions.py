"""Java expressions."""

import textwrap
from collections.abc import Callable

from tree_sitter import Node

from sekterm.ir.instructions import (
    CONSTRUCTOR,
    Assign,
    Binding,
    Block,
    Body,
    Build,
    Call,
    Const,
    Instruction,
    Load,
    Name,
    Op,
    Operator,
    Store,
)
from sekterm.languages import operators
from sekterm.languages.forms import after, either, typed
from sekterm.languages.java.names import Names, imported, package_length
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import operands

_MOST_HOLDERS = 4
_METHOD_LOOKUPS = ("getMethod", "getDeclaredMethod")


class Expressions(Names):
    def on_identifier(self, node: Node) -> Instruction:
        at, end, name = node.start_byte, node.end_byte, self.text(node)
        if name in self.locals:
            return Name(at, end, name)
        if holder := self.declared_holder(at, end, name, method=False):
            return Load(at, end, holder, name)
        if name in self.type_aliases:
            return Name(at, end, self.type_aliases[name] or name)
        if name in self.imports or (name[:1].isupper() and not name.isupper()):
            return Name(at, end, name)
        holders = self.possible_holders(at, end)[:_MOST_HOLDERS]
        options: list[Instruction] = [Load(at, end, holder, name) for holder in holders]
        # In capitals, `URI.create` starts with a class and `LOG.info` with an inherited constant.
        if not options or (name.isupper() and self.source[end : end + 1] == b"."):
            options.append(Name(at, end, name))
        return either(*options)

    def on_this(self, node: Node) -> Instruction:
        receiver = self.classes[-1].receiver if self.classes else "this"
        return Name(node.start_byte, node.end_byte, receiver)

    def on_super(self, node: Node) -> Instruction:
        return Op(node.start_byte, node.end_byte, Operator.SUPER, [self.on_this(node)])

    def on_field_access(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        base, name = node.child_by_field_name("object"), self.field_text(node, "field")
        if name == "this":
            outer = self.text(base).rpartition(".")[2]
            named = [s for s in self.classes if s.variable.rpartition(".")[2] == outer]
            return self.holder(at, end, named[-1]) if named else self.on_this(node)
        if name[:1].isupper() and (qualified := self._qualified_class(node)):
            return imported(at, end, qualified)
        if name == "length" and base is not None and base.type != "this":
            return Op(at, end, Operator.NUMBER, [self.lower(base)])
        return Load(at, end, self.lower(base), name)

    def _qualified_class(self, node: Node) -> str:
        segments = "".join(self.text(node).split()).split(".")
        first = segments[0]
        is_class = package_length(segments) == len(segments) - 1 and first not in ("this", "super")
        if is_class and all(map(str.isidentifier, segments)) and not self.is_variable(first):
            return ".".join(segments)
        return ""

    def on_array_access(self, node: Node) -> Instruction:
        array, index = self.field(node, "array"), self.field(node, "index")
        return Load(node.start_byte, node.end_byte, array, index)

    def on_method_invocation(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        base, name_node = node.child_by_field_name("object"), node.child_by_field_name("name")
        name = self.text(name_node)
        name_end = end if name_node is None else name_node.end_byte
        if base is None:
            return self._bare_call(node, name, name_end)
        receiver = self.lower(base)
        args = self.each(node.child_by_field_name("arguments"))
        # These two methods are how Java spells equality and indexing of text.
        if name == "equals" and len(args) in (1, 2):
            return Op(at, end, Operator.EQ, [receiver, *args][-2:])
        if name == "charAt" and len(args) == 1:
            return Load(at, end, receiver, args[0])
        # Reflection with a constant name is an ordinary reference to a method, and a call of it.
        if name == "invoke" and args and self.locals.get(self.text(base)) == "Method":
            return Call(at, end, receiver, args[1:], receiver=args[0])
        if name in _METHOD_LOOKUPS and args and isinstance(args[0], Const):
            return Load(at, end, receiver, str(args[0].value))
        return Call(at, end, Load(at, name_end, receiver, name), args)

    def _bare_call(self, node: Node, name: str, name_end: int) -> Instruction:
        at, end = node.start_byte, node.end_byte
        args: Body = self.each(node.child_by_field_name("arguments"))
        if holder := self.declared_holder(at, name_end, name, method=True):
            return Call(at, end, Load(at, name_end, holder, name), args)
        if name in self.imports:
            return Call(at, end, self._static_import(at, name_end, name), args)
        holders = self.possible_holders(at, name_end)[:_MOST_HOLDERS] or [self.on_this(node)]
        body: list[Instruction] = []
        if len(holders) > 1:
            args = [arg if isinstance(arg, Const) else self.temporary(arg, body) for arg in args]
        calls = [Call(at, end, Load(at, name_end, each, name), args) for each in holders]
        return after(body, either(*calls))

    def _static_import(self, at: int, end: int, name: str) -> Instruction:
        """Spelt out at the call, because a variable may have the same name as the method."""
        value = self.imports[name]
        return Load(at, end, value.base, name) if isinstance(value, Load) else value

    def on_explicit_constructor_invocation(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        constructor = Load(at, end, self.field(node, "constructor"), CONSTRUCTOR)
        return Call(at, end, constructor, self.each(node.child_by_field_name("arguments")))

    def on_class_literal(self, node: Node) -> Instruction:
        return typed(self.class_value(operands(node)[0]), "Class")

    def on_array_creation_expression(self, node: Node) -> Instruction:
        value = node.child_by_field_name("value")
        return Build(node.start_byte, node.end_byte, (), ()) if value is None else self.lower(value)

    def on_array_initializer(self, node: Node) -> Instruction:
        values = self.each(node)
        return Build(node.start_byte, node.end_byte, [""] * len(values), values)

    on_element_value_array_initializer = on_array_initializer

    def on_assignment_expression(self, node: Node) -> Instruction:
        left, symbol = node.child_by_field_name("left"), operators.symbol_of(node)
        value = self.field(node, "right")
        if symbol == "=":
            return self._write(node, left, lambda _: value)
        table = operators.INTEGER_OPERATORS
        return self._write(
            node, left, lambda old: operators.binary(node, symbol[:-1], old, value, table)
        )

    def on_update_expression(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        return self._write(node, operands(node)[0], lambda old: Op(at, end, Operator.NUMBER, [old]))

    def _write(
        self, node: Node, left: Node | None, update: Callable[[Instruction], Instruction]
    ) -> Instruction:
        at, end = node.start_byte, node.end_byte
        target = self.lower(left)
        value = update(target)
        if isinstance(target, Op) and target.operator is Operator.EITHER:
            target = target.operands[0]
        if isinstance(target, Name):
            return Assign(at, end, target.name, typed(value, self.locals.get(target.name, "")))
        return Store(at, end, target.base, target.key, value) if isinstance(target, Load) else value

    def on_binary_expression(self, node: Node) -> Instruction:
        return operators.binary_expression(node, self.lower, operators.INTEGER_OPERATORS)

    def on_unary_expression(self, node: Node) -> Instruction:
        return operators.unary(node, operators.symbol_of(node), self.field(node, "operand"))

    def on_cast_expression(self, node: Node) -> Instruction:
        return typed(self.field(node, "value"), self.type_of(node.child_by_field_name("type")))

    def on_instanceof_expression(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        value = self.field(node, "left")
        if (name := node.child_by_field_name("name")) is not None:
            value = self._capture(name, node.child_by_field_name("right"), value)
        elif (pattern := node.child_by_field_name("pattern")) is not None:
            body: list[Instruction] = []
            subject = self.temporary(value, body)
            value = Block(at, end, body + self.bind_pattern(pattern, subject))
        return Op(at, end, Operator.NUMBER, [value])

    def bind_pattern(self, pattern: Node, value: Instruction) -> list[Instruction]:
        parts = operands(pattern)
        if not parts:
            return []
        if pattern.type == "pattern":
            return self.bind_pattern(parts[0], value)
        if pattern.type != "record_pattern":
            return [self._capture(parts[-1], parts[-2], value)] if len(parts) > 1 else []
        at, end = pattern.start_byte, pattern.end_byte
        bound: list[Instruction] = []
        for position, component in enumerate(operands(parts[-1])):
            getter = Load(at, end, value, component_getter(position))
            bound += self.bind_pattern(component, Call(at, end, getter, ()))
        return bound

    def _capture(self, name: Node, type_node: Node | None, value: Instruction) -> Instruction:
        """A pattern's variable outlives the test, as in `if (!(x instanceof T t)) return;`."""
        variable = self.text(name)
        self.locals[variable] = self.type_of(type_node)
        value = typed(value, self.locals[variable])
        return Assign(name.start_byte, name.end_byte, variable, value, Binding.FUNCTION)

    def on_string_literal(self, node: Node) -> Instruction:
        text = self.text(node)
        if text.startswith('"""'):
            text = textwrap.dedent(text[3:-3].partition("\n")[2].replace("\r\n", "\n"))
        else:
            text = text[1:-1]
        return Const(node.start_byte, node.end_byte, operators.unescape(text))

    on_character_literal = on_string_literal

    on_decimal_integer_literal = on_hex_integer_literal = Lowering.on_number
    on_octal_integer_literal = on_binary_integer_literal = Lowering.on_number

    def on_decimal_floating_point_literal(self, node: Node) -> Instruction:
        """Not folded, because `/` is lowered as integer division."""
        return Op(node.start_byte, node.end_byte, Operator.NUMBER, ())

    on_hex_floating_point_literal = on_decimal_floating_point_literal

    on_null_literal = Lowering.on_null


def component_getter(position: int) -> str:
    """The synthetic method through which a record pattern reads a component."""
    return f"<component {position}>"
