"""What a worker is asked to do with a file, and what it gives back."""

from enum import IntEnum

from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.core.files import FileCoverage, FileStatus, Gap, TreeFile


class Depth(IntEnum):
    SECRETS = 0
    SOURCE = 1
    """Everything, unless the file's text shows it to be generated or minified."""
    IMPORTED = 2
    """Everything, unless it is minified."""
    EVERYTHING = 3


class Job(Struct, frozen=True, array_like=True, gc=False):
    file: TreeFile
    depth: Depth
    digest: str = ""
    """Of the content that the cache already has a survey for."""


class Survey(Struct, array_like=True, gc=False):
    coverage: FileCoverage
    candidates: tuple[Candidate, ...] = ()
    gaps: tuple[Gap, ...] = ()
    namespace: str = ""
    imports: tuple[str, ...] = ()
    unit: bytes = b""
    """An encoded `Unit`, if the file has been through a front end."""


def unread(file: TreeFile, reason: str) -> Survey:
    return Survey(FileCoverage(file.path, FileStatus.SKIPPED, reason, file.language, file.role))
