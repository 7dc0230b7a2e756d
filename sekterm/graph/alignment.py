"""Pair the functions, classes and nodes of two versions of a file.

A pairing keeps their order. It is only a guess at what the author did: whoever uses it must
still compare each pair.
"""

from collections.abc import Hashable, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from sekterm.graph.bodies import Asked, Body
from sekterm.ir.units import CLASS, CLOSURE, NONE, Unit

_MOST_COMPARED = 2000
"""Comparing takes quadratic time, and a change this large is unlikely to go unnoticed."""
GONE = -2


class Pairing:
    """From old indexes to new ones."""

    def __init__(self, old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
        head = _common(old, new)
        tail = _common(old[head:][::-1], new[head:][::-1])
        before, after = old[head : len(old) - tail], new[head : len(new) - tail]
        blocks = [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
        if max(len(before), len(after)) <= _MOST_COMPARED:
            matcher = SequenceMatcher(None, before, after)
            blocks += [(head + a, head + b, size) for a, b, size in matcher.get_matching_blocks()]
        self.pairs = {a + step: b + step for a, b, size in blocks for step in range(size)}

    def __call__(self, index: int) -> int:
        return NONE if index == NONE else self.pairs.get(index, GONE)

    def each(self, indexes: Iterable[int]) -> list[int]:
        return list(map(self, indexes))


def _common(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(old, new, strict=False))))


class Version:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.bodies = Asked[int, Body](lambda index: Body(unit.procedures[index].code))

    def node_keys(self, procedure: int) -> list[Hashable]:
        unit = self.unit
        return [
            (CLOSURE, unit.procedures[node.value].name)
            if node.form is CLOSURE
            else (node.form, unit.classes[node.value].name if node.form is CLASS else node.name)
            for node in self.bodies[procedure].whole
        ]


class Alignment:
    def __init__(self, old: Unit, new: Unit) -> None:
        self.old, self.new = Version(old), Version(new)
        self.procedures = Pairing(*([each.qualified for each in u.procedures] for u in (old, new)))
        self.classes = Pairing(*([each.name for each in u.classes] for u in (old, new)))
        self.nodes = Asked(self._nodes)
        """Those of each old procedure."""

    def _nodes(self, procedure: int) -> Pairing:
        if (paired := self.procedures(procedure)) < 0:
            return Pairing((), ())
        return Pairing(self.old.node_keys(procedure), self.new.node_keys(paired))
