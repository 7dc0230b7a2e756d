"""The terms of each file: from the cache, or else from a worker, when they are first needed."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

import msgspec

from sekterm.core.errors import InputError
from sekterm.core.files import TreeFile
from sekterm.graph.cache import Cache, key_of, stamps
from sekterm.graph.jobs import Depth, Job
from sekterm.graph.workers import Workers
from sekterm.library.rule import RuleSet
from sekterm.query import syntax, terms
from sekterm.workspace.tree import Workspace

_MANY_FILES = 24
_decode = msgspec.msgpack.Decoder(syntax.Syntax).decode


class Lowering:
    """Close it, to stop its worker and keep what it has learnt."""

    def __init__(
        self,
        workspace: Workspace,
        files: Mapping[str, tuple[TreeFile, str]],
        cache: Cache,
        workers: int,
    ) -> None:
        """`files` gives each analysed file with the digest of its content."""
        self._files = files
        self._cache = cache
        self._key = key_of(stamps(Path(str(module.__file__)) for module in (syntax, terms)))
        self._workers = Workers(workspace, RuleSet(()), True, workers, terms.TermSurveyor)
        self._unsaved = False
        self.failed: set[str] = set()

    @cached_property
    def _encoded(self) -> dict[str, tuple[str, bytes]]:
        saved = self._cache.load("terms", self._key, dict[str, tuple[str, bytes]]) or {}
        files = self._files
        return {p: kept for p, kept in saved.items() if p in files and files[p][1] == kept[0]}

    def missing(self, paths: Iterable[str]) -> list[str]:
        return [path for path in dict.fromkeys(paths) if path not in self._encoded]

    def prepare(self, paths: Iterable[str]) -> None:
        jobs = [Job(self._files[path][0], Depth.EVERYTHING) for path in self.missing(paths)]
        # One worker stays for the next file; a pool for many does not.
        if many := len(jobs) > _MANY_FILES:
            self._workers.close()
        for job, survey in self._workers.start(jobs):
            path, digest = job.file.path, self._files[job.file.path][1]
            if survey is None or survey.coverage.digest != digest:
                self._workers.close()
                raise InputError(f"{path} has just changed. Try again.")
            self._encoded[path], self._unsaved = (digest, survey.unit), True
        if many:
            self.close()

    def of(self, path: str) -> syntax.Syntax:
        self.prepare([path])
        if encoded := self._encoded[path][1]:
            return _decode(encoded)
        self.failed.add(path)
        return syntax.Syntax([], {})

    def close(self) -> None:
        self._workers.close()
        if self._unsaved:
            self._cache.save("terms", self._key, self._encoded)
            self._unsaved = False
