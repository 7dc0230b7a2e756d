"""Definitions, callers and references, as the resolver sees them."""

from collections.abc import Iterable, Sequence

from sekterm.core.errors import InputError
from sekterm.graph.program import Cell
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Space, Symbol, Type
from sekterm.ir.units import FREE, LOAD
from sekterm.query.cursor import Cursor
from sekterm.query.declarations import Method, Parameter, TypeDecl
from sekterm.query.documents import Document
from sekterm.query.graph import Graph
from sekterm.query.names import called_names, target_of, type_names
from sekterm.query.nodes import Expression, Node
from sekterm.query.syntax import ASSIGNMENT, Shape


def definitions(graph: Graph, cursor: Cursor) -> list[Node]:
    if declared := cursor.declaration():
        return [declared]
    if not cursor.word:
        raise InputError("There is no name here. Move to one.")
    expression = cursor.expression()
    if expression and (found := _defined(graph, expression)):
        return found
    if expression and (outside := _library_names(expression)):
        raise InputError(f"`{outside[0]}` is defined outside the tree.")
    if found := _namesakes(graph, cursor):
        return found
    raise InputError(f"No definition of `{cursor.word}` was found. Search the tree for it.")


def callers(graph: Graph, cursor: Cursor) -> list[Node]:
    """Also the places that hand the function to a library, which then calls it."""
    expression, declared = cursor.expression(), cursor.declaration()
    named = _defined(graph, expression) if expression else [declared] if declared else []
    methods = [node for node in named if isinstance(node, Method)]
    if not methods and (any(isinstance(node, TypeDecl) for node in named) or _is_call(expression)):
        return [node for node in references(graph, cursor) if _is_call(node)]
    if not methods and (enclosing := cursor.method()):
        methods = [enclosing]
    if not methods:
        raise InputError("There is no function here. Move into one, or to its name.")
    users = [cursor.document.analysis.resolver.calls.users(method.routine()) for method in methods]
    sites = [site for each in users for site in (*each.calls, *(at for at, _ in each.callbacks))]
    return [*graph.expressions_at(sites)]


def references(graph: Graph, cursor: Cursor) -> list[Node]:
    """Every use of the name that may mean the same thing."""
    if not cursor.word:
        raise InputError("There is no name here. Move to one.")
    expression, declared = cursor.expression(), cursor.declaration()
    own: list[Node] = _defined(graph, expression) if expression else [declared] if declared else []
    outside = set(_library_names(expression)) if expression and not own else set()
    word, home = cursor.word.lower(), cursor.document
    local = bool(own) and all(map(_is_local, own))
    documents = [home] if local else _mentioning(graph, home, cursor.word)
    graph.lowering.prepare(document.path for document in documents)

    def same(other: Expression) -> bool:
        theirs = _defined(graph, other)
        if own and theirs:
            return not set(own).isdisjoint(theirs)
        if outside and (names := _library_names(other)):
            return not outside.isdisjoint(names)
        return not local and not (outside and theirs) and not (own and _library_names(other))

    named = (e for d in documents for e in d.ordered if e.term.shape is not Shape.LITERAL)
    uses = [e for e in named if e.term.name.rpartition("\\")[2].lower() == word]
    exact = [e for e in uses if home.language == "php" or e.term.name == cursor.word]
    return [*own, *filter(same, exact)]


def lesson_targets(cursor: Cursor) -> list[str]:
    """The narrowest name first."""
    declared, resolver = cursor.declaration(), cursor.document.analysis.resolver
    if isinstance(declared, Method):
        return [target_of(declared.routine())]
    expression = cursor.expression()
    for call in [expression] if expression and _is_call(expression) else cursor.calls():
        site = call.call_site()
        assert site is not None
        targets = resolver.calls.targets(*site)
        found = [target_of(each) for each in targets.routines if each.procedure.name]
        found += [name for name in type_names(targets.names) if "." in name or not found]
        found += [f"*.{site.node.name}"] if site.node.name else []
        if found:
            return list(dict.fromkeys(found))
    return []


def _is_call(node: Node | None) -> bool:
    return isinstance(node, Expression) and node.call_site() is not None


