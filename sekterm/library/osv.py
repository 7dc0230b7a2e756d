"""Read advisories in the OSV format from zips, folders and single files."""

import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec import Struct

from sekterm.core.dependencies import Advisory, Affected, Boundary, Ecosystem
from sekterm.core.errors import InputError
from sekterm.core.events import Progress
from sekterm.core.scoring import score, severity_of
from sekterm.core.text import decode, one_line, window
from sekterm.core.vocabulary import Severity
from sekterm.library.documents import parse_yaml

RECORD_LIMIT = 32 << 20
_SUFFIXES = (".json", ".yaml", ".yml")
_NULLS = ("", "~", "null")
_ECOSYSTEMS = {ecosystem.lower(): ecosystem for ecosystem in Ecosystem}
_RATINGS = {"moderate": Severity.MEDIUM, **{severity.value: severity for severity in Severity}}

type _Entry = tuple[str, Callable[[], IO[bytes]]]


class _Score(Struct):
    type: str = ""
    score: str = ""


class _Package(Struct):
    ecosystem: str = ""
    name: str = ""


class _Range(Struct):
    type: str = ""
    events: tuple[Boundary, ...] = ()


class _Affected(Struct):
    package: _Package | None = None
    ranges: tuple[_Range, ...] | None = None
    versions: tuple[str, ...] | None = None
    severity: tuple[_Score, ...] | None = None
    ecosystem_specific: dict[str, Any] | None = None
    database_specific: dict[str, Any] | None = None


class _Record(Struct):
    id: str
    modified: str = ""
    published: str | None = None
    withdrawn: str | None = None
    aliases: tuple[str, ...] | None = None
    summary: str | None = None
    details: str | None = None
    severity: tuple[_Score, ...] | None = None
    affected: tuple[_Affected, ...] | None = None
    database_specific: dict[str, Any] | None = None


def read_advisories(source: Path, on_progress: Callable[[Progress], None]) -> Iterator[Advisory]:
    """Every advisory in the source. JSON and YAML files of another kind are passed over."""
    found = False
    try:
        with _entries(source) as entries:
            for done, (name, opener) in enumerate(entries):
                if done % 500 == 0:
                    on_progress(Progress(source.name, done, len(entries)))
                if record := _record(name, opener):
                    found = True
                    yield _advisory(record)
            on_progress(Progress(source.name, len(entries), len(entries)))
    except OSError as error:
        raise InputError(f"Cannot read {error.filename or source}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise InputError(f"{source.name} is no readable zip: {error}. Fetch it again.") from error
    if not found:
        raise InputError(f"{source} holds no OSV advisory. Give an all.zip or a folder of records.")


@contextmanager
def _entries(source: Path) -> Iterator[list[_Entry]]:
    if source.is_dir():
        yield [_file(path) for path in _walk(source, _SUFFIXES)]
    elif source.suffix.lower() in _SUFFIXES:
        yield [_file(source)]
    else:
        with zipfile.ZipFile(source) as archive:
            yield [
                (f"{source.name}: {member.filename}", partial(archive.open, member))
                for member in archive.infolist()
                if member.filename.lower().endswith(_SUFFIXES)
                and not any(map(_is_set_aside, member.filename.split("/")))
            ]


def find_sources(path: Path) -> list[Path]:
    """A folder of zips, which is how osv-scanner keeps its copy, stands for those zips."""
    zips = list(_walk(path, (".zip",)))
    return [*zips, path] if not zips or any(_walk(path, _SUFFIXES)) else zips


def _walk(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_set_aside(name))
        for name in sorted(names):
            path = Path(parent, name)
            if name.lower().endswith(suffixes) and not _is_set_aside(name) and path.is_file():
                yield path


def _is_set_aside(name: str) -> bool:
    """A clone of a database also holds its CI's files and its tests' made-up records."""
    return name.startswith(".") or name == "testdata"


def _file(path: Path) -> _Entry:
    return str(path), lambda: path.open("rb")


def _record(name: str, opener: Callable[[], IO[bytes]]) -> _Record | None:
    with opener() as file:
        data = file.read(RECORD_LIMIT + 1)
    if len(data) > RECORD_LIMIT:
        raise InputError(f"{name} is over {RECORD_LIMIT >> 20} MB, too large for an advisory.")
    try:
        fields = _fields(name, data)
        if not isinstance(fields, dict) or not fields.keys() & {"affected", "withdrawn"}:
            return None
        return msgspec.convert(fields, _Record)
    except (ValueError, InputError, msgspec.MsgspecError, RecursionError) as error:
        cause = one_line(str(error))
        raise InputError(f"{name} is no valid advisory: {cause}. Fix or remove it.") from error


def _fields(name: str, data: bytes) -> object:
    if name.lower().endswith(".json"):
        return json.loads(data)
    # Every scalar stays a string, so that the version 2.10 does not become 2.1.
    return _without_nulls(parse_yaml(decode(data), typed=False))


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each not in _NULLS}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def _advisory(record: _Record) -> Advisory:
    modified = max(record.modified, record.published or "")
    if record.withdrawn:
        return Advisory(record.id, max(modified, record.withdrawn), ())
    summary = window(one_line((record.summary or record.details or "")[:400]), width=200)
    affected = tuple(
        Affected(
            record.id,
            ecosystem,
            each.package.name,
            record.aliases or (),
            summary,
            _severity(record, each),
            tuple(span.events for span in each.ranges or () if span.type != "GIT"),
            each.versions or (),
            _modules(each),
        )
        for each in record.affected or ()
        if each.package and (ecosystem := _ecosystem(each.package))
    )
    return Advisory(record.id, modified, affected)


def _ecosystem(package: _Package) -> Ecosystem | None:
    """None for one that no manifest here names, such as a Linux distribution."""
    return _ECOSYSTEMS.get(package.ecosystem.partition(":")[0].strip().lower())


def _severity(record: _Record, affected: _Affected) -> Severity | None:
    if record.id.startswith("MAL-"):
        return Severity.CRITICAL
    rating = str((record.database_specific or {}).get("severity")).lower()
    scored = (_scored(each.score) for each in affected.severity or record.severity or ())
    # RustSec's notices that a crate is unmaintained or unsound.
    notice = Severity.LOW if (affected.database_specific or {}).get("informational") else None
    return _RATINGS.get(rating) or next(filter(None, scored), notice)


@lru_cache(maxsize=8192)
def _scored(vector: str) -> Severity | None:
    """CVSS 3.0, which OSV also allows, has the base metrics and the weights of 3.1."""
    try:
        return severity_of(score(vector.replace("CVSS:3.0/", "CVSS:3.1/")))
    except InputError:
        return None


def _modules(affected: _Affected) -> tuple[str, ...]:
    imports = (affected.ecosystem_specific or {}).get("imports")
    if not isinstance(imports, list):
        return ()
    return tuple(str(each["path"]) for each in imports if isinstance(each, dict) and "path" in each)
