"""A Java file as a module."""

from tree_sitter import Node

from sekterm.ir.instructions import Assign, Instruction, Module
from sekterm.languages.java.classes import DECLARATIONS, Classes
from sekterm.languages.java.functions import modifiers_of
from sekterm.languages.java.names import ClassScope, imported
from sekterm.languages.syntax import error_offsets, operands, parse

_UNNAMED_PACKAGE = "."


class _File(Classes):
    def module(self, root: Node) -> Module:
        package = _UNNAMED_PACKAGE
        wildcards: list[str] = []
        loose: list[Instruction] = []
        for node in operands(root):
            if node.type == "package_declaration":
                package = self._dotted(node)
            elif node.type == "import_declaration":
                self._import(node, wildcards)
            elif node.type in DECLARATIONS:
                self.definitions.append(self.define(node))
            elif node.type != "module_declaration":
                loose.append(self.lower(node))
        imports = [Assign(value.at, value.end, name, value) for name, value in self.imports.items()]
        body = [*imports, *self.definitions, *self.static_blocks, *loose]
        return Module(body, package, wildcards, error_offsets(root))

    def _dotted(self, node: Node) -> str:
        name = next((each for each in operands(node) if each.type.endswith("identifier")), None)
        return "".join(self.text(name).split())

    def _import(self, node: Node, wildcards: list[str]) -> None:
        name, parts = self._dotted(node), {child.type for child in node.children}
        if "asterisk" not in parts:
            self.imports[name.rpartition(".")[2]] = imported(node.start_byte, node.end_byte, name)
        elif "static" in parts:
            self.static_wildcards.append(name)
        else:
            wildcards.append(name)

    def on_method_declaration(self, node: Node) -> Instruction:
        """A method outside any class: in a compact source file, or after a syntax error."""
        self.classes.append(ClassScope("", "this", inherits=False))
        method = self.method(node, modifiers_of(node), public=False)
        self.classes.pop()
        return Assign(method.at, method.end, method.name, method)


def lower(source: bytes, path: str, language: str) -> Module:
    return _File(source).module(parse(source, "java"))
