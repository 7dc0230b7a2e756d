"""Which hosts may receive which project's code.

The record is the user's own file: a project file can come from someone else.
"""

from sekterm.core.addresses import host, is_loopback
from sekterm.core.home import Home, private_folder
from sekterm.core.output import write_whole


class Consents:
    def __init__(self, home: Home, project: str) -> None:
        self._file = home.data / "consents.txt"
        self._suffix = f" {project!a}"

    def allows(self, url: str) -> bool:
        return is_loopback(url) or host(url) + self._suffix in self._entries()

    def grant(self, url: str) -> None:
        if not self.allows(url):
            self._save([*self._entries(), host(url) + self._suffix])

    def forget(self) -> None:
        if entries := self._entries():
            self._save([entry for entry in entries if not entry.endswith(self._suffix)])

    def _entries(self) -> list[str]:
        return self._file.read_text("utf-8", "replace").splitlines() if self._file.exists() else []

    def _save(self, entries: list[str]) -> None:
        private_folder(self._file.parent)
        write_whole(self._file, "".join(f"{entry}\n" for entry in entries))
        self._file.chmod(0o600)
