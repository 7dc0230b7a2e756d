"""The language-neutral instructions that every front end produces.

An instruction is an expression, and a statement is one whose value is unused. `at` and `end`
are offsets into the UTF-8 bytes of the decoded file. A type is a dotted name as the code spells
it, without type arguments; `[]T` is a container of `T`, and `NUMBER` any number or boolean.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Final

from msgspec import Struct

type Scalar = str | int | float | bool | None

NUMBER: Final = "#"
CONSTRUCTOR: Final = "<init>"
"""The name of every constructor, also where one is called through `SUPER`."""
CALLABLE: Final = "<call>"
"""The name of the method that runs when an instance is called."""

# Keys with a meaning of their own. Any other string is a field, a key or an index.
ANY: Final = "<any>"
"""Any field or element."""
ITEM: Final = "<item>"
"""What plain iteration gives: the elements of a sequence, or the keys of a mapping."""
KEYS: Final = "<key>"
"""The keys of a mapping."""
END: Final = "<end>"
"""In a `Store`: one past the last element."""
WHOLE: Final = "<whole>"
"""In a `Store`: the object itself, as in `*p = v`."""
SPREAD: Final = "*"
"""As a key of a `Build` or the name of an argument: all elements of the value."""
SPREAD_NAMED: Final = "**"
"""The same, for all fields of the value."""
RESULTS: Final = ("#0", "#1", "#2", "#3", "#4", "#5")
"""The keys of a function's several results. A library call's `#0` is the call itself."""


class Instruction(Struct, gc=False):
    at: int
    end: int


type Body = Sequence[Instruction]
type Key = str | Instruction


class Const(Instruction, gc=False):
    """A literal. A regular expression is its source between slashes, then its flags."""

    value: Scalar


class Name(Instruction, gc=False):
    """A variable: local, of an enclosing function, of the module, imported, or built in."""

    name: str


class Binding(IntEnum):
    EXISTING = 0
    """The nearest declaration, which may be an enclosing function's or the module's."""
    BLOCK = 1
    """Declared until the enclosing block ends."""
    FUNCTION = 2
    """Declared for the whole function."""


class Assign(Instruction, gc=False):
    name: str
    value: Instruction
    binding: Binding = Binding.EXISTING


class Load(Instruction, gc=False):
    base: Instruction
    key: Key


class Store(Instruction, gc=False):
    base: Instruction
    key: Key
    value: Instruction


class Build(Instruction, gc=False):
    """A new container or object. An empty key is the next position of a sequence."""

    keys: Sequence[Key]
    values: Body
    type: str = ""


class Concat(Instruction, gc=False):
    """Text made of pieces, the literal ones included. With `plus`, it may also be a sum."""

    parts: Body
    plus: bool = False


class Operator(IntEnum):
    NOT = 0
    AND = 1
    OR = 2
    EQ = 3
    LT = 4
    """Write `a > b` as `b < a`, and `a >= b` as `not a < b`."""
    IN = 5
    """The value, then the container."""
    SUB = 6
    MUL = 7
    DIV = 8
    """Division that keeps the fraction."""
    INT_DIV = 9
    MOD = 10
    NUMBER = 11
    """Any other operation that gives a number or a boolean."""
    CHOOSE = 12
    """A condition and two alternatives."""
    EITHER = 13
    """Any one of its operands, as in `a ?? b`."""
    SLICE = 14
    """A sequence or text, then its start and its stop; `Const(None)` for one left out."""
    SUPER = 15
    """The receiver, seen as an instance of its class's bases."""
    REF = 16
    """A variable's address: writes through the result reach the variable."""
    YIELD = 17
    """Adds an element to the function's result. `yield from x` yields `x`'s `ITEM`."""


class Op(Instruction, gc=False):
    operator: Operator
    operands: Body


class Call(Instruction, gc=False):
    """A callee that is a `Load` is a method of its base. Calling a class constructs it."""

    callee: Instruction
    args: Body
    names: Sequence[str] | None = None
    """For each argument: empty, its keyword, `SPREAD` or `SPREAD_NAMED`."""
    new: bool = False
    """The callee is a constructor, even if it is a plain function."""
    receiver: Instruction | None = None
    """Given apart from the callee, as in `f.call(receiver)`."""


