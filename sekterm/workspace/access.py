"""Which files may be opened, and how."""

import os
import stat
from typing import BinaryIO

MAX_FILE_BYTES = 20 * 1024 * 1024
HISTORY = frozenset({".git", ".hg", ".svn"})

# A link or a FIFO can replace a file between the check and the opening. Windows has neither flag.
_GUARDS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_SURROGATE = 0x20000000
_SPECIAL = {
    stat.S_IFDIR: "a folder",
    stat.S_IFIFO: "a named pipe (FIFO), not a regular file",
    stat.S_IFSOCK: "a socket, not a regular file",
}


def refusal(status: os.stat_result) -> str:
    """Why a file is never read; empty if it may be."""
    if not stat.S_ISREG(status.st_mode):
        return _SPECIAL.get(stat.S_IFMT(status.st_mode), "a device, not a regular file")
    if status.st_size > MAX_FILE_BYTES:
        return f"too large: over the limit of {MAX_FILE_BYTES >> 20} MB"
    return ""


def is_link(status: os.stat_result) -> bool:
    """Windows reports a junction as a folder, although it leads elsewhere."""
    return stat.S_ISLNK(status.st_mode) or bool(getattr(status, "st_reparse_tag", 0) & _SURROGATE)


def last_change(status: os.stat_result) -> int:
    """A tool can set the modification time back, but not the inode's."""
    return max(status.st_mtime_ns, status.st_ctime_ns)


def open_file(place: str) -> BinaryIO:
    return open(place, "rb", opener=lambda name, flags: os.open(name, flags | _GUARDS))
