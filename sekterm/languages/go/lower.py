"""A Go file as a module."""

import posixpath
import re

from tree_sitter import Node

from sekterm.ir.instructions import Assign, Import, Instruction, Module, Op, Operator
from sekterm.languages.go.declarations import Declarations
from sekterm.languages.go.imports import OWN_PACKAGE, without_version
from sekterm.languages.syntax import error_offsets, first_child, operands, parse

_DECORATION = re.compile(r"^go-|[-.]go$|[-.]")


def _usual_name(specifier: str) -> str:
    return _DECORATION.sub("", without_version(specifier).rpartition("/")[2])


class _File(Declarations):
    def module(self, root: Node, folder: str) -> Module:
        nodes = operands(root)
        for node in nodes:
            if node.type == "type_declaration":
                for spec in operands(node):
                    name = self.field_text(spec, "name")
                    self.announce(name, spec.child_by_field_name("type") or spec)
        definitions: list[Instruction] = []
        variables: list[Instruction] = []
        wildcards: list[str] = []
        for node in nodes:
            if node.type == "package_clause":
                definitions += self._package(node, folder)
            elif node.type == "import_declaration":
                definitions += self._imports(node, wildcards)
            else:
                is_value = node.type in ("var_declaration", "const_declaration")
                (variables if is_value else definitions).extend(self.statement(node))
        defined: set[str] = set()
        # Defining a struct can hoist the structs that its fields spell out.
        while waiting := [item for item in self.hoisted.items() if item[0] not in defined]:
            defined.update(self.hoisted)
            definitions += [self.define(name, node, node.start_byte) for name, node in waiting]
        return Module(definitions + variables, folder, wildcards, error_offsets(root))

    def _package(self, node: Node, folder: str) -> list[Instruction]:
        """A package that is not named after its folder offers its name to its importers."""
        at, end = node.start_byte, node.end_byte
        name = self.text(first_child(node))
        if name == "main" or folder == "." or name == _usual_name(folder):
            return []
        # A plain import would be private to this file.
        itself = [Import(at, end, OWN_PACKAGE), Import(at, end, OWN_PACKAGE)]
        return [Assign(at, end, name, Op(at, end, Operator.EITHER, itself))]

    def _imports(self, node: Node, wildcards: list[str]) -> list[Instruction]:
        specs = operands(node)
        if specs and specs[0].type == "import_spec_list":
            specs = operands(specs[0])
        body: list[Instruction] = []
        for spec in specs:
            at, end = spec.start_byte, spec.end_byte
            specifier = self.field_text(spec, "path")[1:-1]
            alias = self.field_text(spec, "name")
            name = alias or _usual_name(specifier)
            # Go refuses an unused import, so a name that is never used is not the package's.
            if name == "." or (not alias and f"{name}.".encode() not in self.source):
                wildcards.append(specifier)
            elif name == "_":
                body.append(Import(at, end, specifier))
            else:
                body.append(Assign(at, end, name, Import(at, end, specifier)))
        return body


def lower(source: bytes, path: str, language: str) -> Module:
    # The grammar wants a line end after the last declaration.
    root = parse(source if source.endswith(b"\n") else source + b"\n", "go")
    return _File(source).module(root, posixpath.dirname(path) or ".")
