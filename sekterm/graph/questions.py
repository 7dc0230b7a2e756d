"""The ways to find a file's functions: by a name, or by what they look like.

Each is plain data, so that a later scan can put it to an edited file and compare the answers.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum

from msgspec import Struct

from sekterm.graph.words import says
from sekterm.ir.instructions import Member
from sekterm.ir.units import Procedure, Unit


class Table(IntEnum):
    """From a name to the functions that it occurs in, or that it names."""

    CALLS = 0
    READS = 1
    WRITES = 2
    IMPORTS = 3
    FUNCTIONS = 4
    METHODS = 5
    """Under their class's name."""
    ATTACHED = 6
    """The same for those that are declared outside their class."""
    DECLARED = 7
    """The top level, under each of its shared variables."""
    EXPORTED = 8
    """The same, for those that the file gives to its namespace."""


def table_of(unit: Unit, table: Table) -> Mapping[str, Sequence[int]]:
    procedures = unit.procedures
    match table:
        case Table.FUNCTIONS:
            return _grouped((each.name, index) for index, each in enumerate(procedures))
        case Table.METHODS:
            return _grouped((each.name, index) for each in unit.classes for index in each.methods)
        case Table.ATTACHED:
            return _grouped(
                (each.owner, index) for index, each in enumerate(procedures) if each.owner
            )
        case Table.DECLARED:
            return dict.fromkeys(procedures[0].shared, (0,))
        case Table.EXPORTED:
            names = procedures[0].shared - unit.borrowed if unit.namespace else ()
            return dict.fromkeys(names, (0,))
    return (unit.calls, unit.reads, unit.writes, unit.imports)[table]


def _grouped(pairs: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for name, index in pairs:
        found.setdefault(name, []).append(index)
    return found


class _Question(Struct, frozen=True, array_like=True, tag=True):
    def fits(self, procedure: Procedure) -> bool:
        return True

    def answer(self, unit: Unit) -> list[int]:
        return [index for index, each in enumerate(unit.procedures) if self.fits(each)]


class Every(_Question, frozen=True):
    pass


class Decorated(_Question, frozen=True):
    def fits(self, procedure: Procedure) -> bool:
        return bool(procedure.decorators)


class Accessors(_Question, frozen=True):
    def fits(self, procedure: Procedure) -> bool:
        return procedure.member >= Member.GETTER


class Public(_Question, frozen=True):
    def fits(self, procedure: Procedure) -> bool:
        return procedure.public and not procedure.abstract


class Taking(_Question, frozen=True):
    """A parameter with one of these names or, with `annotated`, any that has an annotation."""

    names: frozenset[str]
    annotated: bool

    def fits(self, procedure: Procedure) -> bool:
        return any(
            slot.name in self.names or (self.annotated and slot.decorators)
            for slot in procedure.slots
        )


class Shaped(_Question, frozen=True):
    """The first parameters match these patterns, by name or by type."""

    patterns: tuple[str, ...]
    names: tuple[str, ...]
    """If there are any, it has one of them."""

    def answer(self, unit: Unit) -> list[int]:
        patterns = list(map(re.compile, self.patterns))
        return [
            index
            for index, procedure in enumerate(unit.procedures)
            if len(procedure.slots) > len(patterns)
            and (not self.names or procedure.name in self.names)
            and all(
                pattern.fullmatch(slot.name) or (slot.type and pattern.fullmatch(slot.type))
                for pattern, slot in zip(patterns, procedure.slots[1:], strict=False)
            )
        ]


class Saying(_Question, frozen=True):
    """Those under a name that has these words."""

    pattern: str
    tables: tuple[Table, ...]

    def answer(self, unit: Unit) -> list[int]:
        return sorted(
            index
            for table in self.tables
            for name, indexes in table_of(unit, table).items()
            if says(self.pattern, name)
            for index in indexes
        )


type Question = Every | Decorated | Accessors | Public | Taking | Shaped | Saying


class Outline(Struct, frozen=True):
    """What every analysis reads of every file."""

    namespace: str
    wildcards: tuple[str, ...]
    typed_fields: list[str]
    """Those with a declared type other than text."""
    unknown: int


def outline_of(unit: Unit) -> Outline:
    fields = (field for record in unit.classes for field in record.fields)
    typed = [field.name for field in fields if field.type not in ("", "String", "string", "str")]
    return Outline(unit.namespace, unit.wildcards, typed, unit.unknown)


def derived_classes(unit: Unit) -> list[int]:
    """Those with a base or a decorator. Any other is reached only through its name."""
    return [index for index, each in enumerate(unit.classes) if each.bases or each.decorators]
