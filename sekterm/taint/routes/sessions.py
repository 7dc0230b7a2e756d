"""Logins that nothing throttles, and sessions that another site or the caller can abuse."""

from collections.abc import Iterator
from functools import cache, cached_property

from sekterm.core.vocabulary import Confidence
from sekterm.graph.files import File
from sekterm.graph.questions import Every, Saying, Table
from sekterm.graph.routines import Routine, Site
from sekterm.graph.words import says
from sekterm.ir.units import CALL, CONST, FREE, LOAD
from sekterm.library.route_models import Duty, vocabulary
from sekterm.taint.routes.bodies import deciding, phrase, terms, with_closures
from sekterm.taint.routes.endpoints import Endpoint, Surface
from sekterm.taint.routes.leads import Lead, changes_state, is_named, some_of
from sekterm.taint.routes.paths import ANY_METHOD
from sekterm.taint.routes.reach import Reach

CSRF_EXEMPT = "route-csrf-exempt"
NO_CSRF = "route-no-csrf-protection"
UNTHROTTLED_LOGIN = "route-unthrottled-login"
ROLE_FROM_CLIENT = "route-role-from-client"

_MOST_FILES = 5
"""With more files than this, an application's lack of CSRF protection is one candidate."""
_LONGEST_KEY = 40


