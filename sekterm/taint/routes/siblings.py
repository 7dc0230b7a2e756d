"""Routes that lack the guard which the routes beside them have."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from sekterm.core.vocabulary import Confidence
from sekterm.graph.routines import Site
from sekterm.ir.units import CONST
from sekterm.library.route_models import Duty, vocabulary
from sekterm.taint.routes.bodies import denies, with_closures
from sekterm.taint.routes.endpoints import Endpoint
from sekterm.taint.routes.leads import Lead, changes_state, is_named, some_of
from sekterm.taint.routes.paths import ANY_METHOD
from sekterm.taint.routes.reach import Reach
from sekterm.taint.routes.records import inputs

MISSING_AUTHORISATION = "route-missing-authorisation"
MISSING_AUTHENTICATION = "route-missing-authentication"

_WRITING_SQL = re.compile(r"\s*(?:insert|update|delete)\b", re.IGNORECASE)
_FEWEST = 2
_MOST_COMPARED = 100
_MOST_OF_THEM = 0.5
_NEARLY_ALL = 0.75
_MOST_EXCEPTIONS = 5
"""More routes than this without the guard are a public part of the application."""


def missing_guards(
    endpoints: list[Endpoint], logins: list[Endpoint], reach: Reach
) -> Iterator[Lead]:
    endpoints = _without_ambient_guards(endpoints, logins)
    groups: dict[object, list[Endpoint]] = {}
    for endpoint in endpoints:
        for key in _group_keys(endpoint):
            groups.setdefault(key, []).append(endpoint)
    guarded = [endpoint for endpoint in endpoints if endpoint.guards][:_MOST_COMPARED]
    for endpoint in endpoints if guarded else ():
        if endpoint.has(Duty.AUTHORISATION) or not _needs_a_guard(endpoint):
            continue
        nearest = (_siblings(endpoint, groups[key]) for key in _group_keys(endpoint))
        siblings = next((each for each in nearest if len(each) >= _FEWEST), [])
        lead = _compare(endpoint, siblings) or _unguarded_administration(endpoint, guarded)
        lead = lead or _anonymous_write(endpoint, logins, reach)
        if lead and not _refuses_by_itself(endpoint, reach):
            yield lead


def _without_ambient_guards(endpoints: list[Endpoint], logins: list[Endpoint]) -> list[Endpoint]:
    """A guard that also stands before the login lets strangers through, at least in places.

    It counts for nothing if the routes behind it mostly have an authentication of their own.
    """
    ambient = {check for login in logins for check in login.guards}
    behind = [each for each in endpoints if not ambient.isdisjoint(each.checks)]
    if sum(not ambient.issuperset(each.guards) for each in behind) <= _MOST_OF_THEM * len(behind):
        return endpoints
    return [replace(e, checks=tuple(c for c in e.checks if c not in ambient)) for e in endpoints]


def _group_keys(endpoint: Endpoint) -> list[object]:
    """Its siblings share its first fixed segments or, failing that, its handler's file."""
    parts = [part for part in endpoint.path.split("/") if part[:1].isalpha()]
    registry = endpoint.site.routine.file
    return [*((registry, *parts[:end]) for end in range(min(len(parts), 3), 0, -1)), endpoint.file]


def _needs_a_guard(endpoint: Endpoint) -> bool:
    words = vocabulary()
    if endpoint.handler is None and (endpoint.cls is None or endpoint.method == ANY_METHOD):
        return False
    if endpoint.has(Duty.PUBLIC) or is_named(words.public, endpoint):
        return False
    if endpoint.guards and is_named(words.personal, endpoint):
        return False
    return changes_state(endpoint) or is_named(words.administrative, endpoint)


def _refuses_by_itself(endpoint: Endpoint, reach: Reach) -> bool:
    """A handler that answers 401 or 403 makes some check, though not one that was recognised."""
    handler = endpoint.handler
    near = reach.functions(handler, 1) if handler and not endpoint.guards else ()
    return any(map(denies, near or (with_closures(handler) if handler else ())))


