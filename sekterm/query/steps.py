"""The steps of the subset: what each one applies to, takes and gives."""

from enum import Enum, Flag, auto

from msgspec import Struct


class Sort(Flag):
    """What a traversal holds."""

    GRAPH = auto()
    EXPRESSION = auto()
    METHOD = auto()
    PARAMETER = auto()
    RETURN = auto()
    TYPE = auto()
    FILE = auto()
    ROUTE = auto()
    FLOW = auto()
    VALUE = auto()
    ANSWER = auto()
    """One number or truth, about a whole traversal."""


class Action(Enum):
    ROOT = auto()
    MOVE = auto()
    KEEP = auto()
    """Keeps the nodes of one shape."""
    PROPERTY = auto()
    """Filters with arguments; gives the property's value without."""
    NUMBER = auto()
    """The same, for a property that is a number."""
    TEXT = auto()
    FILTER = auto()
    FLOW = auto()
    ENDING = auto()


class Takes(Enum):
    """The arguments of a step, each with an example."""

    NOTHING = ""
    NAMES = '("main")'
    INDEX = "(1)"
    REGEXES = '("exec.*")'
    TEXTS = '("text")'
    NUMBERS = "(3)"
    TESTS = '(_.name("exec"))'
    SOURCES = "(cpg.source)"


class Meaning(Struct, frozen=True):
    action: Action
    accepts: Sort
    gives: Sort | None = None
    """None if it keeps the sort."""
    takes: Takes = Takes.NOTHING
    optional: bool = True
    """Whether the arguments may be left out."""
    of: str = ""
    """The property that a form such as `nameNot` reads."""


(GRAPH, EXPRESSION, METHOD, PARAMETER, RETURN, TYPE, FILE, ROUTE, FLOW, VALUE, ANSWER) = Sort
NODE = EXPRESSION | METHOD | PARAMETER | RETURN | TYPE | FILE | ROUTE
DATA = EXPRESSION | PARAMETER | RETURN
"""What a flow can start or end at."""

_HOLDERS = EXPRESSION | METHOD | TYPE | FILE | ROUTE
_LISTS = NODE | FLOW | VALUE

ROOTS = {
    name: Meaning(Action.ROOT, GRAPH, gives, Takes.NAMES)
    for name, gives in {
        "call": EXPRESSION,
        "method": METHOD,
        "parameter": PARAMETER,
        "identifier": EXPRESSION,
        "literal": EXPRESSION,
        "assignment": EXPRESSION,
        "argument": EXPRESSION,
        "annotation": EXPRESSION,
        "methodReturn": RETURN,
        "typeDecl": TYPE,
        "file": FILE,
        "source": EXPRESSION | PARAMETER,
        "sink": EXPRESSION,
        "route": ROUTE,
    }.items()
}

_PROPERTIES = {
    "name": NODE,
    "code": NODE,
    "fullName": EXPRESSION | METHOD | TYPE | ROUTE,
    "methodFullName": EXPRESSION,
    "typeFullName": DATA,
    "filename": NODE,
    "argumentName": EXPRESSION,
    "inheritsFromTypeFullName": TYPE,
    "guard": ROUTE,
}
_NUMBERS = {"lineNumber": NODE, "argumentIndex": EXPRESSION, "index": PARAMETER}
COMPARISONS = {"": "==", "Not": "!=", "Gt": ">", "Gte": ">=", "Lt": "<", "Lte": "<="}
"""The suffixes of a number's forms."""

