"""A query as a typed tree. Bindings are gone: each use holds the steps that were bound."""

from msgspec import Struct

from sekterm.query.regexes import Regex
from sekterm.query.steps import Meaning, Sort


class Step(Struct, frozen=True, eq=False):
    name: str
    meaning: Meaning
    position: int
    text: str
    """As it was written."""
    texts: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    regexes: tuple[Regex, ...] = ()
    tests: tuple[Lambda, ...] = ()
    """For a flow step: what `passesNot` says of the nodes that stop it."""
    sources: tuple[Traversal, ...] = ()


class Traversal(Struct, frozen=True, eq=False):
    start: str
    """A lambda's variable; empty for `cpg`."""
    steps: tuple[Step, ...]
    sort: Sort
    variables: frozenset[str] = frozenset()
    """Those of enclosing lambdas that it uses. With none, it is evaluated once."""
    size: int = 0
    """How many steps it has, those in its arguments included."""


class Comparison(Struct, frozen=True):
    left: Traversal | str | int
    operator: str
    right: Traversal | str | int


class Negation(Struct, frozen=True):
    operand: Test


class Junction(Struct, frozen=True):
    every: bool
    operands: tuple[Test, ...]


type Test = Traversal | Comparison | Negation | Junction
"""A traversal holds when it is not empty."""


class Lambda(Struct, frozen=True):
    variable: str
    body: Test


class Query(Struct, frozen=True):
    text: str
    traversal: Traversal


def traversals_in(test: Test | str | int) -> list[Traversal]:
    match test:
        case Traversal():
            return [test]
        case Comparison():
            return traversals_in(test.left) + traversals_in(test.right)
        case Negation():
            return traversals_in(test.operand)
        case Junction():
            return [each for operand in test.operands for each in traversals_in(operand)]
    return []
