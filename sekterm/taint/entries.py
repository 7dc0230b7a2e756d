"""The functions that frameworks call."""

import re
from collections.abc import Iterator

from msgspec import Struct

from sekterm.graph.questions import Decorated, Shaped
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Literal, Symbol, Type
from sekterm.ir.instructions import ANY, CONSTRUCTOR
from sekterm.ir.units import CALL, CONCAT, CONST, NONE
from sekterm.library.model_schema import EntryPoint, Names
from sekterm.taint.catalog import BY_NAME, last_name, spellings
from sekterm.taint.operations import Operation, operations
from sekterm.taint.plans import Plans
from sekterm.taint.ports import port

_WRAPPERS_FOLLOWED = 3


class Entry(Struct, frozen=True):
    handler: Routine
    model: EntryPoint
    site: Site | None = None
    """The registering call, or the decorator."""
    cls: Type | None = None
    """The class that was registered, which may have inherited the handler."""
    operation: Operation | None = None

    @property
    def guessed(self) -> bool:
        return bool(self.model.shape)


def find_entries(plans: Plans) -> list[Entry]:
    """Also tells each handler the types of its parameters, so resolution starts afresh."""
    finder = _Finder(plans)
    entries = [*finder.decorated(), *finder.registered(), *finder.subclassed(), *finder.exported()]
    for model in (model for model in finder.models if model.openapi):
        entries += [Entry(o.handler, model, operation=o) for o in operations(finder.program)]
    found = {entry.handler for entry in entries}
    entries += [entry for entry in finder.shaped() if entry.handler not in found]
    for entry in entries:
        given = entry.handler.given
        for slot, name in enumerate(entry.model.params, 1):
            for each in spellings(name) if name else ():
                types = plans.resolver.libraries.result(each)
                given[slot] = tuple(dict.fromkeys(given.get(slot, ()) + types))
    plans.resolver.forget()
    plans.forget()
    return entries


def library_names(plans: Plans, site: Site) -> set[str]:
    """The names of a decorator, an annotation or a default, whether or not it is called."""
    resolver = plans.resolver
    called = site.node.form is CALL
    names = resolver.calls.targets(*site).names if called else resolver.names(*site)
    return {*(name.removesuffix("()") for name in names), BY_NAME + site.node.name}


def route_text(plans: Plans, entry: Entry) -> str:
    """The path as the registration itself spells it, with no router's prefix."""
    if entry.site is None or not entry.model.route or entry.site.node.form is not CALL:
        return ""
    sites = plans.operands.at(entry.site, port(entry.model.route))
    return "".join(plans.resolver.constants.outline(*site) for site in sites[:1])


def returns_to_sink(plans: Plans, entry: Entry) -> bool:
    """Whether the handler or its class has one of the annotations that the model asks for."""
    handler, wanted = entry.handler, name_set(entry.model.returns_with)
    unless, texts = entry.model.returns_unless, plans.texts
    if unless and entry.site and re.search(unless, texts.source(texts.locate(entry.site))):
        return False
    sites = [Site(handler.parent, at) for at in handler.procedure.decorators if handler.parent]
    if wanted and (cls := plans.resolver.hierarchy.class_of(handler)):
        sites += [Site(cls.home, at) for at in cls.record.decorators]
    return not wanted or any(wanted & library_names(plans, site) for site in sites)


def name_set(names: Names) -> set[str]:
    return {name.removesuffix("()") for name in spellings(names)}


