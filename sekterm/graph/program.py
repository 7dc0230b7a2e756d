"""The files of one language, indexed by name, with the scopes that variables live in."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from sekterm.graph.routines import File, Routine, Site
from sekterm.graph.symbols import Type
from sekterm.ir.instructions import Member
from sekterm.ir.units import CALL, EXPORT, FREE, IMPORT, LOAD, NONE, STORE, Form, Unit
from sekterm.languages.imports import Imports


class Cell(NamedTuple):
    """A variable that several functions share."""

    owner: Routine
    name: str


class Index:
    """Where a name occurs, without decoding the functions that lack it."""

    def __init__(self, files: list[File], table: Callable[[Unit], Mapping[str, list[int]]]) -> None:
        self._table = table
        self._files: dict[str, list[File]] = {}
        self._counts: dict[str, int] = {}
        for file in files:
            for name in table(file.unit):
                self._files.setdefault(name, []).append(file)

    def files(self, name: str) -> list[File]:
        return self._files.get(name, [])

    def count(self, name: str) -> int:
        """In how many functions."""
        if name not in self._counts:
            self._counts[name] = sum(len(self._table(file.unit)[name]) for file in self.files(name))
        return self._counts[name]

    def sites(self, name: str, *forms: Form, files: list[File] | None = None) -> Iterator[Site]:
        for file in self.files(name) if files is None else files:
            for index in self._table(file.unit).get(name, ()):
                routine = file.routine(index)
                for at in routine.named(name, *forms):
                    yield Site(routine, at)


class Program:
    def __init__(self, language: str, units: Mapping[str, Unit], imports: Imports) -> None:
        self.language = language
        self.imports = imports
        self.files = {path: File(path, units[path]) for path in sorted(units)}
        files = list(self.files.values())
        self.calls = Index(files, lambda unit: unit.calls)
        self.reads = Index(files, lambda unit: unit.reads)
        self.writes = Index(files, lambda unit: unit.writes)
        self.namespaces: dict[str, dict[str, list[File]]] = {}
        for file in files:
            if file.unit.namespace:
                names = self.namespaces.setdefault(file.unit.namespace, {})
                for name in filter(
                    imports.shared, file.unit.procedures[0].shared - file.unit.borrowed
                ):
                    names.setdefault(name, []).append(file)
        self._located: dict[tuple[File, str], tuple[str, ...]] = {}
        self._visible: dict[tuple[File, str], tuple[Routine, ...]] = {}
        self._writers: dict[str, list[File]] = {}
        self._readers: dict[Cell, list[Site]] = {}
        self._definitions: dict[Cell, list[Site]] = {}

    def call_sites(self, name: str) -> Iterator[Site]:
        return self.calls.sites(name, CALL)

    def types(self) -> Iterator[Type]:
        for file in self.files.values():
            yield from (Type(file, index) for index in range(len(file.unit.classes)))

    def routines(self) -> Iterator[Routine]:
        for file in self.files.values():
            yield from file.routines()

    @cached_property
    def functions(self) -> dict[str, list[tuple[File, int]]]:
        """Every function by its own name."""
        found: dict[str, list[tuple[File, int]]] = {}
        for file in self.files.values():
            for index, procedure in enumerate(file.unit.procedures):
                found.setdefault(procedure.name, []).append((file, index))
        return found

    @cached_property
    def accessors(self) -> frozenset[str]:
        return frozenset(
            procedure.name
            for file in self.files.values()
            for procedure in file.unit.procedures
            if procedure.member >= Member.GETTER
        )

    @cached_property
    def typed_fields(self) -> frozenset[str]:
        fields = (field for cls in self.types() for field in cls.record.fields)
        return frozenset(
            field.name for field in fields if field.type not in ("", "String", "string", "str")
        )

    @cached_property
    def renames(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = {}
        for file in self.files.values():
            for original, alias in file.unit.renames:
                found.setdefault(original, {})[alias] = None
        return found

    def locate(self, file: File, specifier: str) -> tuple[str, ...]:
        places = self._located.get((file, specifier))
        if places is None:
            places = self._located[file, specifier] = tuple(
                self.imports.locate(file.path, specifier)
            )
        return places

    @cached_property
    def importers(self) -> dict[str, list[Site]]:
        """The `IMPORT` nodes that name each file."""
        found: dict[str, list[Site]] = {}
        for file in self.files.values():
            for specifier, indexes in file.unit.imports.items():
                for place in self.locate(file, specifier):
                    if place in self.files:
                        found.setdefault(place, []).extend(
                            Site(routine, at)
                            for routine in map(file.routine, indexes)
                            for at in routine.named(specifier, IMPORT)
                        )
        return found

    def members(self, place: str, name: str, seen: tuple[str, ...] = ()) -> list[Routine]:
        """The top levels that define a name for a module or namespace."""
        if place in self.namespaces:
            return [file.top for file in self.namespaces[place].get(name, ())]
        file = self.files.get(place)
        if file is None or place in seen:
            return []
        if name in file.unit.procedures[0].shared:
            return [file.top]
        return self._from_wildcards(file, name, (*seen, place))

    def _from_wildcards(self, file: File, name: str, seen: tuple[str, ...]) -> list[Routine]:
        for specifier in reversed(file.unit.wildcards):
            for place in self.locate(file, specifier):
                if found := self.members(place, name, seen):
                    return found
        return []

    def owners(self, routine: Routine, name: str) -> tuple[Routine, ...]:
        """The routines whose variable a name is. A name that none declares is the file's own."""
        scope = routine.base
        while scope.parent is not None:
            if name in scope.procedure.shared:
                return (scope,)
            scope = scope.parent
        file = scope.file
        found = self._visible.get((file, name))
        if found is None:
            found = self._visible[file, name] = tuple(self._top_owners(file, name)) or (scope,)
        return found

    def _top_owners(self, file: File, name: str) -> list[Routine]:
        if not self.imports.shared(name):
            related = self._includes.get(file, ())
            return [file.top] + [other.top for other in related if name in other.unit.writes]
        if name in file.unit.procedures[0].shared:
            return [file.top]
        namespace = file.unit.namespace
        shared = self.members(namespace, name) if namespace else []
        # A folder's own definition is the likelier one when several apps share a namespace.
        folder = file.path.rpartition("/")[0]
        near = [top for top in shared if top.file.path.rpartition("/")[0] == folder]
        return near or shared or self._from_wildcards(file, name, ())

    @cached_property
    def _includes(self) -> dict[File, list[File]]:
        """For each file, those whose top-level variables it can see."""
        down: dict[File, dict[File, None]] = {}
        up: dict[File, dict[File, None]] = {}
        for path, sites in self.importers.items():
            for site in sites:
                if site.node.flag:
                    down.setdefault(site.routine.file, {})[self.files[path]] = None
                    up.setdefault(self.files[path], {})[site.routine.file] = None
        related = {}
        for file in (*down, *up):
            found = [file, *up.get(file, ())]
            for each in found:
                found += [other for other in down.get(each, ()) if other not in found]
            related[file] = found[1:]
        return related

    def cell_written(self, routine: Routine, name: str) -> Cell:
        return Cell(self.owners(routine, name)[0], name)

    def definitions(self, cell: Cell) -> list[Site]:
        """The `EXPORT` nodes that write a variable."""
        found = self._definitions.get(cell)
        if found is None:
            file = cell.owner.file
            files = [file]
            if cell.owner.index == 0 and file.unit.namespace:
                files += [f for f in self._outside_writers(cell.name) if f is not file]
            sites = self.writes.sites(cell.name, EXPORT, files=files)
            found = [site for site in sites if self.cell_written(site.routine, cell.name) == cell]
            self._definitions[cell] = found
        return found

    def _outside_writers(self, name: str) -> list[File]:
        """The files that write a name which they do not declare."""
        found = self._writers.get(name)
        if found is None:
            files = self.writes.files(name) if self.imports.shared(name) else ()
            found = self._writers[name] = [
                file for file in files if name not in file.unit.procedures[0].shared
            ]
        return found

    def readers(self, cell: Cell) -> list[Site]:
        """The `FREE` nodes that read a variable."""
        found = self._readers.get(cell)
        if found is None:
            owner, name = cell
            files = [owner.file]
            if owner.index == 0:
                files = [f for f in self.reads.files(name) if owner in self.owners(f.top, name)]
            sites = self.reads.sites(name, FREE, files=files)
            found = self._readers[cell] = [
                s for s in sites if owner in self.owners(s.routine, name)
            ]
        return found

    def loads(self, name: str) -> Iterator[Site]:
        return self.reads.sites(name, LOAD)

    def stores(self, name: str, files: list[File] | None = None) -> Iterator[Site]:
        return self.writes.sites(name, STORE, files=files)

    def forget(self) -> None:
        for file in self.files.values():
            file.forget()


def closure_site(routine: Routine) -> Site | None:
    node = routine.procedure.node
    return None if node == NONE or routine.parent is None else Site(routine.parent, node)
