"""What every operation that asks a model sets up first."""

import asyncio
from collections.abc import Coroutine
from functools import cache
from threading import Event
from typing import Any, Self

from sekterm.audit import queue
from sekterm.audit.anchors import masker
from sekterm.audit.model import model_names
from sekterm.audit.project import Project
from sekterm.audit.reuse import holds_unrelated_code
from sekterm.audit.scan import last_diff, last_scan, needs_scan, scan
from sekterm.core.errors import InputError
from sekterm.core.events import Progress
from sekterm.core.files import FileStatus
from sekterm.core.scans import ScanOptions
from sekterm.core.settings import Settings
from sekterm.core.triage import Emit, Notice, TriageOptions
from sekterm.evidence.source import Source
from sekterm.library.prompts import load_prompts
from sekterm.llm.budget import Budget
from sekterm.llm.live import LiveAsker
from sekterm.llm.questions import Asker, CallLog
from sekterm.store import scans
from sekterm.workflow.triage.plan import Models, Plan
from sekterm.workflow.triage.session import Session

_POLL_SECONDS = 0.05


class Asking:
    """An event loop for a synchronous operation, so that cancelling ends calls at once."""

    def __init__(self, cancel: Event | None) -> None:
        self._cancel = cancel or Event()
        self._loop = asyncio.Runner()
        self._askers: list[LiveAsker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._loop:
            for asker in self._askers:
                self._loop.run(asker.close())

    def live(self, log: CallLog, budget: Budget | None, emit: Emit) -> LiveAsker:
        self._askers.append(LiveAsker(log, budget or Budget(None), lambda text: emit(Notice(text))))
        return self._askers[-1]

    def check(self) -> None:
        """Raises asyncio.CancelledError if `cancel` is set, for work outside the loop."""
        if self._cancel.is_set():
            raise asyncio.CancelledError

    def wait[T](self, work: Coroutine[Any, Any, T]) -> T:
        """Raises asyncio.CancelledError soon after `cancel` is set."""
        return self._loop.run(self._watch(work))

    async def _watch[T](self, work: Coroutine[Any, Any, T]) -> T:
        task = asyncio.ensure_future(work)
        try:
            while not task.done() and not self._cancel.is_set():
                await asyncio.wait([task], timeout=_POLL_SECONDS)
        finally:
            task.cancel()
            await asyncio.wait([task])
        return task.result()


def refresh(project: Project, emit: Emit, cancel: Event | None) -> None:
    """Evidence is cut from the tree by line numbers, so these must be today's."""
    only_imported = last_scan(project) is None and queue.entries(project)
    if only_imported or not needs_scan(project):
        return
    if holds_unrelated_code(project):
        raise InputError(f"{project.root} now holds other code. Run `sekterm scan` on it first.")

    def progress(event: object) -> None:
        if isinstance(event, Progress):
            emit(event)

    result = scan(project, ScanOptions(diff=last_diff(project)), progress, cancel)
    if result.failures:
        emit(Notice(result.failure_text))


def plan_for(settings: Settings, options: TriageOptions) -> Plan:
    model, sceptic_model = model_names(settings)
    return Plan(
        options=options,
        model=model,
        sceptic_model=sceptic_model,
        window=settings.window,
        cvss_version=settings.cvss_version,
        prompts=load_prompts(settings.home.library),
    )


def session_for(project: Project, plan: Plan, models: Models, asker: Asker, emit: Emit) -> Session:
    @cache
    def paths() -> list[str]:
        return [f.path for f in scans.files(project.store) if f.status is not FileStatus.SKIPPED]

    return Session(
        plan=plan,
        models=models,
        asker=asker,
        source=Source(project.workspace.read, masker(project)),
        paths=paths,
        concurrency=project.settings.concurrency,
        emit=emit,
    )
