"""What the syntax alone says about an argument, in any of ast-grep's grammars."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_NAME = re.compile(r"\w*identifier|name|variable_name|\w+_variable")
_STRING = re.compile(r"\w*string\w*|heredoc\w*|text_block")
_JOINED = re.compile(r"binary\w*|additive_expression|parenthesized_expression")
_FORMATTER = re.compile(
    r"(?:[\"']\s*\.|^(?:[Ss]tring\.|fmt\.|&)?)(?:[Ff]ormat(?:ted|!)?|[Ss]printf)\("
)
_FORMATTER_NAMES = {
    "format",
    "formatted",
    "Format",
    "String",
    "string",
    "fmt",
    "Sprintf",
    "sprintf",
}


def is_dynamic(node: SgNode) -> bool:
    """True if it names anything but an UPPER_CASE constant."""
    return any(_varies(part) for part in _parts(node))


def is_built(node: SgNode) -> bool:
    """True for a string that is joined, interpolated or formatted from something dynamic."""
    kind = node.kind()
    if kind == "argument" and (inner := node.named_children()):
        return is_built(inner[-1])
    if not (_STRING.fullmatch(kind) or _JOINED.fullmatch(kind) or _FORMATTER.search(node.text())):
        return False
    return any(_STRING.fullmatch(part.kind()) for part in _parts(node)) and is_dynamic(node)


def _varies(node: SgNode) -> bool:
    if not _NAME.fullmatch(node.kind()):
        return False
    name = node.text()
    return name[:1] == "$" or not (name.isupper() or name in _FORMATTER_NAMES)


def _parts(node: SgNode) -> list[SgNode]:
    """The node and everything under it, without recursion: expressions can be very deep."""
    parts = [node]
    for part in parts:
        parts.extend(part.named_children())
    return parts
