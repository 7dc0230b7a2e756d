"""Candidates from outside a scan: imported, saved from a query, or proposed by a model."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sekterm.core.candidates import Candidate, Location
from sekterm.core.files import Gap
from sekterm.core.marks import Drift
from sekterm.core.queue import Presence
from sekterm.store import anchors, candidates, leads, scans
from sekterm.store.candidates import Sighting
from sekterm.store.database import Store
from sekterm.store.leads import Lead
from sekterm.workflow.identity import Identifier, Mint
from sekterm.workflow.matching import match
from sekterm.workflow.merge import combine, same_sinks
from sekterm.workflow.plain import PlainTexts
from sekterm.workflow.tracing import Pinner
from sekterm.workspace.tree import Workspace


def add_leads(
    store: Store,
    workspace: Workspace,
    found: Sequence[Candidate],
    gaps: Sequence[Gap] = (),
    origin: str = "",
) -> list[str]:
    """Put candidates in the queue for good, and return the id under which each is listed.

    One that repeats a stored candidate joins it. `gaps` replace the earlier ones of `origin`.
    """
    fresh = [replace(each, id="") for each in found]
    texts = PlainTexts(workspace)
    with store.write():
        ids = _enqueue(store, texts, fresh)
        pinner = Pinner(store, texts)
        # The key makes a second import of the same result replace the first.
        kept = {f"{ids[each]} {each.lane} {each.rule}": each for each in fresh}
        in_order = sorted(kept.items(), key=lambda item: item[1].location)
        leads.save(
            store,
            [Lead(key, each, tuple(map(pinner.pin, _places(each)))) for key, each in in_order],
        )
        if gaps or origin:
            scans.replace_gaps(store, f"added {origin}", gaps)
    return [ids[each] for each in fresh]


def current_leads(store: Store) -> list[Candidate]:
    """Every lead whose lines still exist, where they are now."""
    stored = leads.leads(store)
    traced = anchors.anchors(store, [anchor for lead in stored for anchor in lead.anchors])
    found = []
    for lead in stored:
        if traced[lead.anchors[0]].drift is Drift.GONE:
            continue
        places = (traced[anchor].location for anchor in lead.anchors)
        location = next(places)
        flows = [
            replace(flow, steps=tuple([replace(s, location=next(places)) for s in flow.steps]))
            for flow in lead.candidate.flows
        ]
        found.append(replace(lead.candidate, location=location, flows=tuple(flows)))
    return found


def _places(found: Candidate) -> Iterator[Location]:
    yield found.location
    for flow in found.flows:
        yield from (step.location for step in flow.steps)


def _enqueue(store: Store, texts: PlainTexts, fresh: list[Candidate]) -> dict[Candidate, str]:
    identifier = Identifier(texts, {file.path: file.digest for file in scans.files(store)})
    known = {each.id: each for each in candidates.known(store, {f.location.path for f in fresh})}
    present = [key for key, each in known.items() if each.presence is Presence.PRESENT]
    stored = candidates.bodies(store, present)
    identities = candidates.identities(store, known)

    groups = []
    for group in same_sinks([*stored.values(), *fresh]):
        if not all(each.id for each in group):
            # Stored candidates were merged already, and one of them keeps its place.
            held = next((each for each in group if each.id), None)
            groups.append((held, [each for each in group if not each.id or each is held]))

    def identify(group: list[Candidate]) -> tuple[Candidate, str]:
        merged = replace(combine(group), id="")
        return merged, identifier.basis(merged)

    def has_moved(key: str) -> bool:
        if key not in stored:
            return True
        now = identifier.identity(stored[key], key)
        return (now.text, now.before) != (identities[key].text, identities[key].before)

    # The tree may have changed since the last scan, so a repeat can be on another line.
    joined = {held.id for held, _ in groups if held}
    lanes = {each.lane for each in fresh}
    loose = {
        number: identifier.identity(*identify(group))
        for number, (held, group) in enumerate(groups)
        if held is None
    }
    earlier = {
        key: identity
        for key, identity in identities.items()
        if key not in joined and known[key].lane in lanes and has_moved(key)
    }
    matches = match(loose, {}, earlier).ids

    mint = Mint(candidates.all_ids(store))
    since = scans.new_since(store) if scans.last_scan(store) else 0
    ids: dict[Candidate, str] = {}
    sightings = []
    for number, (held, group) in enumerate(groups):
        merged, basis = identify(group)
        if held is group[0]:
            identity, basis = identities[held.id], ""
        else:
            identity = identifier.identity(merged, basis)
        key = held.id if held else matches.get(number) or mint.new_id(identity)
        ids.update(dict.fromkeys(group, key))
        was = known.get(key)
        sightings.append(
            Sighting(
                candidate=replace(merged, id=key),
                identity=identity,
                basis=basis,
                since=was.since if was else since,
                hint=was.hint if was else "",
            )
        )
    candidates.save(store, sightings)
    return ids
