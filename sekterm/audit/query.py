"""Ask the graph, or search with a pattern; and keep what was asked or found."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from sekterm.audit.anchors import masker
from sekterm.audit.presets import candidates_of, preset_of, presets, remove_preset, save_preset
from sekterm.audit.project import Project
from sekterm.audit.queue import add_candidates
from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.findings import Finding
from sekterm.core.lessons import Lesson
from sekterm.core.queries import MOST_ROWS, QueryResult
from sekterm.core.symbols import Hit
from sekterm.core.vocabulary import Severity
from sekterm.query.guide import EXAMPLES, GRAMMAR, complete
from sekterm.query.parser import parse

if TYPE_CHECKING:
    from sekterm.audit.session import Session

__all__ = [
    "EXAMPLES", "GRAMMAR", "check", "complete", "history", "presets", "remove_preset",
    "run_pattern", "run_query", "save_preset", "send_to_queue", "variants_query", "warm",
]  # fmt: skip

_HISTORY = "query history"
_HISTORY_KEPT = 200
_RESULTS_KEPT = 64
_FILES_AT_ONCE = 300
_WARMING = (
    "cpg.parameter",
    'cpg.call.code("warm")',
    "cpg.identifier",
    "cpg.route",
    "cpg.sink.reachableByFlows(cpg.source)",
    "cpg.source.reachableByFlows(cpg.source)",
)
"""Between them, they read every file, and solve both for modelled sinks and for others."""


def check(text: str) -> None:
    """Raise QueryError for a query that is outside the subset."""
    parse(text)


def run_query(
    project: Project,
    text: str,
    *,
    lessons: Sequence[Lesson] = (),
    record: bool = True,
    limit: int = MOST_ROWS,
) -> QueryResult:
    """`record` says that the auditor asks: only then can a filter match a secret's text."""
    query = parse(text)
    from sekterm.query.rows import answer

    if record:
        _remember(project, text)
    return _cached(
        project,
        (text, tuple(lessons), limit, record),
        lambda current: answer(current.graph(lessons), query, limit, masked=not record),
    )


def run_pattern(
    project: Project,
    pattern: str,
    language: str = "",
    *,
    record: bool = True,
    limit: int = MOST_ROWS,
) -> QueryResult:
    """With no language, it runs on every programming language of the tree."""
    from sekterm.query.patterns import check_pattern, search

    def run(current: Session) -> QueryResult:
        texts, files, workers = current.surveys.texts, current.files, project.settings.workers
        return search(project.workspace, texts, files, pattern, language, limit, workers)

    check_pattern(pattern, language)
    result = _cached(project, (pattern, language, limit), run)
    if record:
        _remember(project, pattern)
    return result


def warm(project: Project) -> None:
    """Do what the first queries would wait for. Other operations get their turn in between."""
    from sekterm.audit.session import session

    with session(project) as current:
        missing = current.lowering.missing(current.paths)
    for start in range(0, len(missing), _FILES_AT_ONCE):
        with session(project) as current:
            batch = set(missing[start : start + _FILES_AT_ONCE])
            current.lowering.prepare(filter(batch.__contains__, current.paths))
    for text in _WARMING:
        run_query(project, text, record=False, limit=0)


def history(project: Project) -> list[str]:
    """The newest first."""
    return project.store.get(_HISTORY, list[str]) or []


def variants_query(project: Project, subject: Candidate | Finding) -> str:
    from sekterm.audit.session import session
    from sekterm.query.variants import siblings

    candidate = subject if isinstance(subject, Candidate) else subject.provenance.candidate
    places = (subject.location,) if isinstance(subject, Candidate) else subject.locations
    if not places:
        raise InputError("This finding has no place in the code to find more of. Add a location.")
    lane, rule = (candidate.lane, candidate.rule) if candidate else ("", "")
    with session(project) as current:
        return siblings(current.graph(), places[0], lane, rule)


def send_to_queue(
    project: Project,
    text: str,
    hits: Sequence[Hit],
    title: str,
    cwe: int | None,
    severity: Severity,
) -> list[str]:
    """The candidates outlast rescans. Give the id of each."""
    preset = preset_of(text, title, cwe, severity)
    return add_candidates(project, candidates_of(project, preset, hits))


def _cached(
    project: Project, key: tuple[object, ...], run: Callable[[Session], QueryResult]
) -> QueryResult:
    from sekterm.audit.session import session

    with session(project) as current:
        results, key = current.results, (*key, current.request.lessons, current.request.threats)
        results[key] = result = results.pop(key, None) or run(current)
        if len(results) > _RESULTS_KEPT:
            del results[next(iter(results))]
        return result


def _remember(project: Project, text: str) -> None:
    kept = masker(project)(text.strip().encode(errors="replace").decode())
    with project.store.write():
        earlier = (each for each in history(project) if each != kept)
        project.store.put(_HISTORY, [kept, *earlier][:_HISTORY_KEPT])
