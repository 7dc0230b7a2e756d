"""The classes and functions of a file."""

from sekterm.core.symbols import Symbol
from sekterm.graph.texts import Texts
from sekterm.ir.units import NONE, Unit


def outline(path: str, unit: Unit, texts: Texts) -> list[Symbol]:
    """In the order of the text. A function with no name is left out."""
    found = [Symbol(cls.name, "class", texts.span(path, cls.at, cls.end)) for cls in unit.classes]
    for each in unit.procedures[1:]:
        kind = "function" if each.cls == NONE and not each.owner else "method"
        if each.name:
            found.append(Symbol(each.qualified, kind, texts.span(path, each.at, each.end)))
    return sorted((symbol for symbol in found if symbol.name), key=lambda symbol: symbol.location)
