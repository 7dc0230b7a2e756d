"""The names by which a query, or a lesson, can know a function, a class or a value."""

from collections.abc import Iterable

from sekterm.graph.files import File
from sekterm.graph.resolver import Resolver
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Symbol, Type
from sekterm.ir.instructions import CONSTRUCTOR

_CONSTRUCTORS = {"python": "__init__", "javascript": "constructor", "php": "__construct"}


def forms(name: str, language: str) -> tuple[str, ...]:
    """The name, then the other ways in which people write it."""
    if name == CONSTRUCTOR and language in _CONSTRUCTORS:
        return name, _CONSTRUCTORS[language]
    bare = name.rpartition("\\")[2].removeprefix("$")
    return (name,) if bare == name else (name, bare)


def full_names(file: File, qualified: str) -> tuple[str, ...]:
    """`path:Class.name`, then the dotted name."""
    module = file.unit.namespace or file.path.rpartition(".")[0].replace("/", ".")
    return f"{file.path}:{qualified}", f"{module}.{qualified}"


def target_of(routine: Routine) -> str:
    """As a lesson names it."""
    qualified = routine.procedure.qualified.removesuffix(f".{CONSTRUCTOR}")
    return f"{routine.file.path}:{qualified}"


def called_names(resolver: Resolver, call: Site) -> list[str]:
    """The full names of what a call can run."""
    targets = resolver.calls.targets(*call)
    own = [name for r in targets.routines for name in full_names(r.file, r.procedure.qualified)]
    return [*own, *type_names(targets.constructs), *type_names(targets.names)]


def type_names(symbols: Iterable[Symbol]) -> list[str]:
    found: list[str] = []
    for symbol in symbols:
        kind = symbol.of if isinstance(symbol, Instance) else symbol
        if isinstance(kind, Type):
            found += [*full_names(kind.file, kind.record.name), kind.record.name]
        elif isinstance(kind, str):
            found.append(kind.removesuffix("()"))
    return found
