"""Literals, operators, constants and the members of classes."""

import posixpath
import re

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    SPREAD,
    SPREAD_NAMED,
    Assign,
    Block,
    Build,
    Case,
    Concat,
    Const,
    Instruction,
    Key,
    Load,
    Name,
    Op,
    Operator,
    Switch,
    Throw,
)
from sekterm.languages import operators
from sekterm.languages.forms import compared
from sekterm.languages.lowering import Lowering
from sekterm.languages.php.variables import THIS, Variables
from sekterm.languages.syntax import first_child, operands

_OPERATORS = {**operators.OPERATORS, "and": Operator.AND, "or": Operator.OR}
_TEXT = frozenset({"string_content", "nowdoc_string"})
_UNCHANGING_CASTS = frozenset({"array", "object"})
_QUOTED = re.compile(r"\\([\\'])")
# Any other backslash stands for itself, which matters in regular expressions.
_ESCAPE = re.compile(r'\\(?:[nrtvf\\$"0-7]|x[0-9a-fA-F]|u\{)')


class Expressions(Variables):
    def __init__(self, source: bytes, path: str) -> None:
        super().__init__(source)
        self._constants = {
            "__FILE__": f"/{path}",
            "__DIR__": posixpath.dirname(f"/{path}"),
            "DIRECTORY_SEPARATOR": "/",
            "PHP_EOL": "\n",
        }

    def on_name(self, node: Node) -> Instruction:
        at, end, name = node.start_byte, node.end_byte, self.text(node)
        if name in self._constants:
            return Const(at, end, self._constants[name])
        if name.lower() in ("exit", "die"):
            return Throw(at, end, None)
        return Name(at, end, name.rpartition("\\")[2])

    on_qualified_name = on_relative_name = on_name

    def on_boolean(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, self.text(node).lower() == "true")

    on_integer = on_float = Lowering.on_number

    def on_string(self, node: Node) -> Instruction:
        text = self.text(node).lstrip("bB")[1:-1]
        text = _QUOTED.sub(r"\1", text) if "\\" in text else text
        return Const(node.start_byte, node.end_byte, text)

    def on_encapsed_string(self, node: Node) -> Instruction:
        parts: list[Instruction] = []
        for child in node.named_children:
            kind = child.type
            if kind in _TEXT or kind == "escape_sequence":
                text = self.text(child)
                text = (
                    operators.unescape(text) if kind not in _TEXT and _ESCAPE.match(text) else text
                )
                if parts and type(last := parts[-1]) is Const:
                    last.value, last.end = f"{last.value}{text}", child.end_byte
                else:
                    parts.append(Const(child.start_byte, child.end_byte, text))
            else:
                parts.append(_bare_key(self.lower(child)))
        if len(parts) > 1 or (parts and type(parts[0]) is not Const):
            return Concat(node.start_byte, node.end_byte, parts)
        return parts[0] if parts else Const(node.start_byte, node.end_byte, "")

    on_heredoc_body = on_nowdoc_body = on_encapsed_string

    def on_heredoc(self, node: Node) -> Instruction:
        return self.field(node, "value")

    on_nowdoc = on_heredoc

    on_error_suppression_expression = on_by_ref = Lowering.inner
    on_variadic_unpacking = on_clone_expression = Lowering.inner

    def on_sequence_expression(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, self.each(node))

    def on_array_creation_expression(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        items = operands(node)
        keys: list[Key] = []
        values: list[Instruction] = []
        for item in items:
            if parts := operands(item):
                spreads = parts[0].type == "variadic_unpacking"
                keys.append(self.lower(parts[0]) if len(parts) > 1 else SPREAD if spreads else "")
                values.append(self.lower(parts[-1]))
        if keys == ["", ""] and (method := self._method_pair(items[0], *values)):
            return method
        return Build(at, end, keys, values)

    def _method_pair(self, first: Node, owner: Instruction, name: Instruction) -> Load | None:
        """`[$this, 'name']` and `[Thing::class, 'name']` are how PHP refers to a method."""
        if type(name) is not Const or not str(name.value).isidentifier():
            return None
        spelling = self.text(first).lstrip("&")
        if spelling == "__CLASS__":
            owner = Name(owner.at, owner.end, self.class_name)
        elif spelling != THIS and not spelling.endswith("::class"):
            return None
        return Load(owner.at, name.end, owner, str(name.value))

    def on_binary_expression(self, node: Node) -> Instruction:
        at, end, symbol = node.start_byte, node.end_byte, operators.symbol_of(node)
        if symbol == ".":
            return Concat(at, end, [self.lower(part) for part in operators.chain(node, symbol)])
        left, right = self.field(node, "left"), self.field(node, "right")
        if symbol != "+":
            return operators.binary(node, symbol, left, right, _OPERATORS)
        if type(left) is Build or type(right) is Build:
            return Build(at, end, [SPREAD_NAMED] * 2, [right, left])
        # `+` never joins text, and subtraction is the arithmetic that constants fold through.
        return Op(
            at, end, Operator.SUB, [left, Op(at, end, Operator.SUB, [Const(at, at, 0), right])]
        )

    def on_unary_op_expression(self, node: Node) -> Instruction:
        return operators.unary(node, operators.symbol_of(node), self.field(node, "argument"))

    def on_cast_expression(self, node: Node) -> Instruction:
        at, end, value = node.start_byte, node.end_byte, self.field(node, "value")
        kind = self.field_text(node, "type").lower()
        if kind in _UNCHANGING_CASTS:
            return value
        if kind in ("string", "binary"):
            return Concat(at, end, [value])
        return Op(at, end, Operator.NUMBER, [value])

    def on_conditional_expression(self, node: Node) -> Instruction:
        at, end, condition = node.start_byte, node.end_byte, self.field(node, "condition")
        if (chosen := node.child_by_field_name("body")) is None:
            return Op(at, end, Operator.OR, [condition, self.field(node, "alternative")])
        parts = [condition, self.lower(chosen), self.field(node, "alternative")]
        return Op(at, end, Operator.CHOOSE, parts)

    def on_match_expression(self, node: Node) -> Instruction:
        at, end, arms = node.start_byte, node.end_byte, node.child_by_field_name("body")
        body: list[Instruction] = []
        subject, result = self.field(node, "condition"), self.temporary(self.on_null(node), body)
        cases = []
        for arm in operands(arms):
            values = self.each(arm.child_by_field_name("conditional_expressions"))
            chosen = Assign(at, end, result.name, self.field(arm, "return_expression"))
            cases.append(Case(arm.start_byte, arm.end_byte, values, [chosen]))
        return Block(at, end, [*body, Switch(at, end, compared(subject), cases), result])

    on_throw_expression = Lowering.on_throw_statement

    def on_yield_expression(self, node: Node) -> Instruction:
        at, end, item = node.start_byte, node.end_byte, first_child(node)
        if item is None:
            return self.on_null(node)
        if item.type == "array_element_initializer":
            return Op(at, end, Operator.YIELD, self.each(item)[-1:])
        return Op(at, end, Operator.YIELD, [Load(at, end, self.lower(item), ANY)])

    def class_value(self, node: Node | None) -> Instruction:
        """What stands before `::` or after `new`."""
        if node is None or not node.type.endswith(("name", "scope")) or "variable" in node.type:
            return self.lower(node)
        at, end, spelling = node.start_byte, node.end_byte, self.text(node)
        if spelling.lower() == "parent":
            return Op(at, end, Operator.SUPER, [Name(at, end, THIS)])
        return Name(at, end, self.full_class(spelling))

    def on_scoped_property_access_expression(self, node: Node) -> Instruction:
        owner = self.class_value(node.child_by_field_name("scope"))
        key = self.field_text(node, "name").lstrip("$")
        return Load(node.start_byte, node.end_byte, owner, key)

    def on_class_constant_access_expression(self, node: Node) -> Instruction:
        parts = operands(node)
        owner, key = self.class_value(parts[0]), self.text(parts[-1])
        return owner if key == "class" else Load(node.start_byte, node.end_byte, owner, key)


def _bare_key(part: Instruction) -> Instruction:
    """Inside a string, `$row[name]` has a key with no quotes."""
    if type(part) is Load and type(part.key) is Name and not part.key.name.startswith("$"):
        part.key = part.key.name
    return part
