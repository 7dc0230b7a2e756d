"""Where sekterm keeps its own files."""

import os
from pathlib import Path

from msgspec import Struct

from sekterm.core.errors import InputError


class Home(Struct, frozen=True):
    config_file: Path
    data: Path
    cache: Path

    @property
    def projects(self) -> Path:
        return self.data / "projects"

    @property
    def library(self) -> Path:
        """The user's own rules, checklists, standards and prompts."""
        return self.data / "library"

    def project_library(self, project_file: Path) -> Path:
        """The packs and edits that apply to one project alone."""
        return self.data / "project-libraries" / path_digest(project_file)

    @property
    def advisories(self) -> Path:
        return self.data / "advisories.db"

    @property
    def library_cache(self) -> Path:
        return self.cache / "library"

    def project_cache(self, project_file: Path) -> Path:
        """Named after the file's place, so that nothing in the file can choose the folder."""
        return self.cache / "projects" / path_digest(project_file)


def find_home() -> Home:
    if moved := os.environ.get("SEKTERM_HOME"):
        folder = Path(moved).expanduser().resolve()
        return Home(folder / "config.toml", folder, folder / "cache")
    from platformdirs import PlatformDirs

    folders = PlatformDirs("sekterm", appauthor=False)
    return Home(
        folders.user_config_path / "config.toml", folders.user_data_path, folders.user_cache_path
    )


def path_digest(path: Path) -> str:
    from hashlib import blake2b

    return blake2b(os.fsencode(path), digest_size=6).hexdigest()


def private_folder(folder: Path) -> Path:
    """Make the folder, and each missing one above it, readable by this user alone."""
    if not os.path.isdir(folder):
        private_folder(folder.parent)
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot create {folder}: {error.strerror}. "
                "Set SEKTERM_HOME to a folder that you can write in."
            ) from error
    return folder
