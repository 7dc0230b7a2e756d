"""Which router a registration is made on, and the prefixes and checks above that router."""

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from msgspec import Struct

from sekterm.graph.constants import HOLE
from sekterm.graph.routines import File, Routine, Site
from sekterm.graph.symbols import Space
from sekterm.ir.units import CALL, CONST, LOAD, NONE, PARAM
from sekterm.library.route_models import Link
from sekterm.taint.entries import library_names, name_set
from sekterm.taint.routes.bodies import Check
from sekterm.taint.routes.checks import Checks
from sekterm.taint.routes.knowledge import Knowledge
from sekterm.taint.routes.paths import covers, join
from sekterm.taint.routes.values import Values, arguments, chained

Router: TypeAlias = Site | Routine | File
"""The call that made it, the function that is given it, or the file that lists its routes."""

_DEEPEST = 8
_MOST_PLACES = 400


class Use(Struct, frozen=True):
    """Checks that a router applies to its routes, or to those under one path."""

    site: Site
    checks: tuple[Check, ...]
    path: str = ""
    ordered: bool = False
    method: str = ""
    """With a method, it covers that path alone."""


class Place(Struct, frozen=True):
    """Where a router is served. Each use's path is complete."""

    prefix: str = ""
    uses: tuple[Use, ...] = ()

    def checks(self, method: str, path: str) -> Iterator[Check]:
        for use in self.uses:
            if use.method in ("", method) and covers(use.path, path, below=not use.method):
                yield from use.checks


class Served(Struct, frozen=True):
    """What an argument serves, without the calls that wrap it."""

    core: Site
    wrappers: tuple[Site, ...] = ()


class _Mount(Struct, frozen=True):
    site: Site
    link: Link
    wrappers: tuple[Site, ...] = ()


