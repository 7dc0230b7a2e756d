"""Each finding's code as it was recorded, beside the same place after the latest scan."""

from sekterm.audit.anchors import excerpt
from sekterm.audit.findings import findings
from sekterm.audit.project import Project
from sekterm.core.findings import Comparison, Finding, Retest
from sekterm.core.marks import Excerpt
from sekterm.store.anchors import anchors


def retest(project: Project) -> list[Comparison]:
    return [compare(project, finding) for finding in findings(project)]


def compare(project: Project, finding: Finding) -> Comparison:
    """The main location or, if that is as it was, the first edited place along the flow."""
    origin = finding.provenance
    old = next(iter(origin.excerpts), None)
    new = excerpt(project, finding.locations[0]) if finding.locations else None
    if finding.retest is not Retest.STILL_PRESENT and old and _same(old, new):
        traced = anchors(project.store, [step.anchor for step in origin.trail])
        for step in origin.trail:
            now = excerpt(project, traced[step.anchor].location)
            if not _same(step.excerpt, now):
                return Comparison(finding, step.excerpt, now)
    return Comparison(finding, old, new)


def _same(old: Excerpt, new: Excerpt | None) -> bool:
    return new is not None and "".join(old.lines).split() == "".join(new.lines).split()
