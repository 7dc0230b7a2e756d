"""A reply's type as a strict JSON Schema, and a reply's text as that type."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Meta, inspect

from sekterm.core.text import visible

Choices = Mapping[str, Sequence[str]]

# Bounds stop a small model from rambling. They are not checked in replies: only some servers
# hold to them. llama.cpp fails on a `maxLength` of 2,000.
_LONGEST_STRING = 600
_MOST_ITEMS = 6
_MOST_STARTS = 40
_THINKING = re.compile(r"\A.*</think>", re.DOTALL)
_type_info = cache(inspect.type_info)


class UnusableReplyError(ValueError):
    """The message tells the model what to repair."""


def at_most(*, characters: int = 0, items: int = 0) -> Meta:
    """A tighter bound for one field of a reply."""
    return Meta(extra_json_schema={"maxLength": characters} if characters else {"maxItems": items})


def strict_schema(reply: type, choices: Choices) -> dict[str, Any]:
    """Every field required, no extras, no references. `choices` closes string fields by name."""
    return _schema(_type_info(reply), "", choices)


def _schema(node: inspect.Type, name: str, choices: Choices) -> dict[str, Any]:
    match node:
        case inspect.Metadata():
            return _schema(node.type, name, choices) | (node.extra_json_schema or {})
        case inspect.StructType():
            fields = {field.name: _schema(field.type, field.name, choices) for field in node.fields}
            return {
                "type": "object",
                "properties": fields,
                "required": list(fields),
                "additionalProperties": False,
            }
        case inspect.VarTupleType():
            items = _schema(node.item_type, name, choices)
            return {"type": "array", "items": items, "maxItems": _MOST_ITEMS}
        case inspect.StrType() | inspect.EnumType() if choices.get(name):
            return {"type": "string", "enum": list(choices[name])}
        case inspect.EnumType():
            return {"type": "string", "enum": [member.value for member in node.cls]}
        case inspect.StrType():
            return {"type": "string", "maxLength": _LONGEST_STRING}
        case inspect.IntType():
            return {"type": "integer"}
        case inspect.BoolType():
            return {"type": "boolean"}
    raise TypeError(f"a reply cannot hold {node}")


def parse_reply[T](text: str, reply: type[T]) -> T:
    """Read the one object of this type, though thinking, prose or a code fence surrounds it."""
    text = text.strip()
    if not text.startswith("{"):
        text = _THINKING.sub("", text)
        if "<think>" in text:
            raise UnusableReplyError("it holds only unfinished thinking")
    found: list[T] = []
    problem = "it holds no JSON object" if text else "it is empty"
    for value in _objects(text):
        try:
            found.append(msgspec.convert(_visible(value), reply, strict=False))
        except (msgspec.ValidationError, RecursionError) as error:
            problem = visible(str(error))[:200]
    if not found:
        raise UnusableReplyError(problem)
    # A reply may quote an object that the audited code planted, so none is preferred.
    if any(other != found[0] for other in found):
        raise UnusableReplyError("it holds several different answers")
    return found[0]


def _objects(text: str) -> list[object]:
    decoder = json.JSONDecoder(strict=False)
    objects: list[object] = []
    position = 0
    for _ in range(_MOST_STARTS):
        position = text.find("{", position)
        if position < 0:
            break
        try:
            value, position = decoder.raw_decode(text, position)
            objects.append(value)
        except ValueError, RecursionError:
            position += 1
    return objects


def _visible(value: object) -> object:
    if isinstance(value, dict):
        return {visible(key): _visible(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_visible(item) for item in value[:100]]
    if isinstance(value, int) and not isinstance(value, bool):
        return max(-1, min(value, 2**31))
    return visible(value[: 3 * _LONGEST_STRING]) if isinstance(value, str) else value
