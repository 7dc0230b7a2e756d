"""The constants that a node can hold, and the branches that they rule out."""

import operator
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from sekterm.graph.routines import Routine, Site
from sekterm.ir.instructions import ANY, Operator, Scalar
from sekterm.ir.units import (
    BUILD,
    CALL,
    CONCAT,
    CONST,
    FREE,
    LOAD,
    NONE,
    OP,
    PHI,
    TYPED,
    Node,
)
from sekterm.ir.values import key_name

if TYPE_CHECKING:
    from sekterm.graph.resolver import Resolver


class Unknown(Enum):
    VALUE = 0


type Constant = Scalar | Unknown
UNKNOWN: frozenset[Constant] = frozenset([Unknown.VALUE])
HOLE = "\0"
"""In a text's outline, a piece that is not constant."""

_MOST_VALUES = 8
_DEEPEST = 60
_LARGEST = 2**63
LONGEST = 2000
_LARGEST_HELPER = 40
"""In nodes: about a dozen lines."""

_OPERATORS: dict[int, Callable[..., Any]] = {
    Operator.NOT: operator.not_,
    Operator.EQ: lambda a, b: a == b if type(a) is type(b) or a is None or b is None else a[b],
    Operator.LT: operator.lt,
    Operator.IN: lambda part, text: part in text,
    Operator.SUB: operator.sub,
    Operator.MUL: lambda a, b: (a + 0) * (b + 0),
    Operator.DIV: operator.truediv,
    Operator.INT_DIV: operator.floordiv,
    Operator.MOD: lambda a, b: (a + 0) % b,
    Operator.SLICE: lambda text, start, stop: text[start:stop],
}
"""Each raises on operands whose meaning differs between languages, which leaves it unknown."""
_PURE: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("charAt", "at"), operator.getitem),
    **dict.fromkeys(("len", "length", "strlen"), len),
    **dict.fromkeys(("contains", "includes", "__contains__"), operator.contains),
    **dict.fromkeys(("lower", "toLowerCase"), str.lower),
    **dict.fromkeys(("upper", "toUpperCase"), str.upper),
    **dict.fromkeys(("startswith", "startsWith"), str.startswith),
    **dict.fromkeys(("strip", "trim"), str.strip),
    "equals": operator.eq,
    "isEmpty": lambda text: text == "",
}
"""What the languages' own text methods give for a constant."""


