"""Java methods, constructors and lambdas, with their modifiers and annotations."""

import re

from msgspec import Struct
from tree_sitter import Node

from sekterm.ir.instructions import (
    CONSTRUCTOR,
    Arity,
    Body,
    Call,
    Function,
    Instruction,
    Load,
    Member,
    Name,
    Parameter,
    Return,
)
from sekterm.languages.java.generated import interpolations
from sekterm.languages.java.statements import Statements
from sekterm.languages.syntax import operands

_TAKES_NOTHING = re.compile(r"(?:get|is|to)[A-Z]|(?:trim|strip|name|length|size|stream)$")


class Modifiers(Struct, frozen=True):
    keywords: frozenset[str] = frozenset()
    annotations: tuple[Node, ...] = ()


def modifiers_of(declaration: Node) -> Modifiers:
    first = declaration.child(0)
    if first is None or first.type != "modifiers":
        return Modifiers()
    children = first.children
    keywords = frozenset(child.type for child in children)
    return Modifiers(keywords, tuple(c for c in children if c.type.endswith("annotation")))


class Functions(Statements):
    def decorators(self, modifiers: Modifiers) -> Body:
        return [self.lower(annotation) for annotation in modifiers.annotations]

    def on_marker_annotation(self, node: Node) -> Instruction:
        return self.class_value(node.child_by_field_name("name") or node)

    def on_annotation(self, node: Node) -> Instruction:
        names, args = [], []
        for argument in operands(node.child_by_field_name("arguments") or node):
            named = argument.type == "element_value_pair"
            names.append(self.field_text(argument, "key") if named else "")
            args.append(self.field(argument, "value") if named else self.lower(argument))
        return Call(node.start_byte, node.end_byte, self.on_marker_annotation(node), args, names)

    def parameters(self, node: Node | None) -> list[Parameter]:
        """Lower a parameter list, and declare its names in the current scope."""
        nodes = [node] if node and node.type == "identifier" else operands(node)
        found = [self._parameter(each) for each in nodes if each.type != "receiver_parameter"]
        self.locals.update((parameter.name, parameter.type) for parameter in found)
        return found

    def _parameter(self, node: Node) -> Parameter:
        at, end = node.start_byte, node.end_byte
        if node.type == "identifier":
            return Parameter(at, end, self.text(node))
        decorators = self.decorators(modifiers_of(node))
        if node.type == "spread_parameter":
            parts = [part for part in operands(node) if part.type != "modifiers"]
            name, element = parts[-1].child_by_field_name("name"), self.type_of(parts[0])
            declared = element and f"[]{element}"
            return Parameter(at, end, self.text(name), declared, None, Arity.REST, decorators)
        declared = self.declared_type(node, self.type_of(node.child_by_field_name("type")))
        name = node.child_by_field_name("name")
        return Parameter(at, end, self.text(name), declared, decorators=decorators)

    def on_lambda_expression(self, node: Node) -> Instruction:
        with self.scope():
            parameters = self.parameters(node.child_by_field_name("parameters"))
            inner = node.child_by_field_name("body")
            if inner is not None and inner.type == "block":
                body = self.body(inner)
            else:
                value = self.lower(inner)
                body = [Return(value.at, value.end, value)]
        return Function(node.start_byte, node.end_byte, "", parameters, body)

    def on_method_reference(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        base, name = operands(node)[0], self.text(node.children[-1])
        value = self.class_value(base) if "type" in base.type else self.lower(base)
        spelt = self.text(base)
        names_class = spelt[:1].isupper() and not spelt.isupper() and "(" not in spelt
        if name != "new" and not names_class:
            return Load(at, end, value, name)
        # Without the class's declaration, only the name tells whether `Type::name` is static.
        static = next((s.methods.get(name) for s in self.classes if s.variable == spelt), None)
        item, parameter = Name(at, end, "%item"), Parameter(at, end, "%item")
        if name == "new":
            call = Call(at, end, value, [item], new=True)
        elif not static and (static is False or _TAKES_NOTHING.match(name)):
            parameter.type = self.type_of(base)
            call = Call(at, end, Load(at, end, item, name), ())
        else:
            call = Call(at, end, Load(at, end, value, name), [item])
        return Function(at, end, "", [parameter], [Return(at, end, call)])

    def method(self, node: Node, modifiers: Modifiers, public: bool) -> Function:
        """A method or a constructor of the innermost class."""
        owner, aliases = self.classes[-1], self.type_aliases
        static = owner.static = "static" in modifiers.keywords
        is_method = node.type == "method_declaration"
        self.declare_type_variables(node)
        decorators = self.decorators(modifiers)
        with self.scope():
            parameters = self.parameters(node.child_by_field_name("parameters"))
            block = node.child_by_field_name("body")
            if block is None:
                body = interpolations(decorators, parameters)
            else:
                body = self.statements(operands(block))
        returns = self.type_of(node.child_by_field_name("type"))
        self.type_aliases = aliases
        return Function(
            node.start_byte,
            node.end_byte,
            self.field_text(node, "name") if is_method else CONSTRUCTOR,
            parameters,
            body,
            receiver="" if static else owner.receiver,
            member=Member.STATIC if static else Member.PLAIN,
            decorators=decorators,
            returns=[returns] if returns else (),
            public=public,
            abstract=block is None and not body,
        )
