"""Scan the tree with the deterministic lanes, and store what they report."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sekterm import __version__
from sekterm.audit.project import Project
from sekterm.audit.shelves import disabled_ids, library_folders, unread_folders
from sekterm.core.errors import InputError
from sekterm.core.events import Progress
from sekterm.core.files import Gap, GapKind, Scope
from sekterm.core.home import private_folder
from sekterm.core.runs import Run, RunStatus
from sekterm.core.scans import ScanEvent, ScanOptions, ScanResult
from sekterm.core.vocabulary import ReviewType
from sekterm.lanes.request import ScanRequest
from sekterm.store import decisions, runs, scans
from sekterm.store.database import pack
from sekterm.store.locks import Lock
from sekterm.store.marks import LESSONS

if TYPE_CHECKING:
    from sekterm.workspace.changes import Changes

_AS_BEFORE = ScanOptions()


def scan(
    project: Project,
    options: ScanOptions = _AS_BEFORE,
    on_event: Callable[[ScanEvent], None] | None = None,
    cancel: Event | None = None,
    choices: Mapping[str, object] | None = None,
) -> ScanResult:
    """A lane that fails is named in the result, and its earlier candidates stay.

    `choices` change the project's details, once the options are known to be usable.
    """
    from sekterm.audit.presets import preset_events
    from sekterm.audit.projects import record_posture
    from sekterm.lanes.scan import run_lanes
    from sekterm.workflow.runner import start_run
    from sekterm.workflow.scan import Scan
    from sekterm.workspace.git import git_facts

    report, cancel = on_event or (lambda _: None), cancel or Event()
    store, workspace = project.store, project.workspace
    diff = options.diff
    if diff is None:
        diff = last_diff(project) if project.details.review is ReviewType.SECURITY else ""
    changes = _changes(project, diff)
    project.attach(None if options.rule_folders is None else _folders(options.rule_folders))
    if choices:
        project.update(**choices)
    with _turn(project, report, cancel) as granted:
        if not granted:
            return ScanResult(run=0, ids=[], cancelled=True)
        request = scan_request(project)
        work = Scan(store, workspace, request, diff=diff, changes=changes, stamp=_stamp(request))
        facts = git_facts(project.root)
        asked = request if options.use_cache else _uncached(request)
        unread = [Gap(request.lanes[0], GapKind.BAD_RULE, text) for text in unread_folders(project)]
        with (
            start_run(store, "scan", commit=facts.commit, branch=facts.branch) as runner,
            closing(run_lanes(asked, cancel)) as events,
        ):
            result = work.run(runner, chain(unread, events, preset_events(project)), report, cancel)
        if not result.cancelled:
            record_posture(project)
    return result


def scan_request(project: Project) -> ScanRequest:
    """What the lanes are asked, given the project's details and the user's settings."""
    from sekterm.review.types import lanes_of

    details, settings = project.details, project.settings
    return ScanRequest(
        root=project.root,
        scope=_without_own_files(project, details.scope),
        lanes=lanes_of(details.review),
        threats=details.threats,
        rule_folders=library_folders(project),
        disabled_rules=disabled_ids(project),
        lessons=tuple(decisions.current(project.store, LESSONS).values()),
        cache=project.cache,
        library_cache=private_folder(settings.home.library_cache),
        advisories=settings.home.advisories,
        workers=settings.workers,
    )


def needs_scan(project: Project) -> bool:
    """Whether the tree, the rules or the project's choices have changed. It reads no file."""
    last, latest = scans.last_scan(project.store), runs.runs(project.store, "scan", 1)
    request = scan_request(project)
    if last is None or latest[0].status is not RunStatus.DONE or last.stamp != _stamp(request):
        return True
    files = project.workspace.files(request.scope)
    digests = {file.path: file.digest for file in scans.files(project.store)}
    return digests.keys() != {file.path for file in files} or any(
        digests[file.path] if file.skipped else file.modified >= last.started for file in files
    )


def last_scan(project: Project) -> Run | None:
    """The latest scan that ran to its end."""
    last = scans.last_scan(project.store)
    return runs.run(project.store, last.run) if last else None


def last_diff(project: Project) -> str:
    """The ref that the latest scan compared with; empty if it was of the whole tree."""
    last = scans.last_scan(project.store)
    return last.diff if last else ""


def rules_run(project: Project) -> list[str]:
    return sorted({rule for lane in scans.lanes(project.store) for rule in lane.rules})


@contextmanager
def _turn(project: Project, report: Callable[[Progress], None], cancel: Event) -> Iterator[bool]:
    """Wait for any other scan of the project, which shares its cache. False if cancelled."""
    lock = Lock(runs.lock_file(project.store, "scan"))
    try:
        while not (granted := lock.acquire(timeout=0.2)) and not cancel.is_set():
            report(Progress("Waiting for another scan", 0, 0))
        yield granted
    finally:
        lock.release()


def _changes(project: Project, ref: str) -> Changes | None:
    from sekterm.workspace.changes import changes_since

    return changes_since(project.workspace, ref) if ref else None


def _folders(given: tuple[Path, ...]) -> tuple[Path, ...]:
    for folder in given:
        if not folder.expanduser().exists():
            raise InputError(f"Cannot find the rules in {folder}. Give a folder or a rule file.")
    return tuple(folder.expanduser().resolve() for folder in given)


def _uncached(request: ScanRequest) -> ScanRequest:
    return replace(request, cache=None, library_cache=None)


def _without_own_files(project: Project, scope: Scope) -> Scope:
    """Leave out sekterm's own folders when they lie in the tree, as under a home folder."""
    home, root = project.settings.home, project.root
    own = [(folder, "/") for folder in (home.data, home.cache)] + [(project.store.path, "*")]
    globs = [
        "/" + re.sub(r"([*?\[\\])", r"\\\1", path.relative_to(root).as_posix()) + ending
        for path, ending in own
        if path != root and path.is_relative_to(root)
    ]
    return replace(scope, exclude=(*scope.exclude, *globs))


def _stamp(request: ScanRequest) -> str:
    from hashlib import blake2b

    from sekterm.graph.cache import stamps

    times = stamps(filter(None, (request.advisories, *request.rule_folders)))
    asked = replace(request, workers=0, disabled_rules=frozenset())
    data = pack((__version__, asked, sorted(request.disabled_rules), times))
    return blake2b(data, digest_size=10).hexdigest()
