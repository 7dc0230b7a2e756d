"""The calls and decorators that bind a path to a handler."""

from collections.abc import Iterator

from msgspec import Struct

from sekterm.graph.routines import Site
from sekterm.library.model_schema import listed
from sekterm.library.route_models import Registration
from sekterm.taint.entries import library_names, name_set
from sekterm.taint.routes.knowledge import Knowledge, Named


class Registered(Struct, frozen=True):
    site: Site
    model: Registration
    framework: str


def registered(knowledge: Knowledge) -> list[Registered]:
    models = list(_models(knowledge))
    calls = Named(knowledge.analysis, ((each[1].call, each) for each in models))
    decorators = Named(knowledge.analysis, ((each[1].decorator, each) for each in models))
    found = [*knowledge.sites(calls), *knowledge.sites(decorators, bare=True)]
    found.sort(key=lambda pair: (pair[0].routine.file.path, pair[0].node.end))
    return [
        Registered(site, model, _framework(knowledge, site) or framework)
        for site, (framework, model) in found
    ]


def _models(knowledge: Knowledge) -> Iterator[tuple[str, Registration]]:
    """The route models' own, then the flow models' entry points that those do not replace."""
    replaced: set[str] = set()
    for framework, model in knowledge.frameworks.items():
        for own in model.registrations:
            replaced |= name_set((*listed(own.call), *listed(own.decorator)))
            yield framework, own
        replaced.update(name for each in model.modifiers for name in name_set(each.match))
    for file in knowledge.analysis.catalog.files:
        for entry in file.content.entrypoints:
            call, decorator = name_set(entry.call) - replaced, name_set(entry.decorator) - replaced
            if entry.route and (call or decorator):
                yield (
                    file.path.stem,
                    Registration(
                        call=tuple(sorted(call)),
                        decorator=tuple(sorted(decorator)),
                        handler=entry.handler,
                        route=entry.route,
                        method=entry.method,
                        names=entry.names,
                    ),
                )


def _framework(knowledge: Knowledge, site: Site) -> str:
    """For a model that covers several frameworks."""
    names = library_names(knowledge.analysis.plans, site)
    for model in knowledge.frameworks.values():
        for package, framework in model.frameworks.items():
            if any(name.startswith(package) for name in names):
                return framework
    return ""
