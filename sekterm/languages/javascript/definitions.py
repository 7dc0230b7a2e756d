"""Functions, classes, interfaces and enumerations."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    CONSTRUCTOR,
    SPREAD,
    Arity,
    Assign,
    Binding,
    Block,
    Build,
    Call,
    Class,
    Const,
    Field,
    Function,
    Instruction,
    Load,
    Member,
    Name,
    Op,
    Operator,
    Parameter,
    Return,
    Store,
)
from sekterm.languages.forms import dotted
from sekterm.languages.javascript.assignments import PATTERNS
from sekterm.languages.javascript.expressions import ARGUMENTS, THIS
from sekterm.languages.javascript.react import is_component, mount, server_action
from sekterm.languages.javascript.statements import Statements
from sekterm.languages.syntax import first_child, operands

_MEMBERS = {"static": Member.STATIC, "get": Member.GETTER, "set": Member.SETTER}
_SIGNATURES = frozenset({"abstract_method_signature", "method_signature"})
_FIELDS = frozenset({"field_definition", "public_field_definition", "property_signature"})
_TYPED_PARAMETERS = frozenset({"required_parameter", "optional_parameter"})
_PROMOTING = frozenset({"accessibility_modifier", "readonly"})
# Wrappers pass globals in under their own names, and AngularJS injects services by name.
_NAMED_FOR_GLOBALS = frozenset(
    {"$", "jQuery", "window", "document", "$window", "$location", "$routeParams", "$stateParams"}
)


class Definitions(Statements):
    def _function(self, node: Node, name: str, receiver: str) -> Function:
        at, end = node.start_byte, node.end_byte
        outer = self.variables, self.uses_arguments, self.exports_shadowed
        self.variables, self.uses_arguments = set(), False
        body: list[Instruction] = []
        decorators: list[Instruction] = []
        listed = node.child_by_field_name("parameters")
        given = operands(listed) if listed else node.children_by_field_name("parameter")
        parameters = [self._parameter(item, body) for item in given]
        if parameters and parameters[0].name == THIS:
            del parameters[0]
        code = node.child_by_field_name("body")
        if code is None or code.type == "statement_block":
            body += self.body(code)
            decorators = server_action(body)
        else:
            body.append(Return(code.start_byte, code.end_byte, self.lower(code)))
        uses_arguments = self.uses_arguments
        self.variables, self.uses_arguments, self.exports_shadowed = outer
        if uses_arguments and receiver:
            parameters.append(Parameter(at, at, ARGUMENTS, arity=Arity.ALL))
        elif uses_arguments:
            self.uses_arguments = True
        result = self.claimed_type(node.child_by_field_name("return_type"))
        returns = [result] if result else []
        return Function(
            at,
            end,
            name,
            parameters,
            body,
            receiver,
            decorators=decorators,
            returns=returns,
            public=True,
        )

    def _parameter(self, node: Node, body: list[Instruction]) -> Parameter:
        at, end, kind = node.start_byte, node.end_byte, node.type
        parameter, pattern, default = Parameter(at, end, ""), node, None
        if kind in _TYPED_PARAMETERS:
            pattern = node.child_by_field_name("pattern") or node
            default = node.child_by_field_name("value")
            parameter.decorators = self._decorators(node)
            # A framework fills a decorated parameter from the request, whatever its type says.
            read_type = self.claimed_type if parameter.decorators else self.type_name
            parameter.type = read_type(node.child_by_field_name("type"))
        elif kind == "assignment_pattern":
            pattern = node.child_by_field_name("left") or node
            default = node.child_by_field_name("right")
        if pattern.type == "rest_pattern":
            pattern, parameter.arity = first_child(pattern) or pattern, Arity.REST
        if default is not None:
            parameter.default = self.lower(default)
        if pattern.type in PATTERNS:
            parameter.name = "".join(self.text(pattern).split())
            self.bind(pattern, Name(at, end, parameter.name), Binding.FUNCTION, body)
            return parameter
        parameter.name = self.text(pattern)
        self.variables.add(parameter.name)
        if parameter.name in _NAMED_FOR_GLOBALS and not parameter.type:
            parameter.type = parameter.name
        if pattern.start_byte > at and _is_promoted(node):
            value = Name(at, end, parameter.name)
            body.append(Store(at, end, Name(at, at, THIS), parameter.name, value))
        return parameter

    def _decorators(self, node: Node) -> list[Instruction]:
        return [self.lower(item) for item in node.children_by_field_name("decorator")]

    def on_arrow_function(self, node: Node) -> Instruction:
        return self._function(node, "", "")

    def on_function_expression(self, node: Node) -> Instruction:
        at, end, name = node.start_byte, node.end_byte, self.field_text(node, "name")
        function = self._function(node, name, THIS)
        if not name or self.source.count(name.encode(), at, end) < 2:
            return function
        return Block(at, end, [Assign(at, end, name, function, Binding.BLOCK), Name(at, end, name)])

    on_generator_function = on_function_expression

    def on_function_declaration(self, node: Node) -> Instruction:
        name = self.field_text(node, "name")
        self.variables.add(name)
        function = self._function(node, name, THIS)
        return Assign(function.at, function.end, name, function, Binding.FUNCTION)

    on_generator_function_declaration = on_function_declaration

    def on_method_definition(self, node: Node) -> Function:
        key = self.key(node.child_by_field_name("name"))
        method = self._function(node, key if isinstance(key, str) else "", THIS)
        method.decorators = self._decorators(node)
        self._modify(method, node)
        return method

    def _modify(self, method: Function, node: Node) -> None:
        for child in node.children:
            kind = child.type
            if kind in _MEMBERS:
                method.member = _MEMBERS[kind]
            elif kind == "accessibility_modifier":
                method.public = self.text(child) == "public"
        method.public &= not method.name.startswith(("_", "#"))

    def on_class(self, node: Node) -> Class:
        bases: list[Instruction] = []
        for child in node.named_children:
            if child.type == "class_heritage":
                for clause in operands(child):
                    if clause.type == "implements_clause":
                        bases += self._named_types(clause)
                    else:
                        is_clause = clause.type == "extends_clause"
                        bases.append(
                            self.field(clause, "value") if is_clause else self.lower(clause)
                        )
        return self._class(node, bases, node.child_by_field_name("body"))

    def on_class_declaration(self, node: Node) -> Instruction:
        return _declared(self.on_class(node))

    on_abstract_class_declaration = on_class_declaration

    def on_interface_declaration(self, node: Node) -> Instruction:
        clauses = [child for child in node.named_children if child.type == "extends_type_clause"]
        bases = [base for clause in clauses for base in self._named_types(clause)]
        return _declared(self._class(node, bases, node.child_by_field_name("body")))

    def on_type_alias_declaration(self, node: Node) -> Instruction:
        value = node.child_by_field_name("value")
        if value is not None and value.type == "object_type":
            return _declared(self._class(node, [], value))
        return _declared(self._class(node, self._named_type(value), None))

    def _named_types(self, clause: Node) -> list[Instruction]:
        return [base for item in operands(clause) for base in self._named_type(item)]

    def _named_type(self, node: Node | None) -> list[Instruction]:
        first, *rest = self.claimed_type(node).split(".")
        if node is None or not first.isidentifier():
            return []
        return [dotted(Name(node.start_byte, node.end_byte, first), rest)]

    def _class(self, node: Node, bases: list[Instruction], members: Node | None) -> Class:
        at, end, name = node.start_byte, node.end_byte, self.field_text(node, "name")
        fields: list[Field] = []
        methods: list[Function] = []
        setup: list[Instruction] = []
        decorators: list[Instruction] = []
        for member in operands(members):
            kind = member.type
            if kind == "decorator":
                decorators.append(self.lower(member))
            elif kind == "method_definition":
                method = self.on_method_definition(member)
                method.decorators, decorators = [*decorators, *method.decorators], []
                methods.append(method)
                if method.name == "constructor":
                    method.name = CONSTRUCTOR
                    fields += self._promoted_fields(member)
            elif kind in _SIGNATURES and (kind != "method_signature" or "class" not in node.type):
                methods.append(self.on_method_definition(member))
                methods[-1].abstract = True
            elif kind in _FIELDS:
                self._field(member, fields, methods, setup)
            elif kind == "class_static_block":
                block = self._function(member, "static", THIS)
                run = Call(block.at, block.end, block, (), receiver=Name(at, at, name))
                fields.append(Field(block.at, block.end, "%static", value=run))
        if setup or is_component(bases):
            constructor = _constructor(methods, at, inherits=bool(bases))
            constructor.body = [*setup, *constructor.body]
            if is_component(bases):
                mount(constructor, methods)
        return Class(at, end, name, bases, fields, methods, self._decorators(node))

    def _promoted_fields(self, constructor: Node) -> list[Field]:
        listed = constructor.child_by_field_name("parameters")
        return [
            Field(
                item.start_byte,
                item.end_byte,
                self.field_text(item, "pattern"),
                self.claimed_type(item.child_by_field_name("type")),
            )
            for item in operands(listed)
            if _is_promoted(item)
        ]

    def _field(
        self, node: Node, fields: list[Field], methods: list[Function], setup: list[Instruction]
    ) -> None:
        at, end = node.start_byte, node.end_byte
        key = self.key(node.child_by_field_name("name") or node.child_by_field_name("property"))
        given = node.child_by_field_name("value")
        if not isinstance(key, str):
            return
        value = self.lower(given) if given else None
        if isinstance(value, Function):
            value.name, value.receiver, value.decorators = key, THIS, self._decorators(node)
            self._modify(value, node)
            methods.append(value)
            return
        is_static = any(child.type == "static" for child in node.children)
        if value is not None and not is_static:
            setup.append(Store(at, end, Name(at, at, THIS), key, value))
        declared = self.claimed_type(node.child_by_field_name("type"))
        fields.append(
            Field(at, end, key, declared, value if is_static else None, self._decorators(node))
        )

    def on_enum_declaration(self, node: Node) -> Instruction:
        at, end, members = node.start_byte, node.end_byte, node.child_by_field_name("body")
        items = operands(members)
        keys = [self.key(item.child_by_field_name("name") or item) for item in items]
        values = [
            self.field(item, "value") if item.type == "enum_assignment" else Const(at, end, index)
            for index, item in enumerate(items)
        ]
        name = self.field_text(node, "name")
        return Assign(at, end, name, Build(at, end, keys, values), Binding.BLOCK)


def _declared(item: Class) -> Instruction:
    return Assign(item.at, item.end, item.name, item, Binding.BLOCK)


def _is_promoted(parameter: Node) -> bool:
    return any(child.type in _PROMOTING for child in parameter.children)


def _constructor(methods: list[Function], at: int, inherits: bool) -> Function:
    """The class's constructor, which is added if the class leaves it unwritten."""
    for method in methods:
        if method.name == CONSTRUCTOR:
            return method
    inherited = Load(at, at, Op(at, at, Operator.SUPER, [Name(at, at, THIS)]), CONSTRUCTOR)
    body = [Call(at, at, inherited, [Name(at, at, ARGUMENTS)], [SPREAD])] if inherits else []
    parameters = [Parameter(at, at, ARGUMENTS, arity=Arity.ALL)] if inherits else []
    methods.append(Function(at, at, CONSTRUCTOR, parameters, body, THIS, public=True))
    return methods[-1]
