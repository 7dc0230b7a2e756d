"""Notice when a known path holds other code than the project is about."""

from posixpath import basename

from sekterm.audit.project import Project
from sekterm.core.files import FileStatus, Role
from sekterm.store import anchors, candidates, decisions, scans
from sekterm.workflow.plain import PlainTexts, checksum, plain

MIN_OVERLAP = 0.34
SAMPLE = 40
MAX_FILES_READ = 300
_IN_ANY_TREE = ("readme", "license", "changelog", "makefile", "__init__", ".git")


def holds_unrelated_code(project: Project) -> bool:
    """True if there is work to lose, and neither the files' names nor their code look familiar."""
    store = project.store
    if not decisions.actions(store, 1) and not project.details.client:
        return False
    known = [
        file.path
        for file in scans.files(store)
        if file.status is not FileStatus.SKIPPED
        and not basename(file.path).lower().startswith(_IN_ANY_TREE)
    ]
    texts = PlainTexts(project.workspace)
    sample = known[:: len(known) // SAMPLE + 1]
    if sum(map(texts.exists, sample)) >= MIN_OVERLAP * len(sample):
        return False

    files = [file for file in project.workspace.files() if not file.skipped]
    names = {basename(file.path) for file in files}
    if not files or sum(basename(path) in names for path in known) >= MIN_OVERLAP * len(known):
        return False
    # Every file may have been renamed, as happens easily in a small tree.
    lines = {checksum(plain(found.code)) for found in candidates.bodies(store).values()}
    pinned = [set(outline) - {0} for outline in anchors.outlines(store)]
    for file in [file for file in files if file.role is Role.SOURCE][:MAX_FILES_READ]:
        outline = set(texts.of(file.path).outline) - {0}
        if lines & outline or any(2 * len(each & outline) > len(each) for each in pinned):
            return False
    return True
