"""What stands at a place in a file."""

import re
from collections.abc import Iterable

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.query.declarations import Method, Parameter, TypeDecl
from sekterm.query.graph import Graph
from sekterm.query.nodes import Expression, Node

_WORD = re.compile(r"[\w$]+")


class Cursor:
    """With no column, it is on the line as a whole."""

    def __init__(self, graph: Graph, place: Location) -> None:
        if place.path not in graph:
            raise InputError(
                f"{place.path} is not in the graph, which holds the analysed Python, JavaScript,"
                " TypeScript, Java, Go and PHP."
            )
        self.document = document = graph.document(place.path)
        texts = document.analysis.texts
        line = "".join(texts.read(place.path).split("\n")[place.line - 1 : place.line])
        words = (w for w in _WORD.finditer(line) if w.start() < place.column <= w.end())
        self.word = next((word[0] for word in words), "")
        self._place = place
        self._offset = texts.offset(place.path, place.line, place.column)
        self._line = range(
            texts.offset(place.path, place.line, 1),
            texts.offset(place.path, place.last_line, len(document.source)),
        )

    def _around[N: Node](self, nodes: Iterable[N]) -> list[N]:
        """The innermost first."""
        found = [node for node in nodes if node.at <= self._offset < node.end]
        return sorted(found, key=lambda node: node.end - node.at)

    def on_line(self) -> list[Expression]:
        """Those that start on its lines, the outermost first."""
        return [each for each in self.document.ordered if each.at in self._line]

    def expression(self) -> Expression | None:
        """The variable, field or call whose name it is on."""
        word = self.word.lower()
        named = (e for e in self._around(self.document.expressions) if _bare(e.term.name) == word)
        return next(named, None) if word else None

    def calls(self) -> list[Expression]:
        """The calls around it, the innermost first; or else those of its line."""
        around = [each for each in self._around(self.document.expressions) if each.call_site()]
        method = self.method()
        own = [e for e in around if method is None or e.at > method.at] if self.word else []
        return own or [each for each in self.on_line() if each.call_site()] or around

    def method(self) -> Method | None:
        if self._place.column:
            return next(iter(self._around(self.document.methods())), None)
        methods = self.document.methods()
        holding = [m for m in methods if m.at < self._line.stop and self._line.start < m.end]
        return min(holding, key=lambda method: method.end - method.at, default=None)

    def declaration(self) -> Method | Parameter | TypeDecl | None:
        """The function, parameter or class that is declared with the name that it is on."""
        if not self.word or self.expression():
            return None
        methods = self._around(self.document.methods())
        slots = self._around(slot for method in methods[:1] for slot in method.slots())
        declared: list[Method | Parameter | TypeDecl]
        declared = [*slots, *methods[:1], *self._around(self.document.type_decls())[:1]]
        for node in declared:
            named = self.word.lower() in map(_bare, node.names())
            column = node.location().column <= self._place.column < node.location().end_column
            if (named or (column and isinstance(node, Method))) and (
                node.location().line == self._place.line
            ):
                return node
        return None


def _bare(name: str) -> str:
    return name.rpartition("\\")[2].lower()
