"""Which project belongs to which tree on this machine.

These records are the user's own. A project file can come from someone else, so it never says
which folder to read.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from msgspec import Struct

from sekterm.core.errors import InputError, StepError
from sekterm.core.home import Home, path_digest, private_folder
from sekterm.core.output import write_whole
from sekterm.core.projects import normalise_name
from sekterm.store.database import BUSY_SECONDS
from sekterm.store.locks import Lock
from sekterm.workspace.names import spell, system_name

MAX_NAME_LENGTH = 60


class Attachment(Struct, frozen=True):
    """What a project was last scanned with."""

    root: Path
    rule_folders: tuple[Path, ...] = ()


class Catalogue:
    def __init__(self, home: Home) -> None:
        self._folder = home.projects

    def files(self) -> list[Path]:
        return sorted(self._folder.glob("*.db"))

    def named(self, name: str) -> Path:
        plain = normalise_name(name)
        if not plain or len(plain) > MAX_NAME_LENGTH:
            raise InputError(
                f"`{name}` is no project name. Use 1 to {MAX_NAME_LENGTH} letters and digits."
            )
        return self._folder / f"{plain}.db"

    def of_tree(self, root: Path) -> Path | None:
        names = self._read(self._tree_record(root))
        file = self._folder / names[0] if names else None
        return file if file and file.exists() else None

    def unused(self, root: Path) -> Path:
        """A file for a new project, named after its tree."""
        stem = normalise_name(root.name)[: MAX_NAME_LENGTH - 8].strip("-") or "project"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(file for file in map(self.named, names) if not file.exists())

    def attachment(self, file: Path) -> Attachment | None:
        paths = [Path(path) for path in self._read(self._project_record(file))]
        return Attachment(paths[0], tuple(paths[1:])) if paths else None

    def attach(self, file: Path, attachment: Attachment) -> None:
        if self.attachment(file) != attachment:
            paths = (attachment.root, *attachment.rule_folders)
            self._write(self._project_record(file), [str(path) for path in paths])

    def prefer(self, file: Path, root: Path) -> None:
        """Make it the project that the tree opens when none is named."""
        if file.parent == self._folder and self.of_tree(root) != file:
            self._write(self._tree_record(root), [file.name])

    def forget(self, file: Path) -> None:
        self._project_record(file).unlink(missing_ok=True)
        if file.parent == self._folder:
            for record in (self._folder / "trees").glob("tree-*"):
                if self._read(record) == [file.name]:
                    record.unlink()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep two processes from giving one tree two projects, or two trees one."""
        lock = Lock(private_folder(self._folder) / "catalogue.lock")
        if not lock.acquire(BUSY_SECONDS):
            raise StepError(f"Another process has kept {self._folder} locked. Try again.")
        try:
            yield
        finally:
            lock.release()

    def _tree_record(self, root: Path) -> Path:
        return self._folder / "trees" / f"tree-{path_digest(root)}"

    def _project_record(self, file: Path) -> Path:
        return self._folder / "trees" / f"project-{path_digest(file)}"

    def _read(self, record: Path) -> list[str]:
        try:
            return [system_name(name) for name in record.read_text("utf-8").split("\0") if name]
        except OSError, UnicodeError:
            return []

    def _write(self, record: Path, paths: list[str]) -> None:
        private_folder(record.parent)
        write_whole(record, "\0".join(map(spell, paths)))
        record.chmod(0o600)
