"""Python's functions and classes."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    CALLABLE,
    CONSTRUCTOR,
    NUMBER,
    Arity,
    Assign,
    Binding,
    Block,
    Body,
    Call,
    Class,
    Field,
    Function,
    Instruction,
    Member,
    Name,
    Parameter,
    Return,
    Shape,
    Throw,
)
from sekterm.languages.forms import applied_name
from sekterm.languages.python.annotations import type_name
from sekterm.languages.python.statements import Statements
from sekterm.languages.syntax import operands

_METHOD_NAMES = {"__init__": CONSTRUCTOR, "__call__": CALLABLE}
_MEMBERS = {
    "staticmethod": Member.STATIC,
    "classmethod": Member.STATIC,
    "property": Member.GETTER,
    "cached_property": Member.GETTER,
    "setter": Member.SETTER,
}
_ARITIES = {"list_splat_pattern": Arity.REST, "dictionary_splat_pattern": Arity.NAMED_REST}
_COERCED = {"int", "float", "bool", "UUID", "uuid.UUID", "Literal", "date", "datetime", "Decimal"}
"""A framework enforces these on a decorated handler. Elsewhere an annotation is only a hope."""


class Definitions(Statements):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._public = True

    def on_function_definition(self, node: Node) -> Instruction:
        return self._bind(self._define(node, method=False))

    on_class_definition = on_decorated_definition = on_function_definition

    def _bind(self, definition: Function | Class) -> Instruction:
        binding = Binding.EXISTING if definition.name in self.outer else Binding.FUNCTION
        at, end = definition.at, definition.end
        assign = Assign(at, end, definition.name, definition, binding)
        wrapping = [each for each in definition.decorators if isinstance(each, Name)]
        if not wrapping or isinstance(definition, Class):
            return assign
        # The name stays the function, and a decorator of the tree learns whom it wraps.
        calls = [Call(d.at, d.end, d, [Name(at, at, definition.name)]) for d in wrapping]
        return Block(at, end, [assign, *calls])

    def _define(self, node: Node, method: bool) -> Function | Class:
        decorators: list[Instruction] = []
        if node.type == "decorated_definition":
            decorators = [self.inner(d) for d in node.named_children if d.type == "decorator"]
            node = node.child_by_field_name("definition") or node
        name = self.field_text(node, "name")
        if node.type == "class_definition":
            return self._class(node, name, decorators)
        marks = [applied_name(decorator) for decorator in decorators]
        parameters = self._parameters(node.child_by_field_name("parameters"), bool(decorators))
        function = Function(
            node.start_byte, node.end_byte, name, parameters, (), decorators=decorators
        )
        if method:
            function.name = _METHOD_NAMES.get(name, name)
            function.member = next((_MEMBERS[m] for m in marks if m in _MEMBERS), Member.PLAIN)
            if "staticmethod" not in marks and parameters and parameters[0].arity is Arity.ONE:
                function.receiver = parameters.pop(0).name
        function.public = self._public and (name[:1] != "_" or name in _METHOD_NAMES)
        returns = type_name(self.field_text(node, "return_type"))
        function.returns = [returns] if returns else ()
        around = self.outer, self.receiver, self._public
        self.outer, self.receiver, self._public = set(), function.receiver or self.receiver, False
        function.body = self.field_body(node)
        self.outer, self.receiver, self._public = around
        function.abstract = method and _is_abstract(function.body, marks)
        return function

    def on_lambda(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        parameters = self._parameters(node.child_by_field_name("parameters"), False)
        return Function(at, end, "", parameters, [Return(at, end, self.field(node, "body"))])

    def _parameters(self, node: Node | None, coerced: bool) -> list[Parameter]:
        found = []
        for item in operands(node):
            kind = item.type
            if kind == "positional_separator":
                continue
            target = item.child_by_field_name("name") or item
            if kind == "typed_parameter":
                target = item.named_children[0]
            arity = (
                Arity.REST if kind == "keyword_separator" else _ARITIES.get(target.type, Arity.ONE)
            )
            annotation = item.child_by_field_name("type")
            default = item.child_by_field_name("value")
            declared = type_name(self.text(annotation)) if annotation and not arity else ""
            found.append(
                Parameter(
                    target.start_byte,
                    target.end_byte,
                    self.text(target).lstrip("*"),
                    NUMBER if coerced and declared in _COERCED else declared,
                    default and self.lower(default),
                    arity,
                    self._metadata(annotation),
                )
            )
        return found

    def _metadata(self, annotation: Node | None) -> Body:
        """The extra arguments of `Annotated[...]`."""
        if annotation is None or not self.text(annotation).startswith("Annotated["):
            return ()
        generic = annotation.named_children[0]
        arguments = operands(generic.named_children[-1]) if generic.type == "generic_type" else []
        return [self.lower(argument) for argument in arguments[1:]]

    def _class(self, node: Node, name: str, decorators: Body) -> Class:
        given, body = node.child_by_field_name("superclasses"), node.child_by_field_name("body")
        bases = [
            self.field(base, "value") if base.type == "subscript" else self.lower(base)
            for base in operands(given)
            if base.type != "keyword_argument"
        ]
        public, self._public = self._public, self._public and name[:1] != "_"
        fields, methods = [], []
        for item in operands(body):
            at, end = item.start_byte, item.end_byte
            if item.type.endswith("_definition"):
                member = self._define(item, method=True)
                if isinstance(member, Function):
                    methods.append(member)
                else:
                    fields.append(Field(at, end, member.name, value=member))
            elif item.type == "assignment":
                declared = type_name(self.field_text(item, "type"))
                value = item.child_by_field_name("right")
                target = self.field_text(item, "left")
                fields.append(Field(at, end, target, declared, value and self.lower(value)))
            elif item.type not in ("string", "pass_statement"):
                fields.append(Field(at, end, "%", value=self.lower(item)))
        self._public = public
        shape = Shape.RECORD if any(field.type for field in fields) else Shape.CLASS
        return Class(
            node.start_byte, node.end_byte, name, bases, fields, methods, decorators, shape
        )


def _is_abstract(body: Body, marks: list[str]) -> bool:
    if not body:
        return "abstractmethod" in marks or "overload" in marks
    return isinstance(body[0], Throw) and applied_name(body[0].value) == "NotImplementedError"
