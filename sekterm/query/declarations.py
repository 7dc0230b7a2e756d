"""The nodes of functions, parameters, classes and routes."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from sekterm.core.candidates import Location
from sekterm.graph.calls import arguments_for
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Type
from sekterm.ir.instructions import CONSTRUCTOR
from sekterm.query.names import forms, full_names, type_names
from sekterm.query.nodes import Node, types_at

if TYPE_CHECKING:
    from sekterm.query.documents import Document
    from sekterm.taint.routes.endpoints import Endpoint

_LONGEST_HEADER = 4000


class Declaration(Node):
    __slots__ = ()

    def annotations(self) -> Sequence[Node]:
        return self.document.annotated.get(self.at, [])

    def _name_at(self, names: Sequence[str]) -> re.Match[bytes] | None:
        """Where its header spells its name, which may be lines below its annotations."""
        words = b"|".join(re.escape(name.encode(errors="replace")) for name in names if name)
        header = re.compile(rb"(?<![\w@.\"'/-])(%s)(?=\s*[(<\[:{]|\s+\w)" % words, re.IGNORECASE)
        end = min(self.end, self.at + _LONGEST_HEADER)
        return header.search(self.document.source, self.at, end) if words else None

    def _header(self, names: Sequence[str]) -> Location:
        found = self._name_at(names)
        at, end = found.span() if found else (self.at, self.at)
        return self.document.analysis.texts.span(self.document.path, at, end)


class Method(Declaration):
    __slots__ = ("_parameters", "_routine", "result")

    def __init__(self, document: Document, routine: Routine) -> None:
        super().__init__(document, routine.procedure.at, routine.procedure.end)
        self._routine = routine
        self._parameters: list[Parameter] | None = None
        self.result = Result(self)

    def routine(self) -> Routine:
        return self._routine

    def location(self) -> Location:
        procedure = self._routine.procedure
        classes = procedure.qualified.split(".")[-2:-1] if procedure.name == CONSTRUCTOR else []
        return self._header([*forms(procedure.name, self.document.language), *classes])

    def names(self) -> Sequence[str]:
        name, language = self._routine.procedure.name, self.document.language
        # PHP's names are lowered in lower case.
        if language == "php" and (written := self._name_at([name])):
            return written[0].decode(errors="replace"), name
        return forms(name or ("<lambda>" if self._routine.index else "<module>"), language)

    def full_names(self) -> Sequence[str]:
        procedure = self._routine.procedure
        unnamed = "" if procedure.name else self.names()[0]
        return full_names(
            self.document.file, ".".join(filter(None, (procedure.qualified, unnamed)))
        )

    def annotations(self) -> Sequence[Node]:
        return super().annotations() if self._routine.procedure.decorators else []

    def slots(self) -> list[Parameter]:
        if self._parameters is None:
            count = len(self._routine.procedure.slots)
            self._parameters = [Parameter(self, slot) for slot in range(count)]
        return self._parameters

    def parameters(self, positions: Sequence[int] = ()) -> Sequence[Node]:
        """The receiver is given only when asked for, as number 0."""
        if positions:
            return [each for each in self.slots() if each.slot in positions]
        return [each for each in self.slots()[1:] if each.at < each.end]

    def method_returns(self) -> Sequence[Node]:
        return [self.result]

    def call_sites(self) -> list[Site]:
        return self.document.analysis.resolver.calls.users(self._routine).calls

    def call_ins(self) -> Sequence[Node]:
        return self.document.graph.expressions_at(self.call_sites())

    def callers(self) -> Sequence[Node]:
        return [self.document.graph.method(site.routine) for site in self.call_sites()]

    def callees(self) -> Sequence[Node]:
        own = (each for each in self.ast() if each.term.procedure == self._routine.index)
        return [callee for each in own for callee in each.callees()]

    def type_decls(self) -> Sequence[Node]:
        cls = self.document.analysis.resolver.hierarchy.class_of(self._routine)
        return [self.document.graph.type_decl(cls)] if cls else []


class Parameter(Declaration):
    __slots__ = ("_method", "slot")

    def __init__(self, method: Method, slot: int) -> None:
        node = method.routine().nodes[slot]
        super().__init__(method.document, node.at, node.end)
        self._method = method
        self.slot = slot

    def routine(self) -> Routine:
        return self._method.routine()

    def site(self) -> Site:
        return Site(self.routine(), self.slot)

    def names(self) -> Sequence[str]:
        return forms(self.routine().procedure.slots[self.slot].name, self.document.language)

    def type_names(self) -> Sequence[str]:
        return types_at(self.document, self.site())

    def indexes(self) -> Sequence[int]:
        return [self.slot]

    def annotations(self) -> Sequence[Node]:
        return super().annotations() if self.routine().procedure.slots[self.slot].decorators else []

    def arguments(self, positions: Iterable[int] = ()) -> Sequence[Node]:
        """What its callers give it."""
        found, targets = [], self.document.analysis.resolver.calls.targets
        calls = self._method.call_sites()
        for site, call in zip(calls, self.document.graph.expressions_at(calls), strict=True):
            given = arguments_for(site, targets(*site), self.routine(), self.slot)
            found += [each for each in call.arguments() if each.site() in given]
        return found


class Result(Node):
    """Stands for all that a function returns."""

    __slots__ = ("_method",)

    def __init__(self, method: Method) -> None:
        super().__init__(method.document, method.at, method.end)
        self._method = method

    def routine(self) -> Routine:
        return self._method.routine()

    def location(self) -> Location:
        return self._method.location()

    def type_names(self) -> Sequence[str]:
        routine = self.routine()
        found = self.document.analysis.resolver.result(routine)
        return [*type_names(found), *routine.procedure.returns]


class TypeDecl(Declaration):
    __slots__ = ("_type",)

    def __init__(self, document: Document, cls: Type) -> None:
        super().__init__(document, cls.record.at, cls.record.end)
        self._type = cls

    def location(self) -> Location:
        return self._header(self.names())

    def names(self) -> Sequence[str]:
        return forms(self._type.record.name, self.document.language)

    def full_names(self) -> Sequence[str]:
        return full_names(self.document.file, self._type.record.name)

    def bases(self) -> Sequence[str]:
        lineage = self.document.analysis.resolver.hierarchy.lineage(self._type)
        return [*type_names(lineage[1:]), *self._type.record.base_names]

    def annotations(self) -> Sequence[Node]:
        return super().annotations() if self._type.record.decorators else []

    def methods(self) -> Sequence[Node]:
        methods = self.document.analysis.resolver.hierarchy.methods(self._type)
        return [self.document.graph.method(each) for each in methods]


class RouteNode(Node):
    """Its steps are those of its handler."""

    __slots__ = ("endpoint", "handler")

    def __init__(self, document: Document, endpoint: Endpoint, handler: Method | None) -> None:
        super().__init__(document, 0, 0)
        self.endpoint = endpoint
        self.handler = handler

    def routine(self) -> Routine | None:
        return self.endpoint.handler

    def location(self) -> Location:
        texts = self.document.analysis.texts
        return self.handler.location() if self.handler else texts.locate(self.endpoint.site)

    def code(self, masked: bool) -> str:
        return self.endpoint.label

    def names(self) -> Sequence[str]:
        return [self.endpoint.path]

    def full_names(self) -> Sequence[str]:
        return [self.endpoint.label]

    def guards(self) -> Sequence[str]:
        return [check.label for check in self.endpoint.guards]
