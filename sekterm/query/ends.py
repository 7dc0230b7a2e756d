"""Every sink that the models know in a tree, whether or not input reaches it."""

from collections.abc import Iterator
from itertools import chain

from sekterm.graph.routines import Site
from sekterm.ir.instructions import ANY
from sekterm.ir.units import CONST, NONE, RETURN, STORE
from sekterm.library.model_schema import Render, Sink
from sekterm.taint.analysis import Analysis
from sekterm.taint.catalog import last_name
from sekterm.taint.kinds import POLLUTION, XSS


def sink_sites(analysis: Analysis) -> dict[Site, list[str]]:
    found: dict[Site, list[str]] = {}
    for site, kind in chain(_modelled(analysis), _responses(analysis), _keyed_writes(analysis)):
        if kind not in found.setdefault(site, []):
            found[site].append(kind)
    return found


def _modelled(analysis: Analysis) -> Iterator[tuple[Site, str]]:
    catalog, program = analysis.catalog, analysis.program
    full = {
        name
        for name, models in catalog.behaviours.items()
        if any(isinstance(model, Sink | Render) for model in models)
    }
    full |= {name for name, same in catalog.libraries.aliases.items() if not full.isdisjoint(same)}
    names = set(map(last_name, full))
    names |= {alias for name in names for alias in program.renames[name]}
    sites = (chain(program.call_sites(n), program.stores(n)) for n in sorted({*names, ANY}))
    for site in chain.from_iterable(sites):
        plan = analysis.plans.of(*site)
        yield from ((site, sink.kind) for sink in plan.sinks)
        if plan.renders:
            yield site, XSS


def _responses(analysis: Analysis) -> Iterator[tuple[Site, str]]:
    for handler, models in analysis.solver().handlers.items():
        for site in (Site(handler, at) for at in (handler.every(RETURN) if models else ())):
            if site.arg(0).node.form is not CONST:
                yield from ((site, model.returns) for model in models)


def _keyed_writes(analysis: Analysis) -> Iterator[tuple[Site, str]]:
    for site in analysis.program.stores(ANY) if analysis.program.imports.prototypes else ():
        if site.node.form is STORE and site.node.extra != NONE:
            yield site, POLLUTION
