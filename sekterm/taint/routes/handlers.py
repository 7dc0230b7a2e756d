"""What a registration serves: each method and path, with its handler and its own checks."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from sekterm.graph.constants import HOLE
from sekterm.graph.files import File
from sekterm.graph.questions import Decorated
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Type
from sekterm.ir.units import BUILD, CALL, CONST
from sekterm.library.route_models import Duty, Registration
from sekterm.taint.routes.bodies import Check
from sekterm.taint.routes.checks import Checks
from sekterm.taint.routes.knowledge import Knowledge
from sekterm.taint.routes.mounts import Mounts
from sekterm.taint.routes.paths import ANY_METHOD, UNKNOWN_PART, join, method_named, split_method
from sekterm.taint.routes.registrations import Registered
from sekterm.taint.routes.values import Values, arguments, chained, decorators, spell
from sekterm.taint.routes.views import Views


class Binding(Struct, frozen=True):
    method: str = ""
    path: str = ""
    """Within its router."""
    handler: Routine | None = None
    cls: Type | None = None
    name: str = ""
    checks: tuple[Check, ...] = ()
    passes_on: bool = False


class Handlers:
    def __init__(
        self, knowledge: Knowledge, values: Values, checks: Checks, mounts: Mounts, views: Views
    ) -> None:
        self._knowledge = knowledge
        self._values = values
        self._checks = checks
        self._mounts = mounts
        self._views = views
        self._hierarchy = values.resolver.hierarchy
        self._decorated = cache(_decorated)
        self._entered: dict[Site, list[Routine]] = {}
        for entry in knowledge.analysis.entries:
            if entry.site:
                self._entered.setdefault(entry.site, []).append(entry.handler)

    def bindings(self, registered: Registered) -> Iterator[Binding]:
        site, model, values = registered.site, registered.model, self._values
        if model.pairs:
            yield from self._pairs(site, model)
            return
        targets = list(self._under_decorator(site, model) if model.decorator else ())
        targets += self._of_call(site, model) if model.call else ()
        paths = values.texts(site, model.route) or [""]
        methods = self._methods(site, model.method) or [method_named(site.node.name)]
        framework = self._knowledge.frameworks.get(registered.framework)
        default = framework.default_method if framework else ""
        for target in targets:
            own_paths, own_methods, checks = self._modified(site, target)
            for path in own_paths or paths:
                stated, path = split_method(path)
                chosen = [target.method] if target.method else own_methods or methods
                for prefix in self._views.prefixes(target.cls) if target.cls else [""]:
                    for method in chosen:
                        method = method or stated or default or ANY_METHOD
                        full = join(join(prefix, path), target.path)
                        yield replace(target, method=method, path=full, checks=checks)

    def _modified(
        self, site: Site, target: Binding
    ) -> tuple[list[str], list[str], tuple[Check, ...]]:
        """The paths, methods and checks once the calls and decorators beside it have spoken."""
        paths: list[str] = []
        methods: list[str] = []
        checks = [*target.checks]
        for each in (*chained(site), *decorators(target.handler)):
            for modifier in self._knowledge.modifiers.at(each):
                if not modifier.detail:
                    paths += self._values.texts(each, modifier.route)
                    methods += self._methods(each, modifier.method)
                    checks += self._checks.of(self._values.at(each, modifier.guards))
        return paths, methods, tuple(checks)

    def _methods(self, site: Site, at: str) -> list[str]:
        if at.isupper():
            return [at]
        items = [item for given in self._values.at(site, at) for item in self._values.items(given)]
        texts = [text for item in items for text in (item.node.name, *self._values.outlines(item))]
        return list(dict.fromkeys(filter(None, map(method_named, texts))))

    def _under_decorator(self, site: Site, model: Registration) -> Iterator[Binding]:
        checks = self._beside(site, self._values.at(site, (model.route, _port(model.method))))
        for owner in self._decorated(site.routine.file).get(site, ()):
            if isinstance(owner, Type):
                found = self.of_class(owner, model) if model.names else ()
                yield from (replace(each, checks=checks) for each in found)
                continue
            handlers = self._entered.get(site, [owner]) if owner.procedure.abstract else [owner]
            for handler in [h for h in handlers if not h.procedure.abstract] or [owner]:
                yield self._binding(handler, self._hierarchy.class_of(handler), checks)

    def _of_call(self, site: Site, model: Registration) -> Iterator[Binding]:
        values = self._values
        named = values.at(site, (model.route, _port(model.method)))
        given = [each for each in values.at(site, model.handler) if each not in named]
        if not given:
            return
        last = given[-1]
        *before, last = (values.items(last) if model.handler == "arg[*]" else ()) or [last]
        checks = (*self._beside(site, [*named, given[-1]]), *self._checks.of(before))
        found = list(self._serving(last, model, checks))
        if not found and model.handler != "arg[*]":
            entered = self._entered.get(site, ())
            found = [self._binding(h, self._hierarchy.class_of(h), checks) for h in entered]
        if not found and last.node.form is CONST:
            found = self._named_in_text(str(last.node.value), checks)
        elif not found:
            own = [check for check in self._checks.of([last]) if check.duty is not Duty.NOTHING]
            name = spell(last).removesuffix(".as_view") or UNKNOWN_PART
            found = [Binding(name=name, checks=(*checks, *own))]
        yield from found

    def _named_in_text(self, text: str, checks: tuple[Check, ...]) -> list[Binding]:
        """A handler written as `Class@method`."""
        owner, _, name = text.rpartition("\\")[2].partition("@")
        for handler in self._values.resolver.program.functions.routines(name) if name else ():
            cls = self._hierarchy.class_of(handler)
            if cls and cls.record.name.rpartition("\\")[2] == owner:
                return [self._binding(handler, cls, checks)]
        return [Binding(name=f"{owner}.{name}", checks=checks)] if name.isidentifier() else []

    def _serving(
        self, site: Site, model: Registration, checks: tuple[Check, ...]
    ) -> Iterator[Binding]:
        values = self._values
        for served in self._mounts.peel(site, (*model.names, *model.actions)):
            wrapped = (*checks, *self._checks.of(served.wrappers))
            for function in values.functions(served.core):
                binding = self._binding(function, self._hierarchy.class_of(function), wrapped)
                yield binding if function.procedure.name else replace(binding, name=spell(site))
            for cls in values.classes(served.core) if model.names or model.actions else ():
                for each in self.of_class(cls, model):
                    yield replace(each, checks=(*wrapped, *each.checks))

    def _beside(self, site: Site, taken: list[Site]) -> tuple[Check, ...]:
        """The checks among a registration's other arguments."""
        if site.node.form is not CALL:
            return ()
        others = [each for each in arguments(site) if each not in taken]
        items = (item for each in others for item in self._values.items(each))
        found = self._checks.of(item for item in items if item.node.form is not CONST)
        options = site.node.value is not None
        return tuple(check for check in found if check.duty is not Duty.NOTHING or not options)

    def _binding(self, handler: Routine, cls: Type | None, checks: tuple[Check, ...]) -> Binding:
        name = handler.procedure.qualified.rpartition("\\")[2]
        return Binding(handler=handler, cls=cls, name=name, checks=checks)

    def of_class(self, cls: Type, model: Registration) -> list[Binding]:
        found, provided = [], self._views.provided(cls)
        for name in (*model.names, *model.actions):
            method, path = split_method(model.actions.get(name, ""))
            method = method or method_named(name)
            inherited = self._hierarchy.inherited(cls, name)
            own = [each for each in inherited if not each.procedure.abstract]
            binding = Binding(method, path, None, cls, f"{cls.record.name}.{name}")
            found += [replace(binding, handler=each) for each in own]
            found += [binding] if name in provided and not own else ()
        found += self._extra_actions(cls) if model.actions else ()
        return found or [Binding(cls=cls, name=cls.record.name)]

    def _extra_actions(self, cls: Type) -> Iterator[Binding]:
        ancestors = self._views.ancestors(cls)[::-1]
        declared = (method for each in ancestors for method in self._hierarchy.methods(each))
        for name, handler in {each.procedure.name: each for each in declared}.items():
            for site in decorators(handler):
                for action in filter(lambda m: m.detail, self._knowledge.modifiers.at(site)):
                    detail = any(each.node.value for each in self._values.at(site, action.detail))
                    path = next(iter(self._values.texts(site, action.route)), name)
                    path = f"{'{pk}/' if detail else ''}{path}/"
                    given = self._values.at(site, action.guards)
                    checks = tuple(self._checks.of(given, Duty.AUTHORISATION))
                    for method in self._methods(site, action.method) or ["GET"]:
                        label = f"{cls.record.name}.{name}"
                        yield Binding(method, path, handler, cls, label, checks)

    def _pairs(self, site: Site, model: Registration) -> Iterator[Binding]:
        items = [
            i for given in self._values.at(site, model.pairs) for i in self._values.items(given)
        ]
        for first, second in pairwise(items):
            if first.node.form is not BUILD and self._values.classes(second):
                for path in filter(lambda text: text != HOLE, self._values.outlines(first)):
                    for each in self._serving(second, model, ()):
                        yield replace(each, method=each.method or ANY_METHOD, path=path)


def _port(method: str) -> str:
    return "" if method.isupper() else method


def _decorated(file: File) -> dict[Site, list[Routine | Type]]:
    """What each decorator of a file stands on."""
    found: dict[Site, list[Routine | Type]] = {}
    for routine in file.ask(Decorated()):
        for site in decorators(routine):
            found.setdefault(site, []).append(routine)
    for cls in (Type(file, index) for index in file.derived):
        for at in cls.record.decorators:
            found.setdefault(Site(cls.home, at), []).append(cls)
    return found
