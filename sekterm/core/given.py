"""Files that the user names, such as settings and packs. The tree's go through `Workspace`."""

from pathlib import Path

from sekterm.core.errors import InputError
from sekterm.core.text import decode

MAX_MEGABYTES = 8


def read_given(file: Path, megabytes: int = MAX_MEGABYTES) -> str:
    return decode(given_bytes(file, megabytes))


def given_bytes(file: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    """No more than the limit is read, whatever kind of file it is."""
    try:
        with file.expanduser().open("rb") as opened:
            data = opened.read((megabytes << 20) + 1)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    if len(data) > megabytes << 20:
        raise InputError(f"{file} is over the limit of {megabytes} MB.")
    return data
