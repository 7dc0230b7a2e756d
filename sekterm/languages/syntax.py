"""Source to tree-sitter's trees, and the ways through them that skip comments."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from tree_sitter import Node, Parser
from tree_sitter_language_pack import get_language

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


def operands(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    if node is None:
        return []
    return [child for child in node.named_children if not child.is_extra or child.is_error]


def first_child(node: Node | None) -> Node | None:
    """The first named child that is neither a comment nor text that the parser skipped."""
    # Asking for `named_children` makes an object of every child, punctuation included.
    first = node.named_child(0) if node and node.named_child_count else None
    if node and first and first.is_extra:
        return next((child for child in node.named_children if not child.is_extra), None)
    return first


def only(source: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    """The source with everything outside the spans blanked, so that offsets still hold."""
    kept = bytearray(b" " * len(source))
    for start, end in spans:
        kept[start:end] = source[start:end]
        if end < len(kept):
            kept[end] = ord("\n")
    return bytes(kept)
