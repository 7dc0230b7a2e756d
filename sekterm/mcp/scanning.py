"""The tools that scan, and those that read what a scan found. Docstrings are shown to the agent."""

from collections.abc import Callable
from functools import partial

from anyio.from_thread import check_cancelled

from sekterm.audit import findings, queue, snippets
from sekterm.audit.anchors import excerpt_of, masker
from sekterm.audit.coverage import coverage
from sekterm.audit.project import Project
from sekterm.audit.query import run_query
from sekterm.audit.scan import last_scan, scan
from sekterm.core.errors import InputError
from sekterm.core.files import GapKind
from sekterm.core.findings import Finding
from sekterm.core.queue import QueueEntry
from sekterm.core.routes import Route
from sekterm.core.symbols import Hit
from sekterm.lanes.snippet import SnippetScanner
from sekterm.mcp.replies import LEADS, Reply, match, page, reply
from sekterm.review.coverage import describe
from sekterm.review.filters import QueueIndex

_GAPS_SHOWN = 50


class ScanningTools:
    def __init__(self, project: Project, scanner: SnippetScanner) -> None:
        self._project = project
        self._scanner = scanner

    def scan_code(self, content: str, language: str) -> Reply:
        """Scan one file's text with the flow engine and the rules, and give leads to verify.

        `language` is python, javascript, typescript, angular, java, go, php, csharp, ruby, rust,
        config, yaml, docker, terraform, gitlab-ci, github-actions, jenkins or the like.
        It sees only this text: scan_project follows data across files. Nothing is stored.
        """
        scanned = snippets.scan_code(self._project, self._scanner, content, language)
        matches = [match(each) for each in scanned.candidates if not each.suppressed]
        return reply(
            language=language,
            lines_scanned=content.rstrip("\n").count("\n") + 1,
            matches_count=len(matches),
            matches=matches,
            suppressed=[match(each) for each in scanned.candidates if each.suppressed],
            gaps=[gap.message for gap in scanned.gaps],
            note=LEADS,
        )

    def scan_dependencies(self, content: str, filename: str) -> Reply:
        """Check a lock file, manifest or CycloneDX file against the offline OSV database.

        Read `vulnerability_check` first: unless it is `performed`, some or all packages were
        not checked, and `not_checked` says which.
        """
        scanned = snippets.scan_dependencies(self._project, content, filename)
        gaps = scanned.gaps
        nothing = any(not gap.line or gap.kind is GapKind.FAILED for gap in gaps)
        return reply(
            file=filename,
            vulnerability_check="not_performed" if nothing else "partial" if gaps else "performed",
            vulnerable=[match(each) for each in scanned.candidates],
            not_checked=[gap.message for gap in gaps],
        )

    def scan_project(self) -> Reply:
        """Scan the whole tree as it is on disk, and store the candidates. Rescans are quick."""
        # It raises once the client has cancelled the call, or has gone.
        result = scan(self._project, on_event=lambda _: check_cancelled())
        covered = coverage(self._project)
        return reply(
            candidates=len(result.ids),
            new=result.new,
            no_longer_detected=result.gone,
            failed_lanes={lane.lane: lane.error for lane in result.failures},
            coverage=[f"{label}: {text}" for label, text in describe(covered)],
            gaps=covered.gaps[:_GAPS_SHOWN],
            note=f"Read them with list_candidates. {LEADS}",
        )

    def list_candidates(self, filter: str = "", limit: int = 50, offset: int = 0) -> Reply:
        """List the queue of the latest scan, the most urgent first.

        `filter` takes words and fields, as in `sev:>=high cwe:89 path:api/ lane:flow state:open`.
        """
        entries = queue.entries(self._project)
        if not entries:
            self._require_scan()
        chosen = QueueIndex(entries).filter(filter) if filter.strip() else entries
        return page("candidates", chosen, limit, offset, _entry)

    def get_candidate(self, id: str) -> Reply:
        """Give one candidate with its flows, the checks on their paths, and its code."""
        entry = queue.entry(self._project, id)
        candidate = queue.candidate(self._project, entry.id)
        code = excerpt_of(self._project, candidate)
        return reply(candidate=candidate, state=entry.state, code=code, note=LEADS)

    def list_findings(self, limit: int = 50, offset: int = 0) -> Reply:
        """List what the auditor has recorded, with the ids that propose_finding_status takes."""
        shown = partial(_finding, masker(self._project))
        return page("findings", findings.findings(self._project), limit, offset, shown)

    def list_routes(self, limit: int = 100, offset: int = 0) -> Reply:
        """List the entry points of the latest scan, with their guards and the sinks they reach."""
        self._require_scan()
        return page("routes", queue.routes(self._project), limit, offset, _route)

    def query(self, text: str, limit: int = 50, offset: int = 0) -> Reply:
        """Ask the tree's code graph, in a read-only subset of Joern's CPGQL."""
        result = run_query(self._project, text, record=False)
        return page("rows", result.hits, limit, offset, _row) | reply(
            truncated=result.truncated,
            size=result.size,
            left_after_each_step=result.counts,
            notes=result.notes,
        )

    def _require_scan(self) -> None:
        if last_scan(self._project) is None:
            raise InputError("The project has not been scanned. Call scan_project first.")


def _entry(entry: QueueEntry) -> Reply:
    names = "id lane rule title cwe severity confidence path line code route state suppressed"
    return {name: getattr(entry, name) for name in names.split()}


def _finding(mask: Callable[[str], str], finding: Finding) -> Reply:
    fields = {
        name: getattr(finding, name) for name in ("id", "cwe", "severity", "status", "path", "line")
    }
    texts = {name: mask(getattr(finding, name)) for name in ("title", "description")}
    return {**fields, **texts, "retest": finding.retest, "proposal": finding.proposal}


def _row(hit: Hit) -> Reply:
    steps = hit.flows[0].steps if hit.flows else ()
    flow = [{"path": s.location.path, "line": s.location.line, "code": s.code} for s in steps]
    return {"path": hit.location.path, "line": hit.location.line, "code": hit.code, "flow": flow}


def _route(route: Route) -> Reply:
    return {
        "method": route.method,
        "route": route.route,
        "handler": route.handler,
        "path": route.location.path,
        "line": route.location.line,
        "guards": route.guards,
        "sinks": [
            {"kind": s.kind, "at": str(s.location), "tainted": s.tainted} for s in route.sinks
        ],
    }