def _siblings(endpoint: Endpoint, group: list[Endpoint]) -> list[Endpoint]:
    """The other handlers; those that change state, if there are enough."""
    public = vocabulary().public
    distinct = {(each.handler or each.site, each.cls): each for each in group[:_MOST_COMPARED]}
    distinct.pop((endpoint.handler or endpoint.site, endpoint.cls), None)
    siblings = [each for each in distinct.values() if each.guards or not is_named(public, each)]
    writing = list(filter(changes_state, siblings))
    return writing if len(writing) >= _FEWEST else siblings


def _compare(endpoint: Endpoint, siblings: list[Endpoint]) -> Lead | None:
    authorised = [each for each in siblings if each.has(Duty.AUTHORISATION)]
    if _outnumber(authorised, siblings, _NEARLY_ALL if endpoint.guards else _MOST_OF_THEM):
        return _lead(MISSING_AUTHORISATION, endpoint, authorised, siblings, Duty.AUTHORISATION)
    guarded = [each for each in siblings if each.guards]
    if not endpoint.guards and _outnumber(guarded, siblings, _MOST_OF_THEM):
        return _lead(MISSING_AUTHENTICATION, endpoint, guarded, siblings, Duty.AUTHENTICATION)
    return None


def _outnumber(guarded: list[Endpoint], siblings: list[Endpoint], share: float) -> bool:
    exceptions = len(siblings) - len(guarded)
    return len(guarded) >= max(_FEWEST, share * len(siblings)) and exceptions < _MOST_EXCEPTIONS


def _lead(
    rule: str, endpoint: Endpoint, guarded: list[Endpoint], siblings: list[Endpoint], duty: Duty
) -> Lead:
    labels = Counter(
        check.label
        for each in guarded
        for check in [c for c in each.guards if c.duty is duty] or each.guards
    )
    usual, count = labels.most_common(1)[0]
    facts = (
        f"{endpoint.label} has {_guards_of(endpoint)}.",
        f"{len(guarded)} of the {len(siblings)} routes beside it are guarded: {some_of(guarded)}.",
        f"The usual guard is `{usual}`, on {count} of them.",
    )
    unanimous = count == len(siblings) > _FEWEST and duty is Duty.AUTHORISATION
    confidence = Confidence.HIGH if unanimous else Confidence.MEDIUM
    return Lead(
        rule, Confidence.LOW if endpoint.guards else confidence, endpoint, facts, (*guarded,)
    )


def _unguarded_administration(endpoint: Endpoint, guarded: list[Endpoint]) -> Lead | None:
    if endpoint.guards or not guarded or not is_named(vocabulary().administrative, endpoint):
        return None
    facts = (
        f"{endpoint.label} is named like an administrative route, and has {_guards_of(endpoint)}.",
        f"Other routes of the application are guarded: {some_of(guarded)}.",
    )
    return Lead(MISSING_AUTHENTICATION, Confidence.LOW, endpoint, facts, (*guarded,))


def _anonymous_write(endpoint: Endpoint, logins: list[Endpoint], reach: Reach) -> Lead | None:
    """Where few routes are guarded, the siblings say nothing, but a login still does."""
    handler = endpoint.handler
    if endpoint.guards or not logins or any(login.handler is handler for login in logins):
        return None
    if handler is None or handler.parent is None:
        return None  # A script is often guarded by the one that includes it.
    queries = (site for site, kind in reach.sinks(handler) if kind == "sql")
    write = next(filter(_changes_rows, queries), None) if changes_state(endpoint) else None
    facts = (
        f"{endpoint.label} writes to the database, and has {_guards_of(endpoint)}.",
        f"The application signs its users in, at {some_of(logins)}.",
    )
    return write and Lead(MISSING_AUTHENTICATION, Confidence.LOW, endpoint, facts, (write, *logins))


def _changes_rows(query: Site) -> bool:
    texts = (site.node.value for site in inputs(query) if site.node.form is CONST)
    return any(_WRITING_SQL.match(text) for text in texts if isinstance(text, str))


def _guards_of(endpoint: Endpoint) -> str:
    labels = ", ".join(f"`{check.label}`" for check in endpoint.guards)
    return f"only {labels}" if labels else "no guard that the engine recognised"
