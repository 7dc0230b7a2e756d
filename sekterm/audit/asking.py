"""What every operation that asks a model sets up first."""

import asyncio
from collections.abc import Callable, Coroutine
from threading import Event
from typing import Any, Self, TypeVar

from sekterm.audit.model import model_names
from sekterm.audit.project import Project
from sekterm.audit.scan import scan_request
from sekterm.core.settings import Settings
from sekterm.core.triage import Notice, TriageEvent, TriageOptions
from sekterm.evidence.source import Source
from sekterm.library.prompts import load_prompts
from sekterm.library.rules import load_rules
from sekterm.llm.budget import Budget
from sekterm.llm.live import LiveAsker
from sekterm.llm.questions import CallLog
from sekterm.matchers.file import FileMatcher
from sekterm.workflow.triage.plan import Plan

T = TypeVar("T")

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

    def live(
        self, log: CallLog, budget: Budget | None, emit: Callable[[TriageEvent], None]
    ) -> LiveAsker:
        self._askers.append(LiveAsker(log, budget or Budget(None), lambda text: emit(Notice(text))))
        return self._askers[-1]

    def wait(self, work: Coroutine[Any, Any, T]) -> T:
        """Raises asyncio.CancelledError soon after `cancel` is set."""
        return self._loop.run(self._watch(work))

    async def _watch(self, work: Coroutine[Any, Any, T]) -> T:
        task = asyncio.ensure_future(work)
        try:
            while not task.done() and not self._cancel.is_set():
                await asyncio.wait([task], timeout=_POLL_SECONDS)
        finally:
            task.cancel()
            await asyncio.wait([task])
        return task.result()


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


def masked_source(project: Project) -> Source:
    """Masked by the auditor's own secret rules too, whether they are enabled or not."""
    request = scan_request(project)
    rules = load_rules(request.rule_folders, (), request.library_cache)
    return Source(project.workspace.read, FileMatcher(rules).mask)
