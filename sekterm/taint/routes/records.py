"""Records that a request names, and that are fetched with no regard to who asks."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice

from msgspec import Struct

from sekterm.core.vocabulary import Confidence
from sekterm.graph.calls import arguments_for
from sekterm.graph.questions import Every
from sekterm.graph.routines import Routine, Site
from sekterm.graph.words import says
from sekterm.ir.units import BUILD, CALL, CONCAT, CONST, FREE, LOAD, NONE, PARAM, STORE, Form
from sekterm.library.route_models import Duty, vocabulary
from sekterm.taint.routes.bodies import deciding, phrase, with_closures
from sekterm.taint.routes.endpoints import Endpoint, Surface
from sekterm.taint.routes.leads import Lead, changes_state, is_named
from sekterm.taint.routes.values import arguments, chained, spell

UNCHECKED_OWNER = "route-unchecked-owner"

_MOST_STEPS = 60
_CALLS_FOLLOWED = 2
_KEYED_SQL = re.compile(
    r"\b(?:from|update)\s+\W?(\w+).{0,400}?\bwhere\s+(?:\w+\.)?(\w+)\s*=(.{0,400})", re.I | re.S
)
_PATH_VARIABLE = re.compile(r"[<{:]\s*(?:\w+:(?=\w+>))?(\w+)")


class _Lookup(Struct, frozen=True):
    site: Site
    subject: str
    """The model, the table or the collection."""
    keys: tuple[str, ...]
    """The fields that it filters by."""


def inputs(site: Site) -> list[Site]:
    """The value and all that it is computed from, within its function and those around it."""
    found = [site]
    for each in found:
        routine, node = each.routine, each.node
        earlier = [Site(routine, arg) for arg in node.args if arg != NONE]
        if node.form is FREE and routine.parent and routine.parent.index:
            outer = routine.parent
            earlier = [Site(outer, at) for at in outer.named(node.name, *Form)]
        found += [other for other in earlier if other not in found][: _MOST_STEPS - len(found)]
    return found


def is_identity(site: Site) -> bool:
    words, node = vocabulary(), site.node
    if node.form is PARAM:
        slot = site.routine.procedure.slots[site.at]
        return says(words.identity, f"{slot.name} {slot.type}") or slot.name == "user"
    text = phrase(site) if node.form in (LOAD, CALL, FREE) else ""
    return says(words.identity, text) and not says(words.storage, text)


class Records:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._resolver = surface.analysis.resolver
        self._words = vocabulary()
        self._lookups = tuple(surface.knowledge.every(lambda model: model.lookups))
        self._last = {name.rpartition(".")[2] for name in self._lookups}
        self._inside = cache(self._lookups_by_parameter)

    def leads(self, endpoints: list[Endpoint], excepted: list[Endpoint]) -> Iterator[Lead]:
        """The first such look-up of each handler."""
        seen = {endpoint.handler for endpoint in excepted}
        for endpoint in endpoints:
            handler = endpoint.handler
            if handler is None or handler in seen or endpoint.has(Duty.AUTHORISATION):
                continue
            seen.add(handler)
            bodies = with_closures(handler) if handler.index else [handler]
            keys = () if is_named(self._words.public, endpoint) else self._keys(endpoint, bodies)
            calls = (Site(body, at) for body in bodies for at in body.every(CALL) if keys)
            leads = (self._lead(endpoint, call, bodies, keys) for call in calls)
            yield from islice(filter(None, leads), 1)

    def _keys(self, endpoint: Endpoint, bodies: list[Routine]) -> Collection[Site]:
        forms = (PARAM, LOAD, CALL)
        sites = (Site(body, at) for body in bodies for form in forms for at in body.every(form))
        return {site for site in sites if self._is_request_key(site, endpoint)}

    def _lead(
        self, endpoint: Endpoint, call: Site, bodies: list[Routine], keys: Collection[Site]
    ) -> Lead | None:
        if len(call.node.args) < 2 or not self._may_look_up(call):
            return None
        given = [site for each in (call, *chained(call)) for site in inputs(each)]
        key = next((site for site in given if site in keys), None)
        lookup = key and (self._lookup(call) or self._lookup_through(call, key, _CALLS_FOLLOWED))
        if not key or not lookup or any(map(is_identity, given)):
            return None
        name = phrase(key).rpartition(".")[2].lstrip("$")
        if not (why := self._why_private(lookup, name, endpoint)):
            return None
        if _is_compared(bodies, {call, key}):
            return None
        facts = (
            f"{endpoint.label} fetches `{lookup.subject}` by `{name}`, which the request chooses.",
            why,
            "Neither the look-up nor a condition in the handler involves the caller's identity.",
        )
        confidence = Confidence.MEDIUM if endpoint.guards else Confidence.LOW
        return Lead(UNCHECKED_OWNER, confidence, call, facts, (endpoint, lookup.site))

    def _may_look_up(self, call: Site) -> bool:
        name = call.node.name
        if name in self._last or name in self._resolver.program.functions:
            return True
        return self._query(call) is not None

    def _is_request_key(self, site: Site, endpoint: Endpoint) -> bool:
        node, words = site.node, self._words
        if node.form is PARAM:
            name = node.name.lstrip("$")
            named = name in _PATH_VARIABLE.findall(endpoint.path) or says(words.identifier, name)
            unguessable = f"uuid:{name}>" in endpoint.path
            return named and not unguessable and site.routine is endpoint.handler and site.at > 0
        text = phrase(site)
        if not (says(words.client, text) and says(words.identifier, text.rpartition(".")[2])):
            return False
        # A middleware may put the caller's own id among the request's fields.
        stores = self._resolver.program.stores(node.name) if node.form is LOAD else ()
        return not any(says(words.client, phrase(store.arg(0))) for store in stores)

    def _query(self, call: Site) -> re.Match[str] | None:
        texts = (site for site in arguments(call)[:2] if site.node.form in (CONST, CONCAT, CALL))
        pieces = (piece for site in texts for piece in inputs(site)[:4])
        outlines = (
            self._resolver.constants.outline(*piece)
            for piece in pieces
            if piece.node.form is CONCAT or isinstance(piece.node.value, str)
        )
        return next(filter(None, map(_KEYED_SQL.search, outlines)), None)

    def _lookup(self, call: Site) -> _Lookup | None:
        node = call.node
        if match := self._query(call):
            return _Lookup(call, match[1], (match[2], *re.findall(r"(\w+)\s*=", match[3])))
        name = spell(call) if node.name in self._last else ""
        if not any(name == each or name.endswith(f".{each}") for each in self._lookups):
            return None
        parts = [site.node for site in inputs(call)]
        keys = [key for part in parts if part.form in (BUILD, CALL) for key in part.value or ()]
        names = [*name.split(".")[:-1], *(part.name for part in parts if part.form is FREE)]
        subject = next((each for each in names if each[:1].isupper()), names[-1] if names else name)
        return _Lookup(call, subject, tuple(keys))

    def _lookup_through(self, call: Site, key: Site, depth: int) -> _Lookup | None:
        targets = self._resolver.calls.targets(*call)
        for callee in targets.routines[:2] if depth and not targets.constructs else ():
            for slot in range(1, len(callee.procedure.slots)):
                passed = arguments_for(call, targets, callee, slot)
                keyed = any(key in inputs(each) for each in passed)
                if keyed and (found := self._inside(callee.base, slot, depth)):
                    return found
        return None

    def _lookups_by_parameter(self, routine: Routine, slot: int, depth: int) -> _Lookup | None:
        bodies, key = with_closures(routine), Site(routine, slot)
        if any(is_identity(Site(b, at)) for b in bodies for at in b.every(LOAD) + b.every(CALL)):
            return None
        for call in (Site(body, at) for body in bodies for at in body.every(CALL)):
            keyed = self._may_look_up(call) and key in inputs(call)
            if keyed and (
                found := self._lookup(call) or self._lookup_through(call, key, depth - 1)
            ):
                return found
        return None

    def _why_private(self, lookup: _Lookup, key: str, endpoint: Endpoint) -> str:
        """Why the record seems to be someone's. A catalogue's entries are no one's."""
        words = self._words
        if any(says(words.password, each) for each in lookup.keys):
            return ""
        if not says(words.owner, key) and any(says(words.owner, each) for each in lookup.keys):
            return ""
        if says(words.owner, key) and not says(words.account, lookup.subject):
            return "The request also chooses whose records these are."
        if not endpoint.guards and not changes_state(endpoint):
            return ""
        if says(words.account, lookup.subject):
            return "The record is a user's account."
        owner = next((name for name in self._fields(lookup) if says(words.owner, name)), "")
        return f"Such records have an owner, `{owner}`." if owner else ""

    def _fields(self, lookup: _Lookup) -> Iterator[str]:
        """The names in the model's class or schema, or in the same file's queries of the table."""
        routine, values = lookup.site.routine, self._surface.values
        for model in (s for s in inputs(lookup.site) if s.node.name == lookup.subject):
            for cls in values.classes(model):
                yield from (field.name for field in cls.record.fields)
            for made in values.definitions(model) if not values.classes(model) else ():
                tables = (s.node for s in inputs(made) if s.node.form is BUILD)
                yield from (key for table in tables for key in table.value or ())
        for each in routine.file.ask(Every()):
            for at in each.every(CONST):
                if lookup.subject in (text := str(each.nodes[at].value).split()):
                    yield from (word.strip("(),") for word in text if "_" in word)


def _is_compared(bodies: list[Routine], subjects: set[Site]) -> bool:
    """Whether the record, or its key, meets the caller's identity in a condition or a check."""
    for body in bodies:
        unused = [at for at in body.every(CALL) if not body.uses[at]]
        checks = [at for at in unused if says(vocabulary().enforcing, body.nodes[at].name)]
        for site in (*deciding(body), *(Site(body, at) for at in checks)):
            parts = inputs(site)
            owned = any(
                p.node.form is not STORE and says(vocabulary().owner, p.node.name) for p in parts
            )
            if (owned or not subjects.isdisjoint(parts)) and any(map(is_identity, parts)):
                return True
    return False
