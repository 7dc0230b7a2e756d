"""The front ends. Each is a package with `lower.lower` and `imports.Imports`, loaded on use."""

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


def lower(source: bytes, path: str, language: str) -> Module:
    front_end = import_module(f"sekterm.languages.{FRONT_ENDS[language]}.lower")
    module: Module = front_end.lower(source, path, language)
    return module


def imports_of(front_end: str, layout: Layout) -> Imports:
    rules: Imports = import_module(f"sekterm.languages.{front_end}.imports").Imports(layout)
    return rules
