"""Where taint starts."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct

from sekterm.core.vocabulary import Threat
from sekterm.graph.files import File
from sekterm.graph.questions import Every, Taking
from sekterm.graph.routines import Routine, Site
from sekterm.ir.instructions import NUMBER
from sekterm.ir.units import CALL, EXPORT, FREE, IMPORT, LOAD, NONE
from sekterm.library.model_schema import Source
from sekterm.taint.catalog import last_name
from sekterm.taint.entries import Entry, library_names, name_set, route_text
from sekterm.taint.plans import Plans
from sekterm.taint.ports import Port, port

_RESULT = port("return")
_FIXED_ROUTE = re.compile(r"[\w/.-]+")
_HARMLESS_SEGMENT = re.compile(
    r"<(?:int|float|uuid|slug)\b[^:>]*:(\w+)>|\(\?P<(\w+)>(?:\\[dw]|\[0-9\])[+{]|\{(\w+):\\d\+\}"
)
"""A part of a route that matches only digits or a word."""


class Seed(Struct, frozen=True):
    site: Site
    """A parameter, a variable, a field that is read, or a call."""
    threat: Threat
    at: Port = _RESULT
    kinds: tuple[str, ...] = ()
    guess: str = ""
    opaque: bool = False
    """It may be an object, of which only a part is under the attacker's control."""


