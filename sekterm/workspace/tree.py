"""The audited tree: every read of it goes through here, and none leaves it."""

import os
import stat
from pathlib import Path

from sekterm.core.errors import InputError
from sekterm.core.files import Scope, TreeFile
from sekterm.core.text import decode, split_lines
from sekterm.workspace.access import HISTORY, MAX_FILE_BYTES, last_change, open_file, refusal
from sekterm.workspace.names import spell, system_name
from sekterm.workspace.walk import Walk

_EVERYTHING = Scope()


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
        """Where a path of the tree is on disk. No part of it may be a link."""
        parts = path.split("/")
        if "\0" in path or {"", ".", ".."} & {*parts} or (self.only and path != self.only):
            raise InputError(f"{path} is not in the tree. Give a path relative to its root.")
        if any(part.lower() in HISTORY for part in parts):
            raise InputError(f"Cannot read {path}: version-control data is not part of the tree.")
        place = f"{str(self.root).rstrip(os.sep)}{os.sep}{system_name(os.sep.join(parts))}"
        if os.path.normcase(os.path.realpath(place)) != os.path.normcase(place):
            raise InputError(
                f"Cannot read {path}: it is behind a link, and links are not followed."
            )
        return Path(place)

    def has_changed(self, file: TreeFile) -> bool:
        """Since it was listed."""
        try:
            status = self.locate(file.path).lstat()
        except (InputError, OSError):
            return True
        return (status.st_size, last_change(status)) != (file.size, file.modified)

    def read_bytes(self, path: str) -> bytes:
        place = self.locate(path)
        try:
            # Opening a device can have effects, so look before opening as well as after.
            reason = refusal(place.lstat())
            if not reason:
                with open_file(place) as file:
                    status = os.fstat(file.fileno())
                    reason = refusal(status)
                    if not reason:
                        return file.read(min(2 * status.st_size + 4096, MAX_FILE_BYTES))
        except OSError as error:
            reason = error.strerror or str(error)
        raise InputError(f"Cannot read {path}: {reason}.")

    def read(self, path: str) -> str:
        return decode(self.read_bytes(path))

    def lines(self, path: str) -> list[str]:
        return split_lines(self.read(path))
