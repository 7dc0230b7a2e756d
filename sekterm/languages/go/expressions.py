"""Go expressions."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    NUMBER,
    SPREAD,
    Build,
    Call,
    Const,
    Instruction,
    Load,
    Name,
    Op,
    Operator,
    Store,
    Throw,
)
from sekterm.languages import operators
from sekterm.languages.forms import typed
from sekterm.languages.go.types import NUMBERS, TEXTS, Types, bare
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import first_child, operands

RECOVERED = "%recovered"
_BUILT_IN = frozenset({"append", "copy", "delete", "make", "new", "panic", "recover", "len", "cap"})


class Expressions(Types):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.scopes: list[dict[str, str]] = []
        """The variables of each enclosing block, with their declared types."""
        self.iota = 0

    def variable_type(self, name: str) -> str | None:
        """None if no enclosing block declares the name."""
        for scope in reversed(self.scopes):
            if name in scope:
                return scope[name]
        return None

    def on_selector_expression(self, node: Node) -> Instruction:
        base = self.field(node, "operand")
        # `s.Base.x` and `s.x` are one place when `Base` is embedded.
        is_called = self.source[node.end_byte : node.end_byte + 1] == b"("
        through = isinstance(base, Load) and isinstance(base.key, str) and base.key in self.embedded
        if through and isinstance(base, Load) and not is_called:
            base = base.base
        name = self.field_text(node, "field")
        return Load(node.start_byte, node.end_byte, base, name)

    def on_index_expression(self, node: Node) -> Instruction:
        base, index = self.field(node, "operand"), self.field(node, "index")
        return Load(node.start_byte, node.end_byte, base, index)

    def on_slice_expression(self, node: Node) -> Instruction:
        parts = [self.field(node, name) for name in ("operand", "start", "end")]
        return Op(node.start_byte, node.end_byte, Operator.SLICE, parts)

    def on_call_expression(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        callee = self.field(node, "function")
        arguments = operands(node.child_by_field_name("arguments") or node)
        if isinstance(callee, Name) and self.variable_type(callee.name) is None:
            name = self.local_types.get(callee.name, callee.name)
            if name in _BUILT_IN:
                return self._built_in(node, name, arguments)
            if len(arguments) == 1 and (name in NUMBERS or name in TEXTS or name in self.declared):
                converted = NUMBER if name in NUMBERS else "" if name in TEXTS else name
                return typed(self.lower(arguments[0]), converted)
        args = [self.lower(argument) for argument in arguments]
        if arguments and arguments[-1].type == "variadic_argument":
            return Call(at, end, callee, args, [""] * (len(args) - 1) + [SPREAD])
        return Call(at, end, callee, args)

    def _built_in(self, node: Node, name: str, arguments: list[Node]) -> Instruction:
        at, end = node.start_byte, node.end_byte
        if name == "recover":
            return Name(at, end, RECOVERED)
        if name in ("make", "new"):
            return Build(at, end, (), (), self.type_of(next(iter(arguments), None)))
        args = [self.lower(argument) for argument in arguments]
        if name == "append" and args:
            rest = [SPREAD if each.type == "variadic_argument" else "" for each in arguments[1:]]
            return Build(at, end, [SPREAD, *rest], args)
        if name == "panic":
            return Throw(at, end, next(iter(args), None))
        if name == "delete" and len(args) == 2:
            return Store(at, end, args[0], args[1], Const(at, end, None))
        if name == "copy" and len(args) == 2:
            target = args[0]
            if isinstance(target, Op) and target.operator is Operator.SLICE:
                target = target.operands[0]
            args = [Store(at, end, target, ANY, Load(at, end, args[1], ANY))]
        return Op(at, end, Operator.NUMBER, args)

    def on_type_conversion_expression(self, node: Node) -> Instruction:
        """The grammar also reads a generic function's call, `f[T](x)`, as a conversion."""
        target, value = node.child_by_field_name("type"), self.field(node, "operand")
        named = self.type_of(target)
        if target is not None and target.type == "generic_type" and named not in self.declared:
            return Call(node.start_byte, node.end_byte, self._instance(target), [value])
        return value if named.startswith("[]") else typed(value, named)

    def _instance(self, generic: Node) -> Instruction:
        """`f[x]` is an element if `f` is a variable, and otherwise a generic function."""
        function = self.type_value(generic)
        root = self.type_of(generic).partition(".")[0]
        if self.variable_type(root) is None:
            return function
        index = bare(first_child(operands(generic)[-1]))
        key = ANY if index is None else self.type_value(index)
        return Load(generic.start_byte, generic.end_byte, function, key)

    def on_type_instantiation_expression(self, node: Node) -> Instruction:
        return self.type_value(node.child_by_field_name("type") or node)

    def on_type_assertion_expression(self, node: Node) -> Instruction:
        return typed(self.field(node, "operand"), self.type_of(node.child_by_field_name("type")))

    def on_unary_expression(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        symbol, operand = operators.symbol_of(node), self.field(node, "operand")
        if symbol == "&" and isinstance(operand, Name | Load):
            return Op(at, end, Operator.REF, [operand])
        if symbol == "<-":
            return Load(at, end, operand, ANY)
        return operand if symbol in ("&", "*") else operators.unary(node, symbol, operand)

    def on_binary_expression(self, node: Node) -> Instruction:
        return operators.binary_expression(node, self.lower, operators.INTEGER_OPERATORS)

    on_variadic_argument = Lowering.inner

    def on_interpreted_string_literal(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, operators.unescape(self.text(node)[1:-1]))

    on_rune_literal = on_interpreted_string_literal

    def on_raw_string_literal(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, self.text(node)[1:-1].replace("\r", ""))

    on_int_literal = Lowering.on_number

    def on_float_literal(self, node: Node) -> Instruction:
        """Not folded, because `/` is lowered as integer division."""
        return Op(node.start_byte, node.end_byte, Operator.NUMBER, ())

    on_imaginary_literal = on_float_literal

    def on_iota(self, node: Node) -> Instruction:
        return Const(node.start_byte, node.end_byte, self.iota)

    on_nil = Lowering.on_null
