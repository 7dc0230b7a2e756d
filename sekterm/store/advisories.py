"""The offline OSV database: one SQLite file that every project reads."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from sekterm.core.dependencies import Advisory, AdvisoryStock, Affected, Ecosystem
from sekterm.core.errors import InputError

_SCHEMA = """
CREATE TABLE IF NOT EXISTS advisory (id TEXT PRIMARY KEY, modified TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS affected (
    advisory TEXT NOT NULL, ecosystem TEXT NOT NULL, name TEXT NOT NULL, record BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS affected_by_package ON affected (ecosystem, name);
CREATE INDEX IF NOT EXISTS affected_by_advisory ON affected (advisory);
CREATE TABLE IF NOT EXISTS stock (
    ecosystem TEXT PRIMARY KEY, advisories INTEGER NOT NULL, newest TEXT NOT NULL,
    imported TEXT NOT NULL
);
"""
_KEEP_NEWER = """
INSERT INTO advisory VALUES (?, ?)
ON CONFLICT (id) DO UPDATE SET modified = excluded.modified WHERE excluded.modified >= modified
"""
_TAKE_STOCK = """
INSERT OR REPLACE INTO stock
SELECT :ecosystem, count(*),
    iif(avg(modified > '1970') > 0.5, substr(max(modified), 1, 10), ''), :today
FROM advisory
WHERE id IN (SELECT advisory FROM affected WHERE ecosystem = :ecosystem)
"""
_decode = msgspec.msgpack.Decoder(Affected).decode


def add_advisories(file: Path, advisories: Iterable[Advisory], today: str) -> int:
    """Store them all or, if reading one fails, none. Gives how many were new or replaced."""
    stored = 0
    touched: set[str] = set()
    with _connect(file) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA cache_size = -64000; {_SCHEMA}")
        with db:
            for advisory in advisories:
                if not db.execute(_KEEP_NEWER, (advisory.id, advisory.modified)).rowcount:
                    continue
                replaced = "DELETE FROM affected WHERE advisory = ? RETURNING ecosystem"
                touched.update(row[0] for row in db.execute(replaced, (advisory.id,)))
                db.executemany(
                    "INSERT INTO affected VALUES (?,?,?,?)", map(_row, advisory.affected)
                )
                touched.update(each.ecosystem.value for each in advisory.affected)
                stored += bool(advisory.affected)
            db.executemany(_TAKE_STOCK, [{"ecosystem": each, "today": today} for each in touched])
    return stored


def stock(file: Path | None) -> list[AdvisoryStock]:
    if file is None or not file.is_file():
        return []
    with _connect(file) as db:
        rows = db.execute("SELECT * FROM stock WHERE advisories ORDER BY lower(ecosystem)")
        return [
            AdvisoryStock(Ecosystem(ecosystem), count, newest, imported)
            for ecosystem, count, newest, imported in rows
        ]


def affecting(file: Path, ecosystem: Ecosystem, keys: Iterable[str]) -> dict[str, list[Affected]]:
    """What is known against any version of these packages, by `Ecosystem.key`."""
    query = """SELECT name, record FROM affected
        WHERE ecosystem = ? AND name IN (SELECT value FROM json_each(?)) ORDER BY advisory"""
    found = defaultdict(list)
    with _connect(file) as db:
        names = msgspec.json.encode(list(keys)).decode()
        for key, record in db.execute(query, (ecosystem.value, names)):
            found[key].append(_decode(record))
    return found


def _row(affected: Affected) -> tuple[str, str, str, bytes]:
    ecosystem = affected.ecosystem
    record = msgspec.msgpack.encode(affected)
    return affected.id, ecosystem.value, ecosystem.key(affected.name), record


@contextmanager
def _connect(file: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(file, timeout=60)) as db:
            yield db
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise InputError(
            f"The advisory database {file} cannot be used: {error}. "
            "If it is damaged, delete it and import the advisories again."
        ) from error
