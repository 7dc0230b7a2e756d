"""Survey files in worker processes. A parser can crash, so even one file is parsed in one."""

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.process import BaseProcess

import msgspec
from msgspec.structs import replace

from sekterm.core.files import Gap, GapKind
from sekterm.core.text import decode
from sekterm.core.vocabulary import Lane
from sekterm.graph.jobs import Depth, Job, Survey, unread
from sekterm.graph.survey import Surveyor
from sekterm.library.rule import RuleSet
from sekterm.workspace.tree import Workspace

_MOST_WORKERS = 16
_BYTES_PER_WORKER = 500_000_000
_BATCH_BYTES = 150_000
_BATCH_FILES = 48
_RECURSION_LIMIT = 4000
_SECONDS_PER_BATCH = 30
_BYTES_PER_SECOND = 20_000
"""Only a parser that has lost its way takes longer than both together."""
_SECONDS_PER_POLL = 0.2
_LEAST_WORKERS = 2
"""Even a few files can be in two languages."""
_CRASHED = "the parser crashed or hung on this file"

_decode = msgspec.msgpack.Decoder(list[Survey | None]).decode
_surveyor: Surveyor


def prepare_workers() -> None:
    """Call this before a full-screen application takes over the standard streams."""
    # A new interpreter would otherwise import from its working folder, which may be the tree.
    os.environ["PYTHONSAFEPATH"] = "1"
    if os.name == "posix":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()


def worker_count() -> int:
    return max(1, min(os.process_cpu_count() or 1, _MOST_WORKERS, _memory() // _BYTES_PER_WORKER))


def _memory() -> int:
    known = hasattr(os, "sysconf")
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") if known else sys.maxsize


class Workers:
    def __init__(
        self,
        workspace: Workspace,
        rules: RuleSet,
        flow: bool,
        count: int,
        surveyor: type[Surveyor] = Surveyor,
        cancel: threading.Event | None = None,
    ) -> None:
        self._setup = (surveyor, workspace, rules, flow)
        self._count = count or worker_count()
        self._cancel = cancel
        self._pool: ProcessPoolExecutor | None = None

    def start(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, Survey | None]]:
        """Hand the jobs out now. Their results come in order."""
        batches = list(_batches(jobs))
        return self._collect(batches, self._submit(batches))

    def call(self, function: Callable[..., bytes], *args: object) -> Task:
        """Start other work in the same processes. The function first gets the tree's `Texts`."""
        return Task(lambda: self._send(self._count, _call, function, *args), self.close)

    def _submit(self, batches: list[list[Job]]) -> list[Future[bytes]]:
        count = max(len(batches), _LEAST_WORKERS)
        return [self._send(count, _survey, batch) for batch in batches]

    def _send(self, count: int, function: Callable[..., bytes], *args: object) -> Future[bytes]:
        if self._pool is None:
            # Forking is many times quicker, but safe only while there is no other thread.
            fork = sys.platform == "linux" and threading.active_count() == 1
            if fork:
                decode(b"Workers inherit the tables that a first call loads.")
            else:
                prepare_workers()
            context = multiprocessing.get_context("fork" if fork else "spawn")
            self._pool = ProcessPoolExecutor(min(self._count, count), context, _set_up, self._setup)
        try:
            return self._pool.submit(function, *args)
        except BrokenProcessPool as error:
            failed: Future[bytes] = Future()
            failed.set_exception(error)
            return failed

    def _collect(
        self, batches: list[list[Job]], futures: list[Future[bytes]]
    ) -> Iterator[tuple[Job, Survey | None]]:
        for index, batch in enumerate(batches):
            surveys = self._result(futures[index])
            futures[index] = Future()
            if surveys is None:
                surveys = [self._alone(job) for job in batch]
                self.close()
                futures[index + 1 :] = self._submit(batches[index + 1 :])
            yield from zip(batch, surveys, strict=True)

    def _result(self, future: Future[bytes]) -> list[Survey | None] | None:
        while not (future.done() or wait([future], _SECONDS_PER_POLL).done):
            if self._cancel and self._cancel.is_set():
                raise CancelledError
        try:
            return _decode(future.result())
        except BrokenProcessPool, CancelledError, MemoryError:
            self.close()
            return None

    def _alone(self, job: Job) -> Survey | None:
        if (result := self._result(*self._submit([[job]]))) is not None:
            return result[0]
        result = self._result(*self._submit([[Job(job.file, Depth.SECRETS)]]))
        survey = (result and result[0]) or unread(job.file, _CRASHED)
        survey.coverage = replace(survey.coverage, reason=_CRASHED)
        survey.gaps += (Gap(Lane.FLOW, GapKind.FAILED, f"{_CRASHED.capitalize()}.", job.file.path),)
        return survey

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            # `shutdown` would wait for the batches in hand, which may never end. `kill_workers`
            # leaves the pool's thread running, so the next workers could not be forked.
            for process in list(pool._processes.values()):
                process.kill()
            # One killed in the middle of a reply would leave the pool waiting for the rest of it.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]
            pool.shutdown(cancel_futures=True)


class Task:
    """One call in a worker. It is made again if some file's parser took the workers down."""

    def __init__(self, send: Callable[[], Future[bytes]], reset: Callable[[], None]) -> None:
        self._send, self._reset = send, reset
        self._future, self._repeated = send(), False

    def poll(self) -> bytes | None:
        """The result; None if a short wait does not bring it."""
        try:
            return self._future.result(_SECONDS_PER_POLL)
        except TimeoutError:
            return None
        except BrokenProcessPool, CancelledError:
            if self._repeated:
                raise
            self._reset()
            self._future, self._repeated = self._send(), True
            return None


def _batches(jobs: Sequence[Job]) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        batch.append(job)
        size += job.file.size if job.depth else job.file.size // 8
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _set_up(surveyor: type[Surveyor], workspace: Workspace, rules: RuleSet, flow: bool) -> None:
    global _surveyor
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.disable()  # A crash here is expected now and then, and coverage reports it.
    sys.setrecursionlimit(_RECURSION_LIMIT)
    if sys.platform == "linux":
        import resource

        # A parser that runs away ends as a crash, before it takes the machine with it.
        most = min(n for n in (_memory() // 2, *resource.getrlimit(resource.RLIMIT_DATA)) if n > 0)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    gc.freeze()
    gc.set_threshold(2_000_000)
    threading.Thread(target=_follow, args=[multiprocessing.parent_process()], daemon=True).start()
    _surveyor = surveyor(workspace, rules, flow)


def _follow(parent: BaseProcess) -> None:
    """End when the parent does, even if it was killed."""
    parent.join()
    os._exit(1)


def _call(function: Callable[..., bytes], *args: object) -> bytes:
    return function(_surveyor.texts(), *args)


def _survey(batch: list[Job]) -> bytes:
    seconds = _SECONDS_PER_BATCH + sum(job.file.size for job in batch) / _BYTES_PER_SECOND
    with open(os.devnull, "wb") as nowhere:
        # This watchdog needs no lock of the interpreter's, which a hung parser would hold.
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            return msgspec.msgpack.encode([_surveyor.survey(job) for job in batch])
        finally:
            faulthandler.cancel_dump_traceback_later()
