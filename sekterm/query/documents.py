"""A file as a node, which owns the nodes inside it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from sekterm.core.candidates import Location
from sekterm.graph.files import File
from sekterm.graph.symbols import Type
from sekterm.query.declarations import Method, TypeDecl
from sekterm.query.nodes import Annotation, Expression, External, Node, start_of
from sekterm.query.syntax import Shape, Syntax

if TYPE_CHECKING:
    from sekterm.query.graph import Graph
    from sekterm.taint.analysis import Analysis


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
    def lowered(self) -> bytes:
        """The source in lower case, to tell quickly whether it has a word."""
        return self.source.lower()

    @cached_property
    def syntax(self) -> Syntax:
        return self.graph.lowering.of(self.path)

    @cached_property
    def expressions(self) -> list[Expression]:
        return [Expression(self, term) for term in self.syntax.terms]

    @cached_property
    def ordered(self) -> list[Expression]:
        """As they are written, each before those inside it."""
        return sorted(self.expressions, key=lambda each: (each.at, -each.end))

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
        return sorted(map(self.method, range(1, len(self.file.unit.procedures))), key=start_of)

    def type_decls(self) -> Sequence[TypeDecl]:
        return self._types
