"""The front ends. Each is a package with `lower.lower` and `imports.Imports`, loaded on use."""

import re
from importlib import import_module

from sekterm.ir.instructions import Module
from sekterm.languages.imports import Imports, Layout

FRONT_ENDS = {
    "python": "python",
    "notebook": "python",
    "javascript": "javascript",
    "typescript": "javascript",
    "tsx": "javascript",
    "vue": "javascript",
    "svelte": "javascript",
    "html": "javascript",
    "java": "java",
    "go": "go",
    "php": "php",
}
"""A file's language, to the front end and the folder of models that serve it."""

_CONFLICT = re.compile(rb"^(?:[<>|]{7} .*|={7})$", re.MULTILINE)


def lower(source: bytes, path: str, language: str) -> Module:
    front_end = import_module(f"sekterm.languages.{FRONT_ENDS[language]}.lower")
    # A parser can lose all that follows a merge conflict, so both of its sides are read instead.
    marker = _CONFLICT.search(source) if b"\n>>>>>>> " in source else None
    if marker:
        source = _CONFLICT.sub(lambda line: b" " * len(line[0]), source)
    module: Module = front_end.lower(source, path, language)
    if marker:
        module.errors = sorted([marker.start(), *module.errors])
    return module


def imports_of(front_end: str, layout: Layout) -> Imports:
    rules: Imports = import_module(f"sekterm.languages.{front_end}.imports").Imports(layout)
    return rules