class Typed(Instruction, gc=False):
    """A cast, or a value assigned to a variable with a declared type."""

    value: Instruction
    type: str


class Import(Instruction, gc=False):
    """A module as a value. The language's `Imports` says what the specifier means."""

    specifier: str
    shares_variables: bool = False
    """The two files see each other's top-level variables from here on, as with `include`."""


class Unknown(Instruction, gc=False):
    """Syntax that the front end does not know. It passes its operands on, and is counted."""

    operands: Body


class Arity(IntEnum):
    ONE = 0
    REST = 1
    """Collects the remaining positional arguments. Parameters after it are keyword-only."""
    NAMED_REST = 2
    ALL = 3
    """Holds every positional argument, like JavaScript's `arguments`. It comes last."""


class Parameter(Instruction, gc=False):
    name: str
    type: str = ""
    default: Instruction | None = None
    arity: Arity = Arity.ONE
    decorators: Body = ()


class Member(IntEnum):
    PLAIN = 0
    STATIC = 1
    """Its receiver, if it names one, is the class."""
    GETTER = 2
    SETTER = 3


class Function(Instruction, gc=False):
    """A closure. Hoisting is the front end's job: assign declarations first in their body."""

    name: str
    parameters: Sequence[Parameter]
    body: Body
    receiver: str = ""
    """The variable that holds `this` or `self`. It is not among the parameters."""
    member: Member = Member.PLAIN
    decorators: Body = ()
    """Decorators or annotations. They do not change the function."""
    returns: Sequence[str] = ()
    """The declared type of each result."""
    public: bool = False
    """Other packages may call it."""
    owner: str = ""
    """The type of a method that is declared outside that type, in the same namespace."""
    abstract: bool = False


class Field(Instruction, gc=False):
    """A declared field. Its initial value is computed where the class is, with no receiver."""

    name: str
    type: str = ""
    value: Instruction | None = None
    decorators: Body = ()


class Shape(IntEnum):
    CLASS = 0
    RECORD = 1
    """With no constructor, arguments fill its fields by position or name."""
    STRUCTURAL = 2
    """An interface that every class with its methods implements."""


class Class(Instruction, gc=False):
    """A class, interface or struct as a value: assign it to its name."""

    name: str
    bases: Body
    fields: Sequence[Field]
    methods: Sequence[Function]
    decorators: Body = ()
    shape: Shape = Shape.CLASS


class Block(Instruction, gc=False):
    """A scope, with the value of its last instruction."""

    body: Body


class If(Instruction, gc=False):
    condition: Instruction
    then: Body
    otherwise: Body = ()


class Case(Instruction, gc=False):
    values: Body
    """Compared with the subject, or conditions if there is none. Empty for the default."""
    body: Body


class Switch(Instruction, gc=False):
    subject: Instruction | None
    cases: Sequence[Case]
    falls_through: bool = False
    breakable: bool = True
    """Whether a plain `break` inside it ends it, and not an enclosing loop."""


class Loop(Instruction, gc=False):
    """For iteration, leave out the condition and start the body by loading an `ITEM`."""

    condition: Instruction | None
    body: Body
    step: Body = ()
    runs_once: bool = False
    """The body runs before the first test."""
    label: str = ""


class Handler(Instruction, gc=False):
    name: str
    body: Body


class Try(Instruction, gc=False):
    body: Body
    handlers: Sequence[Handler]
    final: Body = ()
    otherwise: Body = ()


class Jump(Instruction, gc=False):
    """`break`, or with `again`, `continue`."""

    again: bool = False
    label: str = ""


class Return(Instruction, gc=False):
    value: Instruction | None


class Throw(Instruction, gc=False):
    """Also `exit` and `panic`: control does not go on."""

    value: Instruction | None


class Module(Struct, gc=False):
    body: Body
    namespace: str = ""
    """The package whose other files see this one's top-level names; empty if there is none."""
    wildcards: Sequence[str] = ()
    """Specifiers of the modules whose every name is visible here, and exported from here."""
    errors: Sequence[int] = ()
    """Where the syntax is wrong, or of a version that the front end does not fully know."""
