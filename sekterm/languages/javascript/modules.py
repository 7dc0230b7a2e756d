"""`import`, `export` and TypeScript's namespaces."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    Assign,
    Binding,
    Block,
    Build,
    Class,
    Const,
    Function,
    Import,
    Instruction,
    Load,
    Name,
    Store,
)
from sekterm.languages.forms import either
from sekterm.languages.javascript.expressions import named
from sekterm.languages.javascript.imports import EXPORTS
from sekterm.languages.javascript.markup import Markup
from sekterm.languages.javascript.react import server_action
from sekterm.languages.syntax import first_child, operands


class Modules(Markup):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._exported: list[tuple[str, Instruction]] = []

    def exporting(self, nodes: list[Node], holder: str) -> list[Instruction]:
        """Exports are live bindings, so they are stored last, with their final values."""
        outer, self._exported = self._exported, []
        body = self.statements(nodes)
        for key, value in self._exported:
            body.append(Store(value.at, value.end, Name(value.at, value.at, holder), key, value))
        self._exported = outer
        return body

    def statement(self, node: Node, hoisted: list[Instruction], body: list[Instruction]) -> None:
        kind = node.type
        if kind == "import_statement":
            self.is_module = True
            hoisted += self._imports(node)
        elif kind == "export_statement":
            self.is_module = True
            self._export(node, hoisted, body)
        else:
            super().statement(node, hoisted, body)

    def _module(self, statement: Node) -> Import | None:
        source = self.field(statement, "source")
        if isinstance(source, Const) and isinstance(source.value, str):
            return Import(statement.start_byte, statement.end_byte, source.value)
        return None

    def _imports(self, node: Node) -> list[Instruction]:
        clause = first_child(node) or node
        module = self._module(clause if clause.type == "import_require_clause" else node)
        if module is None:
            return []
        names: list[tuple[Node | None, Instruction]] = []
        for item in operands(clause):
            kind = item.type
            if kind == "identifier":
                is_default = clause.type == "import_clause"
                names.append((item, _member(module, "default") if is_default else module))
            elif kind == "namespace_import":
                names.append((first_child(item), module))
            elif kind == "named_imports":
                for specifier in operands(item):
                    name = specifier.child_by_field_name("name")
                    local = specifier.child_by_field_name("alias") or name
                    names.append((local, _member(module, self._spelling(name))))
        return [
            Assign(module.at, module.end, self.text(name), value, Binding.FUNCTION)
            for name, value in names
        ] or [module]

    def _spelling(self, name: Node | None) -> str:
        return self.text(name).strip("'\"")

    def _export(self, node: Node, hoisted: list[Instruction], body: list[Instruction]) -> None:
        at, end, module = node.start_byte, node.end_byte, self._module(node)
        parts = {child.type: child for child in node.children}
        if declaration := node.child_by_field_name("declaration"):
            marks = len(hoisted), len(body)
            self.statement(declaration, hoisted, body)
            for item in hoisted[marks[0] :] + body[marks[1] :]:
                if isinstance(item, Assign) and not item.name.startswith("%"):
                    if isinstance(item.value, Class):
                        item.value.decorators = [*self._decorators(node), *item.value.decorators]
                    elif isinstance(item.value, Function):
                        item.value.decorators = item.value.decorators or server_action(body)
                    key = "default" if "default" in parts else item.name
                    self._exported.append((key, Name(item.at, item.end, item.name)))
        elif "default" in parts:
            value = named(self.field(node, "value"), "default")
            body.append(Store(at, end, Name(at, at, EXPORTS), "default", value))
        elif "=" in parts:
            body.append(Assign(at, end, EXPORTS, self.inner(node)))
        elif "export_clause" in parts:
            for specifier in operands(parts["export_clause"]):
                name = specifier.child_by_field_name("name")
                key = self._spelling(specifier.child_by_field_name("alias") or name)
                value = _member(module, self._spelling(name)) if module else self.lower(name)
                self._exported.append((key, value))
        elif module and "namespace_export" in parts:
            self._exported.append((self._spelling(parts["namespace_export"].children[-1]), module))
        elif module:
            self.wildcards.append(module.specifier)
            hoisted.append(module)

    def on_internal_module(self, node: Node) -> Instruction:
        at, end, members = node.start_byte, node.end_byte, node.child_by_field_name("body")
        name, *inner = self._spelling(node.child_by_field_name("name")).split(".")
        body: list[Instruction] = []
        holder = self.temporary(Build(at, at, (), ()), body)
        body += self.exporting(members.named_children if members else [], holder.name)
        value: Instruction = Block(at, end, [*body, holder])
        for part in reversed(inner):
            value = Build(at, end, [part], [value])
        return Assign(at, end, name, value, Binding.FUNCTION)

    on_module = on_internal_module

    def on_import_alias(self, node: Node) -> Instruction:
        parts = operands(node)
        name, value = self.text(parts[0]), self.lower(parts[-1])
        return Assign(node.start_byte, node.end_byte, name, value, Binding.FUNCTION)


def _member(module: Import, name: str) -> Instruction:
    """The default export of a CommonJS module is the module itself."""
    member = Load(module.at, module.end, module, name)
    return either(member, module) if name == "default" else member
