"""The operations of the tree's OpenAPI documents, each with the function that it names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from sekterm.core.errors import InputError
from sekterm.graph.program import Program
from sekterm.graph.routines import Routine
from sekterm.library.documents import parse_document

_METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
_SUFFIXES = (".yaml", ".yml", ".json")


class Operation(Struct, frozen=True):
    method: str
    path: str
    handler: Routine
    schemes: tuple[str, ...]
    """The security schemes that it asks for."""


class _Operation(Struct):
    name: str = field(name="operationId", default="")
    controller: str = field(name="x-openapi-router-controller", default="")
    older_controller: str = field(name="x-swagger-router-controller", default="")
    security: list[dict[str, Any]] | None = None


class _Document(Struct):
    paths: dict[str, dict[str, Any]]
    base: str = field(name="basePath", default="")
    security: list[dict[str, Any]] = field(default_factory=list)


def operations(program: Program) -> Iterator[Operation]:
    layout = program.imports.layout
    for path in sorted(path for path in layout.paths if path.endswith(_SUFFIXES)):
        if layout.finds(path, "operationId"):
            try:
                document = msgspec.convert(parse_document(layout.read(path), Path(path)), _Document)
                yield from _operations(program, document)
            except InputError, msgspec.ValidationError:
                continue  # Any file may mention the word without being such a document.


def _operations(program: Program, document: _Document) -> Iterator[Operation]:
    for path, item in document.paths.items():
        for method in filter(item.__contains__, _METHODS):
            stated = msgspec.convert(item[method], _Operation)
            dotted = f"{stated.controller or stated.older_controller}.{stated.name}".lstrip(".")
            module, _, name = dotted.rpartition(".")
            security = document.security if stated.security is None else stated.security
            # An empty alternative makes the others optional.
            schemes = tuple(key for each in security for key in each) if all(security) else ()
            for handler in program.functions.routines(name) if name else ():
                if f"/{handler.file.path}".rpartition(".")[0].endswith(
                    "/" + module.replace(".", "/")
                ):
                    full = document.base.rstrip("/") + path
                    yield Operation(method.upper(), full, handler, schemes)
