"""Write an export whole or not at all."""

import os
import secrets
from pathlib import Path

from sekterm.core.errors import InputError


def write_whole(path: Path, text: str) -> None:
    """Replace the file in one step, so that a full disk or a crash leaves the earlier one."""
    data = text.encode(errors="replace")
    try:
        if path.is_fifo() or path.is_char_device():
            # A pipe or a device has no earlier content, and must not be replaced.
            path.write_bytes(data)
        else:
            _replace(path, data)
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"Cannot write {path}: {cause}. Choose another file.") from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f".sekterm-{secrets.token_hex(6)}"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
