"""A file's expressions as they were written. The graph has values, and no variables."""

from enum import IntEnum

from msgspec import Struct

from sekterm.ir.units import NONE

OPERATOR = "<operator>."
ASSIGNMENT = f"{OPERATOR}assignment"


class Shape(IntEnum):
    CALL = 0
    """As in Joern, also an operator, a field that is read, and an assignment."""
    IDENTIFIER = 1
    LITERAL = 2
    OTHER = 3


class Term(Struct, array_like=True, gc=False):
    shape: Shape
    at: int
    end: int
    procedure: int
    node: int
    """Its value in the procedure's graph, or `NONE`."""
    name: str = ""
    """Of the callee, the variable or the field."""
    operator: str = ""
    operands: tuple[int, ...] = ()
    """Other terms, by their argument index: the receiver or `NONE` comes first."""
    parent: int = NONE
    index: int = NONE
    keyword: str = ""


class Syntax(Struct, array_like=True, gc=False):
    terms: list[Term]
    annotations: dict[int, list[int]]
    """By the offset at which a function, a class or a parameter starts."""
