"""One value in a cache file. A file that is damaged, or kept for another key, is not used."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import msgspec

from sekterm.core.errors import InputError
from sekterm.core.home import private_folder

_CHECKSUM_BYTES = 4


def load_kept[T](file: Path, key: bytes, kind: type[T]) -> T | None:
    expected = sha256(key).digest()
    with suppress(OSError, msgspec.DecodeError), file.open("rb") as opened:
        if opened.read(len(expected)) == expected:
            checksum, payload = opened.read(_CHECKSUM_BYTES), opened.read()
            if checksum == _checksum(payload):
                return msgspec.msgpack.decode(payload, type=kind)
    return None


def keep(file: Path, key: bytes, value: object) -> None:
    """A full disk costs the next reader time, and nothing else."""
    payload = msgspec.msgpack.encode(value)
    partial = file.with_name(f"{file.name}.{os.getpid()}")
    try:
        private_folder(file.parent)
        partial.touch(0o600)
        with partial.open("wb") as opened:
            opened.write(sha256(key).digest() + _checksum(payload))
            opened.write(payload)
        partial.replace(file)
    except OSError, InputError:
        with suppress(OSError):
            partial.unlink()


def _checksum(payload: bytes) -> bytes:
    return crc32(payload).to_bytes(_CHECKSUM_BYTES)