class Sources:
    def __init__(self, plans: Plans, entries: Sequence[Entry]) -> None:
        self._plans = plans
        self._entries = entries
        self._program = plans.resolver.program
        self._shaped = {entry.handler for entry in entries if entry.guessed}

    def of(self, threat: Threat) -> Iterator[Seed]:
        yield from self._handler_parameters(threat)
        yield from self._marked_parameters(threat)
        for site in self._mentions(threat):
            yield from (seed for seed in self._seeds(site) if seed.threat is threat)

    def _mentions(self, threat: Threat) -> list[Site]:
        catalog, program = self._plans.catalog, self._program
        names = {
            name
            for name, models in catalog.behaviours.items()
            if any(isinstance(model, Source) and model.threat is threat for model in models)
        }
        holders = {name[:-2] for name in names if name.endswith(".*")}
        last, holder_names = {last_name(name) for name in names}, set(map(last_name, holders))
        for name, aliases in catalog.libraries.aliases.items():
            if not names.isdisjoint(aliases):
                last.add(last_name(name))
            if not holders.isdisjoint(aliases):
                holder_names.add(last_name(name))
        last |= {alias for name in last for alias in program.renames[name]}
        sites = [
            site
            for name in sorted(last)
            for site in chain(program.reads.sites(name, LOAD, FREE), program.call_sites(name))
        ]
        # Any member of a type can be a source, so look through the files that mention the type.
        files: dict[File, None] = {}
        for name in sorted(holder_names):
            files |= dict.fromkeys(program.reads.files(name) + program.calls.files(name))
        for routine in (routine for file in files for routine in file.ask(Every())):
            sites += [Site(routine, at) for at in routine.every(CALL) + routine.every(LOAD)]
        return list(dict.fromkeys(sites))

    def _seeds(self, site: Site) -> Iterator[Seed]:
        plans, node, guess = self._plans, site.node, ""
        if node.form is FREE:
            behaviours = plans.catalog.exact(plans.resolver.names(*site))
            sources = [m for m in behaviours if isinstance(m, Source) and not (m.when or m.unless)]
        else:
            plan = plans.of(*site)
            sources = plan.sources
            if plan.by_name:
                guess = f"`{node.name}` was taken for a source by its name alone."
        if not sources or plans.resolver.constants.dead(site.routine, node.when):
            return
        if node.form is not CALL and self._only_an_alias(site):
            return
        for source in sources:
            at = port(source.at)
            if source.unless_route_fixed and self._has_fixed_route(site.routine):
                continue
            if at.is_result or node.form is CALL:
                yield Seed(
                    site, source.threat, at, source.kinds, guess or self._guess(site.routine)
                )

    def _has_fixed_route(self, routine: Routine) -> bool:
        routes = [route_text(self._plans, e) for e in self._entries if e.handler is routine]
        return bool(routes) and all(map(_FIXED_ROUTE.fullmatch, routes))

    def _only_an_alias(self, site: Site) -> bool:
        """An import of a source, or naming a function to call it, is not yet a read."""
        nodes, users = site.routine.nodes, site.routine.uses[site.at]
        imported = site.node.form is LOAD and nodes[site.node.args[0]].form is IMPORT
        return all(
            (imported and nodes[user].form is EXPORT)
            or (nodes[user].form is CALL and nodes[user].extra == site.at)
            for user in users
        )

    def _guess(self, routine: Routine | None) -> str:
        while routine is not None:
            if (
                routine in self._shaped
                and (routine.procedure.name or "?") not in self._program.calls
            ):
                name = routine.procedure.name or "The function"
                return f"`{name}` was taken for a request handler by its parameters alone."
            routine = routine.parent
        return ""

    def _handler_parameters(self, threat: Threat) -> Iterator[Seed]:
        for entry in self._entries:
            model, handler = entry.model, entry.handler
            if model.taints and model.threat is threat:
                extent, skips = port(model.taints), name_set(model.skips)
                harmless = set(_HARMLESS_SEGMENT.findall(route_text(self._plans, entry)))
                for slot in range(max(1, extent.first), len(handler.procedure.slots)):
                    if any(handler.procedure.slots[slot].name in names for names in harmless):
                        continue
                    if slot <= extent.last and not skips & self._marks(handler, slot, typed=True):
                        yield Seed(Site(handler, slot), threat, guess=self._guess(handler))

    def _marks(self, routine: Routine, index: int, typed: bool = False) -> set[str]:
        """The library names of a parameter's annotations and default, and of its type."""
        plans, slot = self._plans, routine.procedure.slots[index]
        sites = [Site(routine.parent, at) for at in slot.decorators if routine.parent]
        sites += [Site(routine, slot.default)] if slot.default != NONE else []
        names = {name for site in sites for name in library_names(plans, site)}
        if typed and slot.type and slot.type != NUMBER:
            for symbol in plans.resolver.declared(routine, slot.type):
                if isinstance(symbol, str):
                    names.add(symbol.removesuffix("()"))
            names.add(f"*.{last_name(slot.type)}")
        return names

    def _marked_parameters(self, threat: Threat) -> Iterator[Seed]:
        catalog = self._plans.catalog
        annotated = [
            (source, name_set(source.annotation))
            for file in catalog.files
            for source in file.content.sources
            if source.annotation and source.threat is threat
        ]
        named = {
            name: model
            for models in catalog.own.values()
            for name, model in models
            if isinstance(model, Source) and model.threat is threat
        }
        for name, source in named.items():
            for export in self._program.writes.sites(name, EXPORT):
                if export.routine.index == 0:
                    yield Seed(export.arg(0), threat, kinds=source.kinds)
        marked = Taking(frozenset(named), bool(annotated))
        for declared in self._program.ask(marked) if annotated or named else ():
            for at, slot in enumerate(declared.procedure.slots):
                sources = [named[slot.name]] if slot.name in named else []
                if annotated and slot.decorators:
                    marks = self._marks(declared, at)
                    sources += [source for source, names in annotated if names & marks]
                for source in sources:
                    for routine in self._implementations(declared):
                        yield Seed(Site(routine, at), threat, kinds=source.kinds)

    def _implementations(self, routine: Routine) -> list[Routine]:
        hierarchy, procedure = self._plans.resolver.hierarchy, routine.procedure
        cls = hierarchy.class_of(routine) if procedure.abstract else None
        if cls is None:
            return [routine]
        return [
            method
            for each in hierarchy.descendants(cls)
            for method in hierarchy.own(each, procedure.name)
            if len(method.procedure.slots) == len(procedure.slots)
        ]
