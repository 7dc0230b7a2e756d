"""What the models say about one call, load or store of the program."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from sekterm.graph.bodies import Asked
from sekterm.graph.resolver import Resolver
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Type
from sekterm.graph.texts import Texts
from sekterm.ir.instructions import NUMBER
from sekterm.ir.units import CALL, NONE, TYPED
from sekterm.library import model_schema as schema
from sekterm.matchers.source import without_comment_lines
from sekterm.taint.catalog import Behaviour, Catalog, Trait
from sekterm.taint.charsets import found_by
from sekterm.taint.conditions import Operands
from sekterm.taint.ports import port

_PROPERTY = re.compile(r"^[ \t]*([^#!\s=:][^\s=:]*)[ \t]*[=:][ \t]*(.*?)[ \t]*$", re.MULTILINE)


def is_text(declared: str) -> bool:
    return declared.removeprefix("[]").rpartition(".")[2].lower() in (
        "str",
        "string",
        "byte",
        "bytes",
    )


class Plan:
    """The models that apply at one site, their conditions met."""

    def __init__(self, by_name: bool = False) -> None:
        self.by_name = by_name
        self.sources: list[schema.Source] = []
        self.sinks: list[schema.Sink] = []
        self.propagators: list[schema.Propagator] = []
        self.sequences: list[schema.SequenceModel] = []
        self.guards: list[schema.Guard] = []
        self.asserts: list[schema.Assertion] = []
        self.settings: list[schema.Setting] = []
        self.renders: list[schema.Render] = []
        self.traits: set[Trait] = set()
        self.clears = 0
        self.part = 0
        self.known = False
        """Some model describes the call, so passing its operands on is no guess."""
        self.closed = False
        """Taint moves only as the propagators say."""


_NOTHING = Plan()
_SECTIONS: Mapping[type, str] = {
    schema.Source: "sources",
    schema.Sink: "sinks",
    schema.Propagator: "propagators",
    schema.SequenceModel: "sequences",
    schema.Guard: "guards",
    schema.Assertion: "asserts",
    schema.Setting: "settings",
    schema.Render: "renders",
}


class Plans:
    def __init__(self, resolver: Resolver, catalog: Catalog, texts: Texts) -> None:
        self.resolver = resolver
        self.catalog = catalog
        self.operands = Operands(resolver, self._property)
        self.texts = texts
        self._plans: dict[tuple[Routine, int], Plan] = {}
        self._near = Asked(self._found_in)
        self.mentioned = frozenset(
            name.removesuffix("()").rpartition(".")[2] for name in catalog.libraries.known
        )
        """Every last name that a model has. A field under another name has no model."""

    def forget(self) -> None:
        self._plans.clear()

    def of(self, routine: Routine, at: int) -> Plan:
        plan = self._plans.get((routine, at))
        if plan is None:
            self._plans[routine, at] = _NOTHING
            plan = self._plans[routine, at] = self._make(Site(routine, at))
        return plan

    def is_number(self, routine: Routine, declared: str) -> bool:
        """Whether a declared type is a number, or an enumeration of the tree."""
        if declared in ("", NUMBER) or is_text(declared):
            return declared == NUMBER
        return any(
            Trait.NUMBER in self.catalog.exact([base.removesuffix("()")])
            for symbol in self.resolver.declared(routine, declared)
            if isinstance(symbol, Instance) and isinstance(symbol.of, Type)
            for base in self.resolver.hierarchy.lineage(symbol.of)
            if isinstance(base, str)
        )

    def _make(self, site: Site) -> Plan:
        catalog, node, (routine, at) = self.catalog, site.node, site
        own: list[Behaviour] = []
        if node.form is CALL:
            targets = self.resolver.calls.targets(routine, at)
            names: Sequence[str] = targets.names
            own = [found for target in targets.routines for found in catalog.of_routine(target)]
            foreign = targets.open and not targets.constructs and node.extra == NONE
        else:
            bases = self.resolver.resolve(routine, node.args[0])
            names = [name for name in self.resolver.loaded(routine, node) if isinstance(name, str)]
            foreign = bool(names) or not bases
        behaviours = own + catalog.exact(names)
        by_name = catalog.by_name(node.name) if foreign and not behaviours else []
        if every := catalog.of_every_member(names) if not behaviours else []:
            behaviours, by_name = every, [each for each in by_name if each is Trait.NUMBER]
        if not behaviours and not by_name:
            return _NOTHING
        plan = Plan(by_name=not behaviours)
        for behaviour in {id(each): each for each in behaviours + by_name}.values():
            self._apply(plan, behaviour, site)
        if foreign and not plan.known and not plan.closed and not plan.by_name:
            # The exact models say nothing about how taint moves through this call.
            for behaviour in catalog.by_name(node.name):
                if isinstance(behaviour, schema.Propagator | Trait):
                    self._apply(plan, behaviour, site)
        return plan

    def _apply(self, plan: Plan, model: Behaviour, site: Site) -> None:
        kinds = self.catalog.kinds
        if isinstance(model, Trait):
            plan.traits.add(model)
            plan.known = True
            plan.clears |= kinds.textual if model is Trait.NUMBER else 0
            return
        if isinstance(model, schema.Part):
            plan.part |= kinds.mask(model.clears)
            return
        if isinstance(model, schema.Sink | schema.Render) and not plan.by_name:
            plan.closed = True
        if not self.operands.admit(site, model):
            return
        if isinstance(model, schema.Sanitizer):
            plan.known = True
            plan.clears |= self._cleared_by(model, site, plan.by_name)
        elif not isinstance(model, schema.Sink) or not self._hardened(model, site):
            getattr(plan, _SECTIONS[type(model)]).append(model)
            plan.closed |= isinstance(model, schema.Propagator)
            plan.known |= isinstance(model, schema.Guard | schema.Source)

    def _cleared_by(self, model: schema.Sanitizer, site: Site, by_name: bool) -> int:
        kinds = self.catalog.kinds
        if not model.strips:
            return 0 if by_name else kinds.mask(model.clears)
        finders = [found_by(pattern) for pattern in self._stripped(site, model)]
        return kinds.escaping(lambda character: any(found(character) for found in finders))

    def _stripped(self, call: Site, model: schema.Sanitizer) -> list[str]:
        """What a chain of replacements that ends in this call removes."""
        patterns = self.patterns(call, model.strips)
        found = patterns if len(patterns) == 1 else []
        for earlier in self.operands.at(call, port(model.at or "self")):
            while earlier.node.form is TYPED:
                earlier = earlier.arg(0)
            node = earlier.node
            if (
                node.form is CALL
                and node.name == call.node.name
                and self.operands.admit(earlier, model)
            ):
                found += self._stripped(earlier, model)
        return found

    def patterns(self, call: Site, at: str, depth: int = 3) -> list[str]:
        """The regular expressions at a port, also where a call has compiled one."""
        found = []
        for site in self.operands.at(call, port(at)):
            found += self.operands.texts(site)
            for origin in self.resolver.constants.origins(site) if depth and not found else ():
                if origin.node.form is CALL:
                    made_from = self.patterns(origin, "self", depth - 1)
                    found += made_from or self.patterns(origin, "arg[1]", depth - 1)
        return found

    def _hardened(self, sink: schema.Sink, site: Site) -> bool:
        texts, path = self.texts, site.routine.file.path
        if sink.if_in_file and not texts.finds(path, sink.if_in_file):
            return True
        if sink.unless_in_file and texts.finds(path, sink.unless_in_file, comments=False):
            return True
        return bool(sink.unless_near) and self._near[site.routine.base, sink.unless_near]

    def _found_in(self, search: tuple[Routine, str]) -> bool:
        """Hardening that is commented out, or only spoken of, hardens nothing."""
        routine, pattern = search
        code = without_comment_lines(self.texts.source(self.texts.extent(routine)))
        return bool(re.search(pattern, code))

    def _property(self, call: Site) -> Sequence[str]:
        if Trait.READS_PROPERTY not in self.of(*call).traits or len(call.node.args) < 2:
            return ()
        keys = self.operands.texts(call.arg(1))
        values = [value for key in keys for value in self._properties.get(key, ())]
        return values or (self.operands.texts(call.arg(2)) if len(call.node.args) > 2 else ())

    @cached_property
    def _properties(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in sorted(self.resolver.program.imports.layout.paths):
            if path.endswith(".properties"):
                for key, value in _PROPERTY.findall(self.texts.read(path)):
                    found.setdefault(key, []).append(value)
        return found
