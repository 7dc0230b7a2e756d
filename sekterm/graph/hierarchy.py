"""Classes: their bases, their subclasses and their methods."""

from functools import cached_property
from typing import TYPE_CHECKING

from sekterm.graph.bodies import Asked
from sekterm.graph.questions import Table
from sekterm.graph.routines import Routine
from sekterm.graph.symbols import Type
from sekterm.ir.instructions import Shape
from sekterm.ir.units import NONE

if TYPE_CHECKING:
    from sekterm.graph.resolver import Resolver


class Hierarchy:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._program = resolver.program
        self._lineages: dict[Type, tuple[Type | str, ...]] = {}
        self._methods = Asked(self._find_methods)
        self.declaring = Asked(self._find_declaring)
        """The classes that declare methods of each name, with those."""
        self._descendants: dict[Type, tuple[Type, ...]] = {}

    def lineage(self, cls: Type) -> tuple[Type | str, ...]:
        """The class, then its ancestors, each before its own bases. Library bases are names."""
        found = self._lineages.get(cls)
        if found is None:
            self._lineages[cls] = (cls,)
            order: list[Type | str] = []
            for base in cls.record.bases:
                for symbol in self._resolver.resolve(cls.home, base):
                    if isinstance(symbol, Type):
                        order += self.lineage(symbol)
                    elif isinstance(symbol, str):
                        order += self._resolver.libraries.result(symbol)
            # Keeping a repeated ancestor's last place puts it after all of its subclasses.
            ancestors = reversed(dict.fromkeys(base for base in reversed(order) if base != cls))
            found = self._lineages[cls] = (cls, *ancestors)
        return found

    def methods(self, cls: Type) -> list[Routine]:
        """Those that the class itself declares."""
        return self._methods[cls]

    def _find_methods(self, cls: Type) -> list[Routine]:
        name = cls.record.name
        inside = map(cls.file.routine, cls.file.look_up(Table.METHODS, name))
        outside = self._program.indexes[Table.ATTACHED].routines(name)
        return [each for each in (*inside, *outside) if self.class_of(each) == cls]

    def own(self, cls: Type, name: str) -> list[Routine]:
        """Those of one name."""
        return self.declaring[name].get(cls, [])

    def _find_declaring(self, name: str) -> dict[Type, list[Routine]]:
        found: dict[Type, list[Routine]] = {}
        for routine in self._program.functions.routines(name) if name else ():
            if cls := self.class_of(routine):
                found.setdefault(cls, []).append(routine)
        return found

    def class_of(self, routine: Routine) -> Type | None:
        procedure = routine.procedure
        if procedure.cls != NONE:
            return Type(routine.file, procedure.cls)
        if procedure.owner:
            named = self._resolver.variable(routine.file.top, procedure.owner)
            return next((symbol for symbol in named if isinstance(symbol, Type)), None)
        return None

    def inherited(self, cls: Type, name: str, skip: int = 0) -> list[Routine]:
        """The nearest definition of a method, with the ancestors' overloads of other arities."""
        found: list[Routine] = []
        declaring = self.declaring[name]
        for ancestor in self.lineage(cls)[skip:] if declaring else ():
            if type(ancestor) is Type and (methods := declaring.get(ancestor)):
                taken = {len(r.procedure.slots) for r in found if not r.procedure.abstract}
                found += [r for r in methods if len(r.procedure.slots) not in taken]
                if not self._program.imports.overloads and any(
                    not routine.procedure.abstract for routine in found
                ):
                    break
        return found

    def descendants(self, cls: Type) -> tuple[Type, ...]:
        found = self._descendants.get(cls)
        if found is None:
            self._descendants[cls] = ()
            if cls.record.shape is Shape.STRUCTURAL:
                found = self._implementers(cls)
            else:
                found = tuple(self._subclasses(cls))
            self._descendants[cls] = found
        return found

    @cached_property
    def _by_base_name(self) -> dict[str, list[Type]]:
        found: dict[str, list[Type]] = {}
        for cls in self._program.derived:
            for name in cls.record.base_names:
                found.setdefault(name, []).append(cls)
        return found

    def _subclasses(self, cls: Type) -> list[Type]:
        found, pending, program = dict[Type, None](), [cls], self._program
        for parent in pending:
            name = parent.record.name.rpartition(".")[2]
            names = (name, *program.renames[name])
            others = [other for each in names for other in self._by_base_name.get(each, ())]
            if program.imports.exports:
                for site in program.importers.get(parent.file.path, ()):
                    file = site.routine.file
                    others += [Type(file, index) for index in file.derived]
            for other in others:
                if other not in found and cls in self.lineage(other)[1:]:
                    found[other] = None
                    pending.append(other)
        return list(found)

    def _implementers(self, interface: Type) -> tuple[Type, ...]:
        ancestors = [each for each in self.lineage(interface) if isinstance(each, Type)]
        required = [r.procedure.name for each in ancestors for r in self.methods(each)]
        if not required:
            return ()
        return tuple(
            cls
            for cls in self.declaring[required[0]]
            if cls.record.shape is not Shape.STRUCTURAL
            and all(self.inherited(cls, name) for name in required)
        )
