"""What stands out among a program's routes."""

from msgspec import Struct

from sekterm.core.vocabulary import Confidence
from sekterm.graph.routines import Site
from sekterm.library.route_models import vocabulary
from sekterm.taint.routes.bodies import phrase, with_closures
from sekterm.taint.routes.endpoints import Endpoint
from sekterm.taint.routes.paths import ANY_METHOD, WRITING_METHODS
from sekterm.taint.routes.words import says

_NAMED = 3


class Lead(Struct, frozen=True):
    rule: str
    confidence: Confidence
    subject: Endpoint | Site
    facts: tuple[str, ...]
    related: tuple[Endpoint | Site, ...] = ()


def changes_state(endpoint: Endpoint) -> bool:
    """A route for any method does if its name says so, or if it looks for a posted form."""
    handler = endpoint.handler
    if endpoint.method != ANY_METHOD or handler is None:
        return endpoint.method in WRITING_METHODS
    return says(vocabulary().writing, handler.procedure.name) or any(
        phrase(Site(body, at)).endswith("POST")
        for body in with_closures(handler)
        for name in ("POST", "$_POST")
        for at, node in enumerate(body.nodes)
        if node.name == name
    )


def is_named(pattern: str, endpoint: Endpoint) -> bool:
    """Whether its path, without the variable parts, or its handler's name says so."""
    fixed = [part for part in endpoint.path.split("/") if part[:1].isalnum()]
    return says(pattern, "/".join(fixed)) or says(pattern, endpoint.name)


def some_of(endpoints: list[Endpoint]) -> str:
    labels = list(dict.fromkeys(endpoint.label for endpoint in endpoints))
    rest = f" and {len(labels) - _NAMED:,} more" if len(labels) > _NAMED else ""
    return ", ".join(labels[:_NAMED]) + rest
