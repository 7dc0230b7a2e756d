"""A Python file or notebook as a module of instructions."""

from sekterm.ir.instructions import Module
from sekterm.languages.python.definitions import Definitions
from sekterm.languages.python.notebooks import code_of
from sekterm.languages.syntax import error_offsets, parse


def lower(source: bytes, path: str, language: str) -> Module:
    code = code_of(source) if language == "notebook" else source
    root, lowering = parse(code, "python"), Definitions(code)
    return Module(lowering.body(root), "", lowering.wildcards, error_offsets(root))
