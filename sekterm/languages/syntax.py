"""What all front ends share: grammars, dispatch on node types, and temporaries."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, ClassVar

from tree_sitter import Node, Parser
from tree_sitter_language_pack import get_language

from sekterm.ir.instructions import Assign, Binding, Const, Instruction, Name, Unknown

_HANDLER = "on_"
_PIECE = 4096
_MOST_REREADS = 100
_FREE_BYTES = 20_000_000


class RunawayParse(Exception):
    """Recovering from errors can read the rest of the file again for each, which is quadratic."""


@cache
def _parser(grammar: Any) -> Parser:
    return Parser(get_language(grammar))


def parse(source: bytes, grammar: str) -> Node:
    """Raises RunawayParse. The tree does not keep the text: cut that from `source`."""
    allowed = _FREE_BYTES + _MOST_REREADS * len(source)

    def read(offset: int, _: object) -> bytes:
        nonlocal allowed
        piece = source[offset : offset + _PIECE] if allowed > 0 else b""
        allowed -= len(piece)
        return piece

    tree = _parser(grammar).parse(read)
    if allowed <= 0:
        raise RunawayParse
    return tree.root_node


def error_offsets(root: Node) -> list[int]:
    """Where the parser gave up or had to invent a token."""
    found, pending = [], [root] if root.has_error else []
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            found.append(node.start_byte)
        else:
            pending += [child for child in node.children if child.has_error]
    return sorted(found) or ([0] if root.has_error else [])


def operands(node: Node) -> list[Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if not child.is_extra or child.is_error]


def only(source: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    """The source with everything outside the spans blanked, so that offsets still hold."""
    kept = bytearray(b" " * len(source))
    for start, end in spans:
        kept[start:end] = source[start:end]
        if end < len(kept):
            kept[end] = ord("\n")
    return bytes(kept)


class Lowering:
    """Turns a node of type `x` into an instruction with the subclass's method `on_x`."""

    _handlers: ClassVar[dict[str, Callable[[Any, Node], Instruction]]]

    def __init_subclass__(cls) -> None:
        names = [name for name in dir(cls) if name.startswith(_HANDLER)]
        cls._handlers = {name.removeprefix(_HANDLER): getattr(cls, name) for name in names}

    def __init__(self, source: bytes) -> None:
        self.source = source
        self._temporaries = 0

    def lower(self, node: Node | None) -> Instruction:
        """A part that is missing, as after a syntax error, is a null constant."""
        if node is None:
            return Const(0, 0, None)
        handler = self._handlers.get(node.type)
        if handler is None:
            return Unknown(node.start_byte, node.end_byte, self.each(node))
        return handler(self, node)

    def field(self, node: Node, name: str) -> Instruction:
        return self.lower(node.child_by_field_name(name))

    def each(self, node: Node | None) -> list[Instruction]:
        return [] if node is None else [self.lower(child) for child in operands(node)]

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def temporary(self, value: Instruction, body: list[Instruction]) -> Name:
        """Compute a value once, at the end of `body`, and give the name that holds it."""
        self._temporaries += 1
        name = f"%{self._temporaries}"
        body.append(Assign(value.at, value.end, name, value, Binding.BLOCK))
        return Name(value.at, value.end, name)
