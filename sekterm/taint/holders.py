"""The code that can see an object, or a variable, that another function has written to."""

from sekterm.graph.bodies import Asked
from sekterm.graph.program import Cell
from sekterm.graph.questions import Every
from sekterm.graph.resolver import Resolver
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Space, Type
from sekterm.ir.instructions import CONSTRUCTOR, Member


class Holders:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver, self._program = resolver, resolver.program
        self.static_readers = Asked(self._static_readers)
        self.importers = Asked(self._importers)
        self._member_reads = Asked(self._reads_by_module)
        self.next_methods = Asked(self._next_methods)

    def _static_readers(self, field: tuple[Type | str, str]) -> list[Site]:
        """The reads of a field of a class, or of a library's global object."""
        cls, name = field
        return [
            site
            for site in self._program.loads(name)
            if any(
                self._inherits(base.of if isinstance(base, Instance) else base, cls, name)
                for base in self._resolver.resolve(*site.arg(0))
            )
        ]

    def _inherits(self, holder: object, cls: Type | str, name: str) -> bool:
        if not isinstance(holder, Type):
            return holder == cls
        classes = self._resolver.hierarchy.lineage(holder)
        return cls in classes and not any(
            isinstance(nearer, Type) and name in (field.name for field in nearer.record.fields)
            for nearer in classes[: classes.index(cls)]
        )

    def _importers(self, cell: Cell) -> list[Site]:
        """Where other files get a top-level variable."""
        program = self._program
        if cell.name == program.imports.exports:
            return program.importers.get(cell.owner.file.path, [])
        return [] if program.imports.exports else self._member_reads[cell.name].get(cell.owner, [])

    def _reads_by_module(self, name: str) -> dict[Routine, list[Site]]:
        found: dict[Routine, list[Site]] = {}
        for site in self._program.loads(name):
            spaces = (s for s in self._resolver.resolve(*site.arg(0)) if isinstance(s, Space))
            places = (place for space in spaces for place in space.places)
            for owner in {top for place in places for top in self._program.members(place, name)}:
                found.setdefault(owner, []).append(site)
        return found

    def _next_methods(self, after: tuple[Routine, bool, bool]) -> list[Routine]:
        """Those that an object's holder can call after this one.

        With it come whether the taint has been through such a call already, and whether code
        outside the tree made the call.
        """
        routine, again, outer = after
        users = self._resolver.calls.users
        methods = [
            method
            for symbol in self._resolver.resolve(routine, 0)
            if isinstance(symbol, Instance)
            for method in self._methods_of(symbol, routine, again)
            if method is not routine
            and method.procedure.name != CONSTRUCTOR
            and method.procedure.member is not Member.STATIC
        ]
        # Where the tree makes both calls, their order is already followed.
        called = bool(methods) and not outer and bool(users(routine).calls)
        return [method for method in methods if not (called and users(method).calls)]

    def _methods_of(self, instance: Instance, routine: Routine, again: bool) -> list[Routine]:
        cls, hierarchy = instance.of, self._resolver.hierarchy
        if not isinstance(cls, Type):
            functions = routine.file.ask(Every())
            return [each for each in functions if instance in self._resolver.resolve(each, 0)]
        # A base class's method serves many subclasses, which must not share through it.
        family = [cls] if again else [*hierarchy.lineage(cls), *hierarchy.descendants(cls)]
        return [r for each in family if isinstance(each, Type) for r in hierarchy.methods(each)]
