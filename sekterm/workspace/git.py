"""Facts from git, without running anything that the repository names.

A repository's configuration and attributes can name commands: a file-system monitor, hooks,
filters, diff drivers, a transport for missing objects. So only plumbing that never reads a
working file's content is run, with the monitor, hooks and every transport switched off.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Self

from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.workspace.names import spell

TIMEOUT_SECONDS = 20

_SETTINGS = (
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    f"core.excludesFile={os.devnull}",
    "protocol.allow=never",
)
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}


class GitFacts(Struct, frozen=True, omit_defaults=True):
    """Each is empty if it is not known."""

    branch: str = ""
    commit: str = ""
    remote: str = ""
    """The remote's address, without any user name, password or query."""

    @property
    def name(self) -> str:
        """The repository's name on its remote."""
        return re.split(r"[/:\\]", self.remote.rstrip("/"))[-1].removesuffix(".git")


class Entry(Struct, frozen=True):
    """A file or a submodule in a commit."""

    object_id: str
    submodule: bool


class Repository:
    """A checkout, seen from one folder of it. Paths are relative to that folder."""

    def __init__(self, top: Path, folder: Path) -> None:
        self.top = top
        self._folder = folder

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        places = (folder, *folder.parents)
        top = next((place for place in places if _is_checkout(place / ".git")), None)
        return cls(top, folder) if top else None

    def facts(self) -> GitFacts:
        remotes = self._ask("config", "--local", "--get-regexp", r"^remote\..*\.url$")
        urls = dict(line.partition(" ")[::2] for line in remotes.splitlines())
        url = urls.get("remote.origin.url") or next(iter(urls.values()), "")
        return GitFacts(
            branch=self._ask("symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/"),
            commit=self.resolve("HEAD"),
            remote=re.sub(r"^(\w[\w+.-]*://)?.*@", r"\1", url).partition("?")[0],
        )

    def resolve(self, ref: str) -> str:
        """The commit that a ref names; empty if there is none."""
        if ref.startswith("-") or "\0" in ref:
            return ""
        return self._ask("rev-parse", "--quiet", "--verify", f"{ref}^{{commit}}")

    def merge_base(self, commit: str) -> str:
        """Empty on a branch with no commit yet, or where a shallow clone has cut the history."""
        head = self.resolve("HEAD")
        return head and self._ask("merge-base", commit, head)

    def tracked(self) -> frozenset[str]:
        return frozenset(self._listing("ls-files", "-z"))

    def untracked(self) -> frozenset[str]:
        """Without those that git ignores. A nested repository is one path, ending in `/`."""
        return frozenset(self._listing("ls-files", "-z", "--others", "--exclude-standard"))

    def entries(self, commit: str) -> dict[str, Entry]:
        entries = {}
        for row in self._listing("ls-tree", "-r", "-z", commit):
            details, _, path = row.partition("\t")
            _, kind, object_id = details.split()
            entries[path] = Entry(object_id, kind == "commit")
        return entries

    def at_hand(self, commit: str, most_bytes: int) -> frozenset[str]:
        """A commit's objects up to a size. Asking for one that a partial clone lacks is fatal."""
        options = ("--objects", "--no-walk", "--no-object-names", "--missing=allow-any")
        listed = self._run("rev-list", *options, f"--filter=blob:limit={most_bytes + 1}", commit)
        return frozenset(listed.decode().split())

    def contents(self, object_ids: Iterable[str]) -> dict[str, bytes]:
        """Blobs that are at hand, as stored, with no filter applied."""
        asked = "".join(f"{object_id}\n" for object_id in object_ids)
        output = BytesIO(self._run("cat-file", "--batch", feed=asked.encode()))
        contents = {}
        while header := output.readline().decode().split():
            if header[-1].isdigit():
                contents[header[0]] = output.read(int(header[-1]) + 1)[:-1]
        return contents

    def _listing(self, *arguments: str) -> list[str]:
        return [spell(row) for row in self._run(*arguments).split(b"\0") if row]

    def _ask(self, *arguments: str) -> str:
        """The answer to a question that git may answer with a plain no."""
        return spell(self._run(*arguments, accepted=(0, 1)).strip())

    def _run(self, *arguments: str, feed: bytes = b"", accepted: tuple[int, ...] = (0,)) -> bytes:
        environment = {name: value for name, value in os.environ.items() if name[:4] != "GIT_"}
        # Naming both folders overrides `core.worktree`, and reads a checkout of any owner.
        command = [self._program(), f"--git-dir={self.top / '.git'}", f"--work-tree={self.top}"]
        command += [word for setting in _SETTINGS for word in ("-c", setting)]
        try:
            done = subprocess.run(
                [*command, "--no-pager", *arguments],
                cwd=self._folder,
                env=environment | _ENVIRONMENT,
                input=feed,
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise InputError(f"git did not answer in {TIMEOUT_SECONDS} s. Check .git.") from None
        except OSError as error:
            raise InputError(f"Cannot run git: {error.strerror}.") from None
        if done.returncode not in accepted:
            cause = spell(done.stderr).strip().rpartition("\n")[2]
            raise InputError(f"git cannot read the repository: {cause}")
        return done.stdout

    def _program(self) -> str:
        """Never a `git` that the tree supplies, as a relative entry of PATH would allow."""
        for folder in filter(os.path.isabs, os.get_exec_path()):
            program = shutil.which(os.path.join(folder, "git"))
            program = program or shutil.which(os.path.join(folder, "git.exe"))
            if program and (self.top == self.top.parent or self.top not in Path(program).parents):
                return program
        raise InputError("git is not installed. Install it to read the tree's history.")


def git_facts(root: Path) -> GitFacts:
    """Empty for a tree that is no checkout, or that merely lies below someone else's."""
    folder = root if root.is_dir() else root.parent
    repository = Repository.find(folder)
    with suppress(InputError):
        if repository and (repository.top == folder or repository.tracked()):
            return repository.facts()
    return GitFacts()


def _is_checkout(marker: Path) -> bool:
    """A worktree's or a submodule's `.git` is a file. A FIFO in its place would block git."""
    if os.path.islink(marker):
        return False
    if not os.path.isdir(marker):
        return os.path.isfile(marker)
    places = [marker / name for name in ("config", "index", "packed-refs")]
    return os.path.isfile(marker / "HEAD") and all(
        os.path.isfile(place) or not os.path.lexists(place) for place in places
    )
