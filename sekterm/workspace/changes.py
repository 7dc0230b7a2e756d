"""The lines that differ between a git ref and the working tree.

`git diff` would run the repository's filters and trust its index, so the files are compared here.
"""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import takewhile

from msgspec import Struct

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.text import decode, split_lines
from sekterm.workspace.access import MAX_FILE_BYTES
from sekterm.workspace.git import Entry, Repository, git_facts
from sekterm.workspace.tree import Workspace

MAX_COMPARED_LINES = 20_000
"""Comparing is quadratic at worst, so a longer stretch between two changes counts as changed."""
_BATCH = 50

Ranges = tuple[tuple[int, int], ...]


class Changes(Struct, frozen=True):
    base: str
    """The commit that the working tree was compared with."""
    lines: dict[str, Ranges]
    """For each changed file, the first and last line of each change."""

    def touches(self, location: Location) -> bool:
        return any(
            first <= location.last_line and location.line <= last
            for first, last in self.lines.get(location.path, ())
        )


def changes_since(workspace: Workspace, ref: str) -> Changes:
    """What was committed, edited or added since the current branch left `ref`."""
    repository = Repository.find(workspace.root)
    if repository is None:
        raise InputError("--diff needs a git repository, and the tree is not in one.")
    commit = repository.resolve(ref)
    if not commit:
        raise InputError(
            f"git knows no commit {ref!r}. Give a branch, a tag or a commit id; "
            "a shallow clone must fetch it first."
        )
    base = repository.merge_base(commit) or commit
    paths = [file.path for file in workspace.files() if not file.skipped]
    return Changes(base, dict(_changed_files(workspace, repository, base, paths)))


def changed_ranges(old: list[str], new: list[str]) -> Ranges:
    """A deletion marks the lines on both sides of it: removing a guard changes what follows."""
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(left), len(right)) > MAX_COMPARED_LINES:
        spans = [(0, len(right))]
    else:
        edits = SequenceMatcher(None, left, right).get_opcodes()
        spans = [(first, end) for kind, _, _, first, end in edits if kind != "equal"]
    return tuple(
        (head + first + 1, head + end)
        if end > first
        else (max(head + first, 1), min(head + first + 1, len(new)))
        for first, end in spans
        if new
    )


def _common(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new, strict=False)))


def _changed_files(
    workspace: Workspace, repository: Repository, base: str, paths: list[str]
) -> Iterator[tuple[str, Ranges]]:
    before = repository.entries(base)
    known = repository.tracked() | repository.untracked() | before.keys()
    if not known and repository.top != workspace.root:
        raise InputError(f"--diff has nothing to compare: {repository.top} ignores this folder.")
    # Every file counts in a new nested repository, and in a submodule at another commit.
    whole = [path.rstrip("/") + "/" for path in known if path not in before]
    for path, entry in before.items():
        prefix = f"{path}/"
        inside = entry.submodule and [p.removeprefix(prefix) for p in paths if p.startswith(prefix)]
        if not inside:
            continue
        folder = workspace.locate(path)
        if git_facts(folder).commit != entry.object_id:
            whole.append(prefix)
        else:
            own = Workspace(folder), Repository(folder, folder), entry.object_id, inside
            yield from ((prefix + name, ranges) for name, ranges in _changed_files(*own))
    prefixes = tuple(whole)
    counted = (path for path in paths if path in known or path.startswith(prefixes))
    edited = [path for path in counted if _differs(workspace, path, before.get(path))]
    at_hand = repository.at_hand(base, MAX_FILE_BYTES) if edited else frozenset()
    ids = {path: entry.object_id for path, entry in before.items() if entry.object_id in at_hand}
    for start in range(0, len(edited), _BATCH):
        yield from _compare(workspace, repository, edited[start : start + _BATCH], ids)


def _differs(workspace: Workspace, path: str, entry: Entry | None) -> bool:
    if entry is None:
        return True
    with suppress(InputError):
        data = workspace.read_bytes(path)
        algorithm = "sha1" if len(entry.object_id) == 40 else "sha256"
        blob = hashlib.new(algorithm, b"blob %d\0" % len(data) + data, usedforsecurity=False)
        return blob.hexdigest() != entry.object_id
    return False


def _compare(
    workspace: Workspace, repository: Repository, paths: list[str], ids: dict[str, str]
) -> Iterator[tuple[str, Ranges]]:
    """A file whose earlier content is not at hand is new throughout."""
    contents = repository.contents(ids[path] for path in paths if path in ids)
    for path in paths:
        old = contents.get(ids.get(path, ""))
        with suppress(InputError):
            new = workspace.lines(path)
            if ranges := changed_ranges([] if old is None else split_lines(decode(old)), new):
                yield path, ranges
