"""All that one analysis read of a program. An edit outside it cannot change the results."""

from collections.abc import Callable

import msgspec
from msgspec import Raw, Struct

from sekterm.core.candidates import Location
from sekterm.graph.bodies import Body
from sekterm.graph.files import File
from sekterm.graph.program import Program
from sekterm.graph.questions import Question, Table
from sekterm.graph.texts import Quote, Texts
from sekterm.ir.units import Form


class BodyPrint(Struct, array_like=True, gc=False):
    """The questions that each view of a `Body` was asked."""

    nodes: list[int]
    uses: list[int]
    every: list[Form]
    named: list[tuple[str, tuple[Form, ...]]]
    longer_than: list[int]
    control: bool
    whole: bool


class FilePrint(Struct, array_like=True, gc=False):
    unit: bytes
    whole: bool
    routines: dict[int, BodyPrint | None]
    """None where only the signature was read."""
    classes: list[int]
    names: set[tuple[Table, str]]
    questions: set[Question]
    spans: list[tuple[tuple[int, int], Location]]
    quotes: list[tuple[tuple[Location, bool], Quote]]


class Footprint(Struct):
    files: dict[str, Raw]
    """Each is a `FilePrint`, which stays encoded unless its file is edited."""
    names: dict[Table, set[str]]
    renamed: set[str]
    questions: set[Question]
    """These, and the names, were asked of every file."""
    function_count: int


def footprint_of(program: Program, texts: Texts, unit: Callable[[str], bytes]) -> Footprint:
    """`unit` gives a file's encoded unit."""
    files = {
        path: Raw(msgspec.msgpack.encode(_file_print(file, texts, unit(path))))
        for path, file in program.files.items()
    }
    names = {table: index.names_asked for table, index in program.indexes.items()}
    return Footprint(files, names, set(program.renames), program.questions, program.function_count)


def _file_print(file: File, texts: Texts, unit: bytes) -> FilePrint:
    return FilePrint(
        unit,
        _was_read(file, "unit"),
        {
            index: _body_print(routine.body) if _was_read(routine, "body") else None
            for index, routine in file.routines.items()
        },
        list(file.records),
        file.names_asked,
        file.questions,
        list(texts.spans[file.path].items()),
        list(texts.quotes[file.path].items()),
    )


def _body_print(body: Body) -> BodyPrint:
    return BodyPrint(
        list(body.nodes),
        list(body.uses),
        list(body.every),
        list(body.named),
        list(body.longer_than),
        _was_read(body, "control"),
        _was_read(body, "whole"),
    )


def _was_read(owner: object, cached_property: str) -> bool:
    return cached_property in vars(owner)
