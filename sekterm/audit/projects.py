"""Projects as wholes: their posture and trend, copying one, and erasing one."""

import shutil
from collections import Counter
from glob import escape
from pathlib import Path

from msgspec.structs import replace

from sekterm.audit.project import Project, forget_project
from sekterm.core.clock import now
from sekterm.core.errors import InputError, SektermError
from sekterm.core.projects import Posture, ProjectSummary
from sekterm.core.runs import RunStatus
from sekterm.core.settings import Settings
from sekterm.core.vocabulary import FindingStatus, Severity
from sekterm.review import findings
from sekterm.store import queue, runs, scans
from sekterm.store.catalogue import Catalogue
from sekterm.store.database import Store
from sekterm.workspace.names import spell

MAX_TREND = 200


def posture(project: Project) -> Posture:
    store = project.store
    found, decided, last = findings.load(store), queue.decided(store), scans.last_scan(store)
    statuses = Counter(each.status for each in found)
    severities = Counter(each.severity for each in found if each.status is FindingStatus.OPEN)
    return Posture(
        at=now(),
        commit=runs.run(store, last.run).commit if last else "",
        undecided=decided.total - decided.done,
        open_findings={severity: severities[severity] for severity in Severity},
        fixed=statuses[FindingStatus.FIXED],
        accepted=statuses[FindingStatus.ACCEPTED],
    )


def trend(project: Project) -> tuple[Posture, ...]:
    """The posture after each scan, the oldest first."""
    return project.store.get("trend", tuple[Posture, ...]) or ()


def record_posture(project: Project) -> None:
    with project.store.write():
        project.store.put("trend", (*trend(project), posture(project))[-MAX_TREND:])


def summaries(settings: Settings) -> list[ProjectSummary]:
    """Every project in the user's folder. One that cannot be opened is listed with the reason."""
    catalogue = Catalogue(settings.home)
    found = []
    for file in catalogue.files():
        attached = catalogue.attachment(file)
        summary = ProjectSummary(
            name=spell(file.stem),
            file=spell(str(file)),
            root=spell(str(attached.root)) if attached else "",
        )
        try:
            with Project(attached.root if attached else file, settings, Store(file)) as project:
                found.append(replace(summary, posture=posture(project), trend=trend(project)))
        except SektermError as error:
            found.append(replace(summary, error=spell(str(error))))
    return found


def copy_project(project: Project, target: Path) -> Path | None:
    """Write the project as one file, which `--db` opens on any machine.

    Packs are trusted and a project file is not, so any go in a folder beside it, which is returned.
    """
    from sekterm.audit.packs import export_packs

    if target.exists():
        raise InputError(f"{target} exists. Choose a new name for the copy.")
    folder = target.with_name(f"{target.stem}-packs")
    packs = export_packs(project, folder)
    project.store.copy_to(target)
    return folder if packs else None


def delete_project(project: Project) -> None:
    """Erase the file, its backups, the user's consents for it, and all that was cached."""
    store, home = project.store, project.settings.home
    if any(run.status is RunStatus.RUNNING for run in runs.runs(store)):
        raise InputError(f"A run of {project.name} is going on. Stop it first.")
    project.close()
    file = store.path
    try:
        for folder in filter(Path.exists, (home.project_cache(file), home.project_library(file))):
            shutil.rmtree(folder)
        for ending in (".v*.bak", "-*.lock", "", "-wal", "-shm", "-journal"):
            for each in file.parent.glob(escape(file.name) + ending):
                each.unlink()
        forget_project(project.settings, file)
    except OSError as error:
        raise InputError(f"Cannot delete {error.filename}: {error.strerror}.") from error
