"""Numbered migrations, and the checks that a file passes before anything is written to it."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sekterm.core.errors import InputError

APPLICATION_ID = 0x53454B54
MIGRATIONS = Path(__file__).with_name("migrations")


def prepare(path: Path, timeout: float) -> None:
    """Bring the file to this release's schema, or refuse it and leave it as it is."""
    folders = sorted(MIGRATIONS.iterdir())
    with closing(sqlite3.connect(path, timeout=timeout, isolation_level=None)) as db:
        db.execute("PRAGMA trusted_schema = OFF")
        db.execute("BEGIN")
        version = _checked_version(db, path, len(folders))
        db.commit()
        if version == len(folders):
            _check_tables(db, path, folders)
            _use_wal(db, timeout)
            return
        if version:
            check_pages(db, path)
            copy_database(db, path.with_name(f"{path.name}.v{version}.bak"))
        db.execute("BEGIN IMMEDIATE")
        # Another process may have migrated the file while this one waited for the lock.
        _migrate(db, folders[_checked_version(db, path, len(folders)) :])
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(folders)}")
        db.commit()
        _use_wal(db, timeout)


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy as one private file, whole or not at all."""
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            source.backup(copy)
            # Free pages still hold whatever was deleted.
            copy.executescript("PRAGMA journal_mode = DELETE; VACUUM")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    """Writing to a damaged file could destroy what can still be recovered from it."""
    (problem,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if problem != "ok":
        raise damaged(path, problem.splitlines()[-1])


def damaged(path: Path, cause: object) -> InputError:
    return InputError(
        f"{path} is damaged or is no project ({cause}), and was left as it is. "
        "Restore it from a copy, or move it away to start again."
    )


def _check_tables(db: sqlite3.Connection, path: Path, folders: list[Path]) -> None:
    columns = (
        "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c "
        "WHERE t.type = 'table'"
    )
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        _migrate(model, folders)
        missing = set(model.execute(columns)) - set(db.execute(columns))
    if missing:
        raise damaged(path, f"it lacks {'.'.join(min(missing))}")


def _migrate(db: sqlite3.Connection, folders: list[Path]) -> None:
    for folder in folders:
        for script in sorted(folder.glob("*.sql")):
            _execute(db, script.read_text("utf-8"))


def _checked_version(db: sqlite3.Connection, path: Path, latest: int) -> int:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    objects = db.execute("SELECT type, name, rootpage FROM sqlite_schema").fetchall()
    if not objects and not application and not version:
        return 0
    if application != APPLICATION_ID or version < 1:
        raise InputError(f"{path} is not a sekterm project, and was left as it is.")
    if version > latest:
        raise InputError(
            f"{path} was made by a newer sekterm, and was left as it is. Upgrade to open it."
        )
    # Triggers, views and virtual tables have no pages. They would run SQL that we did not write.
    for kind, name, root_page in objects:
        if not root_page:
            raise InputError(
                f"{path} holds the {kind} `{name}`, which sekterm did not write. "
                "It was left as it is: ask its sender for an untouched copy."
            )
    return int(version)


def _use_wal(db: sqlite3.Connection, timeout: float) -> None:
    # SQLite does not wait for the lock that a change of journal mode needs.
    deadline = time.monotonic() + timeout
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            code = error.sqlite_errorcode & 0xFF
            # An archived copy can still be read, and the first write says what is wrong.
            if code == sqlite3.SQLITE_READONLY:
                return
            if code != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def _execute(db: sqlite3.Connection, script: str) -> None:
    # `executescript` would commit first, and a migration must be one transaction.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
