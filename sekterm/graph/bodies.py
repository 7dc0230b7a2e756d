"""A function's nodes, and views of them that are worked out on demand.

Each view keeps its answers, and so also knows what it was asked: that is the body's footprint.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol

import msgspec

from sekterm.ir.units import CALL, NONE, UNKNOWN, Code, Condition, Form, Node

_decode = msgspec.msgpack.Decoder(Code).decode
_NO_NODE = Node(UNKNOWN, 0, 0, NONE)


class ByIndex[V](Protocol):
    """It cannot be walked, so that nothing is read without a trace."""

    def __getitem__(self, index: int, /) -> V: ...


class Asked[K, V](dict[K, V]):
    """Its keys are the questions so far."""

    __slots__ = ("_answer",)

    def __init__(self, answer: Callable[[K], V]) -> None:
        self._answer = answer

    def __missing__(self, key: K) -> V:
        value = self[key] = self._answer(key)
        return value


class Control:
    """The conditions under which nodes run, the ranges that repeat, and those that catch."""

    def __init__(self, code: Code) -> None:
        self.conditions: list[Condition] = code.conditions
        self.loops, self.handlers = code.loops, code.handlers


class Body:
    def __init__(self, encoded: bytes) -> None:
        self._code = code = _decode(encoded)
        self._all = code.nodes
        self.nodes = Asked[int, Node](code.nodes.__getitem__)
        self.nodes[NONE] = _NO_NODE
        self.uses = Asked(self._users)
        self.every = Asked(self._of_form)
        self.named = Asked(self._of_name)
        self.longer_than = Asked[int, bool](len(code.nodes).__gt__)

    @cached_property
    def control(self) -> Control:
        return Control(self._code)

    @cached_property
    def whole(self) -> list[Node]:
        """Whoever reads this depends on every node."""
        return self._all

    def _users(self, at: int) -> list[int]:
        return self._by_operand.get(at, [])

    def _of_form(self, form: Form) -> list[int]:
        return [index for index, node in enumerate(self._all) if node.form is form]

    def _of_name(self, question: tuple[str, tuple[Form, ...]]) -> list[int]:
        name, forms = question
        return [index for index in self._by_name.get(name, ()) if self._all[index].form in forms]

    @cached_property
    def _by_operand(self) -> dict[int, list[int]]:
        uses: dict[int, list[int]] = {}
        for index, node in enumerate(self._all):
            for used in node.args if node.extra == NONE else (*node.args, node.extra):
                users = uses.get(used)
                if users is None:
                    uses[used] = [index]
                elif users[-1] != index:
                    users.append(index)
        return uses

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        names: dict[str, list[int]] = {}
        for index, node in enumerate(self._all):
            if node.name or node.form is CALL:
                names.setdefault(node.name, []).append(index)
        return names
