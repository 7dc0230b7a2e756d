"""Tell what a decorator, a middleware, a dependency or a base class is for."""

from collections.abc import Iterable, Iterator
from functools import cache

from sekterm.core.lessons import LessonKind
from sekterm.graph.routines import Routine, Site
from sekterm.graph.words import says
from sekterm.ir.instructions import CONSTRUCTOR
from sekterm.ir.units import CALL, CLOSURE, CONST, FREE, IMPORT, LOAD, NONE
from sekterm.library.route_models import Duty, vocabulary
from sekterm.taint.catalog import BY_NAME, last_name
from sekterm.taint.entries import library_names
from sekterm.taint.routes.bodies import (
    Check,
    challenges,
    denies,
    diverts,
    duty_in,
    tested,
    with_closures,
)
from sekterm.taint.routes.knowledge import Knowledge
from sekterm.taint.routes.values import Values, arguments, spell

_ACCESS = (Duty.AUTHORISATION, Duty.AUTHENTICATION)
_DEEPEST = 3
_LONGEST_ARGUMENT = 60


class Checks:
    def __init__(self, knowledge: Knowledge, values: Values) -> None:
        self._knowledge = knowledge
        self._values = values
        self._made_in = cache(self._own_checks)
        self._words = vocabulary()
        lessons = knowledge.analysis.lessons
        self._taught = {lesson.target for lesson in lessons if lesson.kind is LessonKind.GUARD}
        self._called = {last_name(name) for name in (*self._taught, *knowledge.duties)}
        self._duties: dict[Routine, Duty | None] = {}
        self._of = cache(self._checks_at)
        self.inside = cache(self._inside)
        self.dependencies = cache(self._dependencies)
        self.enforcing = cache(self._enforcing)

    def of(self, sites: Iterable[Site], assumed: Duty = Duty.NOTHING) -> list[Check]:
        """`assumed` is the duty of those that nothing else explains."""
        items = (item for site in sites for item in self._values.items(site))
        return [check for item in items for check in self._of(item, assumed, _DEEPEST)]

    def _checks_at(self, site: Site, assumed: Duty, depth: int) -> list[Check]:
        node, values = site.node, self._values
        if node.form is CONST:
            return self._named_in_text(site, assumed) if isinstance(node.value, str) else []
        made = values.definitions(site, parameters=False) if node.form in (FREE, LOAD) else [site]
        for call in (each for each in made if each.node.form is CALL and depth):
            for carrier in self._knowledge.carriers.at(call):
                given = (item for arg in arguments(call)[:3] for item in values.items(arg))
                return [
                    check for item in given for check in self._of(item, carrier.duty, depth - 1)
                ]
        label = ".".join(spell(site).split(".")[-2:])
        duty = self._duty(site, label, depth) or assumed
        if node.form is CLOSURE:
            function = site.routine.file.routine(node.value)
            label = function.procedure.name or (
                "" if duty is Duty.NOTHING else self._gist(function)
            )
        if duty is Duty.AUTHENTICATION and self._takes_rights(site):
            duty = Duty.AUTHORISATION
        if duty is Duty.AUTHORISATION and node.form is CALL:
            label += self._arguments(site)
        return [Check(label, duty, site)] if label else []

    def _gist(self, function: Routine) -> str:
        """What stands for a check with no name: what it tests, or the call that it hands on to."""
        results = self._values.resolver.returned(function)
        names = [*(check.label for check in self.inside(function)), *map(spell, results)]
        return next(filter(None, names), "inline check")

    def _named_in_text(self, site: Site, assumed: Duty) -> list[Check]:
        """Settings name a class by its dotted path, and some routers a middleware by an alias."""
        text = site.node.value
        name = text if ":" in text else last_name(text)
        duty = self._knowledge.duties.get(text) or duty_in(self._words.checks, name)
        if "." in text and duty in _ACCESS and text not in self._knowledge.duties:
            duty = duty if assumed in _ACCESS or self.enforcing(name) else None
        shown = len(name) <= _LONGEST_ARGUMENT and " " not in name and "/" not in name
        return [Check(name, duty or assumed, site)] if shown and name else []

    def _takes_rights(self, site: Site) -> bool:
        """The application's own guard may ask for more when it is given a role or a right."""
        given = site.node.form is CALL and arguments(site)
        slots = (s for f in self._values.callees(site) for s in f.procedure.slots) if given else ()
        return any(says(self._words.checks[Duty.AUTHORISATION], slot.name) for slot in slots)

    def _arguments(self, call: Site) -> str:
        """The roles or permissions that a check asks for."""
        items = [item for site in arguments(call) for item in self._values.items(site)]
        names = (
            item.node.value if item.node.form is CONST else item.node.name
            for item in items
            if item.node.form in (CONST, LOAD)
        )
        text = ", ".join(name for name in names if isinstance(name, str))
        return f"({text})" if 0 < len(text) <= _LONGEST_ARGUMENT else ""

    def _duty(self, site: Site, label: str, depth: int) -> Duty | None:
        values = self._values
        called = site.node.form is CALL
        functions = values.callees(site) if called else values.functions(site)
        if known := self._known(site, functions):
            return known
        name = label.rpartition(".")[2] if functions else label
        if site.node.form is CLOSURE:
            name = functions[0].procedure.name
        by_name = duty_in(self._words.checks, name)
        if by_name and by_name not in _ACCESS:
            return by_name
        if not functions:
            return by_name or self._made_by(site, depth)
        by_body = next(filter(None, (self._of_function(each, depth) for each in functions)), None)
        if by_body and by_name is Duty.AUTHORISATION:
            return by_name
        if by_body or self.enforcing(name):
            return by_body or by_name
        bodies = (inner for each in functions for inner in with_closures(each))
        return by_name if by_name and any(map(_refuses, bodies)) else None

    def _known(self, site: Site, functions: Iterable[Routine]) -> Duty | None:
        """What the auditor or a model says."""
        names = library_names(self._knowledge.analysis.plans, site)
        if self._taught:
            own = {f"{each.file.path}:{each.procedure.qualified}" for each in functions}
            own |= {f"{c.file.path}:{c.record.name}" for c in self._values.classes(site)}
            if not self._taught.isdisjoint(own | names):
                return Duty.AUTHORISATION
        duties = self._knowledge.duties
        return next((duties[name] for name in sorted(names, reverse=True) if name in duties), None)

    def _made_by(self, site: Site, depth: int) -> Duty | None:
        """For a variable that holds what a call made, or for a class."""
        for each in self._values.definitions(site, parameters=False) if depth else ():
            if each != site and each.node.form is CALL:
                return self._duty(each, each.node.name, depth - 1)
        hierarchy = self._values.resolver.hierarchy
        for cls in self._values.classes(site) if depth else ():
            methods = hierarchy.methods(cls)
            found = (self._of_function(m, 0) for m in methods if m.procedure.name != CONSTRUCTOR)
            return next(filter(None, found), None)
        return None

    def _of_function(self, function: Routine, depth: int) -> Duty | None:
        """A function guards if it can turn a caller away for who that caller is."""
        if function not in self._duties:
            self._duties[function] = None
            bodies = with_closures(function)
            duties = {Duty.AUTHENTICATION} if self._challenges(bodies, 2) else set()
            if any(map(_refuses, bodies)):
                duties |= {check.duty for body in bodies for check in tested(body)}
            calls = (check for body in bodies for check in self._calls(body))
            duties |= {c.duty for c in calls if duties or self.enforcing(c.site.node.name)}
            duties |= {check.duty for check in self.dependencies(function)}
            for site in self._values.resolver.returned(function) if depth else ():
                if site.node.form is CALL and site.node.name != "next":
                    duties.add(self._delegate(site, depth - 1))
            self._duties[function] = next(
                (d for d in (*_ACCESS, Duty.THROTTLE) if d in duties), None
            )
        return self._duties[function]

    def _challenges(self, bodies: list[Routine], depth: int) -> bool:
        """Middleware often leaves the answer to a helper beside it."""
        functions = self._values.resolver.program.functions
        calls = (
            Site(b, at) for b in bodies for at in b.every(CALL) if b.nodes[at].name in functions
        )
        helpers = (
            f for call in calls for f in self._values.callees(call) if f.file is call.routine.file
        )
        return any(map(challenges, bodies)) or (
            depth > 0 and any(self._challenges(with_closures(f), depth - 1) for f in helpers)
        )

    def _delegate(self, call: Site, depth: int) -> Duty:
        """For a function that gives back the check that another one makes."""
        functions = self._values.callees(call)
        found = (self._of_function(each, depth) for each in functions)
        duty = self._known(call, functions) or next(filter(None, found), None)
        return duty or self.enforcing(call.node.name) or Duty.NOTHING

    def _enforcing(self, name: str) -> Duty | None:
        """The duty of a name that promises to enforce it, such as `require_admin`."""
        return duty_in(self._words.checks, name) if says(self._words.enforcing, name) else None

    def of_base(self, name: str) -> Duty | None:
        if self._taught and not self._taught.isdisjoint((name, BY_NAME + last_name(name))):
            return Duty.AUTHORISATION
        return self._knowledge.duties.get(name) or self.enforcing(last_name(name))

    def _inside(self, routine: Routine) -> list[Check]:
        bodies = with_closures(routine) if routine.index else [*self._included(routine), routine]
        return [check for body in bodies for check in self._made_in(body)]

    def _own_checks(self, body: Routine) -> list[Check]:
        return [*tested(body), *self._calls(body)]

    def _included(self, script: Routine) -> list[Routine]:
        """The scripts that run as part of this one."""
        program = self._values.resolver.program
        names = (node.name for at in script.every(IMPORT) if (node := script.nodes[at]).flag)
        paths = (path for name in names for path in program.locate(script.file, name))
        return [program.files[path].top for path in paths if path in program.files]

    def _calls(self, routine: Routine) -> Iterator[Check]:
        """Calls that are made to stop a caller: a known one, or one whose result is unused."""
        for at in routine.every(CALL):
            site, name = Site(routine, at), routine.nodes[at].name
            duty = self._known(site, self._values.callees(site)) if name in self._called else None
            if duty is None and not routine.uses[at] and (duty := self.enforcing(name)):
                callees = self._values.callees(site)
                stops = duty is Duty.AUTHORISATION or not callees or any(map(_refuses, callees))
                duty = duty if stops else None
            if duty in (*_ACCESS, Duty.CSRF, Duty.THROTTLE):
                yield Check(".".join(spell(site).split(".")[-2:]) or name, duty, site)

    def _dependencies(self, routine: Routine) -> list[Check]:
        carriers, parent, sites = self._knowledge.carriers, routine.parent, []
        for slot in routine.procedure.slots[1:] if parent and carriers.by_last else ():
            sites += [Site(parent or routine, at) for at in slot.decorators]
            sites += [Site(routine, slot.default)] if slot.default != NONE else []
            if slot.type and "Depends" in carriers.by_last:
                sites += self._aliased(routine, slot.type)
        return self.of(site for site in sites if carriers.at(site))

    def _aliased(self, routine: Routine, name: str) -> list[Site]:
        """The calls in the definition of a type such as `Annotated[User, Depends(f)]`."""
        resolver = self._values.resolver
        given = resolver.members.values(resolver.program.owners(routine.file.top, name), name)
        return [
            Site(alias.routine, at)
            for site in given
            for alias in self._values.definitions(site)
            if alias.node.form is LOAD
            for at in alias.routine.every(CALL)
            if alias.node.at <= alias.routine.nodes[at].at < alias.node.end
        ]


def _refuses(routine: Routine) -> bool:
    return denies(routine) or diverts(routine)
