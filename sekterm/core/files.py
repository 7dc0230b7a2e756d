"""The files of the audited tree, and how far each was analysed."""

from msgspec import Struct

from sekterm.core.vocabulary import Lane, Word


class Role(Word):
    SOURCE = "source"
    TEST = "test"
    VENDORED = "vendored"
    GENERATED = "generated"
    MINIFIED = "minified"


class Scope(Struct, frozen=True, omit_defaults=True):
    """The part of the tree that the auditor reviews. Globs follow gitignore's syntax."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    all_files: bool = False


class TreeFile(Struct, frozen=True, array_like=True, gc=False):
    path: str
    language: str
    """Such as `python`, `typescript`, `dockerfile` or `gitlab-ci`; `text` if none is known."""
    role: Role
    size: int
    modified: int
    """The later of the file's modification and change times, in nanoseconds."""
    skipped: str = ""
    """Why the file, link or folder is not read at all."""


class FileStatus(Word):
    ANALYSED = "analysed"
    PARTIAL = "partial"
    SKIPPED = "skipped"


class FileCoverage(Struct, frozen=True, gc=False):
    path: str
    status: FileStatus
    reason: str = ""
    language: str = ""
    role: Role = Role.SOURCE
    lines: int = 0
    lanes: tuple[Lane, ...] = ()
    """The lanes that read the file. A skipped test file may still be searched for secrets."""
    digest: str = ""
    """Of the file's content; empty if it was not read."""


class GapKind(Word):
    CAP = "cap"
    FAILED = "failed"
    BAD_RULE = "bad_rule"
    NOT_CHECKED = "not_checked"
    UNRESOLVED_CALL = "unresolved_call"
    NO_MODEL = "no_model"


class Gap(Struct, frozen=True, omit_defaults=True):
    """Something that a lane did not or could not do. Every gap shows in coverage."""

    lane: Lane
    kind: GapKind
    message: str
    path: str = ""
    line: int = 0
    count: int = 1
