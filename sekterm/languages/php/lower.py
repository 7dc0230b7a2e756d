"""A file of PHP as a module of instructions."""

from sekterm.ir.instructions import Import, Module, Name
from sekterm.languages.php.definitions import Definitions
from sekterm.languages.php.imports import GLOBALS
from sekterm.languages.php.tables import shortened
from sekterm.languages.syntax import error_offsets, parse


def lower(source: bytes, path: str, language: str) -> Module:
    source = shortened(source)
    root = parse(source, language)
    lowering = Definitions(source, path)
    body = lowering.statements(root.named_children)
    vendors = [Import(0, 0, f"{name}\\") for name in lowering.vendors]
    # A type in a signature is no instruction, so this is how the file's index learns of it.
    used = [Name(0, 0, name) for name in lowering.used]
    return Module([*vendors, *used, *lowering.hoisted, *body], GLOBALS, (), error_offsets(root))
