"""Write a file whole or not at all."""

import os
from pathlib import Path

from sekterm.core.errors import InputError


def write_whole(path: Path, text: str) -> None:
    """Replace the file in one step, so that a full disk or a crash leaves the earlier one."""
    data = text.encode(errors="replace")
    try:
        if _is_stream(path):
            path.write_bytes(data)
        else:
            _replace(path, data)
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"Cannot write {path}: {cause}. Choose another file.") from error


def _is_stream(path: Path) -> bool:
    """A pipe or a device has no earlier content, and must not be replaced. Nor must /dev/stdout."""
    return (
        path.is_relative_to("/dev")
        if path.is_symlink()
        else path.is_fifo() or path.is_char_device()
    )


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f".sekterm-{os.urandom(6).hex()}"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
