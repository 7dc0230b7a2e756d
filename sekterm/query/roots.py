"""The nodes that a query starts from, looked for only in the files that can hold them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, takewhile

from sekterm.core.vocabulary import Threat
from sekterm.graph.files import File
from sekterm.graph.program import Program
from sekterm.query.budget import Budget
from sekterm.query.documents import Document
from sekterm.query.graph import Graph
from sekterm.query.names import forms
from sekterm.query.nodes import Expression, Node
from sekterm.query.steps import ANSWER, Action
from sekterm.query.syntax import ASSIGNMENT, OPERATOR, Shape
from sekterm.query.terms import IMPORTERS, OPERATOR_NAMES
from sekterm.query.tree import Step, Traversal

SHAPES: dict[str, Callable[[Expression], object]] = {
    "call": lambda each: each.term.shape is Shape.CALL,
    "identifier": lambda each: each.term.shape is Shape.IDENTIFIER,
    "literal": lambda each: each.term.shape is Shape.LITERAL,
    "assignment": lambda each: each.term.operator == ASSIGNMENT,
    "argument": Expression.in_calls,
}

_LONGEST_NAME = 40
_FILTERS = (Action.PROPERTY, Action.NUMBER, Action.FILTER, Action.KEEP)
_NEAR = frozenset(
    {"argument", "argumentName", "receiver", "inCall", "target", "source", "ast"}
    | {"isCall", "isLiteral", "isIdentifier"}
)
"""Steps that lead from an expression to others of its file."""


def leading_filters(steps: Sequence[Step]) -> list[Step]:
    return list(takewhile(lambda step: step.meaning.action in _FILTERS, steps))


class Roots:
    def __init__(self, graph: Graph, budget: Budget) -> None:
        self._graph = graph
        self._budget = budget

    def of(self, root: str, later: Sequence[Step]) -> list[Node]:
        """Nodes that the next filters would drop may be left out."""
        graph = self._graph
        filters = leading_filters(later)
        hints = [step for step in filters if not step.name.endswith("Not")]
        hints += [inner for step in hints for inner in _code_filters(step)]
        if root == "route":
            return [*graph.routes]
        if root == "file":
            return [*graph.documents]
        if root == "typeDecl":
            return [each for document in graph.documents for each in document.type_decls()]
        if root in SHAPES:
            return [*self._expressions(root, hints)]
        if root == "annotation":
            documents = self._lowered(self._narrowed(root, hints))
            return [each for d in documents for same in d.annotated.values() for each in same]
        methods = [each for document in graph.documents for each in document.methods()]
        if root == "parameter":
            return [each for method in methods for each in method.parameters()]
        if root == "methodReturn":
            return [method.result for method in methods]
        # A library's function has no place of its own, so it is a node only on the way to a call.
        if not any(step.name in ("callIn", "caller") for step in later[len(filters) :][:1]):
            return [*methods]
        return [*methods, *self._externals([h for h in hints if h.meaning.of != "code"])]

    def threats(self, root: Step) -> list[Threat]:
        if not root.regexes:
            return [threat for threat in Threat if threat in self._graph.threats]
        return [Threat(word) for word in self._chosen(root, list(Threat), "threat class")]

    def kinds(self, root: Step) -> list[str]:
        known = {name: None for each in self._graph.analyses for name in each.catalog.kinds.by_name}
        return self._chosen(root, list(known), "kind") if root.regexes and known else list(known)

    def sources(self, threats: Iterable[Threat]) -> list[Node]:
        return _in_order({n: None for threat in threats for n in self._graph.sources(threat)})

    def sinks(self, kinds: Iterable[str]) -> list[Node]:
        wanted = set(kinds)
        sites = [site for site, own in self._graph.sinks.items() if not wanted.isdisjoint(own)]
        return _in_order(self._graph.sink_nodes(sites))

    def _chosen(self, root: Step, known: Sequence[str], what: str) -> list[str]:
        found = [word for word in known if self._budget.admits(root, [word])]
        if not found:
            raise self._budget.refusal(root, f"no {what} matches", f"Try {', '.join(known)}.")
        return found

    def _expressions(self, root: str, hints: Sequence[Step]) -> list[Expression]:
        found: list[Expression] = []
        for document in self._lowered(self._narrowed(root, hints)):
            self._budget.spend(len(document.ordered) // 8)
            found += filter(SHAPES[root], document.ordered)
        return found

    def _externals(self, hints: Sequence[Step]) -> list[Node]:
        names = [
            step for step in hints if step.meaning.of == "name" and (step.regexes or step.texts)
        ]
        found: list[Node] = []
        for call in self._expressions("call", hints):
            if all(self._budget.admits(step, call.names()) for step in names):
                site = call.call_site()
                if site and call.document.analysis.resolver.calls.targets(*site).open:
                    found.append(call.document.external(call))
        return found

    def _lowered(self, documents: list[Document]) -> list[Document]:
        self._graph.lowering.prepare(document.path for document in documents)
        return documents

    def _narrowed(self, root: str, hints: Sequence[Step]) -> list[Document]:
        documents = self._graph.documents
        for step in (step for step in hints if step.regexes or step.texts):
            documents = list(filter(self._test(root, step), documents))
        return documents

    def _test(self, root: str, step: Step) -> Callable[[Document], bool]:
        """Whether a file can hold a node that passes a filter."""
        budget, of = self._budget, step.meaning.of
        if of == "filename":
            return lambda document: budget.admits(step, [document.path])
        operators = [OPERATOR + name for name in OPERATOR_NAMES]
        if of != "code" and budget.admits(step, [*operators, *IMPORTERS]):
            return lambda document: True
        if of == "name" and root == "call":
            named = cache(lambda name, language: budget.admits(step, forms(name, language)))
            return lambda d: any(named(name, d.language) for name in d.file.unit.calls)
        if of in ("methodFullName", "fullName") and root == "call":
            return _ending_in(step)
        choices = [regex.words for regex in step.regexes] + [(text,) for text in step.texts]
        spelled = of == "code" or (of == "name" and root in ("identifier", "annotation"))
        if not spelled or not all(choices):
            return lambda document: True
        words = [word.encode(errors="replace").lower() for each in choices for word in each]
        return lambda document: any(map(document.lowered.__contains__, words))


def _code_filters(step: Step) -> Iterator[Step]:
    """Those inside a `where` that an expression of the same file must pass."""
    for test in step.tests if step.name != "or" else ():
        if isinstance(test.body, Traversal) and test.body.start == test.variable:
            near = list(takewhile(lambda inner: inner.name in _NEAR, test.body.steps))
            rest = test.body.steps[len(near) :]
            if (
                rest
                and rest[0].name in ("code", "codeExact")
                and rest[-1].meaning.gives is not ANSWER
            ):
                yield rest[0]


def _ending_in(step: Step) -> Callable[[Document], bool]:
    """Resolving every call is slow, so only files that can name the callee are looked at."""
    texts = ["".join(re.findall(r"\w+\Z", text[-_LONGEST_NAME:])).lower() for text in step.texts]
    endings = (*texts, *(regex.ending for regex in step.regexes))

    @cache
    def paths(program: Program) -> set[str]:
        files = program.files.values()
        used = {name for file in files for name in _used_in(file)}
        used.update(each.name for file in files for each in file.unit.procedures)
        names = {name for name in used if name.lower().endswith(endings)}
        names |= {alias for name in names for alias in program.renames[name]}
        homes = {file.path for name in names for file in program.functions.files(name)}
        # A default export goes by whatever name its importer gives it.
        exported = homes if program.imports.exports else ()
        importers = (site for path in exported for site in program.importers.get(path, ()))
        naming = (file.path for file in files if not names.isdisjoint(_used_in(file)))
        return {*homes, *naming, *(site.routine.file.path for site in importers)}

    return lambda document: "" in endings or document.path in paths(document.analysis.program)


def _used_in(file: File) -> Iterable[str]:
    return chain(file.unit.calls, file.unit.reads, file.unit.imports)


def _in_order(nodes: Iterable[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: (node.document.path, node.at, -node.end))
