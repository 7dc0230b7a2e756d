"""Locks between processes, which the system frees when their holder dies."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path


class Lock:
    """An empty SQLite file in an exclusive transaction: a file lock on every platform."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._holder: sqlite3.Connection | None = None

    def acquire(self, timeout: float = 0) -> bool:
        if not self._path.exists():
            os.close(os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600))
        holder = sqlite3.connect(self._path, timeout=timeout, isolation_level=None)
        try:
            holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            holder.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
        self._holder = holder
        return True

    def release(self) -> None:
        if self._holder is not None:
            self._holder.close()
            self._holder = None

    def is_held(self) -> bool:
        if not self._path.exists():
            return False
        with closing(sqlite3.connect(self._path, timeout=0)) as probe:
            try:
                probe.execute("SELECT 1 FROM sqlite_schema")
            except sqlite3.OperationalError:
                return True
        return False
