"""The prefixes and the checks above each router."""

from collections.abc import Iterator

from msgspec import Struct

from sekterm.graph.constants import HOLE
from sekterm.graph.questions import Decorated
from sekterm.graph.routines import Site
from sekterm.ir.units import BUILD, CONST, LOAD
from sekterm.library.route_models import Link
from sekterm.taint.routes.bodies import Check
from sekterm.taint.routes.checks import Checks
from sekterm.taint.routes.knowledge import Knowledge
from sekterm.taint.routes.mounts import Mount, Mounts, Router
from sekterm.taint.routes.paths import covers, join
from sekterm.taint.routes.values import Values, chained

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


class Routers:
    def __init__(
        self, knowledge: Knowledge, values: Values, checks: Checks, mounts: Mounts
    ) -> None:
        self._knowledge = knowledge
        self._values = values
        self._checks = checks
        self._mounts = mounts
        self._uses: dict[Router, list[Use]] = {}
        self._prefixes: dict[Router, str] = {}
        self._places: dict[Router, list[Place]] = {}
        self._everywhere = Place()
        for site, link in knowledge.sites(knowledge.middleware, bare=True):
            if site not in mounts.mounting:
                self._add_middleware(site, link)

    def _add_middleware(self, site: Site, link: Link) -> None:
        values = self._values
        given = values.at(site, link.guards)
        paths = [path for path in values.texts(site, link.path) if path[:1] in ("/", "*")]
        named = values.at(site, link.path) if paths else []
        checks = self._checks.of(each for each in given if each not in named)
        for routine in site.routine.file.ask(Decorated()) if not given else ():
            procedure = routine.procedure
            if site.at in procedure.decorators and procedure.parent == site.routine.index:
                checks += self._checks.of([Site(site.routine, procedure.node)])
        uses = [Use(site, tuple(checks), path, link.ordered) for path in paths or [""]]
        if link.everywhere:
            prefix = join(self._everywhere.prefix, self._prefix(site, link))
            self._everywhere = Place(prefix, (*self._everywhere.uses, *uses))
        for router in self._mounts.of(site) if not link.everywhere else ():
            self._uses.setdefault(router, []).extend(uses)
            if link.prefix:
                self._prefixes[router] = self._prefix(site, link)

    def add_use(self, use: Use) -> None:
        for router in self._mounts.of(use.site):
            self._uses.setdefault(router, []).append(use)

    def places(self, site: Site) -> list[Place]:
        """Every place at which what this call registers is served."""
        found = []
        for router in self._mounts.of(site):
            uses = [use for use in self._uses.get(router, ()) if _applies(use, site)]
            uses.sort(key=lambda use: (use.site.routine.file.path, use.site.node.end))
            for place in self._above(router):
                prefix = place.prefix
                placed = (
                    Use(u.site, u.checks, join(prefix, u.path), method=u.method) for u in uses
                )
                found.append(Place(prefix, (*place.uses, *placed)))
        return found or [self._everywhere]

    def _above(self, router: Router) -> list[Place]:
        if router not in self._places:
            self._places[router] = []
            found = list(dict.fromkeys(self._find_places(router)))
            if len(found) > _MOST_PLACES:
                bound = f"A router with over {_MOST_PLACES} prefixes is listed under that many"
                self._values.resolver.bounds[bound] += 1
            self._places[router] = found[:_MOST_PLACES]
        return self._places[router]

    def _find_places(self, router: Router) -> Iterator[Place]:
        mounts = self._mounts.by_router.get(router, ())
        prefix, checks = self._own(router)
        if isinstance(router, Site) and self._knowledge.groups.at(router):
            yield from (_under(place, prefix, router, checks) for place in self.places(router))
        elif mounts:
            for mount in mounts:
                yield from self._through(mount, router, prefix, checks)
        elif isinstance(router, Site):
            above = self._above(self._mounts.around(router))
            yield from (_under(place, prefix, router, checks) for place in above)
        else:
            yield self._everywhere

    def _own(self, router: Router) -> tuple[str, list[Check]]:
        """The prefix and the checks that a router was made with."""
        knowledge, prefix, given = self._knowledge, self._prefixes.get(router, ""), []
        if isinstance(router, Site):
            for link in knowledge.groups.at(router) or knowledge.routers.at(router):
                prefix = self._prefix(router, link) or prefix
                given += self._values.at(router, link.guards)
            for call in (call for call in chained(router) if not knowledge.groups.at(call)):
                for modifier in knowledge.modifiers.at(call) if knowledge.groups.at(router) else ():
                    given += self._values.at(call, modifier.guards)
        return prefix, self._checks.of(given)

    def _through(self, mount: Mount, router: Router, own: str, checks: list[Check]) -> list[Place]:
        site, link, knowledge = mount.site, mount.link, self._knowledge
        prefix = self._paired_prefix(mount, router) or self._prefix(site, link)
        for wrapper in mount.wrappers:
            for strips in knowledge.wrappers.at(wrapper):
                prefix = join(prefix, self._prefix(wrapper, strips))
        prefix = prefix if prefix and link.replaces_prefix else join(prefix, own)
        given = self._values.at(site, link.guards)
        given = [s for s in given if s.node.form is not CONST and not self._mounts.routers_in(s)]
        added = [*self._checks.of([*given, *mount.wrappers]), *checks]
        if mount.parents:
            above = [place for parent in mount.parents for place in self._above(parent)]
        else:
            above = self._above(site) if knowledge.groups.at(site) else self.places(site)
        return [_under(place, prefix, site, added) for place in above]

    def _paired_prefix(self, mount: Mount, router: Router) -> str:
        """Where a loop mounts the rows of a table, the prefix in this router's row."""
        values = self._values
        fields = (s for s in values.at(mount.site, mount.link.prefix) if s.node.form is LOAD)
        for text in (text for field in fields for text in values.definitions(field)):
            rows = (Site(text.routine, at) for at in text.routine.uses[text.at])
            for row in (row for row in rows if row.node.form is BUILD):
                cells = (row.arg(position) for position in range(len(row.node.args)))
                if any(s.core == router for cell in cells for s in self._mounts.routers_in(cell)):
                    return "".join(values.outlines(text)[:1])
        return ""

    def _prefix(self, site: Site, link: Link) -> str:
        """A prefix that is wholly set by configuration is left out."""
        texts = [link.prefix] if link.prefix[:1] == "/" else self._values.texts(site, link.prefix)
        return next((text for text in texts if text.strip(HOLE + "/")), "")


def _under(place: Place, prefix: str, site: Site, checks: list[Check]) -> Place:
    uses = (*place.uses, Use(site, tuple(checks))) if checks else place.uses
    return Place(join(place.prefix, prefix), uses)


def _applies(use: Use, site: Site) -> bool:
    """Order is known only within one function."""
    same = use.site.routine is site.routine
    return use.site != site and not (use.ordered and same and use.site.at > site.at)
