"""The audited tree: every read of it goes through here, and none leaves it."""

import os
import re
import stat
from pathlib import Path

from sekterm.core.errors import InputError
from sekterm.core.files import Scope, TreeFile
from sekterm.core.text import decode, split_lines
from sekterm.workspace.access import (
    HISTORY,
    MAX_FILE_BYTES,
    is_link,
    last_change,
    open_file,
    refusal,
)
from sekterm.workspace.names import spell, system_name
from sekterm.workspace.walk import Walk

_EVERYTHING = Scope()
# An empty part, `.`, `..` or NUL; and on Windows, what would start another part or a drive.
_OUTSIDE = re.compile(r"(?:\A|/)\.{0,2}(?:/|\Z)|\x00" + (r"|[\\:]" if os.name == "nt" else ""))


class Workspace:
    """A folder, or one file. For one file, `root` is its folder and `only` is its name."""

    def __init__(self, root: Path) -> None:
        target = Path(os.path.realpath(root))
        try:
            mode = target.stat().st_mode
        except OSError as error:
            raise InputError(
                f"Cannot open {spell(str(root))}: {error.strerror}. Give a folder or a file."
            ) from None
        self.only = "" if stat.S_ISDIR(mode) else spell(target.name)
        self.root = target.parent if self.only else target

    def files(self, scope: Scope = _EVERYTHING) -> list[TreeFile]:
        """Every file by path, skipped ones too. A folder that is not entered ends in `/`."""
        return Walk(self.root, scope).run(self.only)

    def locate(self, path: str) -> Path:
        """Where a path of the tree is on disk."""
        return Path(self._look_up(path)[0])

    def changed_at(self, path: str) -> int | None:
        """In nanoseconds; None if the tree has no such file."""
        try:
            return last_change(self._look_up(path)[1])
        except InputError:
            return None

    def has_changed(self, file: TreeFile) -> bool:
        """Since it was listed."""
        try:
            _, status = self._look_up(file.path)
        except InputError:
            return True
        return (status.st_size, last_change(status)) != (file.size, file.modified)

    def read_bytes(self, path: str) -> bytes:
        place, status = self._look_up(path)
        # Opening a device can have effects, so look before opening as well as after.
        if not (reason := refusal(status)):
            try:
                with open_file(place) as file:
                    status = os.fstat(file.fileno())
                    if not (reason := refusal(status)):
                        return file.read(min(2 * status.st_size + 4096, MAX_FILE_BYTES))
            except OSError as error:
                reason = error.strerror or str(error)
        raise InputError(f"Cannot read {path}: {reason}.")

    def read(self, path: str) -> str:
        return decode(self.read_bytes(path))

    def lines(self, path: str) -> list[str]:
        return split_lines(self.read(path))

    def _look_up(self, path: str) -> tuple[str, os.stat_result]:
        """The path's place on disk, and its status. No part of it may be a link."""
        if _OUTSIDE.search(path) or (self.only and path != self.only):
            raise InputError(f"{path} is not in the tree. Give a path relative to its root.")
        if not HISTORY.isdisjoint(path.lower().split("/")):
            raise InputError(f"Cannot read {path}: version-control data is not part of the tree.")
        place = str(self.root).rstrip(os.sep)
        try:
            for name in system_name(path).split("/"):
                place += os.sep + name
                if is_link(status := os.lstat(place)):
                    raise InputError(
                        f"Cannot read {path}: it is behind a link, and links are not followed."
                    )
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        return place, status
