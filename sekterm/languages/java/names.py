"""What a bare Java name means: a local, a member of an enclosing class, an import or a type."""

from msgspec import Struct
from tree_sitter import Node

from sekterm.ir.instructions import NUMBER, Import, Instruction, Name
from sekterm.languages.forms import dotted
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import first_child, operands

# `char` and `byte` are missing on purpose: text is copied through them.
_SCALARS = frozenset(
    {"int", "long", "short", "float", "double", "boolean"}
    | {"Integer", "Long", "Short", "Float", "Double", "Boolean", "Number"}
    | {"BigDecimal", "BigInteger", "UUID", "Instant", "LocalDate", "LocalDateTime"}
)
# A functional interface says less than the lambda that implements it.
_UNINFORMATIVE = frozenset(
    {"var", "val", "void", "Object", "char", "byte", "Runnable", "Callable", "Supplier"}
    | {"Function", "BiFunction", "UnaryOperator", "Consumer", "BiConsumer", "Predicate"}
)
OUTER = "this$0"
"""The field in which an instance of an inner class keeps the instance around it."""
_COLLECTIONS = frozenset({"List", "Set", "Collection", "Iterable"})


class ClassScope(Struct):
    variable: str
    """The name that holds the class; empty for an anonymous one."""
    receiver: str
    inherits: bool
    inner: bool = False
    """Each instance belongs to an instance of the class around it."""
    inner_classes: set[str] = set()
    fields: dict[str, bool] = {}
    """Each declared field, and whether it is static. The same goes for `methods`."""
    methods: dict[str, bool] = {}
    static: bool = False
    """Whether the member being lowered has no receiver."""


def package_length(segments: list[str]) -> int:
    """How many leading segments of a dotted name are its package, by Java's naming convention."""
    return next((i for i, segment in enumerate(segments) if segment[:1].isupper()), len(segments))


def imported(at: int, end: int, name: str) -> Instruction:
    """The class or member that a fully qualified name reaches."""
    segments = name.split(".")
    split = min(package_length(segments), len(segments) - 1)
    return dotted(Import(at, end, ".".join(segments[:split])), segments[split:])


class Names(Lowering):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.locals: dict[str, str] = {}
        """The variables in scope, with their declared types."""
        self.type_aliases: dict[str, str] = {}
        """Nested classes and type variables in scope, with the names that the module gives them."""
        self.classes: list[ClassScope] = []
        self.imports: dict[str, Instruction] = {}
        self.static_wildcards: list[str] = []

    def type_of(self, node: Node | None) -> str:
        if node is None:
            return ""
        kind = node.type
        if kind == "generic_type":
            parts = operands(node)
            name = self.type_of(parts[0])
            if name in _COLLECTIONS and self.text(parts[-1])[1:-1] in _SCALARS:
                return NUMBER
            return name
        if kind == "array_type":
            element = self.type_of(node.child_by_field_name("element"))
            return element and f"[]{element}"
        if kind == "annotated_type":
            return self.type_of(operands(node)[-1])
        name = self.text(node)
        if kind == "scoped_type_identifier":
            name = "".join(name.split())
        if name in _UNINFORMATIVE:
            return ""
        return NUMBER if name in _SCALARS else self.class_variable(node, name)

    def class_variable(self, node: Node, name: str) -> str:
        """The name under which the module knows a class. A qualified name counts as an import."""
        first, dot, rest = name.partition(".")
        if first in self.type_aliases:
            return self.type_aliases[first] + dot + rest
        if dot and first[:1].islower() and name not in self.imports:
            self.imports[name] = imported(node.start_byte, node.end_byte, name)
        return name

    def class_value(self, node: Node) -> Instruction:
        """A type as an expression."""
        if node.type in ("generic_type", "annotated_type"):
            return self.class_value(operands(node)[0 if node.type == "generic_type" else -1])
        at, end = node.start_byte, node.end_byte
        first, *rest = "".join(self.text(node).split()).split(".")
        if rest and first[:1].islower():
            return imported(at, end, ".".join([first, *rest]))
        return dotted(Name(at, end, self.type_aliases.get(first) or first), rest)

    def declare_type_variables(self, declaration: Node) -> None:
        """A type variable stands for its bound. The caller restores `type_aliases`."""
        variables = declaration.child_by_field_name("type_parameters")
        if variables is None:
            return
        self.type_aliases = dict(self.type_aliases)
        for variable in operands(variables):
            parts = operands(variable)
            if parts and parts[-1].type == "type_bound" and len(parts) > 1:
                self.type_aliases[self.text(parts[-2])] = self.type_of(first_child(parts[-1]))
            elif parts:
                self.type_aliases[self.text(parts[-1])] = ""

    def holder(self, at: int, end: int, scope: ClassScope, static: bool = False) -> Instruction:
        """What a member of an enclosing class is read from.

        Anonymous and local classes name their receivers apart, so they capture the one around
        them like any variable. An inner class reaches it through `OUTER`.
        """
        depth = next(i for i, each in enumerate(self.classes) if each is scope)
        hiding = [each for each in self.classes[depth + 1 :] if each.receiver == "this"]
        reachable = all(each.inner for each in hiding) if hiding else not scope.static
        if scope.variable and (static or not reachable):
            return Name(at, end, scope.variable)
        return dotted(Name(at, end, "this" if hiding else scope.receiver), [OUTER] * len(hiding))

    def declared_holder(self, at: int, end: int, name: str, *, method: bool) -> Instruction | None:
        for scope in reversed(self.classes):
            static = (scope.methods if method else scope.fields).get(name)
            if static is not None:
                return self.holder(at, end, scope, static)
        return None

    def possible_holders(self, at: int, end: int) -> list[Instruction]:
        """Where a member that this file does not declare may come from."""
        heirs = [self.holder(at, end, scope) for scope in reversed(self.classes) if scope.inherits]
        return [*heirs, *(imported(at, end, name) for name in self.static_wildcards)]

    def is_variable(self, name: str) -> bool:
        return name in self.locals or any(name in scope.fields for scope in self.classes)