class _Finder:
    def __init__(self, plans: Plans) -> None:
        self.plans = plans
        self.resolver = plans.resolver
        self.program = plans.resolver.program
        self.models = plans.catalog.entrypoints

    def decorated(self) -> Iterator[Entry]:
        models = [(model, name_set(model.decorator)) for model in self.models if model.decorator]
        wanted = {last_name(name) for _, names in models for name in names}
        files = {
            f for n in wanted for f in self.program.calls.files(n) + self.program.reads.files(n)
        }

        def matching(
            home: Routine, decorators: tuple[int, ...]
        ) -> Iterator[tuple[EntryPoint, Site]]:
            for site in (Site(home, at) for at in decorators):
                if site.node.name in wanted:
                    names = library_names(self.plans, site)
                    yield from ((model, site) for model, known in models if names & known)

        for file in filter(files.__contains__, self.program.files.values()):
            for routine in file.ask(Decorated()):
                procedure = routine.procedure
                for model, site in matching(file.routine(procedure.parent), procedure.decorators):
                    yield from self._with_overrides(Entry(routine, model, site))
            for cls in (Type(file, index) for index in file.derived):
                for model, site in matching(cls.home, cls.record.decorators):
                    if model.names:
                        yield from (Entry(r, model, site, cls) for r in self._methods(cls, model))

    def _with_overrides(self, entry: Entry) -> Iterator[Entry]:
        """An annotated interface method is served by its implementations."""
        yield entry
        hierarchy, procedure = self.resolver.hierarchy, entry.handler.procedure
        if procedure.abstract and (cls := hierarchy.class_of(entry.handler)):
            for each in hierarchy.descendants(cls):
                for method in hierarchy.own(each, procedure.name):
                    yield Entry(method, entry.model, entry.site, each)

    def registered(self) -> Iterator[Entry]:
        models = [(model, name_set(model.call)) for model in self.models if model.call]
        for name in sorted({last_name(name) for _, names in models for name in names}):
            for site in self.program.call_sites(name):
                if not self._may_pass_code(site):
                    continue
                names = library_names(self.plans, site)
                for model in (model for model, known in models if names & known):
                    for argument in self.plans.operands.at(site, port(model.handler)):
                        for handler, cls in dict.fromkeys(self._handlers(argument, model)):
                            yield Entry(handler, model, site, cls)

    def _may_pass_code(self, call: Site) -> bool:
        nodes = call.routine.nodes
        return any(nodes[arg].form not in (CONST, CONCAT) for arg in call.node.args[1:])

    def _handlers(
        self, site: Site, model: EntryPoint, depth: int = _WRAPPERS_FOLLOWED
    ) -> Iterator[tuple[Routine, Type | None]]:
        for symbol in self.resolver.resolve(*site):
            holder = symbol.of if isinstance(symbol, Instance) else symbol
            if isinstance(symbol, Routine):
                yield symbol, None
            elif isinstance(holder, Type):
                yield from ((r, holder) for r in self._methods(holder, model) if model.names)
            elif isinstance(symbol, Literal) and depth:
                for key in model.names or (ANY,):
                    for member in self.resolver.members.of(symbol, key):
                        if isinstance(member, Site):
                            yield from self._handlers(member, model, depth - 1)
        for origin in [site] if site.node.form is CALL else self.resolver.constants.origins(site):
            if origin.node.form is CALL and depth:
                for position, arg in enumerate(origin.node.args):
                    if arg != NONE and (position or model.names):
                        yield from self._handlers(origin.arg(position), model, depth - 1)

    def _methods(self, cls: Type, model: EntryPoint) -> list[Routine]:
        hierarchy = self.resolver.hierarchy
        names = model.names or dict.fromkeys(
            each.procedure.name
            for each in hierarchy.methods(cls)
            if each.procedure.name != CONSTRUCTOR and each.procedure.public
        )
        methods = (method for name in names for method in hierarchy.inherited(cls, name))
        return [method for method in methods if not method.procedure.abstract]

    def subclassed(self) -> Iterator[Entry]:
        hierarchy = self.resolver.hierarchy
        models = [
            (model, name_set(model.base), {c for n in model.names for c in hierarchy.declaring[n]})
            for model in self.models
            if model.base
        ]
        for cls in self.program.derived if models else ():
            for model, known, declaring in models:
                if cls in declaring or not model.names:
                    bases = [base for base in hierarchy.lineage(cls) if isinstance(base, str)]
                    names = {base.removesuffix("()") for base in bases}
                    if known & (names | {BY_NAME + last_name(name) for name in names}):
                        yield from (Entry(r, model, None, cls) for r in self._methods(cls, model))

    def exported(self) -> Iterator[Entry]:
        resolver, exports = self.resolver, self.program.imports.exports
        for model in (model for model in self.models if model.file):
            for file in self.program.files.values():
                for name in model.names if re.search(model.file, file.path) else ():
                    symbols: list[Symbol] = [*resolver.variable(file.top, exports or name)]
                    members = [d for s in symbols for d in resolver.members.of(s, name) if exports]
                    if exports and name != "default":
                        symbols = []
                    yield from (Entry(s, model) for s in symbols if isinstance(s, Routine))
                    for member in members:
                        if isinstance(member, Site):
                            yield from (Entry(r, model) for r, _ in self._handlers(member, model))

    def shaped(self) -> Iterator[Entry]:
        for model in (model for model in self.models if model.shape):
            yield from (Entry(r, model) for r in self.program.ask(Shaped(model.shape, model.names)))
