"""The nodes that a query walks. A step that means nothing for a node gives nothing."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from sekterm.core.candidates import Location
from sekterm.graph.calls import arguments_for
from sekterm.graph.routines import File, Routine, Site
from sekterm.graph.symbols import Type
from sekterm.ir.instructions import CONSTRUCTOR
from sekterm.ir.units import CALL, NONE
from sekterm.query.names import called_names, forms, full_names, type_names
from sekterm.query.syntax import ASSIGNMENT, Shape, Syntax, Term

if TYPE_CHECKING:
    from sekterm.query.graph import Graph
    from sekterm.taint.analysis import Analysis
    from sekterm.taint.routes.endpoints import Endpoint

_LONGEST_HEADER = 4000
_LITERAL_TYPES = {"str": ("string", "str"), "bool": ("boolean", "bool"), "NoneType": ("null",)}


class Node:
    """There is one object for each node, so nodes compare by identity."""

    __slots__ = ("at", "document", "end")

    def __init__(self, document: Document, at: int, end: int) -> None:
        self.document = document
        self.at = at
        self.end = end

    def location(self) -> Location:
        return self.document.analysis.texts.span(self.document.path, self.at, self.end)

    def code(self, masked: bool) -> str:
        if not masked:
            return self.document.source[self.at : self.end].decode(errors="replace")
        texts = self.document.analysis.texts
        place = texts.span(self.document.path, self.at, self.end)
        lines = texts.lines(place.path)[place.line - 1 : place.end_line]
        lines[-1] = lines[-1][: place.end_column - 1]
        return "\n".join(lines)[place.column - 1 :]

    def routine(self) -> Routine | None:
        """The function that it is, or is in."""
        return None

    def site(self) -> Site | None:
        """Its value in the graph."""
        return None

    def ast(self) -> Sequence[Expression]:
        """Every expression inside it."""
        every = self.document.ordered
        first = bisect_left(every, self.at, key=_start)
        last = bisect_left(every, self.end, key=_start)
        return [each for each in every[first:last] if each.end <= self.end]

    def methods(self) -> Sequence[Node]:
        routine = self.routine()
        return [self.document.method(routine.index)] if routine else []

    def files(self) -> Sequence[Node]:
        return [self.document]

    def filenames(self) -> Sequence[str]:
        return [self.document.path]

    def line_numbers(self) -> Sequence[int]:
        return [self.location().line]


class Expression(Node):
    __slots__ = ("term",)

    def __init__(self, document: Document, term: Term) -> None:
        self.document, self.at, self.end, self.term = document, term.at, term.end, term

    def routine(self) -> Routine:
        return self.document.file.routine(self.term.procedure)

    def site(self) -> Site | None:
        return None if self.term.node == NONE else Site(self.routine(), self.term.node)

    def call_site(self) -> Site | None:
        """Its node, if it calls a function."""
        site = self.site() if self.term.shape is Shape.CALL and not self.term.operator else None
        return site if site and site.node.form is CALL else None

    def names(self) -> Sequence[str]:
        term = self.term
        if term.operator or term.shape is Shape.LITERAL:
            return [term.operator] if term.operator else []
        return forms(term.name, self.document.language)

    def full_names(self) -> Sequence[str]:
        if self.term.shape is not Shape.CALL:
            return []
        call = self.call_site()
        return (call and called_names(self.document.analysis.resolver, call)) or self.names()

    def type_names(self) -> Sequence[str]:
        if self.term.shape is Shape.LITERAL:
            return _LITERAL_TYPES.get(self.term.name, (self.term.name,))
        site = self.site()
        return _types_at(self.document, site) if site else []

    def argument_names(self) -> Sequence[str]:
        return [self.term.keyword] if self.term.keyword else []

    def argument_indexes(self) -> Sequence[int]:
        return [self.term.index] if self.in_calls() else []

    def arguments(self, positions: Iterable[int] = ()) -> Sequence[Expression]:
        operands = self.term.operands if self.term.shape is Shape.CALL else ()
        if positions:
            operands = tuple(operands[at] for at in positions if 0 <= at < len(operands))
        return [self.document.expressions[each] for each in operands if each != NONE]

    def receivers(self) -> Sequence[Expression]:
        return self.arguments([0])

    def targets(self) -> Sequence[Expression]:
        return self.arguments([1]) if self.term.operator == ASSIGNMENT else []

    def sources(self) -> Sequence[Expression]:
        return self.arguments([2]) if self.term.operator == ASSIGNMENT else []

    def parent(self) -> Expression | None:
        return None if self.term.parent == NONE else self.document.expressions[self.term.parent]

    def in_calls(self) -> Sequence[Expression]:
        parent = self.parent()
        return [parent] if parent and parent.term.shape is Shape.CALL else []

    def callees(self) -> Sequence[Node]:
        call = self.call_site()
        if call is None:
            return []
        routines = self.document.analysis.resolver.calls.targets(*call).routines
        return [*map(self.document.graph.method, routines)] or [self.document.external(self)]


class Annotation(Expression):
    """It is known by its last name, whether or not it is called."""

    __slots__ = ()

    def names(self) -> Sequence[str]:
        return forms(self.term.name, self.document.language)

    def full_names(self) -> Sequence[str]:
        return super().full_names() if self.call_site() else self.type_names() or self.names()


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


class External(Node):
    """A function that the tree does not hold. It is shown at one call of it."""

    __slots__ = ("_call",)

    def __init__(self, call: Expression) -> None:
        super().__init__(call.document, call.at, call.end)
        self._call = call

    def names(self) -> Sequence[str]:
        return self._call.names()

    def full_names(self) -> Sequence[str]:
        return self._call.full_names()

    def ast(self) -> Sequence[Expression]:
        return []

    def call_ins(self) -> Sequence[Node]:
        return [self._call]

    def callers(self) -> Sequence[Node]:
        return self._call.methods()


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
        return _types_at(self.document, self.site())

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
        return [self.document.graph.method(each) for same in methods.values() for each in same]


class Document(Node):
    """A file, and the owner of its nodes."""

    def __init__(self, graph: Graph, analysis: Analysis, file: File) -> None:
        super().__init__(self, 0, file.unit.procedures[0].end)
        self.graph = graph
        self.analysis = analysis
        self.file = file
        self.path = file.path
        self.language = analysis.program.language
        self._methods: dict[int, Method] = {}
        self._externals: dict[Expression, External] = {}

    @cached_property
    def source(self) -> bytes:
        return self.analysis.texts.read(self.path).encode(errors="replace")

    @cached_property
    def syntax(self) -> Syntax:
        return self.graph.lowering.of(self.path)

    @cached_property
    def expressions(self) -> list[Expression]:
        return [Expression(self, term) for term in self.syntax.terms]

    @cached_property
    def ordered(self) -> list[Expression]:
        """As they are written, each before those inside it."""
        return sorted(self.expressions[::-1], key=_start)

    @cached_property
    def by_site(self) -> dict[tuple[int, int], list[Expression]]:
        """The expressions that have each value. A computation comes before its variables."""
        found: dict[tuple[int, int], list[Expression]] = {}
        for each in self.expressions:
            found.setdefault((each.term.procedure, each.term.node), []).append(each)
        return found

    @cached_property
    def annotated(self) -> dict[int, list[Annotation]]:
        terms = self.syntax.terms
        return {
            owner: [Annotation(self, terms[index]) for index in indexes]
            for owner, indexes in sorted(self.syntax.annotations.items())
        }

    @cached_property
    def assigned(self) -> dict[str, list[Expression]]:
        """The variables on the left of its assignments."""
        found: dict[str, list[Expression]] = {}
        for target in (target for each in self.ordered for target in each.targets()):
            if target.term.shape is Shape.IDENTIFIER:
                found.setdefault(target.term.name, []).append(target)
        return found

    @cached_property
    def _types(self) -> list[TypeDecl]:
        return [TypeDecl(self, Type(self.file, i)) for i in range(len(self.file.unit.classes))]

    def method(self, index: int) -> Method:
        if index not in self._methods:
            self._methods[index] = Method(self, self.file.routine(index))
        return self._methods[index]

    def external(self, call: Expression) -> External:
        return self._externals.setdefault(call, External(call))

    def location(self) -> Location:
        return Location(self.path, 1)

    def names(self) -> Sequence[str]:
        return [self.path]

    def methods(self) -> Sequence[Method]:
        return sorted(map(self.method, range(1, len(self.file.unit.procedures))), key=_start)

    def type_decls(self) -> Sequence[TypeDecl]:
        return self._types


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


def _start(node: Node) -> int:
    return node.at


def _types_at(document: Document, site: Site) -> list[str]:
    slots = site.routine.procedure.slots
    declared = [slots[site.at].type] if site.at < len(slots) and slots[site.at].type else []
    return [*type_names(document.analysis.resolver.resolve(*site)), *declared]
