"""Runs steps in order, storing each one's typed input and output so that a run can resume."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sekterm.core.errors import InputError, SektermError
from sekterm.core.runs import RunStatus
from sekterm.store import runs
from sekterm.store.database import Store, unpack
from sekterm.store.locks import Lock


class StepLog:
    """Where a step that fans out keeps each item as it finishes."""

    def __init__(self, store: Store, step_id: int) -> None:
        self._store = store
        self.id = step_id

    def save(self, key: str, item: object) -> None:
        runs.save_item(self._store, self.id, key, item)

    def saved[T](self, record: type[T]) -> dict[str, T]:
        """The items that this step has stored, in this attempt or an earlier one."""
        return runs.items(self._store, self.id, record)


class Runner:
    def __init__(self, store: Store, run_id: int) -> None:
        self._store = store
        self.id = run_id
        self.status = RunStatus.DONE
        self.error = ""

    def step[T](self, name: str, given: object, output: type[T], work: Callable[[StepLog], T]) -> T:
        """Do the work, unless this run has already finished it on the same input."""
        step_id, stored = runs.begin_step(self._store, self.id, name, given)
        if stored is not None:
            return unpack(stored, output)
        before = self.status, self.error
        try:
            result = work(StepLog(self._store, step_id))
        except BaseException as error:
            status, message = _outcome(error)
            # The failure may be the store's own, and must not be hidden by a second one.
            with suppress(SektermError):
                runs.end_step(self._store, step_id, status, None, message)
            raise
        if (self.status, self.error) == before:
            runs.end_step(self._store, step_id, RunStatus.DONE, result, "")
        else:
            runs.end_step(self._store, step_id, self.status, result, self.error)
        return result

    def fail(self, message: str) -> None:
        """Mark the run, and the step that calls this, as failed, and go on."""
        self.status, self.error = RunStatus.FAILED, message

    def interrupt(self) -> None:
        """Mark the run, and the step that calls this, as unfinished."""
        self.status = RunStatus.INTERRUPTED


@contextmanager
def start_run(
    store: Store, kind: str, *, commit: str = "", branch: str = "", resume: int | None = None
) -> Iterator[Runner]:
    with store.write():
        runs.close_abandoned(store)
        run_id = runs.run(store, resume).id if resume else runs.add_run(store, kind, commit, branch)
        lock_file = runs.run_lock(store, run_id)
        lock = Lock(lock_file)
        if not lock.acquire(timeout=0.2):
            raise InputError(f"Run {run_id} is still going on. Wait for it, or stop it first.")
        runs.set_run_status(store, run_id, RunStatus.RUNNING)
    runner = Runner(store, run_id)
    try:
        yield runner
    except BaseException as error:
        with suppress(SektermError):
            runs.set_run_status(store, run_id, *_outcome(error))
        raise
    else:
        runs.set_run_status(store, run_id, runner.status, runner.error)
    finally:
        lock.release()
        with suppress(OSError):
            lock_file.unlink()


def _outcome(error: BaseException) -> tuple[RunStatus, str]:
    if not isinstance(error, Exception):
        return RunStatus.INTERRUPTED, ""
    return RunStatus.FAILED, str(error) or type(error).__name__