def _is_local(node: Node) -> bool:
    if isinstance(node, Expression):
        return node.term.shape is Shape.IDENTIFIER and node.term.procedure > 0
    return isinstance(node, Parameter)


def _mentioning(graph: Graph, home: Document, word: str) -> list[Document]:
    same = (document for document in graph.documents if document.language == home.language)
    return [document for document in same if word.encode().lower() in document.lowered]


def _library_names(expression: Expression) -> list[str]:
    resolver, call = expression.document.analysis.resolver, expression.call_site()
    if call:
        return called_names(resolver, call)
    site = expression.site()
    return type_names(resolver.names(*site)) if site else []


def _defined(graph: Graph, expression: Expression) -> list[Node]:
    resolver, site = expression.document.analysis.resolver, expression.site()
    if call := expression.call_site():
        targets = resolver.calls.targets(*call)
        return _nodes(graph, targets.constructs or targets.routines) or _variable(expression)
    if site is None:
        return []
    if expression.term.shape is Shape.IDENTIFIER and (found := _variable(expression)):
        return found
    if found := _nodes(graph, resolver.resolve(*site)):
        return found
    if site.node.form is LOAD and (expression.at, expression.end) == (site.node.at, site.node.end):
        values = [
            each for each in resolver.loaded(site.routine, site.node) if isinstance(each, Site)
        ]
        return _assignments(graph, expression.term.name, values)
    if site.node.form is FREE:
        owners = resolver.program.owners(site.routine, site.node.name)
        writes = [s for o in owners for s in resolver.program.definitions(Cell(o, site.node.name))]
        values = [write.arg(0) for write in writes]
        # An imported variable is defined where its module assigns it.
        loads = [value for value in values if value.node.form is LOAD]
        found_at = (each for load in loads for each in resolver.loaded(load.routine, load.node))
        values = [each for each in found_at if isinstance(each, Site)] or values
        return _assignments(graph, site.node.name, values)
    return []


def _variable(expression: Expression) -> list[Node]:
    """The parameter, and the assignments, of the nearest function that has the name."""
    document, name = expression.document, expression.term.name
    site = expression.call_site()
    if site and site.node.extra < 0:
        return []
    scope: Routine | None = expression.routine()
    while scope is not None:
        slots = document.method(scope.index).slots()
        found: list[Node] = [slot for slot in slots if name in slot.names()[:1]]
        found += [
            each for each in document.assigned.get(name, ()) if each.term.procedure == scope.index
        ]
        if found:
            return found
        scope = scope.parent
    return []


def _assignments(graph: Graph, name: str, values: Sequence[Site]) -> list[Node]:
    """For each value, the target that it is assigned to; or failing that, the value."""
    found: list[Node] = []
    for value, written in zip(values, graph.expressions_at(values), strict=True):
        same = written.document.by_site.get((value.routine.index, value.at), ())
        targets = [t for e in same if e.term.operator == ASSIGNMENT for t in e.targets()]
        found += [target for target in targets if target.term.name == name] or [written]
    return list(dict.fromkeys(found))


def _nodes(graph: Graph, symbols: Iterable[Symbol]) -> list[Node]:
    found: list[Node] = []
    for symbol in symbols:
        if isinstance(symbol, Routine):
            found.append(graph.method(symbol))
        elif isinstance(symbol, Type):
            found.append(graph.type_decl(symbol))
        elif isinstance(symbol, Space):
            found += [graph.document(place) for place in symbol.places if place in graph]
    return found


def _namesakes(graph: Graph, cursor: Cursor) -> list[Node]:
    """For a type's name or an import, which have no value, and for a call that is unresolved."""
    analysis, word = cursor.document.analysis, cursor.word
    program = analysis.program
    visible = (
        () if cursor.expression() else analysis.resolver.variable(cursor.document.file.top, word)
    )
    if found := _nodes(graph, visible):
        return found
    classes = (
        Type(file, index)
        for file in program.files.values()
        for index, record in enumerate(file.unit.classes)
        if record.name == word
    )
    return _nodes(graph, [*classes, *program.functions.routines(word)])
