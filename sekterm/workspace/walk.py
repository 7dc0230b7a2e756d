"""List a tree without following links. Its ignore files are never read, so they hide nothing."""

import os
import stat
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from sekterm.core.errors import InputError
from sekterm.core.files import Role, Scope, TreeFile
from sekterm.workspace.access import HISTORY, is_link, last_change, open_file, refusal
from sekterm.workspace.globs import outside_scope
from sekterm.workspace.languages import BINARY, HEAD_SIZE, TEXT, language_from_head, language_of
from sekterm.workspace.names import spell, system_name
from sekterm.workspace.roles import file_role, folder_role, is_installed

MAX_FILES = 500_000
MAX_DEPTH = 100
SMALL_FOLDER = 300
"""An installed folder with up to this many entries is cheap, so it is listed in full."""


class _Folder(NamedTuple):
    place: str
    parts: tuple[str, ...] = ()
    role: Role = Role.SOURCE
    siblings: Collection[str] = ()
    measured: bool = False
    """Whether it lies in an installed folder that was already found small, or tracked."""


class _Tracked(NamedTuple):
    """What git tracks in a large installed folder. Nothing else in there is listed."""

    files: frozenset[str]
    folders: frozenset[str]


class Walk:
    def __init__(self, root: Path, scope: Scope) -> None:
        self._root = root
        self._scope = scope
        self._found: list[TreeFile] = []

    def run(self, only: str = "") -> list[TreeFile]:
        root = _Folder(str(self._root))
        if only:
            self._add_entry(root, only, str(self._root / system_name(only)), None)
        else:
            self._enter(root, None)
        return sorted(self._found, key=lambda file: file.path)

    def _enter(self, folder: _Folder, tracked: _Tracked | None) -> bool:
        """List a folder. Returns whether an untracked entry was left out."""
        if len(folder.parts) > MAX_DEPTH:
            self._skip_folder(folder, f"nested more than {MAX_DEPTH} folders deep")
            return False
        try:
            with os.scandir(folder.place) as listing:
                entries = {spell(entry.name): entry.path for entry in listing}
        except OSError as error:
            if not folder.parts:
                raise InputError(f"Cannot list {spell(folder.place)}: {error.strerror}.") from None
            self._skip_folder(folder, f"unreadable: {error.strerror}")
            return False
        if folder.parts and folder.role is Role.SOURCE:
            folder = folder._replace(role=folder_role(folder.parts, folder.siblings, entries))
        if self._may_leave_out(folder, entries):
            folder = folder._replace(measured=True)
            only = self._tracked_if_large(folder, entries)
            if self._add_entries(folder, entries, only):
                kind = "installed dependencies" if folder.role is Role.VENDORED else "tool output"
                name = folder.parts[-1]
                reason = f"a whole {name}/ folder of untracked {kind}; --all-files reads it"
                self._skip_folder(folder, reason)
            return False
        return self._add_entries(folder, entries, tracked)

    def _may_leave_out(self, folder: _Folder, entries: Collection[str]) -> bool:
        if folder.measured or not folder.parts or self._scope.all_files:
            return False
        name = folder.parts[-1]
        return (folder.role is Role.GENERATED or is_installed(name, entries)) and not any(
            name in glob.split("/") for glob in self._scope.include
        )

    def _tracked_if_large(self, folder: _Folder, entries: Collection[str]) -> _Tracked | None:
        """None if the whole folder is to be listed."""
        if not _holds_more_than(folder.place, SMALL_FOLDER):
            return None
        from sekterm.workspace.git import Repository, git_facts

        # Outside a checkout, nothing tells a tool's output from the project's own code.
        if not is_installed(folder.parts[-1], entries) and not git_facts(self._root).commit:
            return None
        repository = Repository.find(Path(folder.place))
        try:
            paths = repository.tracked() if repository else frozenset()
        except InputError:
            # What git would have vouched for is unknown, so nothing is left out.
            return None
        files = frozenset("/".join((*folder.parts, path)) for path in paths)
        folders = {path[:end] for path in files for end, mark in enumerate(path) if mark == "/"}
        return _Tracked(files, frozenset(folders))

    def _add_entries(
        self, folder: _Folder, entries: dict[str, str], tracked: _Tracked | None
    ) -> bool:
        left_out = False
        folder = folder._replace(siblings=entries.keys())
        for name, place in entries.items():
            path = "/".join((*folder.parts, name))
            if tracked is None or path in tracked.files:
                self._add_entry(folder, name, place, None)
            elif path in tracked.folders:
                left_out |= self._add_entry(folder, name, place, tracked)
            else:
                left_out = True
        return left_out

    def _add_entry(self, folder: _Folder, name: str, place: str, tracked: _Tracked | None) -> bool:
        parts = (*folder.parts, name)
        path = "/".join(parts)
        if path == ".git":
            return False
        try:
            status = os.lstat(place)
        except OSError as error:
            self._add(TreeFile(path, TEXT, folder.role, 0, 0, f"unreadable: {error.strerror}"))
            return False
        if name.lower() in HISTORY:
            self._add(TreeFile(path, TEXT, Role.GENERATED, 0, 0, "version-control data"))
        elif is_link(status):
            self._add(TreeFile(path, TEXT, folder.role, 0, 0, self._link_reason(place)))
        elif stat.S_ISDIR(status.st_mode):
            return self._enter(folder._replace(place=place, parts=parts), tracked)
        else:
            language, skipped = self._inspect(path, place, status)
            role = file_role(folder.parts, name, status.st_size, folder.role)
            self._add(TreeFile(path, language, role, status.st_size, last_change(status), skipped))
        return False

    def _inspect(self, path: str, place: str, status: os.stat_result) -> tuple[str, str]:
        """A file's language, and why it is skipped."""
        language = language_of(path)
        skipped = outside_scope(self._scope, path) or refusal(status)
        if not skipped and language != BINARY and not os.access(place, os.R_OK):
            skipped = "unreadable: Permission denied"
        if not skipped and language is None:
            try:
                with open_file(place) as file:
                    language = language_from_head(file.read(HEAD_SIZE))
            except OSError as error:
                skipped = f"unreadable: {error.strerror}"
        if language == BINARY:
            return TEXT, skipped or "binary file"
        return language or TEXT, skipped

    def _link_reason(self, place: str) -> str:
        target = Path(os.path.realpath(place))
        if not target.is_relative_to(self._root):
            return "a link that leads out of the tree; not followed"
        if not os.path.exists(target):
            return "a broken or looping link"
        return f"a link to {spell(target.relative_to(self._root).as_posix())}; not followed"

    def _skip_folder(self, folder: _Folder, reason: str) -> None:
        self._add(TreeFile("/".join(folder.parts) + "/", TEXT, folder.role, 0, 0, reason))

    def _add(self, file: TreeFile) -> None:
        if len(self._found) >= MAX_FILES:
            raise InputError(
                f"The tree holds more than {MAX_FILES:,} files, which is the limit. "
                "Audit its folders one at a time."
            )
        self._found.append(file)


def _holds_more_than(place: str, limit: int) -> bool:
    count = 0
    for _, folders, files in os.walk(place):
        count += len(folders) + len(files)
        if count > limit:
            return True
    return False
