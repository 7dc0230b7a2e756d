"""Go's functions, methods and type declarations."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    CONSTRUCTOR,
    WHOLE,
    Arity,
    Assign,
    Binding,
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
from sekterm.languages.go.types import TEXTS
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
        name = self.text(node.child_by_field_name("name"))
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
        outer_results, self.named_results = self.named_results, []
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
        self.named_results = outer_results
        return function

    on_method_declaration = on_func_literal

    def on_function_declaration(self, node: Node) -> Instruction:
        function = self.on_func_literal(node)
        return self._named(node, function.name, function)

    def _named(self, node: Node, name: str, value: Instruction) -> Instruction:
        binding = Binding.BLOCK if self.scopes else Binding.EXISTING
        return Assign(node.start_byte, node.end_byte, name, value, binding)

    def announce(self, spec: Node) -> None:
        """Record a type, which literals anywhere in the file may use."""
        made_of = spec.child_by_field_name("type")
        if made_of is not None:
            self.declared[self.text(spec.child_by_field_name("name"))] = made_of
            if made_of.type == "struct_type":
                fields = self.struct_fields(made_of)
                self.embedded.update(name for name, _, embedded in fields if embedded)

    def on_type_spec(self, node: Node) -> Instruction:
        if self.scopes:
            self.announce(node)
        name = self.text(node.child_by_field_name("name"))
        made_of = node.child_by_field_name("type") or node
        declared = Class(node.start_byte, node.end_byte, name, (), (), ())
        if made_of.type == "struct_type":
            self._struct(declared, made_of)
        elif made_of.type == "interface_type":
            members = operands(made_of)
            declared.bases = [self.type_value(each) for each in members if self._is_named(each)]
            declared.methods = [self.on_func_literal(m) for m in members if m.type == "method_elem"]
            declared.shape = Shape.STRUCTURAL
        elif not self._is_named(made_of):
            declared.methods = [_conversion(declared.at)]
        elif node.type == "type_alias":
            return self._named(node, name, self.type_value(made_of))
        else:
            declared.bases, declared.methods = (
                [self.type_value(made_of)],
                [_conversion(declared.at)],
            )
        return self._named(node, name, declared)

    on_type_alias = on_type_spec

    def _is_named(self, type_node: Node) -> bool:
        name = self.type_of(type_node)
        return name[:1].isalpha() and name not in TEXTS

    def _struct(self, declared: Class, struct: Node) -> None:
        fields, bases = [], []
        for name, declaration, embedded in self.struct_fields(struct):
            type_node = declaration.child_by_field_name("type")
            at, end = declaration.start_byte, declaration.end_byte
            fields.append(Field(at, end, name, self.type_of(type_node)))
            if embedded and type_node is not None:
                bases.append(self.type_value(type_node))
        declared.fields, declared.bases, declared.shape = fields, bases, Shape.RECORD


def _conversion(at: int) -> Function:
    """`T(x)` looks like a construction from another file, and makes a `T` that is `x`."""
    becomes = Store(at, at, Name(at, at, "%self"), WHOLE, Name(at, at, "value"))
    return Function(at, at, CONSTRUCTOR, [Parameter(at, at, "value")], [becomes], "%self")
