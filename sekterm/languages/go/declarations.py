"""Go's functions, methods and type declarations."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    CONSTRUCTOR,
    NUMBER,
    WHOLE,
    Arity,
    Assign,
    Block,
    Class,
    Field,
    Function,
    Instruction,
    Name,
    Parameter,
    Shape,
    Store,
)
from sekterm.languages.go.statements import Statements
from sekterm.languages.go.types import NUMBERS, TEXTS
from sekterm.languages.syntax import operands


class Declarations(Statements):
    def _declared(self, node: Node | None) -> list[tuple[Node | None, Node]]:
        """Each name in a list of parameters or results, with its declaration."""
        if node is None or node.type != "parameter_list":
            return []
        found: list[tuple[Node | None, Node]] = []
        for declaration in operands(node):
            names = [name for name in declaration.children_by_field_name("name") if name.is_named]
            found += [(name, declaration) for name in names] or [(None, declaration)]
        return found

    def _parameters(self, node: Node | None) -> list[Parameter]:
        found = []
        for name, declaration in self._declared(node):
            declared = self.type_of(declaration.child_by_field_name("type"))
            at, end = (name or declaration).start_byte, declaration.end_byte
            parameter = Parameter(at, end, self.text(name) or "_", declared)
            if declaration.type == "variadic_parameter_declaration":
                parameter.type, parameter.arity = f"[]{declared}", Arity.REST
            found.append(parameter)
        return found

    def on_func_literal(self, node: Node) -> Function:
        """Any function: a literal, a declaration, a method, or a method of an interface."""
        name = self.field_text(node, "name")
        parameters = self._parameters(node.child_by_field_name("parameters"))
        function = Function(node.start_byte, node.end_byte, name, parameters, ())
        receivers = self._parameters(node.child_by_field_name("receiver"))
        if receivers:
            function.receiver, function.owner = receivers[0].name, receivers[0].type
        function.public = name[:1].isupper() and not function.owner[:1].islower()
        result, block = node.child_by_field_name("result"), node.child_by_field_name("body")
        if result is not None:
            function.returns = [p.type for p in self._parameters(result)] or [self.type_of(result)]
        function.abstract = block is None
        outer = self.named_results, self.local_types
        self.named_results = []
        self.scopes.append({each.name: each.type for each in [*receivers, *parameters]})
        start = []
        for result_name, declaration in self._declared(result):
            if result_name is not None:
                type_node = declaration.child_by_field_name("type")
                zero = self.zero(result_name, type_node)
                start.append(self.declare(result_name, zero, self.type_of(type_node)))
                self.named_results.append(self.text(result_name))
        function.body = start + self.sequence(block)
        self.scopes.pop()
        self.named_results, self.local_types = outer
        return function

    on_method_declaration = on_func_literal

    def on_function_declaration(self, node: Node) -> Instruction:
        function = self.on_func_literal(node)
        return Assign(node.start_byte, node.end_byte, function.name, function)

    def on_type_spec(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        name = self.field_text(node, "name")
        made_of = node.child_by_field_name("type") or node
        is_alias = node.type == "type_alias"
        if self.scopes:
            module_name = self.type_of(made_of) if is_alias else self.hoist(name, made_of)
            self.local_types = {**self.local_types, name: module_name}
            return Block(at, end, ())
        if is_alias and self._is_named(made_of):
            return Assign(at, end, name, self.type_value(made_of))
        return self.define(name, made_of, at)

    on_type_alias = on_type_spec

    def define(self, name: str, made_of: Node, at: int) -> Instruction:
        declared = Class(at, made_of.end_byte, name, (), (), ())
        if made_of.type == "struct_type":
            self._struct(declared, made_of)
        elif made_of.type == "interface_type":
            members = operands(made_of)
            declared.bases = [self.type_value(each) for each in members if self._is_named(each)]
            declared.methods = [self.on_func_literal(m) for m in members if m.type == "method_elem"]
            declared.shape = Shape.STRUCTURAL
        else:
            declared.bases = [self.type_value(made_of)] if self._is_named(made_of) else []
            declared.methods = [_conversion(at)]
        return Assign(at, declared.end, name, declared)

    def _is_named(self, type_node: Node) -> bool:
        name = self.type_of(type_node)
        return name[:1].isalpha() and name not in TEXTS

    def _struct(self, declared: Class, struct: Node) -> None:
        fields, bases = [], []
        for name, declaration, embedded in self.struct_fields(struct):
            type_node = declaration.child_by_field_name("type")
            at, end = declaration.start_byte, declaration.end_byte
            numeric = self.text(type_node).removeprefix("[]") in NUMBERS
            fields.append(Field(at, end, name, NUMBER if numeric else self.type_of(type_node)))
            if embedded and type_node is not None:
                bases.append(self.type_value(type_node))
        declared.fields, declared.bases, declared.shape = fields, bases, Shape.RECORD


def _conversion(at: int) -> Function:
    """`T(x)` looks like a construction from another file, and makes a `T` that is `x`."""
    becomes = Store(at, at, Name(at, at, "%self"), WHOLE, Name(at, at, "value"))
    return Function(at, at, CONSTRUCTOR, [Parameter(at, at, "value")], [becomes], "%self")
