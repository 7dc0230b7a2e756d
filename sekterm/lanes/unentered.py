"""Imports that lead, by their path, into a folder that the walk did not enter."""

import posixpath
from collections.abc import Iterator

from sekterm.core.files import Gap, GapKind
from sekterm.core.vocabulary import Lane
from sekterm.lanes.surveys import Surveys


def unentered_imports(surveys: Surveys) -> Iterator[Gap]:
    folders = tuple(file.path for file in surveys.files if file.path.endswith("/"))
    if not folders:
        return
    for path, survey in sorted(surveys.by_path.items()):
        for specifier in survey.imports:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), specifier))
            if f"{target}/".startswith(folders):
                message = f"It imports `{specifier}`, from a folder that was not entered."
                yield Gap(Lane.FLOW, GapKind.NOT_CHECKED, message, path)
