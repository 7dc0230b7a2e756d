"""The files of one language, indexed by name, with the scopes that variables live in."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from sekterm.graph.bodies import Asked
from sekterm.graph.files import File
from sekterm.graph.includes import Includes
from sekterm.graph.index import Index
from sekterm.graph.questions import Accessors, Question, Table
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Type
from sekterm.ir.units import CALL, EXPORT, FREE, IMPORT, LOAD, NONE, STORE, Unit
from sekterm.languages.imports import Imports

_SIZE_STEP = 256


def rough_size(functions: int) -> int:
    """Rounded up, so that an edit seldom changes it."""
    return -(-functions // _SIZE_STEP) * _SIZE_STEP


class Cell(NamedTuple):
    """A variable that several functions share."""

    owner: Routine
    name: str


class Program:
    def __init__(self, language: str, units: Mapping[str, Unit], imports: Imports) -> None:
        self.language = language
        self.imports = imports
        self.files = {path: File(path, units[path]) for path in sorted(units)}
        self._units = {file: units[path] for path, file in self.files.items()}
        self.indexes = Asked[Table, Index](partial(Index, self._units))
        self.calls = self.indexes[Table.CALLS]
        self.reads = self.indexes[Table.READS]
        self.writes = self.indexes[Table.WRITES]
        self.functions = self.indexes[Table.FUNCTIONS]
        self.namespaces = imports.layout.namespaces
        self.questions: set[Question] = set()
        self.function_count = sum(len(unit.procedures) for unit in units.values())
        self.size = rough_size(self.function_count)
        self.renames = Asked[str, tuple[str, ...]](lambda name: tuple(self._renames.get(name, ())))
        """The shared variables and fields that take the value of one with each name."""
        self._members = Asked(self._exported)
        self._located: dict[tuple[File, str], tuple[str, ...]] = {}
        self._visible: dict[tuple[File, str], tuple[Routine, ...]] = {}
        self._writers: dict[str, list[File]] = {}
        self._readers: dict[Cell, list[Site]] = {}
        self._definitions: dict[Cell, list[Site]] = {}
        # A bundle has thousands of variables of one name, so each file's uses are sorted out once.
        self._written = Asked(self._writes_by_owner)
        self._read = Asked(self._reads_by_owner)
        self._reading = Asked(self._readers_by_owner)

    def call_sites(self, name: str) -> Iterator[Site]:
        return self.calls.sites(name, CALL)

    def ask(self, question: Question) -> list[Routine]:
        self.questions.add(question)
        units = self._units.items()
        return [file.routines[index] for file, unit in units for index in question.answer(unit)]

    @cached_property
    def derived(self) -> list[Type]:
        """The classes with a base or a decorator."""
        return [Type(file, index) for file in self.files.values() for index in file.derived]

    @cached_property
    def accessors(self) -> frozenset[str]:
        return frozenset(routine.procedure.name for routine in self.ask(Accessors()))

    @cached_property
    def typed_fields(self) -> frozenset[str]:
        return frozenset(name for file in self._units for name in file.outline.typed_fields)

    @cached_property
    def _renames(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = {}
        for unit in self._units.values():
            for original, alias in unit.renames:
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
        index = self.indexes[Table.IMPORTS]
        for file, unit in self._units.items():
            for specifier in unit.imports:
                # Now the result rests on all who import it. No edit brings a wholly new specifier.
                index.files(specifier)
                for place in filter(self.files.__contains__, self.locate(file, specifier)):
                    found.setdefault(place, []).extend(index.sites(specifier, IMPORT, files=[file]))
        return found

    def members(self, place: str, name: str, seen: tuple[str, ...] = ()) -> list[Routine]:
        """The top levels that define a name for a module or namespace."""
        if place in self.namespaces:
            return self._members[name].get(place, [])
        file = self.files.get(place)
        if file is None or place in seen:
            return []
        if file.declares(name):
            return [file.top]
        return self._from_wildcards(file, name, (*seen, place))

    def _exported(self, name: str) -> dict[str, list[Routine]]:
        """The top levels that give a name to each namespace."""
        found: dict[str, list[Routine]] = {}
        for top in self.indexes[Table.EXPORTED].routines(name) if self.imports.shared(name) else ():
            found.setdefault(top.file.outline.namespace, []).append(top)
        return found

    def _from_wildcards(self, file: File, name: str, seen: tuple[str, ...]) -> list[Routine]:
        for specifier in reversed(file.outline.wildcards):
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
            related = self._includes.seen_from[file]
            writers = filter(related.__contains__, self.writes.files(name) if related else ())
            return [file.top, *(other.top for other in sorted(writers, key=related.__getitem__))]
        if file.declares(name):
            return [file.top]
        namespace = file.outline.namespace
        shared = self.members(namespace, name) if namespace else []
        # A folder's own definition is the likelier one when several apps share a namespace.
        folder = file.path.rpartition("/")[0]
        near = [top for top in shared if top.file.path.rpartition("/")[0] == folder]
        return near or shared or self._from_wildcards(file, name, ())

    @cached_property
    def _includes(self) -> Includes:
        return Includes(self.files, self.importers)

    def cell_written(self, routine: Routine, name: str) -> Cell:
        return Cell(self.owners(routine, name)[0], name)

    def definitions(self, cell: Cell) -> list[Site]:
        """The `EXPORT` nodes that write a variable."""
        found = self._definitions.get(cell)
        if found is None:
            file = cell.owner.file
            files = [file]
            if cell.owner.index == 0 and file.outline.namespace:
                files += [f for f in self._outside_writers(cell.name) if f is not file]
            written = (self._written[each, cell.name].get(cell.owner, ()) for each in files)
            found = self._definitions[cell] = list(chain.from_iterable(written))
        return found

    def _writes_by_owner(self, place: tuple[File, str]) -> dict[Routine, list[Site]]:
        file, name = place
        found: dict[Routine, list[Site]] = {}
        for site in self.writes.sites(name, EXPORT, files=[file]):
            found.setdefault(self.cell_written(site.routine, name).owner, []).append(site)
        return found

    def _outside_writers(self, name: str) -> list[File]:
        """The files that write a name which they do not declare."""
        found = self._writers.get(name)
        if found is None:
            files = self.writes.files(name) if self.imports.shared(name) else ()
            found = self._writers[name] = [file for file in files if not file.declares(name)]
        return found

    def readers(self, cell: Cell) -> list[Site]:
        """The `FREE` nodes that read a variable."""
        found = self._readers.get(cell)
        if found is None:
            owner, name = cell
            files = [owner.file] if owner.index else self._reading[name].get(owner, [])
            read = (self._read[file, name].get(owner, ()) for file in files)
            found = self._readers[cell] = list(chain.from_iterable(read))
        return found

    def _readers_by_owner(self, name: str) -> dict[Routine, list[File]]:
        found: dict[Routine, list[File]] = {}
        for file in self.reads.files(name):
            for owner in dict.fromkeys(self.owners(file.top, name)):
                found.setdefault(owner, []).append(file)
        return found

    def _reads_by_owner(self, place: tuple[File, str]) -> dict[Routine, list[Site]]:
        file, name = place
        found: dict[Routine, list[Site]] = {}
        for site in self.reads.sites(name, FREE, files=[file]):
            for owner in dict.fromkeys(self.owners(site.routine, name)):
                found.setdefault(owner, []).append(site)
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
