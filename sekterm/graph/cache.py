"""Results kept between scans. A file that is damaged, or from other code, is simply not used."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

from sekterm import __version__
from sekterm.core.kept import keep, load_kept
from sekterm.library.bundled import bundled

_ENGINE = ("core", "ir", "languages", "matchers", "workspace", "library", "graph", "taint", "lanes")


def key_of(*parts: object) -> bytes:
    return sha256(msgspec.msgpack.encode(parts)).digest()


def stamps(folders: Iterable[Path]) -> list[tuple[str, int, int]]:
    """The name, size and time of each file under these folders, or of each of these files."""
    found = []
    for folder in folders:
        paths = [str(folder)] if folder.is_file() else []
        for parent, children, names in os.walk(folder):
            children[:] = [name for name in children if name != "__pycache__"]
            paths += [os.path.join(parent, name) for name in names]
        for path in sorted(paths):
            with suppress(OSError):
                status = os.stat(path)
                found.append((ascii(path), status.st_size, status.st_mtime_ns))
    return found


@cache
def engine_key() -> bytes:
    package = Path(__file__).parent.parent
    return key_of(__version__, stamps([*(package / name for name in _ENGINE), bundled("rules")]))


class Cache:
    """With no folder, it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def load[T](self, name: str, key: bytes, kind: type[T]) -> T | None:
        return load_kept(self._folder / name, engine_key() + key, kind) if self._folder else None

    def save(self, name: str, key: bytes, value: object) -> None:
        if self._folder:
            keep(self._folder / name, engine_key() + key, value)
