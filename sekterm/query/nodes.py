"""The nodes that a query walks. A step that means nothing for a node gives nothing."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from sekterm.core.candidates import Location
from sekterm.graph.routines import Routine, Site
from sekterm.ir.units import CALL, NONE
from sekterm.query.names import called_names, forms, type_names
from sekterm.query.syntax import ASSIGNMENT, Shape, Term

if TYPE_CHECKING:
    from sekterm.query.documents import Document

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
        first = bisect_left(every, self.at, key=start_of)
        last = bisect_left(every, self.end, key=start_of)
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
        return types_at(self.document, site) if site else []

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


def start_of(node: Node) -> int:
    return node.at


def types_at(document: Document, site: Site) -> list[str]:
    slots = site.routine.procedure.slots
    declared = [slots[site.at].type] if site.at < len(slots) and slots[site.at].type else []
    return [*type_names(document.analysis.resolver.resolve(*site)), *declared]
