"""Every file's survey: from the cache where the file has not changed, else from a worker."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.files import Gap, Role, TreeFile
from sekterm.core.vocabulary import Lane
from sekterm.graph.cache import Cache, key_of, stamps
from sekterm.graph.jobs import Depth, Job, Survey, unread
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.subjects import Subject
from sekterm.languages.imports import Imports
from sekterm.languages.registry import FRONT_ENDS
from sekterm.workspace.languages import CODE
from sekterm.workspace.tree import Workspace

if TYPE_CHECKING:
    from sekterm.graph.texts import Texts
    from sekterm.graph.workers import Workers
    from sekterm.library.rule import RuleSet

_EARLY_SHARE = 8
_SETTLED_NS = 2 * 10**9
"""A file written more recently could change again and keep its time."""


class _Kept(Struct, array_like=True, gc=False):
    stamp: tuple[int, int, str, Role]
    depth: Depth
    survey: Survey


class RuleSummary(Struct):
    gaps: tuple[Gap, ...]
    ids: dict[Lane, tuple[str, ...]]


class _Saved(Struct):
    rules: RuleSummary
    files: dict[str, _Kept]
    imported: list[str]


class Surveys:
    """Close it, to stop the workers."""

    def __init__(self, request: ScanRequest, cancel: Event | None = None) -> None:
        self._cancel = cancel
        self._started = time.time_ns()
        self.request = request
        self.workspace = Workspace(request.root)
        self.files = self.workspace.files(request.scope)
        self.by_path: dict[str, Survey] = {}
        self.cache = Cache(request.cache)
        self.key = key_of(stamps(request.rule_folders), sorted(request.disabled_rules))
        self._flow = not {Lane.FLOW, Lane.ROUTE}.isdisjoint(request.lanes)
        self._name = "-".join(["surveys", *(lane[0:2] for lane in sorted(request.lanes))])
        self._saved = self.cache.load(self._name, self.key, _Saved)
        self._kept: dict[str, _Kept] = {}
        self._imported: list[str] = []
        self._changed = self._saved is None
        self._started_workers = ExitStack()
        self._imports: dict[str, Imports] = {}
        self._held: list[Job] = []
        code = [file for file in self.files if file.language in CODE and not file.skipped]
        self._everything = request.scope.all_files or (
            bool(code) and all(file.role is not Role.SOURCE for file in code)
        )

    @cached_property
    def rules(self) -> RuleSet:
        from sekterm.library.rules import load_rules

        request = self.request
        return load_rules(request.rule_folders, request.disabled_rules, request.library_cache)

    @cached_property
    def rule_summary(self) -> RuleSummary:
        if self._saved is not None:
            return self._saved.rules
        ids = {lane: tuple(self.rules.ids(lane)) for lane in (Lane.PATTERN, Lane.REGEX)}
        return RuleSummary(tuple(self.rules.gaps), ids)

    @cached_property
    def texts(self) -> Texts:
        from sekterm.graph.texts import Texts
        from sekterm.matchers.file import FileMatcher

        return Texts(self.workspace, FileMatcher(self.rules).mask)

    def stages(self) -> tuple[Iterator[Survey], Iterator[Survey]]:
        """The surveys that the flow engine needs, then the rest, which it need not wait for."""
        jobs = [Job(file, self._depth(file)) for file in self.files]
        first = [job for job in jobs if job.file.language in FRONT_ENDS and job.depth]
        # Small files give the first candidates soon. Then come the largest, so that no worker is
        # left with one at the end.
        sample, rest = _sampled(sorted(first, key=lambda job: job.file.size))
        code = self._start([*sample, *reversed(rest)])
        held = [job for job in jobs if job.file.language in FRONT_ENDS and not job.depth]
        others = [job for job in jobs if job.file.language not in FRONT_ENDS]
        # Some keep the workers busy between the stages; the rest queue up behind the solver.
        early, self._held = _sampled(others)
        return self._with_imports(code, held), self._rest(self._start(early))

    def _depth(self, file: TreeFile) -> Depth:
        if self._everything:
            return Depth.EVERYTHING
        return Depth.SOURCE if file.role is Role.SOURCE else Depth.SECRETS

    def _with_imports(self, code: Iterator[Survey], held: list[Job]) -> Iterator[Survey]:
        """A file that analysed code imports is analysed too, whatever its role."""
        waiting = {job.file.path: job.file for job in held}
        files = {file.path: file for file in self.files}
        importers = []
        for survey in code:
            if survey.coverage.role is Role.SOURCE or survey.unit:
                importers.append(survey)
                yield survey
            else:
                waiting[survey.coverage.path] = files[survey.coverage.path]
        while importers and waiting:
            if (
                self._saved is not None
                and not self._changed
                and len(files) == len(self._saved.files)
            ):
                paths, importers = self._saved.imported, []
            else:
                paths = self._named_by(importers)
            found = [waiting.pop(path) for path in paths if path in waiting]
            self._imported += [file.path for file in found]
            fresh = list(self._start([Job(file, Depth.IMPORTED) for file in found]))
            yield from fresh
            importers = importers and fresh
        self._held += [Job(file, self._depth(file)) for file in waiting.values()]

    def _named_by(self, importers: Sequence[Survey]) -> list[str]:
        paths: set[str] = set()
        for survey in importers:
            for specifier in survey.imports:
                imports = self.imports(FRONT_ENDS[survey.coverage.language])
                paths.update(imports.locate(survey.coverage.path, specifier))
        return sorted(paths)

    def imports(self, language: str) -> Imports:
        """Ask only once the first stage has ended."""
        if language not in self._imports:
            self._imports[language] = self.subject(language).imports(self.texts)
        return self._imports[language]

    def subject(self, language: str) -> Subject:
        lowered = (survey for survey in self.by_path.values() if survey.unit)
        own = [survey for survey in lowered if FRONT_ENDS[survey.coverage.language] == language]
        own.sort(key=lambda survey: survey.coverage.path)
        return Subject(self.request, self.key, language, self.files, own)

    def _rest(self, early: Iterator[Survey]) -> Iterator[Survey]:
        late = self._start(self._held)
        yield from early
        yield from late
        if self._changed or (self._saved and len(self._saved.files) != len(self._kept)):
            saved = _Saved(self.rule_summary, self._kept, self._imported)
            self.cache.save(self._name, self.key, saved)

    def _start(self, jobs: Sequence[Job]) -> Iterator[Survey]:
        ready, fresh = [], []
        for job in jobs:
            file = job.file
            kept = self._earlier(file.path)
            if file.skipped:
                ready.append((job, unread(file, file.skipped)))
            elif not kept or kept.depth != job.depth or kept.stamp[2:] != _stamp(file)[2:]:
                fresh.append(job)
            elif kept.stamp == _stamp(file):
                ready.append((job, kept.survey))
            else:
                fresh.append(Job(file, job.depth, kept.survey.coverage.digest))
        self._changed |= bool(fresh)
        running = self.workers.start(fresh) if fresh else ()
        return (self._keep(job, survey) for results in (ready, running) for job, survey in results)

    def _earlier(self, path: str) -> _Kept | None:
        return self._kept.get(path) or (self._saved.files.get(path) if self._saved else None)

    def _keep(self, job: Job, survey: Survey | None) -> Survey:
        file = job.file
        if survey is None:
            kept = self._earlier(file.path)
            assert kept is not None
            survey = kept.survey
        settled = file.modified < self._started - _SETTLED_NS and bool(
            survey.coverage.digest or file.skipped or survey.coverage.reason == "binary"
        )
        stamp = _stamp(file) if settled else (-1, -1, file.language, file.role)
        self._kept[file.path] = _Kept(stamp, job.depth, survey)
        self.by_path[file.path] = survey
        return survey

    @cached_property
    def workers(self) -> Workers:
        from sekterm.graph.workers import Workers

        asked = tuple(rule for rule in self.rules.rules if rule.lane in self.request.lanes)
        rules = replace(self.rules, rules=asked)
        workers = Workers(
            self.workspace, rules, self._flow, self.request.workers, cancel=self._cancel
        )
        return self._started_workers.enter_context(closing(workers))

    def close(self) -> None:
        self._started_workers.close()


def _sampled(jobs: list[Job]) -> tuple[list[Job], list[Job]]:
    """An even share of them, and the rest."""
    return jobs[::_EARLY_SHARE], [job for index, job in enumerate(jobs) if index % _EARLY_SHARE]


def _stamp(file: TreeFile) -> tuple[int, int, str, Role]:
    return file.size, file.modified, file.language, file.role
