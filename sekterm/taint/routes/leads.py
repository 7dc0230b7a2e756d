"""What stands out among a program's routes."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.vocabulary import Confidence
from sekterm.graph.routines import Site
from sekterm.graph.words import says
from sekterm.ir.units import Form
from sekterm.library.route_models import vocabulary
from sekterm.taint.routes.bodies import phrase, with_closures
from sekterm.taint.routes.endpoints import Endpoint
from sekterm.taint.routes.paths import ANY_METHOD, WRITING_METHODS

_NAMED = 3
_MOST_IN_A_FILE = 5


class Lead(Struct, frozen=True):
    rule: str
    confidence: Confidence
    subject: Endpoint | Site
    facts: tuple[str, ...]
    related: tuple[Endpoint | Site, ...] = ()


def folded(leads: Iterable[Lead]) -> Iterator[Lead]:
    """Many leads of one rule in one file have one cause, and take one decision."""
    groups: dict[object, list[Lead]] = {}
    for lead in leads:
        subject = lead.subject
        key = (lead.rule, subject.file) if isinstance(subject, Endpoint) else lead
        groups.setdefault(key, []).append(lead)
    for first, *rest in groups.values():
        others = [lead.subject for lead in rest if isinstance(lead.subject, Endpoint)]
        if len({each.handler or each.site for each in others}) < _MOST_IN_A_FILE:
            yield from (first, *rest)
        else:
            fact = f"The same holds for {some_of(others)}."
            yield replace(first, facts=(*first.facts, fact), related=(*others,))


def changes_state(endpoint: Endpoint) -> bool:
    """A route for any method does if its name says so, or if it looks for a posted form."""
    handler = endpoint.handler
    if endpoint.method != ANY_METHOD or handler is None:
        return endpoint.method in WRITING_METHODS
    return says(vocabulary().writing, handler.procedure.name) or any(
        phrase(Site(body, at)).endswith("POST")
        for body in with_closures(handler)
        for name in ("POST", "$_POST")
        for at in body.named(name, *Form)
    )


def is_named(pattern: str, endpoint: Endpoint) -> bool:
    """Whether its path, without the variable parts, or its handler's name says so."""
    fixed = [part for part in endpoint.path.split("/") if part[:1].isalnum()]
    return says(pattern, "/".join(fixed)) or says(pattern, endpoint.name)


def some_of(endpoints: list[Endpoint]) -> str:
    labels = list(dict.fromkeys(endpoint.label for endpoint in endpoints))
    rest = f" and {len(labels) - _NAMED:,} more" if len(labels) > _NAMED else ""
    return ", ".join(labels[:_NAMED]) + rest
