"""The functions that a published package offers to its users."""

from collections.abc import Iterator

from sekterm.graph.files import File
from sekterm.graph.questions import Every, Public
from sekterm.graph.resolver import Resolver
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Literal, Symbol, Type
from sekterm.ir.instructions import ANY
from sekterm.ir.units import STORE


def public_functions(resolver: Resolver) -> list[Routine]:
    program = resolver.program
    files = [file for path, file in program.files.items() if program.imports.published(path)]
    if program.imports.exports:
        return _Exports(resolver).reachable(files)
    return [routine for file in files for routine in file.ask(Public())]


class _Exports:
    """Where modules export values, the interface is all that a user can reach from them."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._stores: dict[File, dict[Symbol, list[Site]]] = {}

    def reachable(self, files: list[File]) -> list[Routine]:
        resolver = self._resolver
        exports = resolver.program.imports.exports
        found = dict.fromkeys(s for file in files for s in resolver.variable(file.top, exports))
        pending = list(found)
        for symbol in pending:
            for inner in self._inside(symbol):
                if inner not in found and not isinstance(inner, str):
                    found[inner] = None
                    pending.append(inner)
        return [symbol for symbol in found if isinstance(symbol, Routine)]

    def _inside(self, symbol: Symbol) -> Iterator[Symbol]:
        resolver = self._resolver
        holder = symbol.of if isinstance(symbol, Instance) else symbol
        if isinstance(holder, Type):
            for cls in resolver.hierarchy.lineage(holder):
                methods = resolver.hierarchy.methods(cls) if isinstance(cls, Type) else ()
                yield from (each for each in methods if each.procedure.name[:1] not in "_#")
        elif isinstance(symbol, Routine):
            yield Instance(symbol)
            yield from resolver.result(symbol)
        elif isinstance(symbol, Literal):
            yield from resolver.expand(resolver.members.of(symbol, ANY))
        home = holder.routine if isinstance(holder, Literal) else holder
        if isinstance(home, Routine | Type):
            for value in self._stored(home.file).get(symbol, ()):
                values = resolver.resolve(*value)
                if isinstance(symbol, Instance):
                    # What an object keeps in its fields is its own business.
                    values = tuple(each for each in values if isinstance(each, Routine))
                yield from values

    def _stored(self, file: File) -> dict[Symbol, list[Site]]:
        found = self._stores.get(file)
        if found is None:
            found = self._stores[file] = {}
            for routine in file.ask(Every()):
                for store in (Site(routine, at) for at in routine.every(STORE)):
                    if not store.node.name.startswith("_"):
                        for base in self._resolver.resolve(*store.arg(0)):
                            base = Instance(base.of) if isinstance(base, Instance) else base
                            found.setdefault(base, []).append(store.arg(1))
        return found
