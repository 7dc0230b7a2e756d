"""Map the paths of a log, written on another machine, onto the local tree."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import unquote_to_bytes

from sekterm.lanes.sarif.log import ArtifactLocation, Run
from sekterm.workspace.names import spell

_SCHEME = re.compile(r"^(?:[A-Za-z][\w+.-]*:)?/*(?:[A-Za-z]:/)?")
_BASES = 8
_DEEPEST = 64


class TreeIndex:
    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = frozenset(paths)
        self._by_name = defaultdict(list)
        for path in self.paths:
            self._by_name[posixpath.basename(path)].append(path)

    def ending_with(self, tail: str) -> list[str]:
        named = self._by_name.get(posixpath.basename(tail), ())
        return [path for path in named if path.endswith(f"/{tail}")]


class PathMap:
    """A run's files share the folder in which its tool ran, so they vote on where the root was.

    Without that, `/usr/lib/flask/app.py` would land on the tree's own `app.py`.
    """

    def __init__(self, run: Run, tree: TreeIndex, seen: Iterable[ArtifactLocation]) -> None:
        self._run = run
        self._tree = tree
        self._mapped: dict[ArtifactLocation, str | None] = {}
        reported = {self.reported(each) for each in set(seen)}
        self._votes = Counter(root for path in reported for root, _ in self._splits(path))
        self._most = max(self._votes.values(), default=0)

    def reported(self, artifact: ArtifactLocation) -> str:
        """The path as the tool's machine knew it, with `/`, and with no scheme or drive."""
        artifacts = self._run.artifacts or ()
        if not artifact.uri and 0 <= artifact.index < len(artifacts):
            artifact = artifacts[artifact.index].location
        uri = (artifact.uri or "").replace("\\", "/")
        bases = self._run.original_uri_base_ids or {}
        for _ in range(_BASES):
            base = bases.get(artifact.uri_base_id or "")
            if base is None or not uri or _SCHEME.sub("", uri) != uri:
                break
            uri = posixpath.join((base.uri or "").replace("\\", "/"), uri)
            artifact = base
        return posixpath.normpath(_SCHEME.sub("", uri)) if uri else ""

    def local(self, artifact: ArtifactLocation) -> str | None:
        if artifact not in self._mapped:
            self._mapped[artifact] = self._find(self.reported(artifact))
        return self._mapped[artifact]

    def _find(self, reported: str) -> str | None:
        splits = list(self._splits(reported))
        if splits:
            root, path = max(splits, key=lambda split: self._votes[split[0]])
            if not root or self._votes[root] == self._most or "/" in path:
                return path
        # The tool ran in a subfolder, or names a Java file by its package.
        below = self._tree.ending_with(_unquoted(reported))
        return below[0] if len(below) == 1 else None

    def _splits(self, reported: str) -> Iterator[tuple[str, str]]:
        """Each way to read it as a root and a file of the tree. Some tools encode no `%`."""
        for spelling in dict.fromkeys((_unquoted(reported), reported)):
            parts = spelling.rsplit("/", _DEEPEST)
            for cut in range(len(parts)):
                if (path := "/".join(parts[cut:])) in self._tree.paths:
                    yield "/".join(parts[:cut]), path


def _unquoted(uri: str) -> str:
    return spell(unquote_to_bytes(uri)) if "%" in uri else uri
