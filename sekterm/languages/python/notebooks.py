"""A notebook's code, laid out at the offsets of its JSON, so that locations point into the file."""

import json
import re

from tree_sitter import Node

from sekterm.languages.syntax import operands, parse

_MAGIC = re.compile(rb"^([ \t]*)[%!?]", re.MULTILINE)


def code_of(source: bytes) -> bytes:
    code = bytearray(b" " * len(source))
    for top in operands(parse(source, "json")):
        for cell in _elements(_fields(top).get(b"cells")):
            fields = _fields(cell)
            kind, lines = fields.get(b"cell_type"), fields.get(b"source")
            if kind is None or kind.text != b'"code"' or lines is None:
                continue
            for line in [lines] if lines.type == "string" else _elements(lines):
                text = _MAGIC.sub(rb"\1#", _unquoted(line.text or b"").removesuffix(b"\n"))
                code[line.start_byte : line.start_byte + len(text) + 2] = b"\n" + text + b"\n"
    return bytes(code)


def _fields(node: Node) -> dict[bytes, Node]:
    pairs = (operands(pair) for pair in operands(node) if pair.type == "pair")
    return {(pair[0].text or b"").strip(b'"'): pair[1] for pair in pairs if len(pair) == 2}


def _elements(node: Node | None) -> list[Node]:
    return operands(node) if node is not None and node.type == "array" else []


def _unquoted(literal: bytes) -> bytes:
    """Never longer than the literal without its quotes."""
    try:
        text = json.loads(literal)
    except ValueError:
        return b""
    return text.encode(errors="replace") if isinstance(text, str) else b""
