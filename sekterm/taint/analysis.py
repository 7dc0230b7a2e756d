"""One language of one tree, with its models bound: what lanes and queries work on."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from functools import cached_property

from sekterm.core.lessons import Lesson
from sekterm.core.vocabulary import Threat
from sekterm.graph.program import Program
from sekterm.graph.resolver import Resolver
from sekterm.graph.routines import Site
from sekterm.graph.texts import Texts
from sekterm.ir.units import PARAM, Unit
from sekterm.languages.imports import Imports
from sekterm.library.models import Models, load_models
from sekterm.taint.catalog import Catalog, Trait
from sekterm.taint.entries import Entry, find_entries, returns_to_sink
from sekterm.taint.facts import FAR, NEAR, Fact
from sekterm.taint.interface import public_functions
from sekterm.taint.kinds import OPAQUE
from sekterm.taint.plans import Plans, is_text
from sekterm.taint.solver import Solver
from sekterm.taint.sources import Seed, Sources
from sekterm.taint.templates import Outputs

_LEAST_FACTS = 60_000
_FACTS_PER_FUNCTION = 15
"""Each threat class gets this many facts, so that no tree can make a scan endless."""
_FILES_PER_ROUTE = 12
_MANY_ROUTES = 12
_RECURSION_LIMIT = 6000


class Analysis:
    def __init__(
        self,
        language: str,
        units: Mapping[str, Unit],
        imports: Imports,
        texts: Texts,
        outputs: Outputs,
        own: Models,
        lessons: Iterable[Lesson] = (),
    ) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
        self.texts = texts
        self.lessons = tuple(lessons)
        self.program = Program(language, units, imports)
        specifiers = {name for unit in units.values() for name in (*unit.imports, *unit.wildcards)}
        self.imported = frozenset(map(imports.library_name, specifiers))
        self._models = load_models(language, own).used_by(self.imported).models
        self.catalog = Catalog(language, self._models, self.lessons)
        self.resolver = Resolver(self.program, self.catalog.libraries)
        self.plans = Plans(self.resolver, self.catalog, texts)
        self.entries: list[Entry] = find_entries(self.plans)
        self.sources = Sources(self.plans, self.entries)
        self._outputs = outputs

    def taught(self, lessons: Iterable[Lesson]) -> Analysis:
        """The same program and resolution, under other lessons that change no name's meaning."""
        other = copy(self)
        other.lessons = tuple(lessons)
        other.catalog = Catalog(self.program.language, self._models, other.lessons)
        other.plans = Plans(self.resolver, other.catalog, self.texts)
        other.sources = Sources(other.plans, self.entries)
        return other

    @cached_property
    def budget(self) -> int:
        return _LEAST_FACTS + _FACTS_PER_FUNCTION * self.program.size

    def solver(self) -> Solver:
        """An empty tabulation. Several can share this analysis, one after another."""
        solver = Solver(self.plans, self._outputs)
        for entry in self.entries:
            if not entry.guessed:
                models = solver.handlers.setdefault(entry.handler, [])
                if entry.model.returns and returns_to_sink(self.plans, entry):
                    models.append(entry.model)
        return solver

    def seeds(self, threat: Threat) -> Iterator[Seed]:
        yield from self.sources.of(threat)
        if threat is Threat.LIBRARY:
            handlers = {entry.handler for entry in self.entries}
            for routine in () if self._is_application() else public_functions(self.resolver):
                slots = range(1, len(routine.procedure.slots)) if routine not in handlers else ()
                for slot in slots:
                    declared = routine.procedure.slots[slot].type
                    if Trait.NUMBER not in self.catalog.exact([declared]):
                        opaque = not is_text(declared)
                        yield Seed(Site(routine, slot), threat, opaque=opaque)

    def _is_application(self) -> bool:
        """A package that serves many routes is packaged for installing, not for importing."""
        files = set(filter(self.program.imports.published, self.program.files))
        routes = sum(bool(e.model.route) and e.handler.file.path in files for e in self.entries)
        return routes >= max(_MANY_ROUTES, len(files) // _FILES_PER_ROUTE)

    def solve(
        self, threats: Collection[Threat], among: Iterable[Threat] = Threat
    ) -> tuple[Solver, list[Threat]]:
        """Follow every source that these classes turn on. Also give those out of budget."""
        solver, unfinished, kinds = self.solver(), [], self.catalog.kinds
        for threat in among:
            if everything := kinds.caused_by(threat, threats):
                solver.worklist.bounds = NEAR.get(threat, FAR)
                for seed in self.seeds(threat):
                    mask = (
                        kinds.caused_by(threat, threats, seed.kinds) if seed.kinds else everything
                    )
                    plant(solver, seed, mask)
                if not solver.run(self.budget):
                    unfinished.append(threat)
        return solver, unfinished


def plant(solver: Solver, seed: Seed, mask: int) -> None:
    routine, at = seed.site
    mask |= OPAQUE if seed.opaque else 0
    fact = Fact(solver.root, routine, at, (), mask, guess=seed.guess)
    if seed.site.node.form is PARAM:
        solver.enter_slot(fact, routine, at, (), None)
    elif seed.at.is_result and not seed.at.path:
        solver.worklist.add(fact)
    else:
        solver.deliver(fact, seed.at, outer=True)
