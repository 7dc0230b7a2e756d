"""Parse a pack's file, and keep what was made of it until the file changes."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from sekterm import __version__
from sekterm.core.errors import InputError

T = TypeVar("T")

MAX_PACK_MEGABYTES = 8


def parse_document(text: str, path: Path) -> object:
    """TOML or YAML, by the file's suffix."""
    if len(text) > MAX_PACK_MEGABYTES << 20:
        raise InputError(f"over the limit of {MAX_PACK_MEGABYTES} MB; split it")
    if path.suffix.lower() == ".toml":
        import tomllib

        try:
            return tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"not valid TOML: {error}") from None
    import yaml

    try:
        return yaml.load(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise InputError(f"not valid YAML: {error}") from None


def digest(value: object) -> str:
    """Of any record, in this release."""
    return hashlib.blake2b(msgspec.msgpack.encode((__version__, value)), digest_size=12).hexdigest()


def stamp(files: Iterable[Path]) -> str:
    """Changes when any of the files does."""
    statuses = ((os.fsencode(file), file.stat()) for file in files)
    return digest([(name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in statuses])


def cached(file: Path | None, key: str, record: type[T], build: Callable[[], T]) -> T:
    """What `file` holds for `key`. One that is missing, damaged or outdated is built again."""
    if file is None:
        return build()
    with suppress(OSError, msgspec.DecodeError):
        seen, raw = msgspec.msgpack.decode(file.read_bytes(), type=tuple[str, msgspec.Raw])
        if seen == key:
            return msgspec.msgpack.decode(raw, type=record)
    value = build()
    with suppress(OSError):
        file.write_bytes(msgspec.msgpack.encode((key, value)))
    return value
