"""A Python file or notebook as a module of instructions."""

import re

from sekterm.ir.instructions import Module
from sekterm.languages.python.definitions import Definitions
from sekterm.languages.syntax import error_offsets, parse
from sekterm.workspace.notebooks import code_of

_LAZY = re.compile(rb"lazy(?<!\Slazy)([ \t]+)(import|from)\b")


def lower(source: bytes, path: str, language: str) -> Module:
    # Latin-1 has a character for each byte, so that offsets hold.
    code = code_of(source.decode("latin-1")).encode("latin-1") if language == "notebook" else source
    # The grammar lacks Python 3.15's `lazy import`, which binds the names that a plain one does.
    code = _LAZY.sub(rb"\2    \1", code)
    root, lowering = parse(code, "python"), Definitions(code)
    body = lowering.body(root)
    # The grammar reads most of Python 2, but the rules and the models are those of Python 3.
    return Module(body, "", lowering.wildcards, sorted(error_offsets(root) + lowering.python_2))
