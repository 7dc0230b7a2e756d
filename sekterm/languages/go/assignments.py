"""Go's variable declarations and assignments, with several values at once."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    NUMBER,
    RESULTS,
    WHOLE,
    Assign,
    Binding,
    Block,
    Const,
    Instruction,
    Load,
    Name,
    Op,
    Operator,
    Store,
)
from sekterm.languages import operators
from sekterm.languages.forms import typed
from sekterm.languages.go.expressions import Expressions
from sekterm.languages.syntax import operands


def listed(node: Node | None) -> list[Node]:
    if node is None:
        return []
    return operands(node) if node.type == "expression_list" else [node]


def result_keys(count: int) -> list[str]:
    return [*RESULTS, *[ANY] * count][:count]


class Assignments(Expressions):
    def variables(self, node: Node) -> list[Instruction]:
        """A `var` or `const` declaration."""
        specs = operands(node)
        if specs and specs[0].type == "var_spec_list":
            specs = operands(specs[0])
        body: list[Instruction] = []
        sources: list[Node] = []
        for self.iota, spec in enumerate(specs):
            names = [name for name in spec.children_by_field_name("name") if name.is_named]
            type_node = spec.child_by_field_name("type")
            given = listed(spec.child_by_field_name("value"))
            # A constant with no value repeats the expression above it.
            sources = given or (sources if spec.type == "const_spec" else [])
            if sources:
                values = self._values(names, sources, body)
            else:
                values = [self.zero(name, type_node) for name in names]
            declared = self.type_of(type_node)
            for name, value in zip(names, values, strict=False):
                body.append(self.declare(name, typed(value, declared), declared))
        return body

    def declare(self, name: Node, value: Instruction, declared: str = "") -> Instruction:
        variable = self.text(name)
        if variable == "_":
            return value
        binding = Binding.EXISTING
        if self.scopes and variable not in self.scopes[-1]:
            self.scopes[-1][variable] = declared
            binding = Binding.BLOCK
        return Assign(name.start_byte, max(value.end, name.end_byte), variable, value, binding)

    def assignment(self, node: Node) -> list[Instruction]:
        """A statement with `=`, `:=` or an operator such as `+=`."""
        targets = listed(node.child_by_field_name("left"))
        sources = listed(node.child_by_field_name("right"))
        symbol = operators.symbol_of(node)
        if symbol not in ("", "=") and targets and sources:
            old, new = self.lower(targets[0]), self.lower(sources[0])
            value = operators.binary(node, symbol[:-1], old, new, operators.INTEGER_OPERATORS)
            return [self.write(targets[0], value)]
        body: list[Instruction] = []
        values = self._values(targets, sources, body)
        return body + self.bind(node, targets, values)

    def bind(self, node: Node, targets: list[Node], values: list[Instruction]) -> list[Instruction]:
        declares = any(child.type == ":=" for child in node.children)
        put = self.declare if declares else self.write
        bound = [put(target, value) for target, value in zip(targets, values, strict=False)]
        return bound + values[len(targets) :]

    def _values(
        self, targets: list[Node], sources: list[Node], body: list[Instruction]
    ) -> list[Instruction]:
        """A value for each target. All are computed before any is assigned."""
        values = [self.lower(source) for source in sources]
        if len(targets) > 1 and len(values) == 1:
            values = self._unpack(sources[0], values[0], len(targets), body)
        elif len(values) > 1 and self.scopes:
            values = [v if isinstance(v, Const) else self.temporary(v, body) for v in values]
        # An error's text is for the log; following it would taint every caller's `err`.
        if targets and len(values) == len(targets) and self.text(targets[-1]) == "err":
            values[-1] = typed(values[-1], NUMBER)
        return values

    def _unpack(
        self, source: Node, value: Instruction, count: int, body: list[Instruction]
    ) -> list[Instruction]:
        at, end = value.at, value.end
        if source.type == "call_expression":
            results = self.temporary(value, body)
            return [Load(at, end, results, key) for key in result_keys(count)]
        if source.type == "index_expression" and isinstance(value, Load):
            table = self._plain(value.base, body)
            key = value.key if isinstance(value.key, str) else self._plain(value.key, body)
            wanted = Const(at, end, key) if isinstance(key, str) else key
            present = self.temporary(Op(at, end, Operator.IN, [wanted, table]), body)
            return [Load(at, end, table, key), present]
        return [value, Op(at, end, Operator.NUMBER, ())]

    def _plain(self, value: Instruction, body: list[Instruction]) -> Instruction:
        """A value that can be used twice. A guard on it must still name the original place."""
        root = value
        while isinstance(root, Load) and isinstance(root.key, str):
            root = root.base
        return value if isinstance(root, Name | Const) else self.temporary(value, body)

    def write(self, target: Node, value: Instruction) -> Instruction:
        at, end = target.start_byte, max(value.end, target.end_byte)
        place = self.lower(target)
        if target.type == "unary_expression":
            return Store(at, end, place, WHOLE, value)
        if isinstance(place, Load):
            return Store(at, end, place.base, place.key, value)
        if isinstance(place, Name) and place.name != "_":
            return Assign(at, end, place.name, typed(value, self.variable_type(place.name) or ""))
        return value

    def on_assignment_statement(self, node: Node) -> Instruction:
        return Block(node.start_byte, node.end_byte, self.assignment(node))

    on_short_var_declaration = on_assignment_statement

    def on_inc_statement(self, node: Node) -> Instruction:
        target = operands(node)[0]
        changed = Op(node.start_byte, node.end_byte, Operator.NUMBER, [self.lower(target)])
        return self.write(target, changed)

    on_dec_statement = on_inc_statement

    def on_send_statement(self, node: Node) -> Instruction:
        channel, value = self.field(node, "channel"), self.field(node, "value")
        return Store(node.start_byte, node.end_byte, channel, ANY, value)
