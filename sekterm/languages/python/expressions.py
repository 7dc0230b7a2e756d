"""Python's expressions."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    CONSTRUCTOR,
    ITEM,
    SPREAD,
    SPREAD_NAMED,
    Assign,
    Binding,
    Block,
    Build,
    Call,
    Concat,
    Const,
    Instruction,
    Key,
    Load,
    Name,
    Op,
    Operator,
    Store,
)
from sekterm.languages.lowering import Lowering
from sekterm.languages.operators import OPERATORS, binary, chain, symbol_of, unary
from sekterm.languages.python.strings import Strings
from sekterm.languages.syntax import first_child, operands

_OPERATORS = {**OPERATORS, "//": Operator.INT_DIV, "|": Operator.EITHER, "is": Operator.EQ}
_OVERLOADED = {"/": "__truediv__", "%": "__mod__"}
_SEQUENCE_TARGETS = {"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"}
_SPLATS = {"list_splat": SPREAD, "dictionary_splat": SPREAD_NAMED, "list_splat_pattern": SPREAD}


class Expressions(Strings):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.outer: set[str] = set()
        """The current function's `global` and `nonlocal` names."""
        self.receiver = ""

    on_integer = on_float = Lowering.on_number
    on_none = on_ellipsis = Lowering.on_null
    on_await = on_type = on_list_splat = Lowering.inner

    def on_attribute(self, node: Node) -> Instruction:
        name = self.field_text(node, "attribute")
        key = CONSTRUCTOR if name == "__init__" else name
        return Load(node.start_byte, node.end_byte, self.field(node, "object"), key)

    def on_subscript(self, node: Node) -> Instruction:
        at, end, base = node.start_byte, node.end_byte, self.field(node, "value")
        indexes = node.children_by_field_name("subscript")
        index = indexes[0] if indexes else None
        if len(indexes) > 1:
            parts = [self.lower(each) for each in indexes if each.type != "slice"]
            return Load(at, end, base, Build(at, end, [""] * len(parts), parts))
        if index is None or index.type != "slice":
            return Load(at, end, base, self.lower(index))
        bounds: list[Instruction] = [Const(at, at, None)] * 3
        position = 0
        for child in index.children:
            if child.type == ":":
                position = min(position + 1, 2)
            elif not child.is_extra:
                bounds[position] = self.lower(child)
        stepped = Op(at, at, Operator.NUMBER, ()) if position == 2 else None
        return Op(at, end, Operator.SLICE, [base, stepped or bounds[0], bounds[1]])

    def on_call(self, node: Node) -> Instruction:
        at, end, callee = node.start_byte, node.end_byte, self.field(node, "function")
        given = node.child_by_field_name("arguments")
        args: list[Instruction] = []
        names: list[str] = []
        for child in [given] if given and given.type != "argument_list" else operands(given):
            kind = child.type
            if kind == "keyword_argument":
                names.append(self.field_text(child, "name"))
                args.append(self.field(child, "value"))
            else:
                names.append(_SPLATS.get(kind, ""))
                args.append(self.inner(child) if names[-1] else self.lower(child))
        template = callee.base if type(callee) is Load and callee.key == "format" else None
        if template and not any(names) and (pieces := self.formatted(node, template, args)):
            return pieces
        if type(callee) is Name and (special := self._built_in(callee.name, args, at, end)):
            return special
        return Call(at, end, callee, args, names)

    def _built_in(
        self, name: str, args: list[Instruction], at: int, end: int
    ) -> Instruction | None:
        if name == "super" and self.receiver:
            return Op(at, end, Operator.SUPER, [Name(at, end, self.receiver)])
        if name == "setattr" and len(args) == 3:
            return Store(at, end, *args)
        if name == "getattr" and len(args) > 1:
            return Op(at, end, Operator.EITHER, [Load(at, end, args[0], args[1]), *args[2:]])
        return None

    def on_list(self, node: Node) -> Instruction:
        items = operands(node)
        keys = [_SPLATS.get(item.type, "") for item in items]
        return Build(node.start_byte, node.end_byte, keys, [self.lower(item) for item in items])

    on_tuple = on_set = on_expression_list = on_pattern_list = on_list

    def on_dictionary(self, node: Node) -> Instruction:
        keys: list[Key] = []
        values = []
        for item in operands(node):
            pair = item.type == "pair"
            keys.append(self.field(item, "key") if pair else SPREAD_NAMED)
            values.append(self.field(item, "value") if pair else self.inner(item))
        return Build(node.start_byte, node.end_byte, keys, values)

    def on_list_comprehension(self, node: Node) -> Instruction:
        """One turn of the loops stands for all: the result holds that element anywhere."""
        at, end, element = node.start_byte, node.end_byte, node.child_by_field_name("body")
        body: list[Instruction] = []
        tests = []
        for clause in operands(node):
            if clause.type == "for_in_clause":
                body.append(self.iterate(clause, Binding.BLOCK))
            elif clause.type == "if_clause":
                tests += self.each(clause)
        if element is not None and element.type == "pair":
            built = Build(at, end, [self.field(element, "key")], [self.field(element, "value")])
        else:
            built = Build(at, end, [ANY], [self.lower(element)])
        if not tests:
            return Block(at, end, [*body, built])
        choice = [Op(at, end, Operator.AND, tests), built, Build(at, end, (), ())]
        return Block(at, end, [*body, Op(at, end, Operator.CHOOSE, choice)])

    on_set_comprehension = on_generator_expression = on_list_comprehension
    on_dictionary_comprehension = on_list_comprehension

    def iterate(self, loop: Node, binding: Binding) -> Instruction:
        items = self.field(loop, "right")
        return self.assign(
            loop.child_by_field_name("left"), Load(items.at, items.end, items, ITEM), binding
        )

    def assign(
        self, target: Node | None, value: Instruction, binding: Binding = Binding.FUNCTION
    ) -> Instruction:
        if target is None:
            return value
        at, end, kind = target.start_byte, max(target.end_byte, value.end), target.type
        if kind == "identifier":
            name = self.text(target)
            return Assign(at, end, name, value, Binding.EXISTING if name in self.outer else binding)
        if kind in _SEQUENCE_TARGETS:
            return self._unpack(target, value, binding)
        if kind in ("attribute", "subscript"):
            place = self.lower(target)
            if isinstance(place, Load):
                return Store(at, end, place.base, place.key, value)
            assert isinstance(place, Op)
            return Store(at, end, place.operands[0], ANY, Load(at, end, value, ITEM))
        return self.assign(first_child(target), value, binding)

    def _unpack(self, target: Node, value: Instruction, binding: Binding) -> Instruction:
        at, end, body = target.start_byte, target.end_byte, list[Instruction]()
        whole = self.temporary(value, body)
        exact = True
        for index, item in enumerate(operands(target)):
            part: Instruction = Load(at, end, whole, str(index) if exact else ITEM)
            if item.type in _SPLATS:
                bounds = [Const(at, at, index), Const(at, at, None)]
                part, exact = Op(at, end, Operator.SLICE, [whole, *bounds]), False
            body.append(self.assign(item, part, binding))
        # Not a Block, which would end the scope of a comprehension's variables.
        return Op(at, end, Operator.NUMBER, body)

    def on_named_expression(self, node: Node) -> Instruction:
        return self.assign(node.child_by_field_name("name"), self.field(node, "value"))

    def on_conditional_expression(self, node: Node) -> Instruction:
        parts = [*self.each(node), *[Const(0, 0, None)] * 3]
        return Op(node.start_byte, node.end_byte, Operator.CHOOSE, [parts[1], parts[0], parts[2]])

    def on_not_operator(self, node: Node) -> Instruction:
        return unary(node, "!", self.field(node, "argument"))

    def on_unary_operator(self, node: Node) -> Instruction:
        return unary(node, symbol_of(node), self.field(node, "argument"))

    def on_boolean_operator(self, node: Node) -> Instruction:
        symbol = symbol_of(node)
        parts = [self.lower(part) for part in chain(node, symbol)]
        return Op(node.start_byte, node.end_byte, Operator[symbol.upper() or "OR"], parts)

    def on_binary_operator(self, node: Node) -> Instruction:
        symbol = symbol_of(node)
        if symbol in ("+", "|"):
            parts = [self.lower(part) for part in chain(node, symbol)]
            at, end = node.start_byte, node.end_byte
            return (
                Concat(at, end, parts, True)
                if symbol == "+"
                else Op(at, end, Operator.EITHER, parts)
            )
        return self.combine(node, symbol, self.field(node, "left"), self.field(node, "right"))

    def combine(
        self, node: Node, symbol: str, left: Instruction, right: Instruction
    ) -> Instruction:
        if symbol == "%" and isinstance(left, Const) and isinstance(left.value, str):
            return self.percent(node, left, right)
        if symbol in _OVERLOADED and not (_is_number(left) or _is_number(right)):
            method = Load(left.at, left.end, left, _OVERLOADED[symbol])
            return Call(node.start_byte, node.end_byte, method, [right])
        return binary(node, symbol, left, right, _OPERATORS)

    def on_comparison_operator(self, node: Node) -> Instruction:
        at, end, values = node.start_byte, node.end_byte, self.each(node)
        symbols = [child.type for child in node.children_by_field_name("operators")]
        if len(values) != 2 or len(symbols) != 1:
            return Op(at, end, Operator.NUMBER, values)
        (left, right), symbol = values, symbols[0]
        if symbol in ("in", "not in") and isinstance(left, Const):
            test: Instruction = Call(at, end, Load(at, end, right, "__contains__"), [left])
        elif symbol in ("in", "not in"):
            test = Op(at, end, Operator.IN, values)
        else:
            test = binary(node, symbol.removesuffix(" not"), left, right, _OPERATORS)
        return Op(at, end, Operator.NOT, [test]) if "not" in symbol else test

    def on_yield(self, node: Node) -> Instruction:
        at, end, value = node.start_byte, node.end_byte, self.lower(first_child(node))
        if any(child.type == "from" for child in node.children):
            value = Load(at, end, value, ITEM)
        return Op(at, end, Operator.YIELD, [value])


def _is_number(value: Instruction) -> bool:
    if isinstance(value, Op):
        return Operator.SUB <= value.operator <= Operator.NUMBER
    return isinstance(value, Const) and not isinstance(value.value, str)
