"""A file as the engine sees it. Every way into its unit leaves a trace, for its footprint."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from sekterm.graph.bodies import Asked
from sekterm.graph.questions import Question, Table, derived_classes, outline_of, table_of
from sekterm.graph.routines import Routine
from sekterm.ir.units import ClassRecord, Unit


class File:
    def __init__(self, path: str, unit: Unit) -> None:
        self.path = path
        self._unit = unit
        self.outline = outline_of(unit)
        self.derived = derived_classes(unit)
        self.routines = Asked[int, Routine](self._routine)
        self.records = Asked[int, ClassRecord](unit.classes.__getitem__)
        self.names_asked: set[tuple[Table, str]] = set()
        self.questions: set[Question] = set()
        self._tables = Asked[Table, Mapping[str, Sequence[int]]](partial(table_of, unit))

    def _routine(self, index: int) -> Routine:
        return Routine(self, index, self._unit.procedures[index])

    @cached_property
    def unit(self) -> Unit:
        """Whoever reads this depends on all of the file."""
        return self._unit

    def routine(self, index: int) -> Routine:
        return self.routines[index]

    @property
    def top(self) -> Routine:
        return self.routines[0]

    def look_up(self, table: Table, name: str) -> Sequence[int]:
        self.names_asked.add((table, name))
        return self._tables[table].get(name, ())

    def declares(self, name: str) -> bool:
        """Whether it has a top-level variable of this name that functions can see."""
        return bool(self.look_up(Table.DECLARED, name))

    def ask(self, question: Question) -> list[Routine]:
        self.questions.add(question)
        return [self.routines[index] for index in question.answer(self._unit)]

    def forget(self) -> None:
        for routine in self.routines.values():
            routine.forget()
