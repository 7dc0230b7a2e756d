"""Bring another tool's results into the queue."""

from pathlib import Path

from msgspec import Struct

from sekterm.audit.anchors import masker
from sekterm.audit.project import Project
from sekterm.audit.queue import add_candidates, entries
from sekterm.core.files import Gap
from sekterm.lanes.imported import read_log


class Imported(Struct, frozen=True):
    tools: list[str]
    results: int
    mapped: int
    new: int
    """The other mapped results joined a candidate that the queue had, or one another."""
    passed: int
    gaps: list[Gap]


def import_sarif(project: Project, file: Path) -> Imported:
    log = read_log(file, project.workspace, masker(project))
    before = {entry.id for entry in entries(project)}
    ids = add_candidates(project, log.candidates, log.gaps, origin=", ".join(log.tools))
    new = len(set(ids) - before)
    return Imported(log.tools, log.results, len(log.candidates), new, log.passed, log.gaps)
