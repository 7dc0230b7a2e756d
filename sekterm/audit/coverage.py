"""Gather coverage. The pane, the command and the report all take it from here."""

from msgspec.structs import replace

from sekterm.audit.checklists import items
from sekterm.audit.project import Project
from sekterm.audit.reading import read_sets
from sekterm.audit.shelves import disabled_ids, enabled_guides
from sekterm.core.coverage import Coverage, Share
from sekterm.core.files import FileStatus
from sekterm.core.vocabulary import Lane, Outcome
from sekterm.lanes.dependency import were_read
from sekterm.review.coverage import is_read, lanes_covered, lines_read, skipped_files
from sekterm.store import queue, scans
from sekterm.store.judgements import latest_judgements


def coverage(project: Project) -> Coverage:
    store = project.store
    last, files, routes = scans.last_scan(store), scans.files(store), scans.routes(store)
    read, decided = read_sets(project), queue.decided(store)
    judged = [key for key, each in latest_judgements(store).items() if each.verdict_word]
    active = items(project, staleness=False)
    unanswered = tuple(item.id for item in active if item.outcome is Outcome.NOT_COVERED)
    gaps = tuple(scans.gaps(store))
    manifests = [replace(file, lanes=(Lane.DEPENDENCY,)) for file in were_read(files, gaps)]
    return Coverage(
        scanned=last.ended if last else "",
        analysed=Share(sum(file.status is not FileStatus.SKIPPED for file in files), len(files)),
        partial=sum(file.status is FileStatus.PARTIAL for file in files),
        skipped=skipped_files(files),
        lanes=lanes_covered([*files, *manifests], scans.lanes(store)),
        gaps=gaps,
        judged=Share(queue.count_present(store, judged), decided.total),
        decided=decided,
        routes=Share(sum(is_read(route.location, read) for route in routes), len(routes)),
        read=lines_read(files, read),
        items=Share(len(active) - len(unanswered), len(active)),
        not_covered=unanswered,
        refused=enabled_guides(project).faults,
        diff=last.diff if last else "",
        disabled=tuple(sorted(disabled_ids(project).union(last.disabled if last else ()))),
        files=files,
    )
