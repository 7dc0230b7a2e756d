"""Type annotations as the IR's type names."""

import re
from functools import cache

_GENERIC = re.compile(r"([\w.]+)\[(.*)\]", re.DOTALL)
_FIRST_ARGUMENT = {"Optional", "Union", "Annotated", "Final", "ClassVar", "Awaitable", "Mapped"}
_CONTAINERS = re.compile(
    r"(?i)list|set|frozenset|sequence|collection|\w*iterable|\w*iterator|queryset"
)
_MAPPINGS = re.compile(r"(?i)\w*dict|\w*mapping")


@cache
def type_name(annotation: str) -> str:
    text = annotation.strip().strip("'\"")
    generic = _GENERIC.fullmatch(text)
    if generic is None:
        first = next((part for part in _split(text, "|") if part != "None"), "")
        if first != text:
            return type_name(first)
        return text if text.replace(".", "").isidentifier() else ""
    name, arguments = generic[1].rpartition(".")[2], _split(generic[2], ",")
    if name in _FIRST_ARGUMENT:
        return type_name(arguments[0])
    if _CONTAINERS.fullmatch(name) or _MAPPINGS.fullmatch(name):
        element = type_name(arguments[-1])
        return element and f"[]{element}"
    if name in ("type", "Type", "Callable"):
        return ""
    return name if name == "Literal" else generic[1]


def _split(text: str, separator: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for index, character in enumerate(text):
        depth += (character in "[(") - (character in "])")
        if character == separator and not depth:
            parts.append(text[start:index].strip())
            start = index + 1
    return [*parts, text[start:].strip()]
