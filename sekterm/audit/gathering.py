"""The evidence of a project's checklist items, searched once for each state of the tree."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from sekterm.audit.anchors import masker
from sekterm.audit.project import Project
from sekterm.audit.shelves import enabled_guides, library_folders
from sekterm.core.checklists import Gathered, Item, ItemEvidence
from sekterm.core.errors import InputError
from sekterm.core.files import Scope, TreeFile
from sekterm.core.symbols import Hit
from sekterm.library.documents import cached, digest, stamp
from sekterm.library.rules import pack_files
from sekterm.review.gather import (
    combined,
    from_candidates,
    from_hits,
    from_routes,
    related_candidates,
    relation_of,
)
from sekterm.store import queue, scans
from sekterm.workspace.globs import outside_scope


def gather(project: Project, wanted: Sequence[Item]) -> dict[str, ItemEvidence]:
    """By item id. Findings are left for the caller to add."""
    if not wanted:
        return {}
    last = scans.last_scan(project.store)
    changed = frozenset(last.changed_paths if last else ())
    ids = queue.ids_where(project.store, lambda *kind: any(relation_of(i, *kind) for i in wanted))
    entries, routes = queue.entries(project.store, ids), scans.routes(project.store)
    searched: dict[str, Gathered] = {}
    for domain in dict.fromkeys(item.domain for item in wanted):
        searched |= _searched(project, domain, changed)
    gathered = {}
    for item in wanted:
        related = related_candidates(item, entries)
        parts = [
            from_candidates(related),
            _queried(project, item),
            from_routes(item, routes),
            searched.get(item.id, Gathered()),
        ]
        keys = tuple(entry.id for entry in related)
        gathered[item.id] = replace(combined(parts, changed), candidates=keys)
    return gathered


def files_in_scope(project: Project) -> list[TreeFile]:
    """As they were when first asked for after the latest scan. Do not change the list."""
    last, scope = scans.last_scan(project.store), project.details.scope
    return (_walked if last else _walked.__wrapped__)(project, scope, last.run if last else 0)


@lru_cache(maxsize=1)
def _walked(project: Project, scope: Scope, scan: int) -> list[TreeFile]:
    files = project.workspace.files(scope)
    return [file for file in files if not outside_scope(scope, file.path) and file.path[-1] != "/"]


def _queried(project: Project, item: Item) -> Gathered:
    if not item.evidence.queries:
        return Gathered()
    last = scans.last_scan(project.store)

    def ask() -> Gathered:
        from sekterm.audit.query import run_query

        hits: list[Hit] = []
        gaps: list[str] = []
        for text in item.evidence.queries:
            try:
                result = run_query(project, text, record=False)
            except InputError as error:
                gaps.append(f"The query `{text}` was not run. {error}")
                continue
            hits += result.hits
            gaps += result.notes
            if result.truncated:
                gaps.append(f"The query `{text}` was stopped after {len(result.hits):,} rows.")
        return replace(from_hits(item, hits), gaps=tuple(gaps))

    key = digest((item, last and last.started, files_in_scope(project)))
    return cached(project.cache / f"checklist-{digest(item.id)}.queried", key, Gathered, ask)


def _searched(project: Project, domain: str, changed: frozenset[str]) -> dict[str, Gathered]:
    """Reading the tree costs more than any regex, so a whole checklist is searched at once."""
    items = [item for item in enabled_guides(project).items if item.domain == domain]
    files = sorted(files_in_scope(project), key=lambda file: file.path not in changed)
    folders, all_files = library_folders(project), project.details.scope.all_files

    def search() -> dict[str, Gathered]:
        from sekterm.review.line_search import LineSearch

        finder = LineSearch(
            [item.evidence for item in items], project.workspace.read, masker(project)
        )
        return dict(zip((item.id for item in items), finder.run(files, all_files), strict=True))

    key = digest((items, files, all_files, stamp(pack_files(folders))))
    file = project.cache / f"checklist-{digest(domain)}.msgpack"
    return cached(file, key, dict[str, Gathered], search)
