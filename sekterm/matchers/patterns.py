"""Run ast-grep rules on a file, which is parsed once and only when a rule needs it."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from sekterm.core.errors import InputError
from sekterm.library.rule import Rule
from sekterm.library.rule_checks import ast_grep_config
from sekterm.library.rule_languages import GRAMMARS, canonical
from sekterm.matchers.arguments import is_built, is_dynamic
from sekterm.matchers.regexes import Search
from sekterm.workspace.notebooks import code_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_SCRIPT = re.compile(r"<script\b[^>]{0,500}>(.*?)(?:</script|\Z)", re.DOTALL | re.IGNORECASE)
_PHP = re.compile(r"<\?(?:php\b|=)(.*?)(?:\?>|\Z)", re.DOTALL | re.IGNORECASE)
_EMBEDDED = {"vue": _SCRIPT, "svelte": _SCRIPT, "php": _PHP}
_NAMED_SCOPE = re.compile(
    r"(function|method|constructor|class)(_definition|_declaration|_item)?|singleton_method"
)
_FUNCTION = re.compile(
    r"(arrow_)?(function|method|func)(_definition|_declaration|_expression|_literal)?"
)
_REQUEST = re.compile(
    r"\brequest\.(?:args|form|values|cookies|headers|data|json|get_json|GET|POST|query_string|path)\b"
    r"|\(request\)|\breq\.(?:query|body|params|cookies|headers)\b|\bHttpServletRequest\b"
    r"|\$_(?:GET|POST|REQUEST|COOKIE)\b|\*http\.Request\b"
)


class Syntax:
    def __init__(self, path: str, language: str, text: str) -> None:
        self._language = canonical(language)
        self._text = text
        self._handlers: dict[SgNode, bool] = {}
        self.grammar = "tsx" if path.lower().endswith(".tsx") else GRAMMARS.get(self._language, "")

    def find(self, rule: Rule, search: Search) -> Iterator[SgNode]:
        try:
            nodes = self._root.find_all(ast_grep_config(rule, self.grammar))
        except RuntimeError:
            raise InputError(f"its pattern is not valid {self.grammar}") from None
        for node in nodes:
            if rule.unless and search.contains(rule.unless, node.text()):
                continue
            if not _argument(node, rule.dynamic, is_dynamic):
                continue
            if not _argument(node, rule.built, is_built):
                continue
            if rule.backstop and self._in_handler(node):
                continue
            if all(
                (bound := _bound_text(node, name)) is None or search.contains(source, bound)
                for name, source in rule.where.items()
            ):
                yield node

    def _in_handler(self, node: SgNode) -> bool:
        """Whether the function around the node, or else the file, reads a request."""
        functions = (scope for scope in node.ancestors() if _FUNCTION.fullmatch(scope.kind()))
        function = next(functions, self._root)
        if function not in self._handlers:
            self._handlers[function] = _REQUEST.search(function.text()) is not None
        return self._handlers[function]

    @cached_property
    def _root(self) -> SgNode:
        from ast_grep_py import SgRoot

        blocks = _EMBEDDED.get(self._language)
        code = _only_blocks(self._text, blocks) if blocks else self._text
        code = code_of(code) if self._language == "notebook" else code
        return SgRoot(code, self.grammar).root()


def enclosing_function(node: SgNode) -> str:
    scopes = [scope for scope in node.ancestors() if _NAMED_SCOPE.fullmatch(scope.kind())]
    return ".".join(name.text() for scope in reversed(scopes) if (name := scope.field("name")))


def _argument(node: SgNode, name: str, test: Callable[[SgNode], bool]) -> bool:
    bound = node.get_match(name) if name else None
    return bound is None or test(bound)


def _bound_text(node: SgNode, name: str) -> str | None:
    """None when the pattern that matched has no such metavariable, or it matched nothing."""
    if single := node.get_match(name):
        return single.text()
    return "".join(part.text() for part in node.get_multiple_matches(name)) or None


def _only_blocks(text: str, blocks: re.Pattern[str]) -> str:
    """Blank the markup around the code, so that every line and column stays where it was."""
    pieces, position = [], 0
    for block in blocks.finditer(text):
        markup = re.sub(r"[^\n]", " ", text[position : block.start(1)])
        # The end of a block also ends its last statement.
        pieces += [";" + markup[1:] if position else markup, block[1]]
        position = block.end(1)
    return "".join(pieces) + ";"
