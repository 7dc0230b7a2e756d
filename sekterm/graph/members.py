"""What a key of an object, a class or a module can be."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from sekterm.graph.bodies import Asked
from sekterm.graph.files import File
from sekterm.graph.program import Cell
from sekterm.graph.questions import Every
from sekterm.graph.routines import Routine, Site
from sekterm.graph.sieve import Sieve
from sekterm.graph.symbols import (
    Elements,
    Instance,
    Literal,
    Space,
    Super,
    Symbol,
    Symbols,
    Type,
    is_singleton,
)
from sekterm.ir.instructions import (
    ANY,
    CALLABLE,
    CONSTRUCTOR,
    END,
    ITEM,
    KEYS,
    RESULTS,
    SPREAD,
    SPREAD_NAMED,
    Member,
)

if TYPE_CHECKING:
    from sekterm.graph.resolver import Resolver

type Definition = Symbol | Site
"""A symbol, or a node whose value it is."""

PROTOTYPE = "prototype"
_FEW_WRITERS = 8
"""A field that more functions write is looked for only where its object is defined."""


class Members:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._program = resolver.program
        self._found: dict[tuple[Symbol, str], Sequence[Definition]] = {}
        self._stores = Asked(self._stores_of)

    def of(self, symbol: Symbol, key: str) -> Sequence[Definition]:
        if isinstance(symbol, str):
            return self._of_library(symbol, key)
        found = self._found.get((symbol, key))
        if found is None:
            self._found[symbol, key] = ()
            found = self._found[symbol, key] = self._find(symbol, key)
        return found

    def _find(self, symbol: Symbol, key: str) -> Sequence[Definition]:
        match symbol:
            case Space():
                return self._of_space(symbol, key)
            case Literal():
                return self._of_literal(symbol, key)
            case Elements():
                return symbol.of if key in (ANY, ITEM) or key.isdigit() else ()
            case Type() | Routine() if key == PROTOTYPE and self._program.imports.prototypes:
                return (Instance(symbol),)
            case Routine():
                return self._stored(key, [symbol], [symbol.file])
            case Type():
                return self._of_class(symbol, key, static=True)
            case Super():
                return self._of_class(symbol.of, key, skip=1)
            case Instance(of=Type() as cls):
                return self._of_class(cls, key, virtual=not symbol.exact)
            case Instance(of=Routine() as function):
                return self._of_prototype(function, key)
        return ()

    def _of_library(self, name: str, key: str) -> Sequence[Definition]:
        if key in RESULTS:
            return (name,) if key == RESULTS[0] else ()
        if name in self._program.namespaces:
            return self.of(Space((name,), name), key)
        names = self._resolver.libraries.member(name, key)
        if not is_singleton(name) or key not in self._program.writes or key[:1] == "<":
            return names
        if (name, key) not in self._found:
            self._found[name, key] = names
            self._found[name, key] = (*names, *self._stored(key, [name], []))
        return self._found[name, key]

    def values(self, owners: Iterable[Routine], name: str) -> list[Site]:
        """The nodes assigned to a shared variable."""
        definitions = self._program.definitions
        return [site.arg(0) for owner in owners for site in definitions(Cell(owner, name))]

    def _of_space(self, space: Space, key: str) -> Sequence[Definition]:
        program, libraries = self._program, self._resolver.libraries
        if key == ANY:
            files = [program.files[place] for place in space.places if place in program.files]
            return [r for file in files for r in file.ask(Every()) if r.procedure.parent == 0]
        owners = [owner for place in space.places for owner in program.members(place, key)]
        found: list[Definition] = [*self.values(owners, key)]
        library = f"{space.library}.{key}"
        # `from . import x` in a package's own top level defines `x` as the package's `x`.
        children = [child for place in space.places for child in program.imports.child(place, key)]
        if children:
            found.append(Space(tuple(children), library))
        if library in libraries.known or not found:
            found += libraries.member(space.library, key)
        return found

    def _of_literal(self, literal: Literal, key: str) -> Sequence[Definition]:
        routine, resolver = literal.routine, self._resolver
        node = routine.nodes[literal.at]
        found: list[Definition] = []
        for stored, value in zip(node.value or (), node.args, strict=True):
            if stored in (SPREAD, SPREAD_NAMED):
                inner = key if stored == SPREAD_NAMED else ANY
                for symbol in resolver.resolve(routine, value):
                    found += self.of(symbol, inner)
            elif stored == key or (stored != KEYS and key in (ANY, ITEM)):
                found.append(Site(routine, value))
        files = [routine.file]
        found += self._stored(key, [literal], files)
        if key in (ANY, ITEM) or key.isdigit():
            self._found[literal, key] = tuple(
                found
            )  # An appended element may be reached through it.
            found += self._stored(END, [literal], files, near=True)
        if not found and routine.index == 0 and self._program.imports.exports:
            for specifier in routine.file.outline.wildcards:
                for symbol in resolver.module(routine.file, specifier):
                    found += self.of(symbol, key)
        return found

    def _of_prototype(self, function: Routine, key: str) -> Sequence[Definition]:
        files = [function.file]
        found: list[Definition] = [*self._stored(key, [function], files, instances=True)]
        for site in self._stored(PROTOTYPE, [function], files, near=True):
            for symbol in self._resolver.resolve(*site):
                found += self.of(symbol, key)
        return found

    def _of_class(
        self, cls: Type, key: str, *, static: bool = False, skip: int = 0, virtual: bool = False
    ) -> Sequence[Definition]:
        resolver = self._resolver
        hierarchy = resolver.hierarchy
        lineage = hierarchy.lineage(cls)[skip:]
        classes = [each for each in lineage if isinstance(each, Type)]
        if key == ANY:
            return [r for each in classes for r in hierarchy.methods(each)]
        methods = hierarchy.inherited(cls, key, skip)
        overrides: list[Routine] = []
        if virtual and key != CONSTRUCTOR and self._program.functions.more_than(key, len(methods)):
            overrides = [
                r for sub in hierarchy.descendants(cls) for r in hierarchy.inherited(sub, key)
            ]
        found: list[Definition] = [*dict.fromkeys(methods + overrides)]
        if methods and all(routine.procedure.member < Member.GETTER for routine in methods):
            return found
        if key not in (CONSTRUCTOR, CALLABLE):
            for each in classes:
                for field in each.record.fields:
                    if field.name == key and field.type:
                        found += resolver.declared(each.home, field.type)
            owners: list[Symbol] = [*classes, *(hierarchy.descendants(cls) if virtual else ())]
            files = [each.file for each in classes]
            found += self._stored(key, owners, files, instances=not static, statics=True)
        if len(found) == len(overrides):
            for base in lineage:
                if isinstance(base, str):
                    name = base.removesuffix("()")
                    found += (name,) if key == CONSTRUCTOR else resolver.libraries.member(name, key)
                    if key == name.rpartition(".")[2]:
                        found.append(base)  # An embedded type is also a field of its own name.
        return found

    def _stored(
        self,
        key: str,
        owners: Sequence[Symbol],
        files: list[File],
        *,
        near: bool = False,
        instances: bool = False,
        statics: bool = False,
    ) -> list[Site]:
        """The values stored under a key of these objects, or of their instances."""
        program = self._program
        if key not in program.writes:
            return []
        anywhere = not near and key != ANY and not program.writes.more_than(key, _FEW_WRITERS)
        wanted: list[Symbol] = [*owners] if statics or not instances else []
        if instances:
            wanted += [Instance(each) for each in owners if isinstance(each, Type | Routine)]
        places = [None] if anywhere else dict.fromkeys(files)
        return [site.arg(1) for file in places for site in self._stores[key, file].sites(wanted)]

    def _stores_of(self, place: tuple[str, File | None]) -> Sieve:
        key, file = place
        return Sieve(self._program.stores(key, [file] if file else None), self._objects_written)

    def _objects_written(self, store: Site) -> Symbols | None:
        bases = self._resolver.settled(store.arg(0))
        return bases and tuple(Instance(b.of) if isinstance(b, Instance) else b for b in bases)
