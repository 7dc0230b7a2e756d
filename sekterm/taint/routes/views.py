"""What a handler gets from its class, from the settings and from a security policy."""

from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import PurePosixPath

from msgspec import Struct

from sekterm.graph.files import File
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Type
from sekterm.ir.units import CALL, EXPORT, STORE, Node
from sekterm.library.route_models import Default, Duty, vocabulary
from sekterm.taint.catalog import last_name
from sekterm.taint.entries import library_names, name_set
from sekterm.taint.routes.bodies import Check, duty_in
from sekterm.taint.routes.checks import Checks
from sekterm.taint.routes.knowledge import Knowledge
from sekterm.taint.routes.paths import covers, method_named
from sekterm.taint.routes.values import Values, arguments, chained, decorators


class _Rule(Struct, frozen=True):
    method: str
    patterns: list[str]
    checks: list[Check]


class Views:
    def __init__(self, knowledge: Knowledge, values: Values, checks: Checks) -> None:
        self._knowledge = knowledge
        self._values = values
        self._checks = checks
        self._resolver = values.resolver
        self._defaults = knowledge.every(lambda model: model.defaults)
        self._hooks = knowledge.every(lambda model: model.hooks)
        self._provides = {
            name: methods
            for model in knowledge.frameworks.values()
            for names, methods in model.provides.items()
            for name in name_set(names)
        }
        self.ancestors = cache(self._ancestors)
        self.library_bases = cache(self._library_bases)
        self._nearest = cache(_nearest)
        self.of_class = cache(self._of_class)
        self._settings = cache(self._read_settings)
        self._attributes = cache(self._read_attributes)

    def _ancestors(self, cls: Type) -> list[Type]:
        return [each for each in self._resolver.hierarchy.lineage(cls) if isinstance(each, Type)]

    def _library_bases(self, cls: Type) -> list[str]:
        lineage = self._resolver.hierarchy.lineage(cls)
        return [base.removesuffix("()") for base in lineage if isinstance(base, str)]

    def provided(self, cls: Type) -> set[str]:
        """The handlers that it inherits from a library."""
        return {name for base in self.library_bases(cls) for name in self._provides.get(base, ())}

    def prefixes(self, cls: Type) -> list[str]:
        for each in self.ancestors(cls):
            for site in (Site(each.home, at) for at in each.record.decorators):
                for link in self._knowledge.controllers.at(site):
                    if texts := self._values.texts(site, link.prefix):
                        return texts
        return [""]

    def _of_class(self, cls: Type) -> list[Check]:
        checks, site, found = self._checks, Site(cls.home, cls.record.node), []
        for each in self.ancestors(cls):
            written = checks.of(Site(each.home, at) for at in each.record.decorators)
            found += [check for check in written if check.duty is not Duty.NOTHING]
        names = [f"{each.file.path}:{each.record.name}" for each in self.ancestors(cls)[1:]]
        for name in (*names, *self.library_bases(cls)):
            if (duty := checks.of_base(name)) and duty is not Duty.NOTHING:
                found.append(Check(last_name(name), duty, site))
        guarded = any(check.guards for check in found)
        for name in self._hooks:
            for hook in self._resolver.hierarchy.inherited(cls, name):
                found += [*checks.of(decorators(hook)), *(() if guarded else checks.inside(hook))]
                # A call that is narrowed further, as by `only`, is not for every handler.
                calls = (Site(hook, at) for at in hook.every(CALL) if not hook.uses[at])
                found += checks.of(call for call in calls if self._knowledge.carriers.at(call))
        return found

    def configured(self, file: File, handler: Routine | None, cls: Type | None) -> list[Check]:
        """The checks in the class's attributes, and those of the settings that it keeps."""
        found: list[Check] = []
        written = [site.node for site in decorators(handler)]
        overridden = {word for node in written for word in (node.name, *_keywords(node))}
        for default in (each for each in self._defaults if each.attribute not in overridden - {""}):
            owners = self.ancestors(cls) if cls and default.attribute else ()
            stored = (self._attributes(each).get(default.attribute) for each in owners)
            if site := next(filter(None, stored), None):
                found += self._checks.of([site], default.duty)
            elif default.variable and self._keeps(default, handler, cls):
                settings = self._settings(default)
                found += settings[self._nearest(tuple(settings), file)] if settings else ()
        return found

    def _read_attributes(self, cls: Type) -> dict[str, Site]:
        home, at = cls.home, cls.record.node
        stores = (Site(home, user) for user in home.uses[at])
        return {
            s.node.name: s.arg(1) for s in stores if s.node.form is STORE and s.node.args[0] == at
        }

    def _keeps(self, default: Default, handler: Routine | None, cls: Type | None) -> bool:
        if not default.package:
            return True
        names = self.library_bases(cls) if cls else []
        for site in decorators(handler):
            names += library_names(self._values.plans, site)
        return any(name.startswith(default.package) for name in names)

    def _read_settings(self, default: Default) -> dict[File, list[Check]]:
        found: dict[File, list[Check]] = {}
        for export in self._resolver.program.writes.sites(default.variable, EXPORT):
            sites = [export.arg(0)]
            if default.key:
                tables = self._resolver.resolve(*sites[0])
                members = (m for t in tables for m in self._resolver.members.of(t, default.key))
                sites = [member for member in members if isinstance(member, Site)]
            checks = self._checks.of(sites, default.duty)
            found.setdefault(export.routine.file, []).extend(
                check for check in checks if check.duty is not Duty.NOTHING
            )
        return found

    def by_policy(self, file: File, method: str, path: str) -> list[Check]:
        """The first rule for this path in the policy nearest to the file."""
        policies = self._policies
        rules = policies[self._nearest(tuple(policies), file)] if policies else ()
        for rule in rules:
            if rule.method in ("", method) and any(covers(each, path) for each in rule.patterns):
                return rule.checks
        return []

    @cached_property
    def _policies(self) -> dict[File, list[_Rule]]:
        program, found = self._resolver.program, dict[File, list[_Rule]]()
        for policy in self._knowledge.every(lambda model: model.policies):
            sites = [s for name in policy.matchers + policy.rest for s in program.call_sites(name)]
            for site in sorted(sites, key=lambda site: site.node.end):
                rest = site.node.name in policy.rest
                found.setdefault(site.routine.file, []).extend(self._rules(site, rest))
        return found

    def _rules(self, matcher: Site, rest: bool) -> Iterator[_Rule]:
        decision = next(chained(matcher), None)
        if decision and (duty := duty_in(vocabulary().checks, decision.node.name)):
            given = arguments(matcher)
            method = method_named(given[0].node.name) if given else ""
            patterns = ["**"] if rest else self._values.texts(matcher, "arg[*]")
            roles = ", ".join(self._values.texts(decision, "arg[*]"))
            yield _Rule(method, patterns, [Check(f"{decision.node.name}({roles})", duty, decision)])


def _keywords(node: Node) -> list[str]:
    return list(node.value or ()) if node.form is CALL else []


def _nearest(files: tuple[File, ...], file: File) -> File:
    """A tree may hold several applications, each with its own settings."""
    folders = set(PurePosixPath(file.path).parents)

    def distance(other: File) -> tuple[int, int]:
        others = PurePosixPath(other.path).parents
        return -len(folders.intersection(others)), len(others)

    return min(files, key=distance)
