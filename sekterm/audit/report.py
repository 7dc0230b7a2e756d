"""Gather the report, edit its summary, and write it in any format."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from sekterm import __version__
from sekterm.audit import teach
from sekterm.audit.anchors import masker
from sekterm.audit.checklists import items
from sekterm.audit.coverage import coverage
from sekterm.audit.findings import findings
from sekterm.audit.project import Project
from sekterm.audit.queue import entries
from sekterm.audit.scan import last_scan
from sekterm.core.clock import today
from sekterm.core.decisions import Topic
from sekterm.core.errors import InputError
from sekterm.core.findings import Finding
from sekterm.core.output import write_whole
from sekterm.core.queue import QueueEntry
from sekterm.core.report import Engagement, FindingChain, Rejection, Report, ReportFormat, Summary
from sekterm.core.vocabulary import FindingStatus, State
from sekterm.export.summary import describe_method, summarise
from sekterm.lanes.scan import rare_collections
from sekterm.review.coverage import describe
from sekterm.store import decisions
from sekterm.store.findings import FINDINGS
from sekterm.store.queue import RULINGS
from sekterm.workspace.git import git_facts

SUMMARY = Topic("summary", str)
_SUBJECT = "report"


def gather(project: Project) -> Report:
    covered, queue = coverage(project), entries(project)
    mask = cache(masker(project))
    found = _masked(findings(project), mask)
    edited = decisions.get(project.store, SUMMARY, _SUBJECT)
    text = mask(edited) if edited else summarise(project.name, found, covered)
    checklist = items(project, answered_too=True)
    return Report(
        project=_engagement(project),
        summary=Summary(text, bool(edited)),
        method=describe_method(covered),
        findings=found,
        chains=_chains(found, queue),
        checklist=[replace(it, note=mask(it.note)) if it.note else it for it in checklist],
        coverage=covered,
        coverage_text=describe(covered),
        lessons=[teach.describe(lesson) for lesson in teach.lessons(project)],
        rejected=list(_rejections(project, found, queue, mask)),
    )


@rare_collections()
def render_report(project: Project, kind: ReportFormat, template: Path | None = None) -> str:
    if kind in (ReportFormat.MARKDOWN, ReportFormat.HTML):
        from sekterm.export.documents import render

        return render(gather(project), kind, template)
    if template:
        raise InputError(f"A template shapes a markdown or html report, not a {kind} one.")
    from sekterm.export.records import as_csv, as_json, as_sarif

    writers = {ReportFormat.SARIF: as_sarif, ReportFormat.JSON: as_json, ReportFormat.CSV: as_csv}
    return writers[kind](gather(project))


def export_report(
    project: Project, kind: ReportFormat, output: Path, template: Path | None = None
) -> None:
    write_whole(output.expanduser(), render_report(project, kind, template))


def default_output(project: Project, kind: ReportFormat) -> Path:
    """A file to offer. It is never in the audited tree, which is only read."""
    folders = (Path.cwd(), Path.home(), project.workspace.root.parent)
    outside = (
        each for each in folders if not each.resolve().is_relative_to(project.workspace.root)
    )
    return next(outside, project.settings.home.data) / f"{project.name}-report{kind.suffix}"


def summary(project: Project) -> Summary:
    edited = decisions.get(project.store, SUMMARY, _SUBJECT)
    text = edited or summarise(project.name, findings(project), coverage(project))
    return Summary(text, bool(edited))


def set_summary(project: Project, text: str) -> None:
    """No text goes back to the engine's summary. So does that summary saved unchanged, which
    would otherwise keep today's counts for good."""
    text = text.strip()
    if text != summary(project).text:
        with project.act("Edit the report's summary" if text else "Reset the summary") as batch:
            batch.set(SUMMARY, _SUBJECT, text or None)


def _engagement(project: Project) -> Engagement:
    """The commit is the one that was scanned, whatever is checked out now."""
    details, facts = project.details, git_facts(project.root)
    scanned = last_scan(project) or facts
    return Engagement(
        name=project.name,
        client=details.client,
        contact=details.contact,
        reference=details.reference,
        auditor=project.settings.auditor,
        date=today(),
        repository=facts.remote,
        branch=scanned.branch,
        commit=scanned.commit,
        review=details.review,
        scope=details.scope,
        threats=details.threats,
        tool=f"sekterm {__version__}",
    )


def _masked(found: list[Finding], mask: Callable[[str], str]) -> list[Finding]:
    """Code is masked when it is stored, but a person may paste a secret into any text."""
    return [
        replace(
            each,
            title=mask(each.title),
            description=mask(each.description),
            fix=mask(each.fix),
            status_reason=mask(each.status_reason),
        )
        for each in found
    ]


def _chains(found: list[Finding], queue: list[QueueEntry]) -> list[FindingChain]:
    """A chain holds only while each of its members is a finding that stands."""
    standing = [f for f in found if f.status in (FindingStatus.OPEN, FindingStatus.ACCEPTED)]
    finding_of = {candidate: each.id for each in standing for candidate in each.candidates}
    proposed = [chain for each in standing for chain in each.provenance.judgements.chains]
    proposed += [chain for entry in queue for chain in entry.judgements.chains]
    chains = {}
    for chain in proposed:
        members = tuple(dict.fromkeys(finding_of.get(member, "") for member in chain.members))
        if len(members) > 1 and all(members):
            chains[members] = FindingChain(chain.title, chain.severity, chain.reason, members)
    return sorted(chains.values(), key=lambda chain: chain.severity.rank)


def _rejections(
    project: Project, found: list[Finding], queue: list[QueueEntry], mask: Callable[[str], str]
) -> Iterator[Rejection]:
    if dismissed := [each for each in found if each.status is FindingStatus.FALSE_POSITIVE]:
        statuses = decisions.signed(project.store, FINDINGS)
        for each in dismissed:
            place, signed = str(each.locations[0]) if each.locations else "", statuses[each.id]
            reason = each.status_reason or "false positive"
            yield Rejection(each.id, each.title, each.cwe, place, reason, signed.auditor, signed.at)
    if rejected := [entry for entry in queue if entry.state is State.REJECTED]:
        rulings = decisions.signed(project.store, RULINGS)
        for entry in rejected:
            place, ruling = f"{entry.path}:{entry.line}", rulings[entry.id]
            reason = mask(entry.reason)
            yield Rejection(
                entry.id, entry.title, entry.cwe, place, reason, ruling.auditor, ruling.at
            )
