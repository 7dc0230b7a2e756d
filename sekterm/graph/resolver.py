"""What each node stands for, found on demand and remembered."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from sekterm.graph.bindings import Bindings
from sekterm.graph.bodies import Asked
from sekterm.graph.calls import Calls, arguments_for
from sekterm.graph.constants import HOLE
from sekterm.graph.files import File
from sekterm.graph.hierarchy import Hierarchy
from sekterm.graph.members import Definition, Members
from sekterm.graph.origins import Origins
from sekterm.graph.program import Program, closure_site
from sekterm.graph.routines import Routine, Site
from sekterm.graph.sieve import Sieve
from sekterm.graph.symbols import (
    Elements,
    Instance,
    Libraries,
    Literal,
    Space,
    Super,
    Symbol,
    Symbols,
    Type,
    unique,
)
from sekterm.ir.instructions import ANY, CALLABLE, NUMBER, RESULTS, Member, Operator
from sekterm.ir.units import (
    BUILD,
    CALL,
    CLASS,
    CLOSURE,
    FREE,
    IMPORT,
    LOAD,
    NONE,
    OP,
    PARAM,
    PHI,
    RETURN,
    STORE,
    TYPED,
    YIELD,
    Node,
)

PASSING = (Operator.AND, Operator.OR, Operator.EITHER, Operator.REF, Operator.SLICE)
"""The operators whose result is one of their operands, or a part of the first."""

_CODE = (CLOSURE, PARAM, FREE)
_MOST_SYMBOLS = 64
_DEEPEST = 120
_DEEPEST_CALLER = 12
"""What is cut short here is remembered so, even for a later question that starts nearer."""
_MOST_CALL_SITES = 40
_UNTRACED = "Some parameters have too many callers, or too distant ones, to tell their types"
_LOOSE_TYPE = re.compile(
    r"(?:[Ff]unc\w*|Consumer|Supplier|Call\w+|Runnable|Predicate|Operator|Object|[Aa]ny|Handler)$"
)
"""Types that say so little that a parameter's callers are asked instead."""


class _Pending(tuple[Symbol, ...]):
    """No symbols so far: the node is still being resolved, or lies too deep for now."""


_PENDING = _Pending()


