"""One language of a tree, in a form that a worker process can solve."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from sekterm.core.files import TreeFile
from sekterm.graph.cache import key_of
from sekterm.graph.jobs import Survey
from sekterm.lanes.request import ScanRequest
from sekterm.languages.imports import Imports, Layout
from sekterm.languages.registry import imports_of

if TYPE_CHECKING:
    from sekterm.graph.texts import Texts


class Subject(Struct, dict=True):
    request: ScanRequest
    rules_key: bytes
    language: str
    files: Sequence[TreeFile]
    """All of the tree's."""
    surveys: Sequence[Survey]
    """Those with a unit in this language, by path."""

    def imports(self, texts: Texts) -> Imports:
        paths = frozenset(file.path for file in self.files if not file.skipped)
        namespaces = frozenset(survey.namespace for survey in self.surveys) - {""}
        return imports_of(self.language, Layout(paths, namespaces, texts.read, texts.finds))

    @property
    def unescaped(self) -> list[str]:
        """The files that turn off the automatic escaping of templates."""
        matches = (found for survey in self.surveys for found in survey.candidates)
        return [found.location.path for found in matches if found.rule.endswith("-autoescape-off")]

    @cached_property
    def digests(self) -> dict[str, str]:
        return {survey.coverage.path: survey.coverage.digest for survey in self.surveys}

    @cached_property
    def key(self) -> bytes:
        """Of all that an analysis rests on, but for the contents of files."""
        request = self.request
        return key_of(
            self.rules_key,
            (request.lanes, request.threats, request.lessons),
            [(file.path, file.language, file.skipped) for file in self.files],
            list(self.digests),
            sorted({name for survey in self.surveys for name in survey.imports}),
            self.unescaped,
        )

    def touched(self, files: Iterable[TreeFile]) -> set[TreeFile]:
        """Of these files of an earlier scan, those whose size or time is now another."""
        return set(files).difference(self.files)

    def changed(self, texts: Texts) -> bool:
        """Whether a file that was read is no longer the one that the walk saw."""
        read = (file for file in self.files if file.path in texts.opened and not file.skipped)
        return any(map(texts.workspace.has_changed, read))
