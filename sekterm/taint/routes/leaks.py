"""Stack traces and secrets that a handler puts in its response."""

from collections.abc import Iterator

from sekterm.core.vocabulary import Confidence
from sekterm.graph.routines import Routine, Site
from sekterm.graph.words import says
from sekterm.ir.instructions import Operator
from sekterm.ir.units import BUILD, CALL, CONCAT, LOAD, NONE, OP, PHI, RETURN, TYPED
from sekterm.library.route_models import vocabulary
from sekterm.taint.routes.bodies import phrase, with_closures
from sekterm.taint.routes.endpoints import Endpoint, Surface
from sekterm.taint.routes.leads import Lead
from sekterm.taint.routes.values import arguments, spell

STACK_TRACE = "route-stack-trace"
SECRET = "route-secret-in-response"

_ERROR_HANDLER_SLOTS = 5
"""The receiver, then the error, the request, the response and the next handler."""
_MOST_STEPS = 150
_CHOICES = (Operator.OR, Operator.EITHER, Operator.REF)
_CHOSEN = (PHI, TYPED, BUILD, CONCAT)


def leaks(surface: Surface) -> Iterator[Lead]:
    """Error handlers have no route, so every entry point is read."""
    responses = set(surface.knowledge.every(lambda model: model.responses))
    handlers: dict[Routine, Endpoint | None] = {
        entry.handler: None
        for entry in surface.analysis.entries
        if entry.model.returns or len(entry.handler.procedure.slots) == _ERROR_HANDLER_SLOTS
    }
    handlers |= {each.handler: each for each in reversed(surface.endpoints) if each.handler}
    for handler, endpoint in handlers.items():
        sent = [Site(handler, handler.nodes[at].args[0]) for at in handler.every(RETURN)]
        for body in with_closures(handler):
            calls = (Site(body, at) for at in body.every(CALL) if body.nodes[at].name in responses)
            sent += [given for call in calls for given in arguments(call)]
        name = endpoint.label if endpoint else f"`{handler.procedure.name or 'A handler'}`"
        for response in dict.fromkeys(sent):
            for site, rule in _contents(surface, [response], responses):
                fact = f"`{spell(site)}` becomes part of what {name} answers."
                subject = site if site.routine is response.routine else response
                related = (site, endpoint) if endpoint else (site,)
                yield Lead(rule, Confidence.MEDIUM, subject, (fact,), related)


def _contents(
    surface: Surface, sent: list[Site], responses: set[str]
) -> Iterator[tuple[Site, str]]:
    words, values = vocabulary(), surface.values
    functions = values.resolver.program.functions
    for site in sent:
        node, parts = site.node, list[Site]()
        text = phrase(site) if node.form in (LOAD, CALL) else ""
        if text and says(words.trace, text):
            yield site, STACK_TRACE
        elif text and says(words.secret, text) and _is_stored(site, text):
            yield site, SECRET
        elif node.form in _CHOSEN or (node.form is OP and node.value in _CHOICES):
            parts = [Site(site.routine, arg) for arg in node.args]
        elif node.form is CALL and (node.name in responses or says(words.serialising, node.name)):
            parts = [Site(site.routine, arg) for arg in node.args if arg != NONE]
        elif node.form is CALL and node.name in functions and says(words.describing, node.name):
            parts = [value for f in values.callees(site) for value in values.resolver.returned(f)]
        parts += _added_to(site) if node.form is BUILD else ()
        sent += [part for part in parts if part not in sent][: _MOST_STEPS - len(sent)]


def _is_stored(site: Site, text: str) -> bool:
    """A field of a record or of the settings, not what the caller has just sent."""
    words = vocabulary()
    read = "." in text and (site.node.form is LOAD or site.node.name.startswith("get"))
    return read and not says(words.client, text) and not says(words.submitted, text)


def _added_to(table: Site) -> list[Site]:
    """What is stored in a container after it is made, as a comprehension does."""
    routine = table.routine
    users = (routine.nodes[at] for at in routine.uses[table.at])
    return [
        Site(routine, node.args[1])
        for node in users
        if len(node.args) == 2 and node.args[0] == table.at and node.form not in _CHOSEN
    ]
