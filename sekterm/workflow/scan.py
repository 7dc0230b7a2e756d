"""The scan's two steps: run the lanes, then merge their candidates into the project."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from threading import Event

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.candidates import Candidate
from sekterm.core.clock import now
from sekterm.core.errors import SektermError
from sekterm.core.events import LaneEnded, LaneEvent, Progress
from sekterm.core.files import Gap, GapKind
from sekterm.core.scans import Found, ScanEvent, ScanResult, failure_of
from sekterm.lanes.request import ScanRequest
from sekterm.store import candidates, queue, scans
from sekterm.store.database import Store
from sekterm.workflow.harvest import Harvest
from sekterm.workflow.identity import Identifier, places_of
from sekterm.workflow.leads import current_leads
from sekterm.workflow.merge import merge
from sekterm.workflow.plain import PlainTexts
from sekterm.workflow.reconcile import reconcile
from sekterm.workflow.retire import Reach, retire
from sekterm.workflow.runner import Runner
from sekterm.workflow.tracing import trace
from sekterm.workspace.changes import Changes
from sekterm.workspace.tree import Workspace

STREAM_SECONDS = 0.25


class LanesOutput(Struct, frozen=True):
    files: int
    candidates: int
    routes: int
    gaps: int


class MergeInput(Struct, frozen=True):
    candidates: int
    diff: str


class MergeOutput(Struct, frozen=True):
    candidates: int
    new: int
    gone: int
    cleared: int


class Scan:
    """One scan. Nothing that was stored before it changes until `settle`."""

    def __init__(
        self,
        store: Store,
        workspace: Workspace,
        request: ScanRequest,
        *,
        diff: str = "",
        changes: Changes | None = None,
        stamp: str = "",
    ) -> None:
        self._store = store
        self._request = request
        self._diff = diff
        self._changes = changes
        self._stamp = stamp
        self._started = time.time_ns()
        self._harvest = Harvest()
        self._texts = PlainTexts(workspace)
        self._identifier = Identifier(self._texts, self._harvest.digests)
        self._occupied = candidates.settled_paths(store)

    def run(
        self,
        runner: Runner,
        events: Iterable[LaneEvent],
        on_event: Callable[[ScanEvent], None],
        cancel: Event,
    ) -> ScanResult:
        def lanes(_: object) -> LanesOutput:
            self._stream(events, runner.id, on_event, cancel)
            harvest = self._harvest
            if cancel.is_set():
                runner.interrupt()
            elif failed := [end for end in harvest.ended.values() if end.error]:
                runner.fail(" ".join(map(failure_of, failed)))
            found = sum(map(len, harvest.candidates.values()))
            return LanesOutput(len(harvest.files), found, len(harvest.routes), len(harvest.gaps))

        output = runner.step("lanes", _portable(self._request), LanesOutput, lanes)
        if cancel.is_set():
            runner.interrupt()
            return ScanResult(run=runner.id, ids=[], cancelled=True)
        results: list[ScanResult] = []

        def merged(_: object) -> MergeOutput:
            results.append(result := self.settle(runner.id))
            return MergeOutput(len(result.ids), result.new, result.gone, result.cleared)

        runner.step("merge", MergeInput(output.candidates, self._diff), MergeOutput, merged)
        return results[0]

    def collect(self, events: Iterable[LaneEvent]) -> None:
        """Take in the lanes' results without storing any."""
        for event in self._until_failure(events):
            self._harvest.add(event)

    def settle(self, run: int) -> ScanResult:
        """Merge, match and store in one transaction, so that a crash leaves the last scan."""
        store, harvest = self._store, self._harvest
        unsettled = self._changed_meanwhile()
        reach = Reach(store, harvest, self._request, self._texts, unsettled)
        found = [f for path, fs in harvest.candidates.items() if path not in unsettled for f in fs]
        merged = merge(found)
        self._identifier.prepare(merged, candidates.bases(store))
        with store.write():
            earlier = scans.files(store)
            added = harvest.files.keys() - {file.path for file in earlier}
            trace(store, self._texts, harvest.digests, added)
            if leads := current_leads(store):
                merged = merge(chain(found, leads))
            before = self._reported_before()
            result = reconcile(
                store,
                self._identifier,
                merged,
                run=run,
                keep=self._keeps,
                refresh=before,
                replaces=reach.replaces,
                counts=reach.counts,
            )
            covered = [was for was in result.missing if not self._changes or was.id in before]
            gone, cleared = retire(store, result._replace(missing=covered), reach)
            for lane in {*harvest.ended, *(gap.lane for gap in harvest.gaps)}:
                scans.replace_gaps(store, lane, (gap for gap in harvest.gaps if gap.lane is lane))
            last = scans.LastScan(
                run=run,
                first=scans.last_scan(store) is None,
                ended=now(),
                lessons=self._request.lessons,
                diff=self._diff,
                changed_paths=tuple(sorted(self._changes.lines)) if self._changes else (),
                reported=result.ids if self._changes else None,
                started=self._started,
                stamp=self._stamp,
                disabled=tuple(sorted(self._request.disabled_rules)),
            )
            ended = sorted(harvest.ended.values(), key=lambda end: end.lane.rank)
            scans.save_scan(store, last, harvest.coverage(earlier), ended, harvest.found_routes())
        return ScanResult(
            run=run, ids=result.ids, new=result.new, gone=gone, cleared=cleared, lanes=tuple(ended)
        )

    def _stream(
        self,
        events: Iterable[LaneEvent],
        run: int,
        on_event: Callable[[ScanEvent], None],
        cancel: Event,
    ) -> None:
        waiting: set[str] = set()
        due, task = time.monotonic() + STREAM_SECONDS, ""
        for event in self._until_failure(events):
            if cancel.is_set():
                return
            self._harvest.add(event)
            if isinstance(event, Progress):
                on_event(event)
                # The next task may be silent for long, so nothing waits for it.
                due, task = (due if task in ("", event.task) else 0), event.task
            # In a file that has candidates, only the merge can tell which of them are new.
            elif isinstance(event, Candidate) and event.location.path not in self._occupied:
                waiting.add(event.location.path)
            if waiting and (started := time.monotonic()) > due:
                self._store_early(waiting, run, on_event)
                waiting = set()
                # However large the queue grows, streaming takes a tenth of the time at most.
                ended = time.monotonic()
                due = ended + max(STREAM_SECONDS, 9 * (ended - started))

    def _until_failure(self, events: Iterable[LaneEvent]) -> Iterator[LaneEvent]:
        """If the lanes break off, those that have not ended have failed, and the rest count."""
        cause = "it stopped before its end"
        try:
            yield from events
        except SektermError:
            raise
        except Exception as error:
            cause, self._harvest.complete = repr(error), False
        for lane in self._request.lanes:
            if lane not in self._harvest.ended:
                yield LaneEnded(lane, cause)

    def _store_early(self, paths: set[str], run: int, on_event: Callable[[Found], None]) -> None:
        found = merge(chain.from_iterable(self._harvest.candidates[path] for path in paths))
        self._identifier.prepare(found, ())
        result = reconcile(
            self._store,
            self._identifier,
            found,
            run=run,
            paths=paths,
            provisional=True,
            keep=self._keeps,
        )
        on_event(Found(queue.entries(self._store, result.ids)))

    def _keeps(self, found: Candidate) -> bool:
        if self._changes is None:
            return True
        places = [found.location, *(at for flow in found.flows for at in places_of(flow))]
        return any(map(self._changes.touches, places))

    def _reported_before(self) -> set[str]:
        """Beside its changed lines, a scan of a change covers what its predecessor reported."""
        last = scans.last_scan(self._store)
        return set(last.reported or ()) if last and last.diff == self._diff else set()

    def _changed_meanwhile(self) -> set[str]:
        """Files with stored candidates that were edited during the scan, whose lines now differ."""
        ended = time.time_ns()
        paths = {
            path
            for path in self._occupied
            if self._started < (self._texts.workspace.changed_at(path) or 0) <= ended
        }
        message = "It changed during the scan, so its candidates are the earlier ones. Scan again."
        self._harvest.gaps += [
            Gap(self._request.lanes[0], GapKind.FAILED, message, path) for path in paths
        ]
        return paths


def _portable(request: ScanRequest) -> ScanRequest:
    """Without this machine's paths, as the project may be given to someone else."""
    return replace(
        request,
        root=Path(request.root.name),
        rule_folders=tuple(Path(folder.name) for folder in request.rule_folders),
        cache=None,
        library_cache=None,
        advisories=None,
    )
