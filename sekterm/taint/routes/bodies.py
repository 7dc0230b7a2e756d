"""The access checks that a function makes in its own body."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from sekterm.graph.routines import Routine, Site
from sekterm.graph.words import says
from sekterm.ir.instructions import Operator
from sekterm.ir.units import (
    CALL,
    CLOSURE,
    CONST,
    FREE,
    LOAD,
    NONE,
    OP,
    PARAM,
    PHI,
    RETURN,
    THROW,
    TYPED,
)
from sekterm.library.route_models import Duty, vocabulary
from sekterm.taint.routes.values import arguments, spell

_MOST_TERMS = 24
_LONGEST_KEY = 40
_DENIALS = (401, 403)


class Check(Struct, frozen=True):
    label: str
    duty: Duty
    site: Site

    @property
    def guards(self) -> bool:
        return self.duty in (Duty.AUTHENTICATION, Duty.AUTHORISATION)


def with_closures(routine: Routine) -> list[Routine]:
    found = [routine]
    for each in found:
        found += [each.file.routine(each.nodes[at].value) for at in each.every(CLOSURE)]
    return found


def phrase(site: Site, depth: int = 6) -> str:
    """A chain of names with the constant keys that its calls take. It is matched, never shown."""
    node = site.node
    if node.form is TYPED and depth:
        return phrase(site.arg(0), depth - 1)
    if node.form is CONST:
        return node.value if isinstance(node.value, str) and len(node.value) < _LONGEST_KEY else ""
    if node.form not in (CALL, LOAD) or not depth:
        return node.name if node.form in (FREE, PARAM) else ""
    base = node.extra if node.form is CALL and node.extra != NONE else node.args[0]
    parts = [phrase(Site(site.routine, base), depth - 1) if base != NONE else ""]
    if base == node.args[0] and not node.name.startswith(("<", "#")):
        parts.append(node.name)
    if node.form is CALL:
        parts += [phrase(key) for key in arguments(site)[:1] if key.node.form is CONST]
    return ".".join(filter(None, parts))


def terms(test: Site) -> Iterator[tuple[Site, str]]:
    """The values that a condition looks at, each with its phrase."""
    pending = [test]
    for site in pending:
        node = site.node
        parts = [Site(site.routine, arg) for arg in node.args]
        if node.form is OP and node.value == Operator.IN:
            yield parts[1], f"{phrase(parts[1])}.{phrase(parts[0])}"
        elif node.form in (OP, PHI, TYPED):
            pending += [part for part in parts if part not in pending][: _MOST_TERMS - len(pending)]
        elif node.form is not CONST:
            yield site, phrase(site)
            if node.form is CALL and node.name in ("isset", "empty"):
                pending += parts[1:]


def duty_in(patterns: Mapping[Duty, str], name: str) -> Duty | None:
    return next((duty for duty, pattern in patterns.items() if says(pattern, name)), None)


def deciding(routine: Routine) -> list[Site]:
    """The conditions on which it depends how the function ends."""
    nodes, conditions, diversion = routine.nodes, routine.conditions, vocabulary().diversion
    if not conditions:
        return []
    ends = routine.every(RETURN) + routine.every(THROW)
    ends += [at for at in routine.every(CALL) if says(diversion, nodes[at].name)]
    seen: set[int] = set()
    for at in ends:
        when = nodes[at].when
        while when != NONE and when not in seen:
            seen.add(when)
            when = conditions[when].parent
    tests = {conditions[when].test for when in seen} - {NONE}
    return [Site(routine, at) for at in sorted(tests)]


def tested(routine: Routine) -> Iterator[Check]:
    """Conditions on who the caller is. What the caller says of itself guards nothing."""
    known = vocabulary()
    for test in deciding(routine):
        for site, text in terms(test):
            if (duty := duty_in(known.tests, text)) and not says(known.client, text):
                while site.node.form in (LOAD, CALL) and site.node.args[0] != NONE:
                    if not says(known.tests[duty], phrase(site.arg(0))):
                        break
                    site = site.arg(0)
                yield Check(".".join(spell(site).split(".")[-3:]), duty, site)


def denies(routine: Routine) -> bool:
    return _answers(routine, _DENIALS, vocabulary().denial)


def challenges(routine: Routine) -> bool:
    """A 401 is always about the caller. A 403 has many other causes."""
    return _answers(routine, _DENIALS[:1], vocabulary().challenge)


def _answers(routine: Routine, statuses: tuple[int, ...], pattern: str) -> bool:
    return any(
        node.value in statuses if node.form is CONST else says(pattern, node.name)
        for node in routine.body.whole
    )


def diverts(routine: Routine) -> bool:
    nodes, diversion = routine.nodes, vocabulary().diversion
    calls = (nodes[at].name for at in routine.every(CALL))
    return bool(routine.every(THROW)) or any(says(diversion, name) for name in calls)


def passes_on(routine: Routine) -> bool:
    """Whether it always hands the request to the next handler, as middleware does."""
    calls = (routine.nodes[at] for at in routine.named("next", CALL))
    return any(len(call.args) == 1 for call in calls)