STEPS = {
    **{
        name + form: Meaning(
            Action.PROPERTY,
            accepts,
            takes=Takes.TEXTS if form == "Exact" else Takes.REGEXES,
            optional=not form,
            of=name,
        )
        for name, accepts in _PROPERTIES.items()
        for form in ("", "Exact", "Not")
    },
    **{
        name + form: Meaning(Action.NUMBER, accepts, None, Takes.NUMBERS, not form, name)
        for name, accepts in _NUMBERS.items()
        for form in COMPARISONS
    },
    "argument": Meaning(Action.MOVE, EXPRESSION | PARAMETER, EXPRESSION, Takes.INDEX),
    "receiver": Meaning(Action.MOVE, EXPRESSION, EXPRESSION),
    "inCall": Meaning(Action.MOVE, EXPRESSION, EXPRESSION),
    "target": Meaning(Action.MOVE, EXPRESSION, EXPRESSION),
    "source": Meaning(Action.MOVE, EXPRESSION, EXPRESSION),
    "callIn": Meaning(Action.MOVE, METHOD, EXPRESSION),
    "caller": Meaning(Action.MOVE, METHOD, METHOD),
    "callee": Meaning(Action.MOVE, METHOD | EXPRESSION | ROUTE, METHOD),
    "method": Meaning(Action.MOVE, NODE, METHOD, Takes.NAMES),
    "parameter": Meaning(Action.MOVE, METHOD | ROUTE, PARAMETER, Takes.INDEX),
    "methodReturn": Meaning(Action.MOVE, METHOD | ROUTE, RETURN),
    "annotation": Meaning(Action.MOVE, METHOD | PARAMETER | TYPE | ROUTE, EXPRESSION, Takes.NAMES),
    "typeDecl": Meaning(Action.MOVE, METHOD | FILE, TYPE, Takes.NAMES),
    "file": Meaning(Action.MOVE, NODE, FILE),
    "ast": Meaning(Action.MOVE, _HOLDERS, EXPRESSION),
    **dict.fromkeys(
        ("call", "callOut", "identifier", "literal", "assignment"),
        Meaning(Action.MOVE, _HOLDERS, EXPRESSION, Takes.NAMES),
    ),
    **dict.fromkeys(
        ("isCall", "isLiteral", "isIdentifier"), Meaning(Action.KEEP, DATA, EXPRESSION)
    ),
    **dict.fromkeys(
        ("contains", "startsWith", "endsWith"),
        Meaning(Action.TEXT, VALUE, None, Takes.TEXTS, False),
    ),
    "matches": Meaning(Action.TEXT, VALUE, None, Takes.REGEXES, False),
    **dict.fromkeys(
        ("where", "whereNot", "filter", "filterNot", "and", "or", "exists"),
        Meaning(Action.FILTER, NODE | VALUE, None, Takes.TESTS, False),
    ),
    "reachableBy": Meaning(Action.FLOW, DATA, DATA, Takes.SOURCES, False),
    "reachableByFlows": Meaning(Action.FLOW, DATA, FLOW, Takes.SOURCES, False),
    "passesNot": Meaning(Action.FLOW, DATA | FLOW, None, Takes.TESTS, False),
    "dedup": Meaning(Action.ENDING, _LISTS),
    "take": Meaning(Action.ENDING, _LISTS, None, Takes.NUMBERS, False),
    **dict.fromkeys(("size", "isEmpty", "nonEmpty"), Meaning(Action.ENDING, _LISTS, ANSWER)),
    **dict.fromkeys(("l", "p", "toList"), Meaning(Action.ENDING, _LISTS | ANSWER)),
    "get": Meaning(Action.ENDING, VALUE),
}

WITHOUT_EFFECT = frozenset({"l", "p", "toList", "get"})

INSTEAD = {
    "repeat": "Write the step out, as in `.caller.caller`, or use `reachableBy`.",
    "map": "Every row already has its path, line and code. End in `.name` or `.code` for more.",
    "flatMap": "Chain the steps, as in `.call.argument`.",
    "foreach": "Queries only read. End in `.l` to list the rows.",
    "sideEffect": "Queries only read. End in `.l` to list the rows.",
    "astParent": "Use `inCall` or `method`.",
    "astChildren": "Use `argument` or `ast`.",
    "controlledBy": "Use `reachableByFlows(...).passesNot(...)`, or an ast-grep pattern.",
    "controlStructure": "Use an ast-grep pattern.",
    "local": "Use `identifier` or `assignment`.",
    "order": "Use `argumentIndex` on arguments, and `index` on parameters.",
    "isExternal": "`cpg.method` lists the tree's own functions; `callIn` also finds a library's.",
    "head": "Use `take(1)`.",
    "location": "Every row already has its path and line.",
    "toJson": "End in `.l`, and give `sekterm query` the flag `--json`.",
}
"""For steps of Joern's that the subset leaves out: what to write in their place."""


def steps_on(sort: Sort) -> dict[str, Meaning]:
    if sort is GRAPH:
        return ROOTS
    return {name: meaning for name, meaning in STEPS.items() if meaning.accepts & sort}


def described(sort: Sort) -> str:
    words = {
        GRAPH: "`cpg`",
        RETURN: "method returns",
        TYPE: "type declarations",
        ANSWER: "a count or a truth",
    }
    first = next(iter(sort))
    return words.get(first) or f"{str(first.name).lower()}s"
