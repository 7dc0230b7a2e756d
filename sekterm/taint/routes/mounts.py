"""Which router a call is made on, and where each router is mounted."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from sekterm.graph.constants import HOLE
from sekterm.graph.files import File
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Space
from sekterm.ir.units import CALL, CONST, LOAD, NONE, PARAM
from sekterm.library.route_models import Link
from sekterm.taint.entries import library_names, name_set
from sekterm.taint.routes.knowledge import Knowledge
from sekterm.taint.routes.values import Values, arguments

type Router = Site | Routine | File
"""The call that made it, the function that is given it, or the file that lists its routes."""

_DEEPEST = 8
_PLAIN = Link(match=())


class Served(Struct, frozen=True):
    """What an argument serves, without the calls that wrap it."""

    core: Site
    wrappers: tuple[Site, ...] = ()


class Mount(Struct, frozen=True):
    site: Site
    link: Link = _PLAIN
    wrappers: tuple[Site, ...] = ()
    parents: tuple[Router, ...] = ()
    """For a router that is given its parent when it is made."""


class Mounts:
    def __init__(self, knowledge: Knowledge, values: Values, registrations: list[Site]) -> None:
        self._knowledge = knowledge
        self._values = values
        self._made = cache(self._makers)
        self.peel = cache(self._peel)
        self.by_router: dict[Router, list[Mount]] = {}
        self.mounting: set[Site] = set()
        """The calls that mount a router, and so register no handler."""
        groups, mounts = (
            list(knowledge.sites(knowledge.groups)),
            list(knowledge.sites(knowledge.mounts)),
        )
        for site, link in groups:
            for scope in (s for given in values.at(site, link.scope) for s in self._scopes(given)):
                self.by_router.setdefault(scope, []).append(Mount(site))
        self._known: set[Router] = set()
        for site in (*registrations, *(site for site, _ in groups + mounts)):
            self._known.update(self._made(site.arg(0)) or [site] if site.node.args else ())
        for site, link in knowledge.sites(knowledge.routers):
            self._known.add(site)
            if parents := [p for given in values.at(site, link.parent) for p in self._made(given)]:
                self.by_router[site] = [Mount(site, parents=tuple(parents))]
        for site, link in mounts:
            for router, wrappers in self._mounted(site, link):
                self.by_router.setdefault(router, []).append(Mount(site, link, wrappers))
                self.mounting.add(site)

    def _scopes(self, site: Site) -> list[Router]:
        """A group's function, with the scripts that it includes, or else its file."""
        functions = self._values.functions(site)
        texts = (Site(function, at) for function in functions for at in function.every(CONST))
        scripts = (text for text in texts if str(text.node.value).endswith(".php"))
        included = [file for script in scripts for file in self._modules(script)]
        return [*functions, *included] or [*self._modules(site)]

    def routers_in(self, site: Site) -> list[Served]:
        return [served for served in self.peel(site) if served.core in self._known]

    def of(self, site: Site) -> list[Router]:
        """The routers that a call is made on or, failing that, that it is written in."""
        if site in self.by_router and not self._knowledge.groups.at(site):
            return [site]  # A list of routes holds the registration itself.
        made = self._made(site.arg(0)) if site.node.form in (CALL, LOAD) else []
        return made or [self.around(site)]

    def around(self, site: Site) -> Router:
        scope: Routine | None = site.routine
        while scope is not None and scope not in self.by_router:
            scope = scope.parent
        return scope or site.routine.file

    def _makers(self, site: Site, depth: int = _DEEPEST) -> list[Router]:
        found: list[Router] = []
        values = self._values
        for each in values.definitions(site, False) if site.at != NONE and depth else ():
            node = each.node
            if node.form is PARAM and each.routine in self.by_router:
                found.append(each.routine)
            elif node.form is PARAM and each.at:
                passed = values.resolver.passed(each.routine.base, each.at)
                given = (value for value in passed if isinstance(value, Site))
                found += [router for value in given for router in self._made(value, depth - 1)]
            elif node.form is LOAD:
                found += self._made(each.arg(0), depth - 1)
            elif node.form is CALL and self._knowledge.groups.at(each):
                found.append(each)
            elif node.form is CALL:
                results = [v for f in values.callees(each) for v in values.resolver.returned(f)]
                earlier = (self._made(value, depth - 1) for value in results or [each.arg(0)])
                found += [router for routers in earlier for router in routers] or [each]
        return list(dict.fromkeys(found))

    def _mounted(self, site: Site, link: Link) -> Iterator[tuple[Router, tuple[Site, ...]]]:
        values = self._values
        for given in values.at(site, link.router):
            for item in values.items(given):
                yield from ((each.core, each.wrappers) for each in self.routers_in(item))
        listed = values.at(site, link.scope)
        if link.include:
            including = name_set(link.include)
            calls = (c for c in listed if including & library_names(values.plans, c))
            listed = [given for call in calls for given in values.at(call, "arg[1]")]
        for given in listed:
            items = values.items(given)
            scopes: list[Router] = [file for item in items[:1] for file in self._modules(item)]
            for item in items if not scopes else ():
                made = self._made(item) if item.node.form is LOAD else values.definitions(item)
                scopes += [each for each in made if each in self._known]
                scopes += values.callees(item) if item.node.form is CALL else ()
            yield from ((scope, ()) for scope in scopes)
            self.mounting.add(site)

    def _modules(self, site: Site) -> list[File]:
        """The files that a module, its dotted name or its path stands for."""
        resolver, node = self._values.resolver, site.node
        program = resolver.program
        if node.form is CALL and not self._values.callees(site):
            return [file for given in arguments(site)[:1] for file in self._modules(given)]
        places = [p for s in resolver.resolve(*site) if isinstance(s, Space) for p in s.places]
        for text in self._values.outlines(site) if not places else ():
            if "/" in text:
                end = "/" + text.rpartition(HOLE)[2].lstrip("./")
                places += [path for path in program.files if f"/{path}".endswith(end)]
            elif text and HOLE not in text:
                places += program.locate(site.routine.file, text)
        return [program.files[place] for place in places if place in program.files]

    def _peel(self, site: Site, names: tuple[str, ...] = (), depth: int = _DEEPEST) -> list[Served]:
        """`names` are the methods that make a class a handler."""
        found = []
        for each in self._values.definitions(site):
            inner = self._inner(each, names, depth - 1) if depth and each not in self._known else []
            found += inner or [Served(each)]
        return found

    def _inner(self, site: Site, names: tuple[str, ...], depth: int) -> list[Served]:
        values, node = self._values, site.node

        def serving(sites: list[Site]) -> list[Served]:
            given = (s for s in sites if s.at != NONE and s.node.form is not CONST)
            found = (served for each in given for served in self.peel(each, names, depth))
            return [served for served in found if self._serves(served.core, names)]

        if node.form is LOAD:
            return [] if values.functions(site) or values.classes(site) else serving([site.arg(0)])
        if node.form is not CALL or (names and self._serves(site, names)):
            return []
        if functions := values.callees(site):
            made = serving([v for f in functions for v in values.resolver.returned(f)])
            routers = [served for served in made if served.core in self._known]
            if routers and not any(map(self._is_parameter, values.resolver.returned(functions[0]))):
                return routers
        else:
            made = serving([site.arg(0)])
        if wrapped := serving(arguments(site)[-3:]):
            return [Served(each.core, (site, *each.wrappers)) for each in wrapped]
        return made

    def _is_parameter(self, site: Site) -> bool:
        return any(each.node.form is PARAM for each in self._values.definitions(site, False))

    def _serves(self, site: Site, names: tuple[str, ...]) -> bool:
        if site in self._known or (site.node.form is not CALL and self._values.functions(site)):
            return True
        hierarchy = self._values.resolver.hierarchy
        return any(
            (site.node.form is not CALL and len(names) > 1)
            or any(hierarchy.inherited(cls, name) for name in names)
            for cls in self._values.classes(site)
        )
