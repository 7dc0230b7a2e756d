"""What sekterm writes: JSON that stays text, and files that are whole or not there at all."""

import os
import re
from pathlib import Path

import msgspec

from sekterm.core.errors import InputError

_NOT_ASCII = re.compile(r"[^\x00-\x7e]+")


def json_text(records: object) -> str:
    """ASCII only, so that no terminal obeys it and no locale garbles it."""
    data = msgspec.json.format(msgspec.json.encode(records, enc_hook=str), indent=2)
    text = data.decode()
    return (text if text.isascii() and "\x7f" not in text else _NOT_ASCII.sub(_escape, text)) + "\n"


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
            if path.is_file() and not path.is_symlink():
                draft.chmod(path.stat().st_mode & 0o777)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _escape(match: re.Match[str]) -> str:
    units = match[0].encode("utf-16-be").hex()
    return "".join(f"\\u{units[start : start + 4]}" for start in range(0, len(units), 4))
