"""One file as value-flow graphs: what workers cache and the solver reads.

A node is a value with one definition, and its index is its order in the program text.
Variables are gone: a node names the nodes that it uses. Writes to the heap stay as `STORE` nodes,
which the solver orders by index and by the conditions under which each node runs.
"""

from enum import IntEnum
from typing import Any, Final

from msgspec import Struct

from sekterm.ir.instructions import Arity, Member, Shape

NONE: Final = -1


class Form(IntEnum):
    """What a node is, and how it uses its fields."""

    CONST = 0
    """`value`."""
    PARAM = 1
    """Its index is its slot: 0 is the receiver, and the parameters follow."""
    FREE = 2
    """The variable `name`, which other functions can write."""
    EXPORT = 3
    """`args[0]` becomes a value that other functions see in the variable `name`."""
    LOAD = 4
    """The key `name` of `args[0]`. A computed key is `ANY`, with its node in `extra`.
    `flag`: the code gives the key as a value, not as a field's name."""
    STORE = 5
    """`args[1]` into `args[0]`, keyed like a `LOAD`."""
    BUILD = 6
    """`args` under the keys in `value`; `name` is the type. `flag`: it holds only constants."""
    CONCAT = 7
    """`flag`: it may be a sum."""
    OP = 8
    """`value` is the operator."""
    CALL = 9
    """The receiver or `NONE`, then the arguments, named in `value`. `extra` is the callee;
    if that is `NONE`, `name` is a method of the receiver. `flag`: it constructs."""
    PHI = 10
    """Any of `args`, each arriving under the condition at the same place in `value`."""
    TYPED = 11
    IMPORT = 12
    """`flag`: the two files share their variables."""
    CLOSURE = 13
    """`value` is the procedure."""
    CLASS = 14
    """`value` is the class."""
    RETURN = 15
    YIELD = 16
    THROW = 17
    CAUGHT = 18
    UNKNOWN = 19


(
    CONST, PARAM, FREE, EXPORT, LOAD, STORE, BUILD, CONCAT, OP, CALL,
    PHI, TYPED, IMPORT, CLOSURE, CLASS, RETURN, YIELD, THROW, CAUGHT, UNKNOWN,
) = Form  # fmt: skip


class Node(Struct, array_like=True, gc=False):
    form: Form
    at: int
    end: int
    when: int
    """The innermost condition under which it runs, or `NONE`."""
    args: tuple[int, ...] = ()
    name: str = ""
    value: Any = None
    extra: int = NONE
    flag: bool = False


class Condition(Struct, array_like=True, gc=False):
    """Within `parent`, the node `test` is truthy or not. A test of `NONE` is unknown."""

    parent: int
    test: int
    holds: bool


class Code(Struct, array_like=True, gc=False):
    nodes: list[Node]
    conditions: list[Condition]
    loops: list[tuple[int, int]]
    """Ranges of nodes that repeat."""
    handlers: list[tuple[int, int, int]]
    """Ranges of nodes, innermost first, each with the `CAUGHT` node of its exceptions."""


class Slot(Struct, array_like=True, gc=False):
    name: str
    type: str
    arity: Arity
    decorators: tuple[int, ...]
    """Nodes of the parent procedure."""
    default: int
    """A node of the procedure itself, or `NONE`."""


class Procedure(Struct, array_like=True, gc=False):
    """A function. The first of a unit is the file's top level."""

    name: str
    qualified: str
    at: int
    end: int
    parent: int
    node: int = NONE
    """Its `CLOSURE` in the parent; a method has none."""
    cls: int = NONE
    slots: tuple[Slot, ...] = ()
    decorators: tuple[int, ...] = ()
    returns: tuple[str, ...] = ()
    member: Member = Member.PLAIN
    owner: str = ""
    public: bool = False
    abstract: bool = False
    shared: frozenset[str] = frozenset()
    """Its variables that other functions use."""
    code: bytes = b""
    """An encoded `Code`. Most are never reached, so they are decoded on first use."""


class FieldSlot(Struct, array_like=True, gc=False):
    name: str
    type: str
    decorators: tuple[int, ...]


class ClassRecord(Struct, array_like=True, gc=False):
    """Its bases and decorators are nodes of the procedure that defines it."""

    name: str
    at: int
    end: int
    procedure: int
    node: int
    shape: Shape
    bases: tuple[int, ...]
    base_names: tuple[str, ...]
    decorators: tuple[int, ...]
    fields: tuple[FieldSlot, ...] = ()
    methods: tuple[int, ...] = ()


class Unit(Struct, array_like=True, gc=False):
    namespace: str
    wildcards: tuple[str, ...]
    procedures: list[Procedure]
    classes: list[ClassRecord]
    calls: dict[str, list[int]]
    """A callee's last name, to the procedures that call it."""
    reads: dict[str, list[int]]
    """The same for fields and free variables that are read."""
    writes: dict[str, list[int]]
    """The same for fields and free variables that are written."""
    imports: dict[str, list[int]]
    """The same for specifiers."""
    renames: list[tuple[str, str]]
    """A field's name, and that of a shared variable which takes its value."""
    borrowed: set[str]
    """Top-level names that are imports, which the namespace does not get."""
    unknown: int
