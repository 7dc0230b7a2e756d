"""Every method and full path that a program serves, with all the checks in front of it."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from sekterm.graph.constants import HOLE
from sekterm.graph.files import File
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Type
from sekterm.ir.units import FREE
from sekterm.library.route_models import Duty, Registration
from sekterm.taint.analysis import Analysis
from sekterm.taint.entries import name_set
from sekterm.taint.routes.bodies import Check, passes_on
from sekterm.taint.routes.checks import Checks
from sekterm.taint.routes.handlers import Binding, Handlers
from sekterm.taint.routes.knowledge import Knowledge
from sekterm.taint.routes.mounts import Mounts
from sekterm.taint.routes.paths import ANY_METHOD, UNKNOWN_PART, join, method_named
from sekterm.taint.routes.registrations import Registered, registered
from sekterm.taint.routes.routers import Place, Routers, Use
from sekterm.taint.routes.values import Values, decorators
from sekterm.taint.routes.views import Views

_MANIFESTS = (
    "requirements.txt", "pyproject.toml", "setup.py", "package.json", "go.mod", "composer.json",
    "pom.xml", "build.gradle",
)  # fmt: skip


class Endpoint(Struct, frozen=True):
    method: str
    path: str
    name: str
    framework: str
    site: Site
    """The registration, or else the class or the file."""
    handler: Routine | None
    cls: Type | None
    checks: tuple[Check, ...]
    """In the order in which they run, as far as that is known."""

    @property
    def label(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def guards(self) -> list[Check]:
        return [check for check in self.checks if check.guards]

    @property
    def file(self) -> File:
        """Where the auditor reads it."""
        return self.cls.file if self.cls else (self.handler or self.site.routine).file

    def has(self, duty: Duty) -> bool:
        return any(check.duty is duty for check in self.checks)


class Surface:
    """The endpoints of one language, and the readers that found them."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.application = cache(self._application)
        self.knowledge = knowledge = Knowledge(analysis)
        self.values = values = Values(analysis.plans)
        self.checks = checks = Checks(knowledge, values)
        registrations = registered(knowledge)
        self._mounts = Mounts(knowledge, values, [each.site for each in registrations])
        self._routers = Routers(knowledge, values, checks, self._mounts)
        self._views = Views(knowledge, values, checks)
        self._handlers = Handlers(knowledge, values, checks, self._mounts, self._views)
        self._decorators_wrap = any(each.decorators_wrap for each in knowledge.frameworks.values())
        self._registering = {each.site for each in registrations}
        found = [*self._registered(registrations), *self._by_file(), *self._specified()]
        found += self._unregistered({endpoint.cls for endpoint in found})
        unique = {(e.method, e.path, e.handler or e.site, e.cls): e for e in reversed(found)}
        self.endpoints = self._masked(list(reversed(unique.values())))

    def _masked(self, endpoints: list[Endpoint]) -> list[Endpoint]:
        """Paths and guards quote constants, and a webhook's path may hold its token."""
        labels = (check.label for each in endpoints for check in each.checks)
        texts = list(dict.fromkeys((*(each.path for each in endpoints), *labels)))
        lines = "\n".join(text.replace("\n", " ") for text in texts)
        shown = dict(zip(texts, self.analysis.texts.mask(lines).split("\n"), strict=False))
        if all(text == masked for text, masked in shown.items()):
            return endpoints
        return [
            replace(
                each,
                path=shown[each.path],
                checks=tuple(replace(check, label=shown[check.label]) for check in each.checks),
            )
            for each in endpoints
        ]

    def _application(self, file: File) -> str:
        """The nearest folder with a manifest, since one tree may hold several applications."""
        paths, folder = self.analysis.program.imports.layout.paths, file.path
        while folder := folder.rpartition("/")[0]:
            if any(f"{folder}/{name}" in paths for name in _MANIFESTS):
                break
        return folder

    def _registered(self, found: list[Registered]) -> Iterator[Endpoint]:
        bound = [
            (each, self._served(each, binding))
            for each in found
            if each.site not in self._mounts.mounting
            for binding in self._handlers.bindings(each)
        ]
        served = [
            (each, b, (*self._mounts.of(each.site), b.method, b.path)) for each, b in bound if b
        ]
        last = {key: each.site for each, _, key in served}
        for each, binding, key in served:
            if binding.passes_on and last[key] != each.site:
                continue
            framework = self.knowledge.frameworks.get(each.framework)
            for place in self._routers.places(each.site):
                path = join(place.prefix, binding.path)
                path = path.rstrip("/") if framework and framework.optional_slash else path
                yield self._endpoint(each.site, each.framework, binding, path, place)

    def _served(self, each: Registered, binding: Binding) -> Binding | None:
        """In a chain of handlers, one that passes the request on also checks the later ones."""
        if each.model.handler != "arg[*]" or not each.model.call:
            return binding
        last = self.checks.of(self.values.at(each.site, "arg[-1]"))
        checks = (*binding.checks, *(check for check in last if check.duty is not Duty.NOTHING))
        checking = any(check.duty is not Duty.NOTHING for check in checks)
        passing = passes_on(binding.handler) if binding.handler else checking
        if self.knowledge.middleware.at(each.site):
            return binding if binding.path.startswith("/") and not passing else None
        if not passing:
            return binding
        method = "" if binding.method == ANY_METHOD else binding.method
        self._routers.add_use(Use(each.site, checks, binding.path, True, method))
        return replace(binding, checks=checks, passes_on=True)

    def _endpoint(
        self, site: Site, framework: str, binding: Binding, path: str, place: Place
    ) -> Endpoint:
        handler, cls, views = binding.handler, binding.cls, self._views
        method, file = binding.method or ANY_METHOD, site.routine.file
        path = (path or "/").replace(HOLE, UNKNOWN_PART)
        checks = [
            *views.by_policy(file, method, path),
            *views.configured(file, handler, cls),
            *place.checks(method, path),
            *binding.checks,
            *(views.of_class(cls) if cls else ()),
        ]
        if handler:
            checks += (*self._decorators(handler, site), *self.checks.dependencies(handler))
            checks += self.checks.inside(handler)
        distinct = {check.label: check for check in reversed(checks) if check.label}
        ordered = tuple(
            distinct[label] for label in dict.fromkeys(c.label for c in checks) if label
        )
        return Endpoint(method, path, binding.name, framework, site, handler, cls, ordered)

    def _decorators(self, handler: Routine, registration: Site) -> list[Check]:
        """A decorator that registers a function does so without the guards written above it."""
        written = decorators(handler)
        wraps = self._decorators_wrap and registration in written
        above = written[: written.index(registration)] if wraps else []
        return [
            check
            for site in written
            for check in (self.checks.of([site]) if site not in self._registering else ())
            if not (check.guards and site in above)
        ]

    def _by_file(self) -> Iterator[Endpoint]:
        """Routes whose path is that of their file."""
        exported: dict[File, list[Routine]] = {}
        for entry in filter(lambda entry: entry.model.file, self.analysis.entries):
            exported.setdefault(entry.handler.file, []).append(entry.handler)
        program = self.analysis.program
        for framework, model in self.knowledge.frameworks.items():
            for rule in model.files:
                readers = (s for name in rule.reads for s in program.reads.sites(name, FREE))
                scripts = {s.routine.file: [s.routine] for s in readers if not s.routine.index}
                for file, handlers in (scripts if rule.reads else exported).items():
                    for handler in handlers if (match := re.search(rule.file, file.path)) else ():
                        name = handler.procedure.name
                        binding = Binding(method_named(name), handler=handler, name=name)
                        path = re.sub(r"/\([^/]*\)|/index$", "", f"/{match[1] if match else ''}")
                        yield self._endpoint(Site(file.top, 0), framework, binding, path, Place())

    def _specified(self) -> Iterator[Endpoint]:
        for operation in filter(None, (entry.operation for entry in self.analysis.entries)):
            handler, site = operation.handler, Site(operation.handler.file.top, 0)
            checks = tuple(Check(name, Duty.AUTHENTICATION, site) for name in operation.schemes)
            binding = Binding(operation.method, "", handler, None, handler.procedure.name, checks)
            yield self._endpoint(site, "openapi", binding, operation.path, Place())

    def _unregistered(self, served: set[Type | None]) -> Iterator[Endpoint]:
        """Views whose registration is computed. Their class's name stands for their path."""
        models = [
            (name_set(entry.base), Registration(names=verbs), file.path.stem)
            for file in self.analysis.catalog.files
            for entry in file.content.entrypoints
            if entry.base and (verbs := tuple(filter(method_named, entry.names)))
        ]
        classes = [c for c in self.analysis.program.derived if c.record.bases] if models else []
        extended = {base for cls in classes for base in self._views.ancestors(cls)[1:]}
        for cls in classes:
            if cls in served or (cls in extended and not cls.record.decorators):
                continue
            bases, site = self._views.library_bases(cls), Site(cls.home, cls.record.node)
            for names, model, framework in models:
                for binding in self._handlers.of_class(cls, model) if names & {*bases} else ():
                    if binding.method:
                        path = f"({cls.record.name})"
                        yield self._endpoint(site, framework, binding, path, Place())
