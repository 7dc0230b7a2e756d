"""Functions, closures and classes, with the types that their doc comments declare."""

import re
from functools import cached_property

from tree_sitter import Node

from sekterm.ir.instructions import (
    CALLABLE,
    CONSTRUCTOR,
    NUMBER,
    Arity,
    Assign,
    Binding,
    Block,
    Build,
    Call,
    Class,
    Field,
    Function,
    Instruction,
    Member,
    Name,
    Parameter,
    Return,
    Store,
)
from sekterm.languages.php.intrinsics import ARGUMENTS
from sekterm.languages.php.names import folded
from sekterm.languages.php.statements import Statements
from sekterm.languages.php.variables import THIS, Scope
from sekterm.languages.syntax import operands

_SPECIAL = {"__construct": CONSTRUCTOR, "__invoke": CALLABLE}
_TAG = re.compile(r"@(param|return|var|property)(?:-read)?[ \t]+(\S+)(?:[ \t]+\$(\w+))?")
_GLOBAL_CALL = re.compile(rb"\\(\w+)\(")
_Tags = dict[tuple[str, str], str]


class Definitions(Statements):
    def _documented(self) -> _Tags:
        """Each tag and variable in the last comment, to its type. Nothing enforces `@param int`."""
        tags = _TAG.findall(self.text(self.comment))
        types = {(tag, name): self.type_name(spelling) for tag, spelling, name in tags}
        return {key: name for key, name in types.items() if not name.endswith(NUMBER)}

    def _type(self, node: Node, field: str = "type") -> str:
        declared = node.child_by_field_name(field)
        return self.type_name(self.text(declared)) if declared else ""

    def _attributes(self, node: Node) -> list[Instruction]:
        listed = node.child_by_field_name("attributes")
        return [item for group in operands(listed) for item in self.each(group)]

    def _function(self, node: Node, name: str, scope: Scope) -> Function:
        at, end, tags = node.start_byte, node.end_byte, self._documented()
        decorators, outer, self.scope = self._attributes(node), self.scope, scope
        body: list[Instruction] = []
        listed = node.child_by_field_name("parameters")
        parameters = [self._parameter(item, tags, body) for item in operands(listed or node)]
        if node.type == "arrow_function":
            body.append(Return(at, end, self.field(node, "body")))
        else:
            body += self.field_body(node)
            empty = [name for name in scope.unassigned if name not in scope.outer]
            body[:0] = [Assign(at, at, n, Build(at, at, (), ()), Binding.FUNCTION) for n in empty]
        self.scope = outer
        if scope.uses_arguments:
            parameters.append(Parameter(at, at, ARGUMENTS, arity=Arity.ALL))
        result = self._type(node, "return_type") or tags.get(("return", ""))
        returns = [result] if result else []
        return Function(at, end, name, parameters, body, decorators=decorators, returns=returns)

    def _parameter(self, node: Node, tags: _Tags, body: list[Instruction]) -> Parameter:
        at, end, kind = node.start_byte, node.end_byte, node.type
        name = self.field_text(node, "name").lstrip("& ")
        self.scope.assigned[name] = None
        self.scope.parameters.add(name)
        if node.child_by_field_name("reference_modifier"):
            self.scope.references.add(name)
            body.append(Assign(at, end, f"&{name}", Name(at, end, name), Binding.FUNCTION))
        if kind == "property_promotion_parameter":
            body.append(Store(at, end, Name(at, at, THIS), name[1:], Name(at, end, name)))
        given = node.child_by_field_name("default_value")
        default, attributes = self.lower(given) if given else None, self._attributes(node)
        if kind == "variadic_parameter":
            return Parameter(at, end, name, "", default, Arity.REST, attributes)
        declared = self._type(node) or tags.get(("param", name[1:]), "")
        return Parameter(at, end, name, declared, default, Arity.ONE, attributes)

    @cached_property
    def _called_as_global(self) -> frozenset[bytes]:
        return frozenset(_GLOBAL_CALL.findall(self.source))

    def on_function_definition(self, node: Node) -> Instruction:
        """Callers in the same namespace leave it out, so the bare name is defined too."""
        at, end = node.start_byte, node.end_byte
        name = folded(self.field_text(node, "name"))
        function = self._function(node, name, Scope())
        function.public = True
        wraps_global = self.namespace and name.encode() in self._called_as_global
        names = dict.fromkeys([self.declared(name)] + ([] if wraps_global else [name]))
        value: Instruction = function
        for spelling in reversed(names):
            self.hoisted.append(Assign(at, end, spelling, value, Binding.FUNCTION))
            value = Name(at, end, spelling)
        return self.on_null(node)

    def on_anonymous_function(self, node: Node) -> Instruction:
        at, end, scope = node.start_byte, node.end_byte, Scope()
        body: list[Instruction] = []
        copies: list[Instruction] = []
        clauses = [item for item in node.named_children if item.type.endswith("use_clause")]
        for item in operands(clauses[0]) if clauses else ():
            name, value = self.text(item).lstrip("& "), self.lower(item)
            if item.type == "by_ref":
                scope.outer.add(name)
            else:
                scope.assigned[name] = None
                copies.append(Assign(at, at, name, self.temporary(value, body), Binding.FUNCTION))
        function = self._function(node, "", scope)
        function.body = [*copies, *function.body]
        return Block(at, end, [*body, function]) if body else function

    def on_arrow_function(self, node: Node) -> Instruction:
        scope = Scope(aliases=self.scope.aliases)
        function = self._function(node, "", scope)
        for name in scope.unassigned:
            self.read(name, function.at, function.at)
        return function

    def on_class_declaration(self, node: Node) -> Instruction:
        item = self._class(node, self.declared(self.field_text(node, "name")))
        self.hoisted.append(Assign(item.at, item.end, item.name, item, Binding.FUNCTION))
        return self.on_null(node)

    on_interface_declaration = on_trait_declaration = on_enum_declaration = on_class_declaration

    def on_anonymous_class(self, node: Node) -> Instruction:
        item = self._class(node, "class@anonymous")
        return Assign(item.at, item.end, item.name, item, Binding.BLOCK)

    def _class(self, node: Node, name: str) -> Class:
        at, end = node.start_byte, node.end_byte
        outer, self.class_name = self.class_name, name
        tags = self._documented().items()
        fields = [Field(at, at, key, kind) for (tag, key), kind in tags if tag == "property"]
        methods: list[Function] = []
        bases = [
            self.class_value(base)
            for clause in node.named_children
            if clause.type in ("base_clause", "class_interface_clause")
            for base in operands(clause)
        ]
        members, self.comment = node.child_by_field_name("body"), None
        for member in members.named_children if members else ():
            kind = member.type
            if kind == "method_declaration":
                methods.append(self._method(member))
                fields += self._promoted(member) if methods[-1].name == CONSTRUCTOR else ()
            elif kind == "use_declaration":
                traits = [item for item in operands(member) if item.type != "use_list"]
                bases[:0] = map(self.class_value, traits)
            elif kind != "comment":
                fields += self._fields(member)
            self.comment = member if kind == "comment" else None
        self.class_name = outer
        return Class(at, end, name, bases, fields, methods, self._attributes(node))

    def _method(self, node: Node) -> Function:
        name = self.field_text(node, "name")
        method = self._function(node, _SPECIAL.get(name.lower(), name), Scope())
        modifiers = {self.text(item) for item in node.children if item.type.endswith("_modifier")}
        method.receiver, method.public = THIS, modifiers.isdisjoint(("private", "protected"))
        method.member = Member.STATIC if "static" in modifiers else Member.PLAIN
        method.abstract = node.child_by_field_name("body") is None
        return method

    def _promoted(self, constructor: Node) -> list[Field]:
        return [
            Field(item.start_byte, item.end_byte, self._property_name(item), self._type(item))
            for item in operands(constructor.child_by_field_name("parameters") or constructor)
            if item.type == "property_promotion_parameter"
        ]

    def _property_name(self, node: Node) -> str:
        return self.field_text(node, "name").lstrip("&$")

    def _fields(self, node: Node) -> list[Field]:
        at, end = node.start_byte, node.end_byte
        if node.type == "const_declaration":
            return [Field(at, end, name, value=value) for name, value in self.constants(node)]
        if node.type == "enum_case":
            name, value = self._property_name(node), self.field(node, "value")
            case = Call(at, end, Name(at, at, self.class_name), (), new=True)
            body: list[Instruction] = []
            held = self.temporary(case, body)
            body += Store(at, end, held, "value", value), held
            return [Field(at, end, name, self.class_name, Block(at, end, body))]
        documented = [kind for (tag, _), kind in self._documented().items() if tag == "var"]
        declared = self._type(node) or next(iter(documented), "")
        return [
            Field(at, end, self._property_name(item), declared, given and self.lower(given))
            for item in operands(node)
            if item.type == "property_element"
            for given in [item.child_by_field_name("default_value")]
        ]
