"""The dependency lane: the tree's pinned packages, against the offline OSV database."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.events import LaneEnded, LaneEvent
from sekterm.core.files import FileCoverage, Gap, GapKind, Role, TreeFile
from sekterm.core.vocabulary import Lane
from sekterm.lanes.manifests.formats import format_of
from sekterm.store.advisories import stock

if TYPE_CHECKING:
    from sekterm.workspace.tree import Workspace


def run(
    workspace: Workspace,
    files: Sequence[TreeFile],
    advisories: Path | None,
    imported: frozenset[str],
) -> Iterator[LaneEvent]:
    # An installed package's own manifest says what it was built with, not what the tree uses.
    paths = [file.path for file in files if file.role is not Role.VENDORED]
    try:
        yield from check(paths, workspace.read, advisories, imported)
    except InputError as error:
        yield LaneEnded(Lane.DEPENDENCY, error=str(error))
    else:
        yield LaneEnded(Lane.DEPENDENCY)


def were_read(files: Iterable[FileCoverage], gaps: Iterable[Gap]) -> list[FileCoverage]:
    """The manifests that the lane read. It reports no coverage of its own, only its gaps."""
    unread = {gap.path for gap in gaps if gap.lane is Lane.DEPENDENCY and not gap.line}
    if "" in unread:
        return []
    return [
        file
        for file in files
        if (kind := format_of(file.path)) and kind.reader
        if file.digest and file.role is not Role.VENDORED and file.path not in unread
    ]


def check(
    paths: Iterable[str],
    read: Callable[[str], str],
    advisories: Path | None,
    imported: frozenset[str] = frozenset(),
) -> Iterator[Candidate | Gap]:
    """Check the manifests among `paths`. `read` raises InputError for what it cannot give."""
    manifests = {path: kind for path in paths if (kind := format_of(path))}
    if not manifests:
        return
    ecosystems = {each.ecosystem for each in stock(advisories)}
    if advisories is None or not ecosystems:
        yield Gap(
            Lane.DEPENDENCY,
            GapKind.NOT_CHECKED,
            "Dependencies were not checked: there is no advisory database. "
            "Run `sekterm advisories import PATH` or `sekterm advisories update`.",
            count=len(manifests),
        )
        return
    from sekterm.lanes.manifests.inventory import take_inventory
    from sekterm.lanes.manifests.vulnerable import vulnerable_packages

    inventory = take_inventory(manifests, read, ecosystems)
    yield from inventory.gaps
    yield from vulnerable_packages(inventory.pinned, advisories, imported)
