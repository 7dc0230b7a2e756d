"""What becomes of a stored candidate that a scan did not report again."""

from collections.abc import Collection

from msgspec.structs import replace

from sekterm.core.candidates import Candidate, Location
from sekterm.core.files import FileStatus, GapKind
from sekterm.core.identity import Identity
from sekterm.core.queue import Presence
from sekterm.core.vocabulary import Lane, Threat
from sekterm.lanes.request import DETERMINISTIC_LANES, ScanRequest
from sekterm.store import candidates, scans
from sekterm.store.candidates import Known, Sighting
from sekterm.store.database import Store
from sekterm.workflow.harvest import Harvest
from sekterm.workflow.plain import PlainTexts, relocate
from sekterm.workflow.reconcile import Reconciled, decided_ids

_TAUGHT_LANES = (Lane.FLOW, Lane.ROUTE)


class Reach:
    """What one scan covered. It replaces nothing else."""

    def __init__(
        self,
        store: Store,
        harvest: Harvest,
        request: ScanRequest,
        texts: PlainTexts,
        unsettled: Collection[str],
    ) -> None:
        last = scans.last_scan(store)
        self._store = store
        self._taught = bool(set(request.lessons) - set(last.lessons if last else ()))
        self._request = request
        self._texts = texts
        self._digests = harvest.digests
        self._files = harvest.files
        self._rules = {lane: set(end.rules) for lane, end in harvest.ended.items() if not end.error}
        self._failed = {(gap.lane, gap.path) for gap in harvest.gaps if gap.kind is GapKind.FAILED}
        self._unchecked = {
            (gap.lane, gap.path) for gap in harvest.gaps if gap.kind is GapKind.NOT_CHECKED
        }
        self._unsettled = unsettled
        self._complete = harvest.complete

    def tried(self, was: Known) -> bool:
        """Whether the candidate's lane ran, and did not fail on its file."""
        if was.path in self._unsettled or not (self._complete or was.path in self._files):
            return False
        if was.lane not in DETERMINISTIC_LANES:
            return (was.lane, "") not in self._failed
        if was.lane is Lane.DEPENDENCY and (was.lane, "") in self._unchecked:
            return False
        return was.lane in self._rules and (was.lane, was.path) not in self._failed

    def left_out(self, was: Known, body: Candidate) -> bool:
        """Whether the scope, the rules or the threat classes kept the lane from looking."""
        if was.lane not in DETERMINISTIC_LANES or not self._texts.exists(was.path):
            return False
        file = self._files.get(was.path)
        if file is None or (file.status is FileStatus.SKIPPED and was.lane not in file.lanes):
            return True
        if was.lane in (Lane.PATTERN, Lane.REGEX):
            return was.rule not in self._rules[was.lane]
        threats = set(self._request.threats)
        if Threat.REMOTE in threats:
            threats.add(Threat.STORED)
        return was.rule in self._request.disabled_rules or (
            bool(body.flows) and not any(flow.threat in threats for flow in body.flows)
        )

    def replaces(self, found: Candidate, was: Known) -> bool:
        """A weaker lane's report does not replace that of a lane which did not run."""
        return found.lane.rank <= was.lane.rank or self.tried(was)

    def counts(self, found: Candidate, was: Known) -> bool:
        """A pattern on the same sink does not bring back a flow that a lesson has cleared."""
        if found.lane.rank <= was.lane.rank or not self._request.lessons:
            return True
        body = candidates.bodies(self._store, [was.id])[was.id]
        identity = candidates.identities(self._store, [was.id])[was.id]
        return not self.cleared_at(was, body, identity)

    def cleared_at(self, was: Known, body: Candidate, identity: Identity) -> Location | None:
        """Where a candidate is now, if it is unreported because of a lesson."""
        if was.lane not in _TAUGHT_LANES or not was.presence.listed or not self._request.lessons:
            return None
        before = was.presence is Presence.CLEARED
        if identity.digest == self._digests.get(was.path):
            return body.location if before or (self._taught and self.tried(was)) else None
        return self.place_of(body) if before else None

    def place_of(self, body: Candidate) -> Location | None:
        return relocate(body.location, body.code, self._texts.of(body.location.path).lines)


def retire(store: Store, result: Reconciled, reach: Reach) -> tuple[int, int]:
    """Mark candidates as gone or as cleared by a lesson, and return how many of each.

    Those that the scan was told to leave out go uncounted: nobody looked for them.
    """
    missing = [was for was in result.missing if reach.tried(was)]
    candidates.set_presence(store, result.blurred & {was.id for was in missing}, Presence.BLURRED)
    missing = [was for was in missing if was.id not in result.blurred]
    if not missing:
        return 0, 0
    keys = [was.id for was in missing]
    bodies, identities = candidates.bodies(store, keys), candidates.identities(store, keys)
    decided = decided_ids(store)
    gone: list[str] = []
    left_out: list[str] = []
    cleared: list[Sighting] = []
    for was in missing:
        body, identity = bodies[was.id], identities[was.id]
        if was.presence is Presence.BLURRED:
            if not reach.place_of(body):
                gone.append(was.id)
            continue
        if reach.left_out(was, body):
            # What the auditor has decided stays; the rest leaves the queue, as was asked.
            if was.id not in decided:
                left_out.append(was.id)
            continue
        if at := reach.cleared_at(was, body, identity):
            cleared.append(
                Sighting(
                    candidate=replace(body, location=at),
                    identity=identity,
                    basis=was.basis,
                    since=was.since,
                    presence=Presence.CLEARED,
                )
            )
        else:
            gone.append(was.id)
    candidates.set_presence(store, [*gone, *left_out], Presence.GONE)
    candidates.save(store, cleared)
    before = {was.id for was in missing if was.presence is Presence.CLEARED}
    return len(gone), sum(each.candidate.id not in before for each in cleared)