class Constants:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._depth = 0

    def values(self, routine: Routine, at: int) -> frozenset[Constant]:
        """Every value that the node can have, `Unknown.VALUE` among them if there are others."""
        values = routine.constants.get(at)
        if values is None:
            if self._depth > _DEEPEST:
                return UNKNOWN
            routine.constants[at] = UNKNOWN
            self._depth += 1
            values = self._compute(routine, at, routine.nodes[at])
            self._depth -= 1
            values = routine.constants[at] = values if 0 < len(values) <= _MOST_VALUES else UNKNOWN
        return values

    def truth(self, routine: Routine, at: int) -> bool | None:
        values = self.values(routine, at)
        if Unknown.VALUE in values or "0" in values:
            return None
        truths = {bool(value) for value in values}
        return truths.pop() if len(truths) == 1 else None

    def dead(self, routine: Routine, when: int) -> bool:
        """Whether a condition can never hold."""
        dead, conditions, unsettled = routine.dead, routine.conditions, []
        while when not in dead:
            unsettled.append(when)
            when = conditions[when].parent
        result = dead[when]
        for index in reversed(unsettled):
            condition = conditions[index]
            if not result and condition.test != NONE:
                dead[index] = False
                result = self.truth(routine, condition.test) is (not condition.holds)
                result = result or (condition.holds and self._never_starts(routine, condition.test))
            dead[index] = result
        return result

    def _never_starts(self, routine: Routine, test: int) -> bool:
        """Whether a comparison of a loop's own counter fails on the counter's first value."""
        node, nodes = routine.nodes[test], routine.nodes
        if node.form is not OP or node.value not in (Operator.LT, Operator.EQ):
            return False
        heads = [arg for arg in node.args if nodes[arg].form is PHI and nodes[arg].args]
        if not heads or any(
            nodes[arg].when != node.when or nodes[arg].args[-1] < arg for arg in heads
        ):
            return False
        first = [nodes[arg].args[0] if arg in heads else arg for arg in node.args]
        return self._apply(_OPERATORS[node.value], routine, first) == {False}

    def live_args(self, routine: Routine, at: int) -> Sequence[int]:
        """The operands that a `PHI`, or an operator that passes one on, can give."""
        node = routine.nodes[at]
        if node.form is PHI:
            arrivals = zip(node.args, node.value, strict=True)
            return [arg for arg, when in arrivals if not self.dead(routine, when)]
        if node.value == Operator.SLICE:
            return node.args[:1]
        if node.value not in (Operator.AND, Operator.OR):
            return node.args
        live, stops = list[int](), node.value == Operator.OR
        for arg in node.args[:-1]:
            truth = self.truth(routine, arg)
            if truth is stops:
                return [*live, arg]
            if truth is None:
                live.append(arg)
        return [*live, *node.args[-1:]]

    def keys(self, routine: Routine, node: Node) -> Sequence[str]:
        """The keys that a `LOAD` or a `STORE` can use."""
        return (node.name,) if node.extra == NONE else self.keys_in(routine, node.extra)

    def keys_in(self, routine: Routine, at: int) -> Sequence[str]:
        values = self.values(routine, at)
        keys = {None if isinstance(value, Unknown) else key_name(value) for value in values}
        return (ANY,) if None in keys else sorted(filter(None, keys)) or ("",)

    def _compute(self, routine: Routine, at: int, node: Node) -> frozenset[Constant]:
        form = node.form
        if form is CONST:
            return frozenset([node.value])
        if form is TYPED:
            return self.values(routine, node.args[0])
        if form is PHI or (form is OP and node.value in (Operator.AND, Operator.OR)):
            return self._union(Site(routine, arg) for arg in self.live_args(routine, at))
        if form is CONCAT:
            return self._apply(_add if node.flag else _join, routine, node.args)
        if form is OP and node.value in _OPERATORS:
            return self._apply(_OPERATORS[node.value], routine, node.args)
        if (length := self._literal_length(routine, node)) is not None:
            return frozenset([length])
        if form is CALL and node.name in _PURE:
            return self._apply(_PURE[node.name], routine, [a for a in node.args if a != NONE])
        if form is LOAD and Unknown.VALUE not in self.values(routine, node.args[0]):
            key = self.keys(routine, node)[0]
            read = len if key == "length" else lambda text: text[int(key)]
            return self._apply(read, routine, node.args)
        return self._union(self._sole_definitions(routine, at, node) or [None])

    def _literal_length(self, routine: Routine, node: Node) -> int | None:
        """The length of a container that is written out and that nothing else can change."""
        if _PURE.get(node.name) is not len or not node.args or node.args[-1] == NONE:
            return None
        nodes, at = routine.nodes, node.args[-1]
        while nodes[at].form is TYPED:
            at = nodes[at].args[0]
        users = (nodes[user] for user in routine.uses[node.args[-1]])
        if nodes[at].form is BUILD and all(
            u.form is LOAD or u.name == node.name or u.name.isdigit() for u in users
        ):
            keys = nodes[at].value
            return len(keys) if keys and all(map(str.isdigit, keys)) else None
        return None

    def _sole_definitions(self, routine: Routine, at: int, node: Node) -> Sequence[object]:
        """Where the value comes from, if nothing else can set it."""
        resolver, program = self._resolver, self._resolver.program
        if node.form is FREE:
            values = resolver.members.values(program.owners(routine, node.name), node.name)
            shared = program.imports.shared(node.name)
            assigned = next(program.stores(node.name), None) if len(values) == 1 else None
            return values if len(values) == 1 and shared and assigned is None else ()
        if node.form is CALL:
            targets = resolver.calls.targets(routine, at)
            large = any(r.longer_than(_LARGEST_HELPER) for r in targets.routines)
            if targets.open or targets.constructs or large:
                return ()
            call = Site(routine, at)
            return [
                value
                for target in targets.routines
                for value in resolver.returned(resolver.bindings.bound(call, target), live=True)
            ]
        if node.form is LOAD:
            base = node.args[0]
            if routine.nodes[base].form is BUILD:
                users = routine.uses[base]
                if any(routine.nodes[user].form is not LOAD for user in users):
                    return ()
            elif not node.name.isupper() or program.writes.count(node.name) != 1:
                return ()
            return resolver.loaded(routine, node)
        return ()

    def _union(self, definitions: Iterable[object]) -> frozenset[Constant]:
        found: frozenset[Constant] = frozenset()
        for definition in definitions:
            found |= self.values(*definition) if isinstance(definition, Site) else UNKNOWN
        return found

    def _apply(
        self, function: Callable[..., Any], routine: Routine, args: Sequence[int]
    ) -> frozenset[Constant]:
        operands = []
        for arg in args:
            operands.append(self.values(routine, arg))
            if Unknown.VALUE in operands[-1]:
                return UNKNOWN
        if prod(map(len, operands)) > _MOST_VALUES:
            return UNKNOWN
        try:
            results = [function(*values) for values in product(*operands)]
        except TypeError, ValueError, ArithmeticError, LookupError:
            return UNKNOWN
        return frozenset(results) if all(map(_is_small, results)) else UNKNOWN


def _is_small(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LONGEST
    return isinstance(value, int | float) and abs(value) < _LARGEST


def _join(*parts: Constant) -> str:
    return "".join(map(str, parts))


def _add(*parts: Any) -> Any:
    return _join(*parts) if isinstance(parts[0], str) else sum(parts)
