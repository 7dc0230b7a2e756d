"""What a node can stand for. A plain string is a name outside the tree, like `os.path.join`."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from sekterm.graph.files import File
from sekterm.graph.routines import Routine
from sekterm.ir.units import ClassRecord

ELEMENT = "[*]"
"""The part of a library name that stands for any element."""
_LONGEST_NAME = 9


class Type(Struct, frozen=True):
    file: File
    index: int

    @property
    def record(self) -> ClassRecord:
        return self.file.records[self.index]

    @property
    def home(self) -> Routine:
        return self.file.routine(self.record.procedure)


class Instance(Struct, frozen=True):
    of: Type | Routine
    exact: bool = False
    """It is of this very class, not of a subclass."""


class Super(Struct, frozen=True):
    of: Type


class Literal(Struct, frozen=True):
    """The object that a `BUILD` node makes."""

    routine: Routine
    at: int


class Space(Struct, frozen=True):
    """A module or a package of the tree. Names that it lacks fall back to `library`."""

    places: tuple[str, ...]
    library: str


class Elements(Struct, frozen=True):
    """A container with a declared element type."""

    of: Symbols


type Symbol = str | Routine | Type | Instance | Super | Literal | Space | Elements
type Symbols = tuple[Symbol, ...]
"""Ordered and without repeats. Sets are avoided, since their order would vary between runs."""


class Libraries(Struct, frozen=True):
    """What the models say about library names."""

    aliases: Mapping[str, tuple[str, ...]] = {}
    known: frozenset[str] = frozenset()
    """Every modelled name, and every prefix of one."""
    wrappers: frozenset[str] = frozenset()
    importers: frozenset[str] = frozenset()
    methods: frozenset[str] = frozenset()
    """Names so common in libraries that they say nothing about a method of the tree."""

    def member(self, name: str, key: str) -> tuple[str, ...]:
        if name.count(".") >= _LONGEST_NAME and name.removesuffix("()") not in self.known:
            return ()
        special = key.isdigit() or key.startswith("<")
        return self.named(f"{name.removesuffix('()')}.{ELEMENT if special else key}")

    def result(self, name: str) -> tuple[str, ...]:
        return self.named(name.removesuffix("()") + "()")

    def named(self, name: str) -> tuple[str, ...]:
        return self.aliases.get(name) or (name,)


def is_singleton(symbol: Symbol) -> bool:
    """Whether it is a library's global, such as `flask.g`, on which a program may keep things."""
    return isinstance(symbol, str) and symbol.count(".") <= 1 and not symbol.endswith(")")


def unique(symbols: Iterable[Symbol]) -> Symbols:
    return tuple(dict.fromkeys(symbols))
