"""Classes: their bases, their subclasses and their methods."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from sekterm.graph.routines import File, Routine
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
        self._methods: dict[Type, dict[str, list[Routine]]] = {}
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

    def methods(self, cls: Type) -> dict[str, list[Routine]]:
        """Those that the class itself declares."""
        found = self._methods.get(cls)
        if found is None:
            found = self._methods[cls] = {}
            declared = [(cls.file, index) for index in cls.record.methods]
            declared += self._attached.get((cls.file.unit.namespace, cls.record.name), ())
            for file, index in declared:
                routine = file.routine(index)
                found.setdefault(routine.procedure.name, []).append(routine)
        return found

    @cached_property
    def _attached(self) -> dict[tuple[str, str], list[tuple[File, int]]]:
        found: dict[tuple[str, str], list[tuple[File, int]]] = {}
        for file in self._program.files.values():
            for index, procedure in enumerate(file.unit.procedures):
                if procedure.owner:
                    key = file.unit.namespace, procedure.owner
                    found.setdefault(key, []).append((file, index))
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
        for ancestor in self.lineage(cls)[skip:]:
            if isinstance(ancestor, Type) and (methods := self.methods(ancestor).get(name)):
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
        for cls in self._program.types():
            for name in cls.record.base_names:
                found.setdefault(name, []).append(cls)
        return found

    def _subclasses(self, cls: Type) -> list[Type]:
        found, pending, program = dict[Type, None](), [cls], self._program
        for parent in pending:
            name = parent.record.name.rpartition(".")[2]
            names = (name, *program.renames.get(name, ()))
            others = [other for each in names for other in self._by_base_name.get(each, ())]
            if program.imports.exports:
                for site in program.importers.get(parent.file.path, ()):
                    file = site.routine.file
                    others += [Type(file, index) for index in range(len(file.unit.classes))]
            for other in others:
                if other not in found and cls in self.lineage(other)[1:]:
                    found[other] = None
                    pending.append(other)
        return list(found)

    def _implementers(self, interface: Type) -> tuple[Type, ...]:
        ancestors = [each for each in self.lineage(interface) if isinstance(each, Type)]
        required = [name for each in ancestors for name in self.methods(each)]
        if not required:
            return ()
        definers = self._program.functions[required[0]]
        classes = dict.fromkeys(self.class_of(file.routine(index)) for file, index in definers)
        return tuple(
            cls
            for cls in classes
            if cls is not None
            and cls.record.shape is not Shape.STRUCTURAL
            and all(self.inherited(cls, name) for name in required)
        )
