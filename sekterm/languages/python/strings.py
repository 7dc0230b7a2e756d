"""String literals and the ways to format them."""

import re

from tree_sitter import Node

from sekterm.ir.instructions import (
    Body,
    Build,
    Concat,
    Const,
    Instruction,
    Load,
    Op,
    Operator,
)
from sekterm.languages.forms import after
from sekterm.languages.lowering import Lowering
from sekterm.languages.operators import unescape

_OPENING = re.compile(rb"([A-Za-z]*)(\"\"\"|'''|[\"'`])")
_CONVERSION = re.compile(r"%(?:\((\w+)\))?[-#0 +]*[\d*]*(?:\.[\d*]+)?([a-zA-Z%])")
_NUMERIC = "diouxXeEfFgG"
_UNKNOWN_ESCAPE = re.compile(r"(?<!\\)((?:\\\\)*)\\(?=[^\\'\"abfnrtvxuU0-7\n])")


class Strings(Lowering):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.python_2: list[int] = []
        """Where the file has syntax that only Python 2 accepts."""

    def on_string(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        opening = _OPENING.match(self.source, at)
        if opening is None:
            return Const(at, end, "")
        if opening[2] == b"`":
            self.python_2.append(at)
        prefix = opening[1].lower()
        read = str if b"r" in prefix else _unescape
        if b"f" not in prefix and b"t" not in prefix:
            text = self.source[opening.end() : end - len(opening[2])].decode(errors="replace")
            return Const(at, end, read(text))
        parts: list[Instruction] = []
        for child in node.named_children:
            if child.type == "string_content":
                parts.append(Const(child.start_byte, child.end_byte, read(self.text(child))))
            elif child.type == "interpolation":
                value = self.field(child, "expression")
                if self.field_text(child, "format_specifier")[-1:] in tuple("defx%"):
                    value = Op(value.at, value.end, Operator.NUMBER, [value])
                parts.append(value)
        return Concat(at, end, parts) if parts else Const(at, end, "")

    def on_concatenated_string(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        parts: list[Instruction] = []
        for part in self.each(node):
            parts += part.parts if isinstance(part, Concat) else [part]
        texts = [str(part.value) for part in parts if isinstance(part, Const)]
        return (
            Const(at, end, "".join(texts)) if len(texts) == len(parts) else Concat(at, end, parts)
        )

    def formatted(self, node: Node, template: Instruction, values: Body) -> Instruction | None:
        """`"{} {}".format(a, b)` as its pieces. Other forms are left to the model of `format`."""
        texts = str(template.value).split("{}") if isinstance(template, Const) else []
        if len(texts) != len(values) + 1 or not values or any("{" in text for text in texts):
            return None
        pieces = [Const(template.at, template.end, text) for text in texts]
        parts = [part for pair in zip(pieces, values, strict=False) for part in pair]
        return Concat(node.start_byte, node.end_byte, [*parts, pieces[-1]])

    def percent(self, node: Node, template: Const, values: Instruction) -> Instruction:
        """`"..." % values`, as the pieces that it joins."""
        text, body, start = str(template.value), list[Instruction](), 0
        conversions = [found for found in _CONVERSION.finditer(text) if found[2] != "%"]
        listed = values.values if isinstance(values, Build) and not any(values.keys) else ()
        if len(listed) != len(conversions) or not listed:
            listed = [self.temporary(values, body)] * len(conversions) or [values]
        parts: list[Instruction] = []
        for index, (conversion, value) in enumerate(zip(conversions, listed, strict=False)):
            if body and (conversion[1] or len(conversions) > 1):
                value = Load(value.at, value.end, value, conversion[1] or str(index))
            if conversion[2] in _NUMERIC:
                value = Op(value.at, value.end, Operator.NUMBER, [value])
            parts += [Const(template.at, template.end, text[start : conversion.start()]), value]
            start = conversion.end()
        parts.append(Const(template.at, template.end, text[start:]))
        return after(body, Concat(node.start_byte, node.end_byte, parts))


def _unescape(text: str) -> str:
    """Python keeps the backslash of an escape that it does not know, as in `"\\d"`."""
    return unescape(_UNKNOWN_ESCAPE.sub(r"\1\\\\", text)) if "\\" in text else text
