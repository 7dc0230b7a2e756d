"""Scans and model runs: long work that reports as it goes, and that no key waits for."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any

from sekterm.core.events import Progress
from sekterm.tui.kit.shell import Shell


@dataclass
class Job:
    name: str
    on_events: Callable[[list[Any]], object]
    progress: Progress | None = None
    cancel: threading.Event = field(default_factory=threading.Event)
    events: deque[object] = field(default_factory=deque)

    def report(self, event: object) -> None:
        """Called in the job's thread. The screens take the events in batches."""
        if isinstance(event, Progress):
            self.progress = event
        else:
            self.events.append(event)

    def deliver(self) -> None:
        if batch := [self.events.popleft() for _ in range(len(self.events))]:
            self.on_events(batch)


class Jobs:
    def __init__(self, shell: Shell, after_each: Callable[[], object]) -> None:
        self._shell = shell
        self._after_each = after_each
        self.running: dict[str, Job] = {}
        self._latest: dict[str, Future[Any]] = {}
        self._waiting: defaultdict[str, deque[Callable[[], None]]] = defaultdict(deque)

    def start[T](
        self,
        name: str,
        work: Callable[[Job], T],
        then: Callable[[T], object],
        on_events: Callable[[list[Any]], object] = lambda events: None,
    ) -> None:
        """A job waits its turn behind others of its name."""
        if name in self.running:
            self._waiting[name].append(lambda: self.start(name, work, then, on_events))
            self._shell.say(f"That will follow the {name} that is running.")
            return
        job = self.running[name] = Job(name, on_events)

        def ended() -> None:
            del self.running[name]
            if self._waiting[name]:
                self._waiting[name].popleft()()
            job.deliver()
            self._after_each()

        self._latest[name] = self._shell.aside(lambda: work(job), then, ended)

    def deliver(self) -> None:
        for job in list(self.running.values()):
            job.deliver()

    def cancel(self) -> None:
        self._waiting.clear()
        for job in self.running.values():
            job.cancel.set()

    def wind_down(self, patience: float) -> None:
        """Cancel them, and give them so many seconds to store what they have."""
        self.cancel()
        wait(self._latest.values(), patience)
