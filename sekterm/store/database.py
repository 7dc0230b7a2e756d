"""One project's SQLite file: connections, transactions, and values in and out of it."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from sekterm.core.errors import InputError, SektermError, StepError
from sekterm.store.schema import check_pages, copy_database, damaged, prepare

BUSY_SECONDS = 30
AMONG = "IN (SELECT value FROM json_each(?))"


class Store:
    """Any thread may use it, and any number of processes may have the same file open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._connections: dict[threading.Thread, sqlite3.Connection] = {}
        self._guard = threading.Lock()
        self._verified = False
        try:
            if not path.exists():
                # SQLite gives its journals the permissions of this file.
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            elif not path.is_file():
                raise InputError(f"{path} is not a file. Give --db the project's file.")
            with self._translated():
                prepare(path, BUSY_SECONDS)
        except OSError as error:
            raise InputError(f"Cannot open the project {path}: {error.strerror}.") from error

    @property
    def connection(self) -> sqlite3.Connection:
        """This thread's connection."""
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = self._local.connection = self._connect()
        return connection

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._translated():
            return self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def verify(self) -> None:
        """Read every page once, before this process first writes. Listings never pay for it."""
        if not self._verified:
            with self._translated():
                check_pages(self.connection, self.path)
            self._verified = True

    @contextmanager
    def write(self, durable: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction, which outlasts a crash. An inner block joins the outer one.

        A durable one waits for the disk, so that it outlasts a loss of power too.
        """
        with self._translated():
            connection = self.connection
            if connection.in_transaction:
                yield connection
                return
            self.verify()
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    @contextmanager
    def rehearse(self) -> Iterator[None]:
        """A transaction that is always rolled back, to see what its writes would do."""
        with self.write() as db:
            yield
            db.rollback()

    def copy_to(self, target: Path) -> None:
        try:
            with self._translated():
                copy_database(self.connection, target)
        except OSError as error:
            raise InputError(f"Cannot write {target}: {error.strerror}.") from error

    def get[T](self, key: str, record: type[T]) -> T | None:
        data = self.value("SELECT value FROM records WHERE key = ?", (key,))
        return None if data is None else unpack(data, record)

    def put(self, key: str, record: object) -> None:
        data = pack(record)
        with self.write() as db:
            db.execute(
                "INSERT INTO records VALUES (?, ?) ON CONFLICT DO UPDATE "
                "SET value = excluded.value WHERE value != excluded.value",
                (key, data),
            )

    def version(self) -> int:
        """A number that changes when another thread or process commits."""
        return int(self.value("PRAGMA data_version"))

    def close(self) -> None:
        """A thread that still runs keeps its connection: closing one in use crashes SQLite."""
        self._close_unused()
        self._local.connection = None

    def _close_unused(self) -> None:
        with self._guard:
            for thread in list(self._connections):
                if thread is threading.current_thread() or not thread.is_alive():
                    self._connections.pop(thread).close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.executescript(
            "PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = ON;"
            "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000;"
        )
        self._close_unused()
        with self._guard:
            self._connections[threading.current_thread()] = connection
        return connection

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            explained = _explain(error, self.path)
            if explained is None:
                raise
            raise explained from error
        except UnicodeEncodeError as error:
            raise _not_text(error) from error


def pack(record: object) -> bytes:
    try:
        return _ENCODER.encode(record)
    except UnicodeEncodeError as error:
        raise _not_text(error) from error


def unpack[T](data: bytes, record: type[T]) -> T:
    try:
        value: T = _decoder(record).decode(data)  # type: ignore[arg-type]
    except (msgspec.DecodeError, TypeError, UnicodeDecodeError) as error:
        raise damaged_record(error) from error
    return value


def damaged_record(error: Exception) -> InputError:
    return InputError(f"The project holds a damaged record ({error}). Restore it from a copy.")


def id_list(ids: Iterable[str | int]) -> str:
    """The parameter of `AMONG`, which takes any number of ids."""
    return msgspec.json.encode(list(ids)).decode()


def _encode_path(value: object) -> bytes:
    if isinstance(value, Path):
        return os.fsencode(value)
    raise NotImplementedError(type(value))


def _decode_path(kind: type, value: Any) -> Path:
    if kind is Path:
        return Path(os.fsdecode(value))
    raise NotImplementedError(kind)


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_encode_path)


@cache
def _decoder(record: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(record, dec_hook=_decode_path)


def _not_text(error: UnicodeEncodeError) -> InputError:
    return InputError(f"{error.object[:80]!a} is not valid UTF-8 text. Type it again.")


def _explain(error: sqlite3.DatabaseError, path: Path) -> SektermError | None:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return StepError(
            f"Cannot write to {path}: {error}. Free some disk space and try again; "
            "everything saved earlier is kept."
        )
    if code == sqlite3.SQLITE_BUSY:
        return StepError(f"Another process has kept {path} locked. Try again when it has ended.")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(path, error)
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        return InputError(f"Cannot use {path}: {error}. Check its permissions and its folder's.")
    return None
