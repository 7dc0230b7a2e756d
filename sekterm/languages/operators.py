"""Operators and literals that the languages descended from C spell alike."""

import re
from collections.abc import Callable, Mapping

from tree_sitter import Node

from sekterm.ir.instructions import Concat, Const, Instruction, Op, Operator

OPERATORS: Mapping[str, Operator] = {
    "&&": Operator.AND,
    "||": Operator.OR,
    "??": Operator.EITHER,
    "==": Operator.EQ,
    "===": Operator.EQ,
    "<": Operator.LT,
    "-": Operator.SUB,
    "*": Operator.MUL,
    "/": Operator.DIV,
    "%": Operator.MOD,
}
INTEGER_OPERATORS: Mapping[str, Operator] = {**OPERATORS, "/": Operator.INT_DIV}
"""For a language in which dividing two integers gives an integer."""

_NEGATED = {"!=": "==", "!==": "===", "<>": "==", ">=": "<", "<=": ">"}
_ESCAPE = re.compile(
    r"\\(?:u\{([0-9a-fA-F]{1,6})\}|u+([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|x([0-9a-fA-F]{1,2})"
    r"|([0-7]{1,3})|(\r\n|.))",
    re.DOTALL,
)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "v": "\v", "b": "\b", "\n": "", "\r\n": ""}
_LONGEST_NUMBER = 18


def binary(
    node: Node,
    symbol: str,
    left: Instruction,
    right: Instruction,
    operators: Mapping[str, Operator] = OPERATORS,
) -> Instruction:
    """`left symbol right`, located at `node`. A symbol that is not known gives a number."""
    at, end = node.start_byte, node.end_byte
    if symbol == "+":
        return Concat(at, end, [left, right], plus=True)
    if symbol in _NEGATED:
        return Op(at, end, Operator.NOT, [binary(node, _NEGATED[symbol], left, right, operators)])
    if symbol == ">":
        return Op(at, end, Operator.LT, [right, left])
    return Op(at, end, operators.get(symbol, Operator.NUMBER), [left, right])


def unary(node: Node, symbol: str, operand: Instruction) -> Instruction:
    """`!`, a sign, or any other prefix that gives a number."""
    at, end = node.start_byte, node.end_byte
    if symbol == "!":
        return Op(at, end, Operator.NOT, [operand])
    if symbol == "-" and isinstance(operand, Const) and isinstance(operand.value, int | float):
        return Const(at, end, -operand.value)
    return Op(at, end, Operator.NUMBER, [operand])


def symbol_of(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return "" if operator is None else operator.type


def chain(node: Node, symbol: str) -> list[Node | None]:
    """The operands of `a + b + c`, in order. Generated code chains thousands, so no recursion."""
    kind = node.type
    found = [node.child_by_field_name("right")]
    left = node.child_by_field_name("left")
    while left is not None and left.type == kind and symbol_of(left) == symbol:
        found.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left")
    found.append(left)
    return found[::-1]


def binary_expression(
    node: Node,
    lower: Callable[[Node | None], Instruction],
    operators: Mapping[str, Operator] = OPERATORS,
) -> Instruction:
    """A node with the fields `left`, `operator` and `right`."""
    symbol = symbol_of(node)
    if symbol == "+":
        parts = [lower(part) for part in chain(node, symbol)]
        return Concat(node.start_byte, node.end_byte, parts, plus=True)
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    return binary(node, symbol, lower(left), lower(right), operators)


def number(node: Node, spelling: str) -> Instruction:
    """A numeric literal. One that folding has no use for is a number of unknown value."""
    at, end = node.start_byte, node.end_byte
    digits = spelling.replace("_", "").rstrip("lLn")
    if len(digits) > _LONGEST_NUMBER:
        return Op(at, end, Operator.NUMBER, ())
    try:
        return Const(at, end, int(digits, 8 if digits[:1] == "0" and digits.isdigit() else 0))
    except ValueError:
        try:
            return Const(at, end, float(digits.rstrip("fFdD")))
        except ValueError:
            return Op(at, end, Operator.NUMBER, ())


def unescape(text: str) -> str:
    """The text between a literal's quotes, with its backslash escapes read."""
    return _ESCAPE.sub(_escaped, text) if "\\" in text else text


def _escaped(match: re.Match[str]) -> str:
    if match[6] is not None:
        return _CONTROLS.get(match[6], match[6])
    code = int(match[5], 8) if match[5] else int(match[match.lastindex or 0], 16)
    # A lone surrogate could not be written to the cache.
    return "\ufffd" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else chr(code)