class Sessions:
    """Reads the endpoints of one application."""

    def __init__(self, surface: Surface, reach: Reach, endpoints: list[Endpoint]) -> None:
        self._surface = surface
        self._reach = reach
        self._folder = surface.application(endpoints[0].site.routine.file)
        self._words = vocabulary()
        self._names = cache(_names_in)
        self._phrases = cache(_phrases_in)
        distinct = {(e.handler, e.method): e for e in reversed(endpoints) if e.handler}
        self._endpoints = list(reversed(distinct.values()))

    def leads(self) -> Iterator[Lead]:
        yield from self._unthrottled()
        yield from self._exempt()
        yield from self._unprotected()
        yield from self._roles_from_client()

    def _mentions(self, endpoint: Endpoint, pattern: str, depth: int = 0) -> bool:
        functions = self._reach.functions(endpoint.handler, depth) if endpoint.handler else ()
        return any(says(pattern, name) for each in functions for name in self._names(each))

    def _unthrottled(self) -> Iterator[Lead]:
        throttle = self._words.tests[Duty.THROTTLE]
        throttled = [each for each in self._endpoints if each.has(Duty.THROTTLE)]
        # A limiter that is imported, and is on no route, has its limits in the configuration.
        if self.logins and not throttled and self._saying(self._words.limiter, Table.IMPORTS):
            return
        for endpoint in self.logins:
            if endpoint.has(Duty.THROTTLE) or self._mentions(endpoint, throttle, 2):
                continue
            facts = [
                f"{endpoint.label} checks a password.",
                "No middleware before it, and nothing that it calls, counts or limits attempts.",
            ]
            facts += [f"These routes are throttled: {some_of(throttled)}."] if throttled else []
            confidence = Confidence.MEDIUM if throttled else Confidence.LOW
            yield Lead(UNTHROTTLED_LOGIN, confidence, endpoint, (*facts,), (*throttled,))

    @cached_property
    def logins(self) -> list[Endpoint]:
        return list(filter(self._is_login, self._endpoints))

    def _is_login(self, endpoint: Endpoint) -> bool:
        words, handler, values = self._words, endpoint.handler, self._surface.values
        if endpoint.method not in ("POST", ANY_METHOD) or is_named(words.not_login, endpoint):
            return False
        outer = [c.site for c in endpoint.guards if handler and not c.site.routine.within(handler)]
        if not is_named(words.login, endpoint):
            return not outer and self._mentions(endpoint, words.password_check)
        # The application's own middleware may let its login through; a library's does not.
        own = all(values.callees(s) if s.node.form is CALL else values.functions(s) for s in outer)
        return own and self._mentions(endpoint, words.password)

    def _rides_on_a_cookie(self, endpoint: Endpoint) -> bool:
        words, values = self._words, self._surface.values
        if (
            not changes_state(endpoint)
            or is_named(words.public, endpoint)
            or endpoint in self.logins
        ):
            return False
        guards = [f for check in endpoint.guards for f in values.functions(check.site)]
        own = [endpoint.handler] if endpoint.handler else []
        return (
            any(says(words.session, check.label) for check in endpoint.guards)
            or any(says(words.session, text) for each in guards for text in self._phrases(each))
            or any(says(words.signed_in, text) for each in own for text in self._phrases(each))
        )

    def _exempt(self) -> Iterator[Lead]:
        protected = [
            e for e in self._endpoints if changes_state(e) and not e.has(Duty.CSRF_EXEMPTION)
        ]
        for endpoint in self._endpoints:
            exemption = next((c for c in endpoint.checks if c.duty is Duty.CSRF_EXEMPTION), None)
            if exemption and self._rides_on_a_cookie(endpoint):
                facts = (
                    f"{endpoint.label} changes state for the user whom a cookie identifies.",
                    f"`{exemption.label}` exempts it; {len(protected)} such routes are not exempt.",
                )
                yield Lead(CSRF_EXEMPT, Confidence.MEDIUM, endpoint, facts, (*protected,))

    def _unprotected(self) -> Iterator[Lead]:
        frameworks = self._surface.knowledge.frameworks
        exposed = [
            endpoint
            for endpoint in self._endpoints
            if (model := frameworks.get(endpoint.framework))
            and model.needs_csrf
            and not endpoint.has(Duty.CSRF)
            and self._rides_on_a_cookie(endpoint)
        ]
        protected = [each for each in self._endpoints if each.has(Duty.CSRF)]
        if not exposed or (not protected and self._has_a_defence()):
            return
        files: dict[File, list[Endpoint]] = {}
        for endpoint in exposed:
            files.setdefault(endpoint.file, []).append(endpoint)
        why = f"These routes check a CSRF token: {some_of(protected)}."
        why = why if protected else "Nothing in the code mentions a CSRF token or SameSite."
        for group in files.values() if len(files) <= _MOST_FILES else [exposed]:
            facts = (f"A cookie alone lets a request change state through {some_of(group)}.", why)
            confidence = Confidence.MEDIUM if protected else Confidence.LOW
            yield Lead(NO_CSRF, confidence, group[0], facts, (*group[1:], *protected))

    def _saying(self, pattern: str, *tables: Table) -> set[File]:
        """The application's files that have such a name."""
        found = self._surface.analysis.program.ask(Saying(pattern, tables))
        return {each.file for each in found if self._surface.application(each.file) == self._folder}

    def _has_a_defence(self) -> bool:
        defence, used = self._words.csrf_defence, (Table.IMPORTS, Table.CALLS)
        return bool(self._saying(defence, *used, Table.READS, Table.WRITES, Table.DECLARED)) or any(
            says(defence, name)
            for file in sorted(self._saying(self._words.session, *used), key=lambda f: f.path)
            for routine in file.ask(Every())
            for name in self._names(routine)
        )

    def _roles_from_client(self) -> Iterator[Lead]:
        for endpoint in self._endpoints:
            tests = deciding(endpoint.handler) if endpoint.handler else ()
            for site, text in (term for test in tests for term in terms(test)):
                if says(self._words.client_role, text):
                    fact = f"{endpoint.label} branches on a role in a cookie or a header."
                    yield Lead(ROLE_FROM_CLIENT, Confidence.MEDIUM, site, (fact,), (endpoint,))


def _phrases_in(routine: Routine) -> list[str]:
    bodies = with_closures(routine)
    return [phrase(Site(body, at)) for body in bodies for at in body.every(LOAD) + body.every(CALL)]


def _names_in(routine: Routine) -> frozenset[str]:
    """Its parameters, and the variables, fields, functions and short keys that it uses."""
    names = {slot.name for slot in routine.procedure.slots}
    for node in routine.body.whole:
        if node.form in (LOAD, FREE, CALL):
            names.add(node.name)
        elif node.form is CONST and isinstance(node.value, str) and " " not in node.value:
            names.add(node.value[:_LONGEST_KEY])
        elif isinstance(node.value, list):
            names.update(key for key in node.value if isinstance(key, str))
    return frozenset(names)
