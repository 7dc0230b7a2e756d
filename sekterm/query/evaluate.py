"""Evaluate a query's tree, one step at a time over all the nodes that it holds."""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sekterm.core.vocabulary import Threat
from sekterm.query.budget import Budget
from sekterm.query.declarations import RouteNode
from sekterm.query.flows import Sources, Tracer
from sekterm.query.graph import Graph
from sekterm.query.nodes import Expression, Node
from sekterm.query.reach import seeds_of
from sekterm.query.roots import SHAPES, Roots
from sekterm.query.steps import COMPARISONS, STEPS, Action
from sekterm.query.tree import (
    Comparison,
    Junction,
    Lambda,
    Negation,
    Query,
    Step,
    Test,
    Traversal,
    traversals_in,
)

_MEMBERS = {
    "name": "names", "fullName": "full_names", "methodFullName": "full_names",
    "typeFullName": "type_names", "filename": "filenames", "argumentName": "argument_names",
    "inheritsFromTypeFullName": "bases", "guard": "guards", "lineNumber": "line_numbers",
    "argumentIndex": "argument_indexes", "index": "indexes", "argument": "arguments",
    "receiver": "receivers", "inCall": "in_calls", "target": "targets", "source": "sources",
    "callIn": "call_ins", "caller": "callers", "callee": "callees", "method": "methods",
    "parameter": "parameters", "methodReturn": "method_returns", "annotation": "annotations",
    "typeDecl": "type_decls", "file": "files", "ast": "ast",
}  # fmt: skip
"""The method of a node that answers each step."""
_SHAPED = {
    "isCall": "call",
    "isLiteral": "literal",
    "isIdentifier": "identifier",
    "callOut": "call",
}
_COMPARE: Mapping[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_TEXT_TESTS = {"contains": str.__contains__, "startsWith": str.startswith, "endsWith": str.endswith}
_CHARACTERS_PER_UNIT = 200


class Value(NamedTuple):
    """A property of a node, or with no node, a count."""

    node: Node | None
    spellings: tuple[str | int, ...]


type Item = Any
"""A `Node`, a `Value` or a `Reached`: the parser has checked which."""
type Scope = Mapping[str, Item]


@dataclass(eq=False)
class Stream:
    items: list[Item]
    threats: Collection[Threat] | None = None
    """Set while the items are what `cpg.source` gave, and so have the models' seeds."""
    kinds: Collection[str] | None = None
    """The same, for `cpg.sink`."""

    @cached_property
    def members(self) -> set[Item]:
        return set(self.items)


class Evaluation:
    def __init__(self, graph: Graph, query: Query, masked: bool) -> None:
        """With `masked`, filters see code without its secrets, so that none can be guessed at."""
        self.notes: dict[str, None] = {}
        self._graph = graph
        self._masked = masked
        self._budget = Budget(query.text, query.traversal.steps[0])
        self._roots = Roots(graph, self._budget)
        self._closed: dict[Traversal, Stream] = {}
        self._tracers: dict[tuple[object, ...], Tracer] = {}

    def run(self, steps: Sequence[Step]) -> tuple[list[Item], list[tuple[str, int]]]:
        """The items, and how many there were after each step."""
        counts: list[tuple[str, int]] = []
        return self._walk(Stream([]), steps, {}, counts=counts).items, counts

    def _traverse(self, traversal: Traversal, scope: Scope, any_will_do: bool = False) -> Stream:
        if traversal.variables:
            start = Stream([scope[traversal.start]] if traversal.start else [])
            return self._walk(start, traversal.steps, scope, any_will_do)
        if traversal not in self._closed:
            self._closed[traversal] = self._walk(Stream([]), traversal.steps, {})
        return self._closed[traversal]

    def _walk(
        self,
        stream: Stream,
        steps: Sequence[Step],
        scope: Scope,
        any_will_do: bool = False,
        counts: list[tuple[str, int]] | None = None,
    ) -> Stream:
        for number, step in enumerate(steps, 1):
            self._budget.step, action = step, step.meaning.action
            self._budget.spend(len(stream.items) + 1)
            if action is Action.ROOT:
                stream = self._root(step, steps[number:])
            elif action is Action.FLOW:
                stream = self._flow(stream, step, scope, any_will_do and number == len(steps))
            elif action is Action.MOVE:
                stream = Stream(self._move(stream.items, step))
            else:
                stream = Stream(
                    self._filter(stream.items, step, scope), stream.threats, stream.kinds
                )
            if counts is not None:
                counts.append((step.text, len(stream.items)))
        return stream

    def _root(self, step: Step, later: Sequence[Step]) -> Stream:
        if step.name == "source":
            threats = self._roots.threats(step)
            return Stream(self._roots.sources(threats), threats=threats)
        if step.name == "sink":
            kinds = frozenset(self._roots.kinds(step))
            return Stream(self._roots.sinks(kinds), kinds=kinds)
        if not step.regexes:
            return Stream(self._roots.of(step.name, later))
        named = _naming(step)
        return Stream(self._filter(self._roots.of(step.name, [named, *later]), named, {}))

    def _move(self, nodes: list[Node], step: Step) -> list[Node]:
        shape = SHAPES.get(_SHAPED.get(step.name, step.name)) if step.name != "argument" else None
        if shape or step.name == "ast":
            self._graph.lowering.prepare(node.document.path for node in nodes)
        found: list[Node] = []
        for node in nodes:
            if isinstance(node, RouteNode) and step.name not in ("method", "file"):
                node = node.handler or node
            more = _ask(node, "ast" if shape else step.name, *filter(None, [step.numbers]))
            self._budget.spend(len(more))
            found += [each for each in more if shape(each)] if shape else more
        return self._filter(found, _naming(step), {}) if step.regexes else found

    def _filter(self, items: list[Item], step: Step, scope: Scope) -> list[Item]:
        action, of = step.meaning.action, step.meaning.of
        if action is Action.ENDING:
            return _ended(items, step)
        if action is Action.KEEP:
            shape = SHAPES[_SHAPED[step.name]]
            return [item for item in items if isinstance(item, Expression) and shape(item)]
        if action is Action.FILTER:
            combine = any if step.name == "or" else all
            wanted = not step.name.endswith("Not")
            return [
                item
                for item in items
                if combine(self._passes(test, item, scope) for test in step.tests) is wanted
            ]
        if action is Action.TEXT:
            return [item for item in items if self._has_text(step, item)]
        if not (step.regexes or step.texts or step.numbers):
            return [
                Value(node, tuple(found)) for node in items if (found := self._property(node, of))
            ]
        if action is Action.NUMBER:
            sign = COMPARISONS[step.name.removeprefix(of)]
            return [n for n in items if _compare(self._property(n, of), sign, step.numbers)]
        admits, wanted = self._budget.admits, not step.name.endswith("Not")
        return [node for node in items if admits(step, self._property(node, of)) is wanted]

    def _property(self, node: Node, name: str) -> Sequence[Any]:
        if name != "code":
            return _ask(node, name)
        self._budget.spend((node.end - node.at) // _CHARACTERS_PER_UNIT)
        return [node.code(self._masked)]

    def _has_text(self, step: Step, value: Value) -> bool:
        texts = list(map(str, value.spellings))
        if step.regexes:
            return self._budget.admits(step, texts)
        return any(_TEXT_TESTS[step.name](text, part) for text in texts for part in step.texts)

    def _passes(self, test: Lambda, item: Item, scope: Scope) -> bool:
        return self._holds(test.body, {**scope, test.variable: item})

    def _holds(self, test: Test, scope: Scope) -> bool:
        self._budget.spend(1)
        if isinstance(test, Negation):
            return not self._holds(test.operand, scope)
        if isinstance(test, Junction):
            combine = all if test.every else any
            return combine(self._holds(operand, scope) for operand in test.operands)
        if isinstance(test, Comparison):
            left, right = (self._values(side, scope) for side in (test.left, test.right))
            self._budget.spend(len(left) * len(right))
            return _compare(left, test.operator, right)
        return bool(self._traverse(test, scope, any_will_do=True).items)

    def _values(self, side: Traversal | str | int, scope: Scope) -> Sequence[str | int]:
        if not isinstance(side, Traversal):
            return [side]
        return [each for value in self._traverse(side, scope).items for each in value.spellings]

    def _flow(self, sinks: Stream, step: Step, scope: Scope, any_will_do: bool) -> Stream:
        if not sinks.items:
            return Stream([])
        streams = [self._traverse(source, scope) for source in step.sources]
        # Within a filter, a step that needs nothing of the filtered node serves all of them.
        key = (step, sinks.kinds, *streams, *(scope[name] for name in sorted(_outer(step))))
        if key not in self._tracers:
            stops = (lambda node: self._stops(step, node, scope)) if step.tests else None
            sources = {node: seeds for s in streams for node, seeds in self._seeded(s).items()}
            if not sources and not scope:
                self.notes[f"No node is among the sources of `{step.name}`."] = None
            self._tracers[key] = Tracer(
                self._graph, self._budget, sources, sinks.kinds, stops, self.notes
            )
        self._budget.step, tracer = step, self._tracers[key]
        if step.name == "reachableByFlows" or any_will_do:
            return Stream(tracer.reached(list(dict.fromkeys(sinks.items))))
        threats = streams[0].threats if len(streams) == 1 else None
        return Stream(tracer.origins(sinks.items), threats)

    def _seeded(self, stream: Stream) -> Sources:
        self._budget.spend(len(stream.items))
        if stream.threats is None:
            return {node: seeds_of(node) for node in stream.items}
        known = [self._graph.sources(threat) for threat in stream.threats]
        return {n: [seed for each in known for seed in each.get(n, ())] for n in stream.items}

    def _stops(self, step: Step, node: Node, scope: Scope) -> bool:
        for test in step.tests:
            if isinstance(test.body, Traversal) and not test.body.variables:
                if node in self._traverse(test.body, {}).members:
                    return True
            elif self._passes(test, node, scope):
                return True
        return False


def _ask(node: Node, step: str, *arguments: object) -> Sequence[Any]:
    answer = getattr(node, _MEMBERS[step], None)
    return answer(*arguments) if callable(answer) else ()


def _naming(step: Step) -> Step:
    """The filter that a step's own arguments stand for, as in `call("exec")`."""
    name = "code" if step.name == "literal" else "name"
    return Step(name, STEPS[name], step.position, step.text, regexes=step.regexes)


def _outer(step: Step) -> set[str]:
    """The variables of enclosing lambdas that a step's tests use."""
    return {
        name
        for test in step.tests
        for traversal in traversals_in(test.body)
        for name in traversal.variables - {test.variable}
    }


def _compare(left: Sequence[str | int], sign: str, right: Sequence[str | int]) -> bool:
    if sign == "!=":
        return not _compare(left, "==", right)
    return any(type(a) is type(b) and _COMPARE[sign](a, b) for a in left for b in right)


def _ended(items: list[Item], step: Step) -> list[Item]:
    if step.name == "take":
        return items[: max(step.numbers[0], 0)]
    if step.name == "dedup":
        firsts: dict[object, Item] = {}
        for item in items:
            firsts.setdefault(item.spellings[0] if isinstance(item, Value) else item, item)
        return list(firsts.values())
    if step.name == "size":
        return [Value(None, (len(items),))]
    return [Value(None, ())] if bool(items) is (step.name == "nonEmpty") else []
