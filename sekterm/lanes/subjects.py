"""One language of a tree, in a form that a worker process can solve."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.core.events import LaneEnded
from sekterm.core.files import Gap, TreeFile
from sekterm.core.routes import Route
from sekterm.graph.jobs import Survey
from sekterm.lanes.request import ScanRequest
from sekterm.languages.imports import Imports, Layout
from sekterm.languages.registry import imports_of

if TYPE_CHECKING:
    from sekterm.library.rule import RuleSet


class Subject(Struct, frozen=True):
    request: ScanRequest
    language: str
    files: Sequence[TreeFile]
    """All of the tree's."""
    surveys: Sequence[Survey]
    """Those with a unit in this language, by path."""

    def imports(self, read: Callable[[str], str]) -> Imports:
        paths = frozenset(file.path for file in self.files if not file.skipped)
        namespaces = frozenset(survey.namespace for survey in self.surveys) - {""}
        return imports_of(self.language, Layout(paths, namespaces, read))


class Solved(Struct):
    candidates: list[Candidate] = []
    gaps: list[Gap] = []
    routes: list[Route] = []
    ended: list[LaneEnded] = []
    stale: bool = False
    """A file changed after its survey, so the lines and code quoted from it may be wrong."""


def solve(subject: Subject, rules: RuleSet) -> bytes:
    """An encoded `Solved`. Only the worker that runs this imports the engine."""
    from sekterm.graph.texts import Texts
    from sekterm.lanes import flow
    from sekterm.matchers.file import FileMatcher
    from sekterm.workspace.tree import Workspace

    workspace = Workspace(subject.request.root)
    texts = Texts(workspace, FileMatcher(rules).mask)
    analysis = flow.analyse(subject, texts, subject.request.lessons)
    solved = solved_from(flow.run(analysis, subject.request))
    read = (file for file in subject.files if file.path in texts.paths_read and not file.skipped)
    solved.stale = any(map(workspace.has_changed, read))
    return msgspec.msgpack.encode(solved)


def solved_from(events: Iterable[Candidate | Gap | Route | LaneEnded]) -> Solved:
    solved = Solved()
    for event in events:
        if isinstance(event, Candidate):
            solved.candidates.append(event)
        elif isinstance(event, Gap):
            solved.gaps.append(event)
        elif isinstance(event, LaneEnded):
            solved.ended.append(event)
        else:
            solved.routes.append(event)
    return solved