class Resolver:
    def __init__(self, program: Program, libraries: Libraries) -> None:
        self.program = program
        self.libraries = libraries
        self.bounds: Counter[str] = Counter()
        """How often each bound cut a search short."""
        self._depth = 0
        self._caller_depth = 0
        self.forget()

    def forget(self) -> None:
        """Start again, after learning the types that frameworks pass to handlers."""
        self.program.forget()
        self.hierarchy = Hierarchy(self)
        self.members = Members(self)
        self.calls = Calls(self)
        self.constants = Origins(self)
        self.bindings = Bindings(self)
        self._variables: dict[tuple[Routine, str], Symbols] = {}
        self._declared: dict[tuple[Routine, str], Symbols] = {}
        self._results: dict[Routine, Symbols] = {}
        self._modules = Asked(self._module_values)
        self.reads = Asked(self._reads_of)
        """The reads of a variable or a field, in one file or in all."""

    def resolve(self, routine: Routine, at: int) -> Symbols:
        symbols = routine.symbols.get(at)
        if symbols is None:
            if at == NONE or self._depth > _DEEPEST:
                return _PENDING
            routine.symbols[at] = _PENDING
            self._depth += 1
            symbols = self._compute(routine, at, routine.nodes[at])
            self._depth -= 1
            routine.symbols[at] = symbols = symbols[:_MOST_SYMBOLS]
        return symbols

    def settled(self, site: Site) -> Symbols | None:
        symbols = self.resolve(*site)
        return None if symbols is _PENDING else symbols

    def _reads_of(self, place: tuple[str, File | None]) -> Sieve:
        name, file = place
        sites = self.program.reads.sites(name, FREE, LOAD, files=[file] if file else None)
        return Sieve(sites, self.settled)

    def names(self, routine: Routine, at: int) -> list[str]:
        """The library names that a node can stand for."""
        return [symbol for symbol in self.resolve(routine, at) if type(symbol) is str]

    def callables(self, site: Site) -> Symbols:
        """What a node stands for, with a callable object as the method that a call runs."""
        return self.expand(
            found
            for symbol in self.resolve(*site)
            for found in (
                self.members.of(symbol, CALLABLE) if isinstance(symbol, Instance) else (symbol,)
            )
        )

    def expand(self, definitions: Iterable[Definition]) -> Symbols:
        found: list[Symbol] = []
        for definition in definitions:
            if isinstance(definition, Site):
                found += self.resolve(*definition)
            else:
                found.append(definition)
        return tuple(found) if len(found) < 2 else unique(found)

    def _compute(self, routine: Routine, at: int, node: Node) -> Symbols:
        form = node.form
        if form is LOAD:
            return self._load(routine, node)
        if form is FREE:
            return self.variable(routine, node.name)
        if form is CALL:
            return self._call(routine, at, node)
        if form is PARAM:
            return self._parameter(routine, at) if at else self._receiver(routine)
        if form is TYPED:
            return self._typed(routine, node)
        if form is PHI or (form is OP and node.value in PASSING):
            return self.expand(Site(routine, arg) for arg in self.constants.live_args(routine, at))
        if form is BUILD:
            declared = self.declared(routine, node.name) if node.name else ()
            exact = (Instance(s.of, True) if isinstance(s, Instance) else s for s in declared)
            return (Literal(routine.base, at), *exact)
        if form is CLOSURE:
            return (routine.file.routine(node.value),)
        if form is CLASS:
            return (Type(routine.file, node.value),)
        if form is IMPORT:
            return self.module(routine.file, node.name)
        if form is OP and node.value == Operator.SUPER:
            scope: Routine | None = routine
            while scope is not None:
                if cls := self.hierarchy.class_of(scope):
                    return (Super(cls),)
                scope = scope.parent
        return ()

    def keys_built(self, routine: Routine, at: int) -> Sequence[str]:
        """The keys of a `BUILD`, with a record's positions as the names of its fields."""
        node = routine.nodes[at]
        keys: Sequence[str] = node.value or ()
        if node.name and "0" in keys:
            for symbol in self.declared(routine, node.name):
                cls = symbol.of if isinstance(symbol, Instance) else None
                if isinstance(cls, Type) and len(cls.record.fields) == len(keys):
                    return [field.name for field in cls.record.fields]
        return keys

    def loaded(self, routine: Routine, node: Node) -> list[Definition]:
        """The definitions of the field that a `LOAD` reads."""
        bases = self.resolve(routine, node.args[0])
        keys = self.constants.keys(routine, node) if bases else ()
        found = [each for base in bases for key in keys for each in self.members.of(base, key)]
        if node.extra == NONE or ANY not in keys:
            return found
        prefix = self.constants.outline(routine, node.extra).partition(HOLE)[0]
        return [
            d for d in found if not isinstance(d, Routine) or d.procedure.name.startswith(prefix)
        ]

    def _load(self, routine: Routine, node: Node) -> Symbols:
        symbols = self.expand(self.loaded(routine, node))
        if node.name in RESULTS and routine.nodes[node.args[0]].form is CALL:
            position = RESULTS.index(node.name)
            for target in self.calls.targets(routine, node.args[0]).routines:
                for name in target.procedure.returns[position : position + 1]:
                    symbols += self.declared(target, name)
        elif node.name in self.program.accessors:
            symbols = self.expand(
                found
                for symbol in symbols
                for found in (
                    self.result(symbol)
                    if isinstance(symbol, Routine) and symbol.procedure.member >= Member.GETTER
                    else (symbol,)
                )
            )
        return symbols

    def variable(self, routine: Routine, name: str) -> Symbols:
        owners = self.program.owners(routine, name)
        key = (owners[0] if owners[0].index else routine.file.top, name)
        symbols = self._variables.get(key)
        if symbols is None:
            self._variables[key] = ()
            values = self.members.values(owners, name)
            symbols = self.expand(values) if values else self._outside(routine.file, name)
            self._variables[key] = symbols
        return symbols

    def _outside(self, file: File, name: str) -> Symbols:
        imports, libraries = self.program.imports, self.libraries
        packages = (*map(imports.library_name, file.outline.wildcards), *imports.implicit)
        known = [full for package in packages if (full := f"{package}.{name}") in libraries.known]
        return unique(alias for each in known or [name] for alias in libraries.named(each))

    def module(self, file: File, specifier: str) -> Symbols:
        return self.expand(self._modules[file, specifier])

    def _module_values(self, named: tuple[File, str]) -> Sequence[Definition]:
        program, (file, specifier) = self.program, named
        places, library = program.locate(file, specifier), program.imports.library_name(specifier)
        if not places:
            return self.libraries.named(library)
        if exports := program.imports.exports:
            tops = [program.files[place].top for place in places if place in program.files]
            return self.members.values(tops, exports)
        return (Space(places, library),)

    def declared(self, routine: Routine, name: str) -> Symbols:
        """The values of a declared type."""
        if name in ("", NUMBER):
            return ()
        scope = routine.parent or routine
        symbols = self._declared.get((scope, name))
        if symbols is None:
            self._declared[scope, name] = ()
            if name.startswith("[]"):
                symbols = (Elements(self.declared(routine, name[2:])),)
            else:
                symbols = self.expand(self._instances(self._type_named(routine, name)))
            self._declared[scope, name] = symbols
        return symbols

    def _type_named(self, routine: Routine, name: str) -> Symbols:
        """A type is no instruction, so the function does not capture it: it is a top-level name."""
        top = routine.file.top
        first, *rest = name.split(".")
        if rest and routine.file.declares(name):
            first, rest = name, []
        symbols = self.variable(top, first)
        for key in rest:
            symbols = self.expand(d for symbol in symbols for d in self.members.of(symbol, key))
        return symbols

    def _instances(self, types: Symbols) -> Iterable[Symbol]:
        for symbol in types:
            if isinstance(symbol, Type):
                yield Instance(symbol)
            elif isinstance(symbol, str):
                yield from self.libraries.result(symbol)

    def _typed(self, routine: Routine, node: Node) -> Symbols:
        declared = self.declared(routine, node.name)
        actual = self.resolve(routine, node.args[0])
        objects = [symbol for symbol in actual if not isinstance(symbol, Literal)]
        if objects and all(isinstance(symbol, Instance) and symbol.exact for symbol in objects):
            declared = tuple(symbol for symbol in declared if isinstance(symbol, str))
        elif declared:
            known = self.libraries.known
            actual = tuple(
                s for s in actual if not isinstance(s, str) or s.removesuffix("()") in known
            )
        return unique((*declared, *actual))

    def _call(self, routine: Routine, at: int, node: Node) -> Symbols:
        targets = self.calls.targets(routine, at)
        found: list[Symbol] = [Instance(cls, True) for cls in targets.constructs]
        if not found:
            for target in targets.routines:
                passes_code = any(routine.nodes[arg].form in _CODE for arg in node.args[1:])
                found += self.result(
                    self.bindings.bound(Site(routine, at), target) if passes_code else target
                )
            for name in targets.names:
                found += self.libraries.result(name)
                if name in self.libraries.wrappers and len(node.args) > 1:
                    found += self.resolve(routine, node.args[1])
                if name in self.libraries.importers and len(node.args) > 1:
                    specifier = self.constants.outline(routine, node.args[1]).replace(HOLE, "*")
                    found += self.module(routine.file, specifier) if specifier[:1] != "*" else ()
        if not node.name or len(node.args) > 1 or found:
            return unique(found)
        # A declared container's `iterator()`, `values()` or `first()` keeps its element type.
        return tuple(s for s in self.resolve(routine, node.args[0]) if isinstance(s, Elements))

    def result(self, routine: Routine) -> Symbols:
        symbols = self._results.get(routine)
        if symbols is None:
            self._results[routine] = ()
            returns = routine.procedure.returns
            symbols = self.declared(routine, returns[0]) if len(returns) == 1 else ()
            if not symbols or not self._says_enough(returns[0], symbols):
                symbols += self.expand(self.returned(routine))
            self._results[routine] = symbols = unique(symbols)
        return symbols

    def returned(self, routine: Routine, live: bool = False) -> list[Site]:
        """The values that it returns. A generator's are not what a call of it gives."""
        nodes = routine.nodes
        return [
            Site(routine, nodes[at].args[0])
            for at in routine.every(RETURN)
            if not routine.every(YIELD)
            and not (live and self.constants.dead(routine, nodes[at].when))
        ]

    def _says_enough(self, name: str, symbols: Symbols) -> bool:
        return not _LOOSE_TYPE.search(name) and not any(
            isinstance(symbol, Instance)
            and isinstance(symbol.of, Type)
            and [m.procedure.abstract for m in self.hierarchy.methods(symbol.of)] == [True]
            for symbol in symbols
        )

    def _receiver(self, routine: Routine) -> Symbols:
        given = routine.given.get(0, ())
        if cls := self.hierarchy.class_of(routine):
            return (cls if routine.procedure.member is Member.STATIC else Instance(cls), *given)
        site = closure_site(routine)
        if site is None:
            return ()
        holders: list[Symbol] = [*given]
        for user in site.routine.uses[site.at]:
            node = site.routine.nodes[user]
            if node.form is BUILD:
                holders += self.resolve(site.routine, user)
            elif node.form is STORE and node.args[1] == site.at:
                holders += self.resolve(site.routine, node.args[0])
        if not holders or routine.procedure.name[:1].isupper():
            holders.append(Instance(routine.base))
        return unique(holders)

    def _parameter(self, routine: Routine, slot: int) -> Symbols:
        if routine.base is not routine:
            return self.resolve(routine.base, slot)
        name = routine.procedure.slots[slot].type
        declared = self.declared(routine, name) if name else ()
        given = routine.given.get(slot, ())
        if given or name == NUMBER or (declared and self._says_enough(name, declared)):
            return unique((*declared, *given))
        if self._caller_depth >= _DEEPEST_CALLER:
            self.bounds[_UNTRACED] += 1
            return declared
        self._caller_depth += 1
        found = self.expand([*declared, *self.passed(routine, slot)])
        self._caller_depth -= 1
        return found

    def passed(self, routine: Routine, slot: int) -> Sequence[Definition]:
        """What callers give a parameter. A library that calls back gives `NAME.param[N]`."""
        if self.program.calls.more_than(routine.procedure.name or "?", _MOST_CALL_SITES):
            self.bounds[_UNTRACED] += 1
            return ()
        users = self.calls.users(routine)
        found: list[Definition] = []
        for site in users.calls[:_MOST_CALL_SITES]:
            targets = self.calls.targets(*site)
            if not targets.guess:
                found += arguments_for(site, targets, routine, slot)
        for site, _ in users.callbacks:
            for name in self.calls.targets(*site).names:
                found += self.libraries.member(name, f"param[{slot}]")
        return found
