"""The route models that apply to a program, and the places where their calls are."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from sekterm.graph.routines import Site
from sekterm.ir.units import FREE, LOAD
from sekterm.library.model_schema import Names
from sekterm.library.models import prefixes
from sekterm.library.route_models import Link, RouteModel, route_models
from sekterm.taint.analysis import Analysis
from sekterm.taint.catalog import last_name
from sekterm.taint.entries import library_names, name_set


class Named[T]:
    """Models by the library names that they match."""

    def __init__(self, analysis: Analysis, models: Iterable[tuple[Names, T]]) -> None:
        self._plans = analysis.plans
        self.by_last: dict[str, list[tuple[set[str], T]]] = {}
        for match, model in models:
            names = name_set(match)
            for last in sorted({last_name(name) for name in names}):
                self.by_last.setdefault(last, []).append((names, model))
                # A class or a function that is imported by name is spelled without its namespace.
                if (short := last.rpartition("\\")[2]) != last:
                    self.by_last.setdefault(short, []).append((names, model))

    def at(self, site: Site) -> list[T]:
        models = self.by_last.get(site.node.name)
        if not models:
            return []
        names = library_names(self._plans, site)
        return [model for known, model in models if names & known]


class Knowledge:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        imported = prefixes(analysis.imported)
        self.frameworks = {
            name: model
            for name, model in route_models(analysis.program.language).items()
            if not model.packages or imported.intersection(model.packages)
        }
        self.routers = self._links(lambda model: model.routers)
        self.wrappers = self._links(lambda model: model.wrappers)
        self.groups = self._links(lambda model: model.groups)
        self.mounts = self._links(lambda model: model.mounts)
        self.middleware = self._links(lambda model: model.middleware)
        self.controllers = self._links(lambda model: model.controllers)
        self.modifiers = Named(analysis, ((m.match, m) for m in self.every(lambda f: f.modifiers)))
        self.carriers = Named(analysis, ((c.match, c) for c in self.every(lambda f: f.carriers)))
        self.duties = {
            name: duty
            for model in self.frameworks.values()
            for duty, names in model.checks.items()
            for name in name_set(names)
        }

    def every[T](self, section: Callable[[RouteModel], Sequence[T]]) -> list[T]:
        return [entry for model in self.frameworks.values() for entry in section(model)]

    def _links(self, section: Callable[[RouteModel], Sequence[Link]]) -> Named[Link]:
        return Named(self.analysis, ((link.match, link) for link in self.every(section)))

    def sites[T](self, models: Named[T], bare: bool = False) -> Iterator[tuple[Site, T]]:
        """Each call with arguments that a model matches. With `bare`, each mention."""
        program = self.analysis.program
        for name in models.by_last:
            sites = [site for site in program.call_sites(name) if bare or len(site.node.args) > 1]
            sites += program.reads.sites(name, LOAD, FREE) if bare else ()
            for site in sites:
                yield from ((site, model) for model in models.at(site))
