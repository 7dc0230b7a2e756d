"""Namespaces, `use` clauses and declared types: every name becomes its full spelling."""

import re

from tree_sitter import Node

from sekterm.ir.instructions import NUMBER
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import first_child, operands

_NUMBERS = frozenset({"int", "integer", "float", "double", "bool", "boolean"})
_NOTHING = frozenset({"null", "false", "void"})
_UNNAMED = frozenset(
    {"string", "array", "mixed", "object", "callable", "iterable", "resource", "never", "true"}
)
_OWN_CLASS = frozenset({"self", "static", "$this"})
_TYPE = re.compile(r"\$?[\w\\]+")


class Names(Lowering):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.namespace = ""
        self.class_name = ""
        self.vendors: dict[str, None] = {}
        """The first two parts of each namespace that the file names."""
        self.used: list[str] = []
        self._aliases: dict[str, str] = {}
        self._function_aliases: dict[str, str] = {}

    def enter_namespace(self, name: str) -> None:
        self.namespace, self._aliases, self._function_aliases = name, {}, {}

    def use(self, declaration: Node) -> None:
        group = declaration.child_by_field_name("body")
        prefix = f"{self.text(first_child(declaration))}\\" if group else ""
        clauses = operands(group or declaration)
        kind = declaration.child_by_field_name("type")
        for clause in clauses:
            kind = clause.child_by_field_name("type") or kind
            full = (prefix + self.text(first_child(clause))).lstrip("\\")
            alias = self.field_text(clause, "alias") or full.rpartition("\\")[2]
            table = self._function_aliases if self.text(kind) == "function" else self._aliases
            table[alias.lower()] = self._noted(full)
            self.used.append(full)

    def declared(self, name: str) -> str:
        return f"{self.namespace}\\{name}" if self.namespace else name

    def full_class(self, spelling: str) -> str:
        if spelling.startswith("\\"):
            return self._noted(spelling[1:])
        first, separator, rest = spelling.partition("\\")
        folded = first.lower()
        if folded in self._aliases:
            return self._aliases[folded] + separator + rest
        if folded in _OWN_CLASS and not rest:
            return self.class_name
        return self.declared(rest if folded == "namespace" else spelling)

    def full_function(self, spelling: str) -> str:
        """A bare name is left bare: it is global unless the namespace defines it."""
        if "\\" not in spelling:
            spelling = self._function_aliases.get(spelling.lower(), spelling)
        else:
            spelling = self.full_class(spelling)
        namespace, separator, name = spelling.rpartition("\\")
        return namespace + separator + folded(name)

    def type_name(self, spelling: str) -> str:
        """A declared or documented type. A union counts only if it leaves one class."""
        options = [part for part in spelling.lstrip("?").split("|") if part not in _NOTHING]
        found = _TYPE.match(options[0]) if len(options) == 1 else None
        if found is None or found[0].lower() in _UNNAMED:
            return ""
        name = NUMBER if found[0].lower() in _NUMBERS else self.full_class(found[0])
        return f"[]{name}" if options[0].endswith("[]") else name

    def _noted(self, full: str) -> str:
        parts = full.split("\\")
        if len(parts) > 1:
            self.vendors["\\".join(parts[: min(2, len(parts) - 1)])] = None
        return full


def folded(function: str) -> str:
    """Function names ignore case. Capitals are folded; camelCase stays as auditors know it."""
    return function.lower() if function[:1].isupper() else function
