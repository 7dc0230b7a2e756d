"""A file of JavaScript or TypeScript as a module of instructions."""

from tree_sitter import Node

from sekterm.ir.instructions import Assign, Binding, Build, Instruction, Module
from sekterm.languages.javascript.components import script_code, scripts_of, template_effects
from sekterm.languages.javascript.imports import EXPORTS, GLOBALS
from sekterm.languages.javascript.modules import Modules
from sekterm.languages.syntax import error_offsets, parse

# Later grammars are for what the first refuses: Flow's types in a `.js` file, or JSX in a
# component's script.
_GRAMMARS = {
    "javascript": ("javascript", "typescript", "tsx"),
    "typescript": ("typescript",),
    "tsx": ("tsx",),
    "vue": ("typescript", "tsx"),
    "svelte": ("typescript",),
    "html": ("javascript",),
}
_PAGES = ("vue", "svelte", "html")


def lower(source: bytes, path: str, language: str) -> Module:
    scripts = scripts_of(source, language) if language in _PAGES else None
    root, errors = _best_parse(
        script_code(source, language, scripts) if scripts else source, language
    )
    lowering = Modules(source)
    body: list[Instruction] = [Assign(0, 0, EXPORTS, Build(0, 0, (), ()), Binding.FUNCTION)]
    body += lowering.exporting(root.named_children, EXPORTS)
    if scripts and language != "html":
        body += template_effects(lowering, language, scripts)
    is_script = (
        language in ("javascript", "html") and not lowering.is_module and b"exports" not in source
    )
    return Module(body, GLOBALS if is_script else "", lowering.wildcards, errors)


def _best_parse(code: bytes, language: str) -> tuple[Node, list[int]]:
    attempts = []
    for grammar in _GRAMMARS[language]:
        root = parse(code, grammar)
        attempts.append((root, error_offsets(root)))
        if not root.has_error:
            break
    return min(attempts, key=lambda attempt: len(attempt[1]))
