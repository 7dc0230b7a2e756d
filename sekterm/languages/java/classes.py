"""Java classes, interfaces, enums and records."""

from msgspec import Struct
from tree_sitter import Node

from sekterm.ir.instructions import (
    CONSTRUCTOR,
    SPREAD,
    Arity,
    Assign,
    Binding,
    Block,
    Body,
    Call,
    Class,
    Const,
    Field,
    Function,
    Instruction,
    Load,
    Name,
    Op,
    Operator,
    Parameter,
    Store,
)
from sekterm.languages.forms import typed
from sekterm.languages.java import generated
from sekterm.languages.java.functions import Functions, Modifiers, modifiers_of
from sekterm.languages.java.names import OUTER, ClassScope
from sekterm.languages.syntax import operands

DECLARATIONS = frozenset(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
_FIELDS = ("field_declaration", "constant_declaration")
_METHODS = ("method_declaration", "constructor_declaration")
_FUNCTIONAL = {
    "Runnable": "run",
    "Thread": "run",
    "TimerTask": "run",
    "Callable": "call",
    "Supplier": "get",
    "Function": "apply",
    "BiFunction": "apply",
    "Consumer": "accept",
    "BiConsumer": "accept",
}


class _Members(Struct):
    """What a class's body declares."""

    public: bool
    interface: bool = False
    fields: list[Field] = []
    instance_fields: list[Field] = []
    required: list[Field] = []
    constants: list[str] = []
    methods: list[Function] = []
    initialisers: list[Instruction] = []


class Classes(Functions):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.definitions: list[Instruction] = []
        """Classes at any depth of nesting, each assigned to its dotted name."""
        self.static_blocks: list[Instruction] = []
        self.uses_lombok = b"lombok" in source

    def define(self, node: Node, outer: str = "", around: _Members | None = None) -> Assign:
        """A named class, assigned to its name after the names of the classes around it."""
        at, end = node.start_byte, node.end_byte
        name, modifiers = self.field_text(node, "name"), modifiers_of(node)
        variable = f"{outer}.{name}" if outer else name
        is_local = not outer and bool(self.classes)
        receiver = f"this${len(self.classes)}" if is_local else "this"
        aliases = self.type_aliases
        self.declare_type_variables(node)
        bases = self._bases(node)
        declared = Class(at, end, name, bases, (), ())
        public = "public" in modifiers.keywords
        members = _Members(around.public and (public or around.interface) if around else public)
        members.interface = node.type == "interface_declaration"
        scope = ClassScope(variable, receiver, inherits=bool(bases))
        if outer and name in self.classes[-1].inner_classes:
            scope.inner = True
            members.fields.append(Field(at, at, OUTER, outer))
        self._fill(declared, node, scope, members, modifiers)
        self.type_aliases = aliases
        return Assign(at, end, variable, declared, Binding.BLOCK if is_local else Binding.EXISTING)

    def on_class_declaration(self, node: Node) -> Instruction:
        return self.define(node)

    on_interface_declaration = on_enum_declaration = on_record_declaration = on_class_declaration

    def on_object_creation_expression(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        type_node = node.child_by_field_name("type") or node
        created, name = self.class_value(type_node), self.text(type_node).partition("<")[0]
        body: list[Instruction] = []
        first = node.children[0]
        if first.is_named:
            outer: Instruction = self.temporary(self.lower(first), body)
            created = Load(at, end, outer, name)
        elif scopes := [scope for scope in self.classes if name in scope.inner_classes]:
            outer = self.holder(at, end, scopes[-1])
        else:
            return self._construct(node, created)
        instance = self.temporary(self._construct(node, created), body)
        return Block(at, end, [*body, Store(at, end, instance, OUTER, outer), instance])

    def _construct(self, node: Node, created: Instruction, public: bool = False) -> Call:
        at, end = node.start_byte, node.end_byte
        args = self.each(node.child_by_field_name("arguments"))
        last = node.child(node.child_count - 1)
        if last is not None and last.type == "class_body":
            created = Class(at, end, "", [created], (), ())
            scope = ClassScope("", f"this${len(self.classes)}", inherits=True)
            self._fill(created, last, scope, _Members(public), Modifiers())
        return Call(at, end, created, args, new=True)

    def _bases(self, node: Node) -> Body:
        types: list[Node] = []
        for child in node.named_children:
            if child.type == "superclass":
                types += operands(child)
            elif child.type in ("super_interfaces", "extends_interfaces"):
                types += [each for listed in operands(child) for each in operands(listed)]
        bases = [self.class_value(each) for each in types]
        if node.type == "enum_declaration":
            bases.append(Name(node.start_byte, node.start_byte, "Enum"))
        return bases

    def _fill(
        self, declared: Class, node: Node, scope: ClassScope, members: _Members, given: Modifiers
    ) -> None:
        nodes = operands(node.child_by_field_name("body") or node)
        if nodes and nodes[-1].type == "enum_body_declarations":
            nodes[-1:] = operands(nodes[-1])
        declarations = [(each, modifiers_of(each)) for each in nodes]
        outer_locals, aliases = self.locals, self.type_aliases
        self._announce(declarations, scope, members.interface)
        self.locals = {name: t for name, t in outer_locals.items() if name not in scope.fields}
        self.classes.append(scope)
        scope.static = True
        declared.decorators = self.decorators(given)
        marks = generated.annotation_names(declared.decorators) if self.uses_lombok else set()
        if logger := generated.lombok_logger(declared, marks):
            members.fields.append(logger)
            scope.fields[logger.name] = True
        if node.type == "record_declaration":
            self._components(node, scope, members)
        for member, modifiers in declarations:
            self._member(member, modifiers, members)
        self._generate(declared, node, members, marks)
        self._initialise(declared, node, members)
        declared.fields, declared.methods = members.fields, members.methods
        self.classes.pop()
        self.locals, self.type_aliases = outer_locals, aliases

    def _announce(
        self, declarations: list[tuple[Node, Modifiers]], scope: ClassScope, interface: bool
    ) -> None:
        """Members are in scope before their declarations."""
        self.type_aliases = dict(self.type_aliases)
        for node, modifiers in declarations:
            kind, static = node.type, "static" in modifiers.keywords
            name = self.field_text(node, "name")
            if kind in _FIELDS:
                for declarator in node.children_by_field_name("declarator"):
                    name = self.field_text(declarator, "name")
                    scope.fields[name] = static or interface
            elif kind == "method_declaration":
                scope.methods[name] = static and scope.methods.get(name, True)
            elif kind == "enum_constant":
                scope.fields[name] = True
            elif kind in DECLARATIONS:
                self.type_aliases[name] = f"{scope.variable or '$'}.{name}"
                if kind == "class_declaration" and not static and not interface:
                    scope.inner_classes.add(name)

    def _components(self, node: Node, scope: ClassScope, members: _Members) -> None:
        with self.scope():
            for each in self.parameters(node.child_by_field_name("parameters")):
                component = Field(each.at, each.end, each.name, each.type, None, each.decorators)
                members.fields.append(component)
                members.instance_fields.append(component)
                scope.fields[each.name] = scope.methods[each.name] = False

    def _member(self, node: Node, modifiers: Modifiers, members: _Members) -> None:
        at, end, kind, scope = node.start_byte, node.end_byte, node.type, self.classes[-1]
        if kind in _METHODS:
            visible = members.interface or "public" in modifiers.keywords
            members.methods.append(self.method(node, modifiers, members.public and visible))
        elif kind in _FIELDS:
            self._fields(node, modifiers, members)
        elif kind in DECLARATIONS:
            nested = self.define(node, scope.variable or "$", members)
            self.definitions.append(nested)
            name = nested.name.rpartition(".")[2]
            members.fields.append(Field(at, end, name, value=Name(at, end, nested.name)))
        elif kind == "enum_constant":
            scope.static = True
            name = self.field_text(node, "name")
            value = self._construct(node, Name(at, end, scope.variable), members.public)
            members.fields.append(Field(at, end, name, scope.variable, value))
            members.constants.append(name)
        elif kind == "compact_constructor_declaration":
            with self.scope():
                self.locals.update((each.name, each.type) for each in members.instance_fields)
                compact = self.method(node, modifiers, members.public)
            canonical = generated.constructor(compact, members.instance_fields)
            compact.parameters = canonical.parameters
            compact.body = [*compact.body, *canonical.body]
            members.methods.append(compact)
        elif kind == "static_initializer":
            scope.static = True
            self.static_blocks += self.each(node)
        elif kind != "annotation_type_element_declaration":
            scope.static = False
            members.initialisers.append(self.lower(node))

    def _fields(self, node: Node, modifiers: Modifiers, members: _Members) -> None:
        scope = self.classes[-1]
        static = scope.static = members.interface or "static" in modifiers.keywords
        declared = self.type_of(node.child_by_field_name("type"))
        decorators = self.decorators(modifiers)
        for declarator in node.children_by_field_name("declarator"):
            at, end = declarator.start_byte, declarator.end_byte
            name = self.field_text(declarator, "name")
            field = Field(at, end, name, self.declared_type(declarator, declared), None, decorators)
            members.fields.append(field)
            if not static:
                members.instance_fields.append(field)
            if declarator.child_by_field_name("value") is None:
                if "final" in modifiers.keywords and not static:
                    members.required.append(field)
            elif isinstance(value := self.initial(declarator), Const) or static:
                field.value = typed(value, field.type)
            else:
                holder = Name(at, end, scope.receiver)
                members.initialisers.append(Store(at, end, holder, name, typed(value, field.type)))

    def _generate(self, declared: Class, node: Node, members: _Members, marks: set[str]) -> None:
        """Add the methods that the class has without spelling them, unless it spells them too."""
        variable, fields = self.classes[-1].variable, members.instance_fields
        place = Block(declared.at, declared.at, ())
        extra: list[Function] = []
        if node.type == "record_declaration":
            extra += generated.record_methods(place, fields)
        elif node.type == "enum_declaration":
            extra += generated.enum_methods(place, variable, members.constants)
        if self.uses_lombok:
            extra += generated.lombok_methods(place, marks, fields, members.required)
        if marks & {"Builder", "SuperBuilder"}:
            builder, maker = generated.lombok_builder(place, variable, fields)
            self.definitions.append(Assign(place.at, place.end, builder.name, builder))
            extra.append(maker)
        functional = {_FUNCTIONAL.get(name) for name in generated.annotation_names(declared.bases)}
        sole = not declared.name and len(members.methods) == 1
        extra += [
            generated.callable_through(method)
            for method in members.methods
            if sole or method.name in functional
        ]
        if "Thread" in generated.annotation_names(declared.bases):
            runs = (method for method in members.methods if method.name == "run")
            extra += [generated.callable_through(method, "start") for method in runs]
        spelt = {(method.name, len(method.parameters)) for method in members.methods}
        members.methods += [
            each for each in extra if (each.name, len(each.parameters)) not in spelt
        ]

    def _initialise(self, declared: Class, node: Node, members: _Members) -> None:
        """Start each constructor as the compiler does: the base's, then the initialisers."""
        at, receiver = declared.at, self.classes[-1].receiver
        base = Load(at, at, Op(at, at, Operator.SUPER, [Name(at, at, receiver)]), CONSTRUCTOR)
        constructors = [method for method in members.methods if method.name == CONSTRUCTOR]
        if members.initialisers and not constructors:
            rest = Parameter(at, at, "%arguments", arity=Arity.REST)
            inherited = Call(at, at, base, [Name(at, at, rest.name)], [SPREAD])
            body = [inherited, *members.initialisers] if declared.bases else members.initialisers
            members.methods.append(Function(at, at, CONSTRUCTOR, [rest], body, receiver))
        for constructor in constructors:
            first = constructor.body[0] if constructor.body else None
            callee = first.callee if isinstance(first, Call) else None
            if not isinstance(callee, Load) or callee.key != CONSTRUCTOR:
                extends = node.child_by_field_name("superclass") is not None
                start = [Call(at, at, base, ())] if extends else []
                constructor.body = [*start, *members.initialisers, *constructor.body]
            elif isinstance(callee.base, Op):
                explicit, rest_of_body = constructor.body[:1], constructor.body[1:]
                constructor.body = [*explicit, *members.initialisers, *rest_of_body]
