"""Runs, their steps, and the items of a step that fans out."""

from pathlib import Path

from sekterm.core.clock import now
from sekterm.core.errors import InputError
from sekterm.core.runs import Run, RunStatus, Step
from sekterm.store.database import Store, pack, unpack
from sekterm.store.locks import Lock

_RUNS = "SELECT id, kind, status, started, ended, commit_id, branch, error FROM runs"


def lock_file(store: Store, name: str) -> Path:
    return store.path.with_name(f"{store.path.name}-{name}.lock")


def run_lock(store: Store, run_id: int) -> Path:
    """Held while a run goes on. A run whose lock is free has lost its process."""
    return lock_file(store, f"run{run_id}")


def add_run(store: Store, kind: str, commit: str, branch: str) -> int:
    with store.write():
        return int(
            store.value(
                "INSERT INTO runs (kind, status, started, commit_id, branch) "
                "VALUES (?, ?, ?, ?, ?) RETURNING id",
                (kind, RunStatus.RUNNING, now(), commit, branch),
            )
        )


def set_run_status(store: Store, run_id: int, status: RunStatus, error: str = "") -> None:
    ended = "" if status is RunStatus.RUNNING else now()
    with store.write() as db:
        db.execute(
            "UPDATE runs SET status = ?, ended = ?, error = ? WHERE id = ?",
            (status, ended, error, run_id),
        )


def close_abandoned(store: Store) -> None:
    """Record the end of each run whose process died, and remove its lock file."""
    with store.write() as db:
        for (run_id,) in store.rows("SELECT id FROM runs WHERE status = ?", (RunStatus.RUNNING,)):
            if run(store, run_id).status is RunStatus.INTERRUPTED:
                db.execute(
                    "UPDATE runs SET status = ? WHERE id = ?", (RunStatus.INTERRUPTED, run_id)
                )
                run_lock(store, run_id).unlink(missing_ok=True)


def runs(store: Store, kind: str = "", limit: int = -1) -> list[Run]:
    """The newest first."""
    rows = store.rows(f"{_RUNS} WHERE ? IN ('', kind) ORDER BY id DESC LIMIT ?", (kind, limit))
    return [_run(store, *row) for row in rows]


def run(store: Store, run_id: int) -> Run:
    rows = store.rows(f"{_RUNS} WHERE id = ?", (run_id,)) if 0 < run_id < 2**63 else []
    if not rows:
        raise InputError(f"There is no run {run_id}. `sekterm runs` lists them.")
    return _run(store, *rows[0])


def begin_step(store: Store, run_id: int, name: str, given: object) -> tuple[int, bytes | None]:
    """The step's id, and its output if it has already finished on the same input."""
    data = pack(given)
    with store.write():
        rows = store.rows(
            "SELECT id, output FROM steps WHERE run = ? AND name = ? AND status = ? AND input = ?",
            (run_id, name, RunStatus.DONE, data),
        )
        rows = rows or store.rows(
            "INSERT INTO steps (run, name, status, started, input) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET status = excluded.status, input = excluded.input, "
            "ended = '', error = '', output = NULL RETURNING id, output",
            (run_id, name, RunStatus.RUNNING, now(), data),
        )
    step_id, output = rows[0]
    return step_id, output


def end_step(store: Store, step_id: int, status: RunStatus, output: object, error: str) -> None:
    with store.write() as db:
        db.execute(
            "UPDATE steps SET status = ?, ended = ?, output = ?, error = ? WHERE id = ?",
            (status, now(), pack(output), error, step_id),
        )


def steps(store: Store, run_id: int) -> list[Step]:
    alive = run(store, run_id).status is RunStatus.RUNNING
    rows = store.rows(
        "SELECT id, name, status, started, ended, error, "
        "(SELECT count(*) FROM step_items WHERE step = steps.id) "
        "FROM steps WHERE run = ? ORDER BY id",
        (run_id,),
    )
    return [
        Step(step_id, run_id, name, _status(status, alive), *rest)
        for step_id, name, status, *rest in rows
    ]


def step_input[T](store: Store, step_id: int, record: type[T]) -> T:
    return unpack(store.value("SELECT input FROM steps WHERE id = ?", (step_id,)), record)


def step_output[T](store: Store, step_id: int, record: type[T]) -> T | None:
    data = store.value("SELECT output FROM steps WHERE id = ?", (step_id,))
    return None if data in (None, pack(None)) else unpack(data, record)


def save_item(store: Store, step_id: int, key: str, item: object) -> None:
    with store.write() as db:
        db.execute("REPLACE INTO step_items VALUES (?, ?, ?)", (step_id, key, pack(item)))


def items[T](store: Store, step_id: int, record: type[T]) -> dict[str, T]:
    rows = store.rows("SELECT key, value FROM step_items WHERE step = ? ORDER BY rowid", (step_id,))
    return {key: unpack(data, record) for key, data in rows}


def _run(store: Store, run_id: int, kind: str, status: str, *rest: str) -> Run:
    alive = status == RunStatus.RUNNING and Lock(run_lock(store, run_id)).is_held()
    return Run(run_id, kind, _status(status, alive), *rest)


def _status(stored: str, alive: bool) -> RunStatus:
    status = RunStatus(stored)
    return RunStatus.INTERRUPTED if status is RunStatus.RUNNING and not alive else status
