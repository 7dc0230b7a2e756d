"""The rules of a finding's life: where it is now, what a retest says, and when a risk expires."""

from collections.abc import Collection, Mapping

from sekterm.core.candidates import Candidate, Location
from sekterm.core.clock import today
from sekterm.core.findings import Draft, Finding, Proposal, Retest
from sekterm.core.judgements import Judgements
from sekterm.core.marks import Anchor, Drift
from sekterm.core.queue import Presence
from sekterm.core.scoring import score
from sekterm.core.vocabulary import FindingStatus, Lane
from sekterm.store import anchors, candidates, decisions, queue, scans
from sekterm.store import findings as stored
from sekterm.store.database import Store
from sekterm.store.findings import FINDINGS, FindingState, Site

RETEST = "retest"

_DRIFTS = {
    Drift.SAME: Retest.STILL_PRESENT,
    Drift.CHANGED: Retest.CHANGED,
    Drift.GONE: Retest.NO_LONGER_DETECTED,
}


def load(store: Store, ids: Collection[str] | None = None) -> list[Finding]:
    """Findings as they stand now, the most severe first."""
    states = decisions.current(store, FINDINGS, ids)
    if not states:
        return []
    sites = [site for state in states.values() for site in state.sites]
    followed = [site.candidate for site in sites if site.candidate]
    tracker = _Tracker(
        anchors.anchors(store, [site.anchor for site in sites]),
        candidates.whereabouts(store, followed),
        queue.prints(store, followed),
    )
    origins, proposals = stored.origins(store, states), stored.proposals(store)
    last = scans.last_scan(store)
    found = []
    for key, state in states.items():
        tracked = [tracker.track(site) for site in state.sites]
        retest = _overall({outcome for _, outcome in tracked})
        expired = state.acceptance is not None and state.acceptance.expires < today()
        status = FindingStatus.OPEN if expired else state.status
        offers = [proposals.get(key)]
        if last and last.run > state.decided_after and tracked:
            retested = _after_retest(status, retest, tracker.cleared(state), state)
            # The gate acts on the return of a fixed finding, so no other proposal may cover that.
            offers.insert(0 if status is FindingStatus.FIXED else 1, retested)
        waiting = (o for o in offers if o and o.status is not status and o not in state.answered)
        draft = state.draft
        found.append(
            Finding(
                **{name: getattr(draft, name) for name in Draft.__struct_fields__},
                id=key,
                uid=origins[key][0],
                status=status,
                status_reason=state.reason,
                acceptance=state.acceptance,
                expired=expired,
                score=state.score,
                locations=tuple(location for location, _ in tracked),
                candidates=tuple(site.candidate for site in state.sites if site.candidate),
                retest=retest,
                proposal=next(waiting, None),
                provenance=origins[key][1],
            )
        )
    return sorted(found, key=lambda f: (f.severity.rank, -(f.score or 0), stored.number_of(f.id)))


def draft_from(found: Candidate, judgements: Judgements) -> Draft:
    """The engine's text, with the model's rating if it gave one."""
    rating = judgements.rating
    return Draft(
        title=found.title,
        severity=rating.severity if rating and rating.vector else found.severity,
        cwe=(rating.cwe if rating else None) or found.cwe,
        description="\n\n".join(filter(None, (found.reason, _flow_sentence(found)))),
        fix=found.fix,
        vector=rating.vector if rating else "",
        model_written=("title", "description", "fix") if found.lane is Lane.AGENT else (),
    )


def score_of(draft: Draft) -> float | None:
    return score(draft.vector) if draft.vector else None


def _flow_sentence(found: Candidate) -> str:
    if not found.flows or len(found.flows[0].steps) < 2:
        return ""
    flow = found.flows[0]
    source, sink = flow.steps[0], flow.steps[-1]
    if not source.label or not sink.label:
        return ""
    entry = f"Through {flow.route}, input" if flow.route else "Input"
    return (
        f"{entry} from {source.label} in {source.location.path} "
        f"reaches {sink.label} in {sink.location.path}."
    )


class _Tracker:
    def __init__(
        self,
        pinned: Mapping[int, Anchor],
        sighted: Mapping[str, tuple[Presence, Location]],
        prints: Mapping[str, tuple[str, ...]],
    ) -> None:
        self._pinned, self._sighted, self._prints = pinned, sighted, prints

    def track(self, site: Site) -> tuple[Location, Retest]:
        anchor = self._pinned[site.anchor]
        if site.candidate not in self._sighted:
            return anchor.location, _DRIFTS[anchor.drift]
        presence, location = self._sighted[site.candidate]
        if presence is Presence.PRESENT:
            same = self._prints[site.candidate] == site.prints
            return location, Retest.STILL_PRESENT if same else Retest.CHANGED
        # The engine still reports this sink, but could not tell it from a twin.
        if presence is Presence.BLURRED:
            return anchor.location, Retest.CHANGED
        return anchor.location, Retest.NO_LONGER_DETECTED

    def cleared(self, state: FindingState) -> bool:
        seen = (self._sighted.get(site.candidate) for site in state.sites)
        return all(each is not None and each[0] is Presence.CLEARED for each in seen)


def _overall(outcomes: set[Retest]) -> Retest:
    return Retest.CHANGED if len(outcomes) > 1 else next(iter(outcomes), Retest.STILL_PRESENT)


def _after_retest(
    status: FindingStatus, retest: Retest, cleared: bool, state: FindingState
) -> Proposal | None:
    if retest is Retest.NO_LONGER_DETECTED:
        if status not in (FindingStatus.OPEN, FindingStatus.ACCEPTED):
            return None
        if cleared:
            return Proposal(FindingStatus.FALSE_POSITIVE, "A lesson has cleared it.", RETEST)
        reason = "It is no longer detected. Compare the old and the new code before you agree."
        return Proposal(FindingStatus.FIXED, reason, RETEST)
    # The lines of a finding made by reading may stay as they are when it is fixed elsewhere.
    detected = any(site.candidate for site in state.sites)
    if status is FindingStatus.FIXED and detected:
        return Proposal(FindingStatus.OPEN, "The latest scan still detects it.", RETEST)
    if status is not FindingStatus.FIXED and detected and retest is Retest.CHANGED:
        return Proposal(FindingStatus.OPEN, "Its code or its flow has changed.", RETEST)
    return None