class Routers:
    def __init__(self, knowledge: Knowledge, values: Values, checks: Checks) -> None:
        self._knowledge = knowledge
        self._values = values
        self._checks = checks
        self._mounts: dict[Router, list[_Mount]] = {}
        self._uses: dict[Router, list[Use]] = {}
        self._prefixes: dict[Router, str] = {}
        self._places: dict[Router, list[Place]] = {}
        self._known: set[Router] = set()
        self._made = cache(self._makers)
        self._everywhere = Place()
        self.mounting: set[Site] = set()
        """The calls that mount a router, and so register no handler."""

    def connect(self, registrations: list[Site]) -> None:
        knowledge, values = self._knowledge, self._values
        for site, link in knowledge.sites(knowledge.groups):
            for given in values.at(site, link.scope):
                for scope in values.functions(given) or self._modules(given):
                    self._mounts.setdefault(scope, []).append(_Mount(site, Link(match=())))
        mounts = list(knowledge.sites(knowledge.mounts))
        for site in (*registrations, *(site for site, _ in mounts)):
            self._known.update(self._made(site.arg(0)) or [site] if site.node.args else ())
        self._known.update(site for site, _ in knowledge.sites(knowledge.routers))
        for site, link in mounts:
            for router, wrappers in self._mounted(site, link):
                self._mounts.setdefault(router, []).append(_Mount(site, link, wrappers))
                self.mounting.add(site)
        for site, link in knowledge.sites(knowledge.middleware, bare=True):
            if site not in self.mounting:
                self._add_middleware(site, link)

    def _add_middleware(self, site: Site, link: Link) -> None:
        values = self._values
        given = values.at(site, link.guards)
        paths = [path for path in values.texts(site, link.path) if path[:1] in ("/", "*")]
        named = values.at(site, link.path) if paths else []
        checks = self._checks.of(each for each in given if each not in named)
        for procedure in site.routine.file.unit.procedures if not given else ():
            if site.at in procedure.decorators and procedure.parent == site.routine.index:
                checks += self._checks.of([Site(site.routine, procedure.node)])
        uses = [Use(site, tuple(checks), path, link.ordered) for path in paths or [""]]
        if link.everywhere:
            prefix = join(self._everywhere.prefix, self._prefix(site, link))
            self._everywhere = Place(prefix, (*self._everywhere.uses, *uses))
        for router in self.of(site) if not link.everywhere else ():
            self._uses.setdefault(router, []).extend(uses)
            if link.prefix:
                self._prefixes[router] = self._prefix(site, link)

    def add_use(self, use: Use) -> None:
        for router in self.of(use.site):
            self._uses.setdefault(router, []).append(use)

    def of(self, site: Site) -> list[Router]:
        """The routers that a call is made on or, failing that, that it is written in."""
        if site in self._mounts and not self._knowledge.groups.at(site):
            return [site]
        made = self._made(site.arg(0)) if site.node.form in (CALL, LOAD) else []
        return made or [self._around(site)]

    def _around(self, site: Site) -> Router:
        scope: Routine | None = site.routine
        while scope is not None and scope not in self._mounts:
            scope = scope.parent
        return scope or site.routine.file

    def _makers(self, site: Site, depth: int = _DEEPEST) -> list[Router]:
        found: list[Router] = []
        values = self._values
        for each in values.definitions(site, False) if site.at != NONE and depth else ():
            node = each.node
            if node.form is PARAM and each.routine in self._mounts:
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
                served = [each for each in self.peel(item) if each.core in self._known]
                yield from ((each.core, each.wrappers) for each in served)
        listed = values.at(site, link.scope)
        if link.include:
            including = name_set(link.include)
            calls = (c for c in listed if including & library_names(values.plans, c))
            listed = [given for call in calls for given in values.at(call, "arg[1]")]
        for given in listed:
            items = values.items(given)
            scopes: list[Router] = [*self._modules(items[0])]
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

    def peel(self, site: Site, names: tuple[str, ...] = (), depth: int = _DEEPEST) -> list[Served]:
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

    def places(self, site: Site) -> list[Place]:
        """Every place at which what this call registers is served."""
        found = []
        for router in self.of(site):
            uses = [use for use in self._uses.get(router, ()) if _applies(use, site)]
            uses.sort(key=lambda use: (use.site.routine.file.path, use.site.node.end))
            for place in self._above(router):
                prefix = place.prefix
                placed = (
                    Use(u.site, u.checks, join(prefix, u.path), method=u.method) for u in uses
                )
                found.append(Place(prefix, (*place.uses, *placed)))
        return found[:_MOST_PLACES] or [self._everywhere]

    def _above(self, router: Router) -> list[Place]:
        if router not in self._places:
            self._places[router] = []
            self._places[router] = list(dict.fromkeys(self._find_places(router)))
        return self._places[router]

    def _find_places(self, router: Router) -> Iterator[Place]:
        knowledge, own = self._knowledge, self._prefixes.get(router, "")
        checks: list[Check] = []
        if isinstance(router, Site):
            for link in (groups := knowledge.groups.at(router)) or knowledge.routers.at(router):
                own = self._prefix(router, link) or own
                checks += self._checks.of(self._values.at(router, link.guards))
            if groups:
                for call in chained(router):
                    for modifier in (
                        knowledge.modifiers.at(call) if not knowledge.groups.at(call) else ()
                    ):
                        checks += self._checks.of(self._values.at(call, modifier.guards))
                yield from (_under(place, own, router, checks) for place in self.places(router))
                return
        for mount in self._mounts.get(router, ()):
            site, link = mount.site, mount.link
            prefix = self._prefix(site, link)
            for wrapper in mount.wrappers:
                for strips in knowledge.wrappers.at(wrapper):
                    prefix = join(prefix, self._prefix(wrapper, strips))
            prefix = prefix if prefix and link.replaces_prefix else join(prefix, own)
            given = self._values.at(site, link.guards)
            given = [s for s in given if s.node.form is not CONST and not self._is_router(s)]
            added = [*self._checks.of([*given, *mount.wrappers]), *checks]
            above = self._above(site) if knowledge.groups.at(site) else self.places(site)
            yield from (_under(place, prefix, site, added) for place in above)
        if router not in self._mounts and isinstance(router, Site):
            above = self._above(self._around(router))
            yield from (_under(place, own, router, checks) for place in above)
        elif router not in self._mounts:
            yield self._everywhere

    def _is_router(self, site: Site) -> bool:
        return any(served.core in self._known for served in self.peel(site))

    def _prefix(self, site: Site, link: Link) -> str:
        """A prefix that is wholly set by configuration is left out."""
        texts = self._values.texts(site, link.prefix)
        return next((text for text in texts if text.strip(HOLE + "/")), "")


def _under(place: Place, prefix: str, site: Site, checks: list[Check]) -> Place:
    uses = (*place.uses, Use(site, tuple(checks))) if checks else place.uses
    return Place(join(place.prefix, prefix), uses)


def _applies(use: Use, site: Site) -> bool:
    """Order is known only within one function."""
    same = use.site.routine is site.routine
    return use.site != site and not (use.ordered and same and use.site.at > site.at)
