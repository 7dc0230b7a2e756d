"""Each finding's code as it was recorded, beside the same place after the latest scan."""

from sekterm.audit.anchors import excerpt
from sekterm.audit.findings import findings
from sekterm.audit.project import Project
from sekterm.core.findings import Comparison, Finding


def retest(project: Project) -> list[Comparison]:
    return [compare(project, finding) for finding in findings(project)]


def compare(project: Project, finding: Finding) -> Comparison:
    old = next(iter(finding.provenance.excerpts), None)
    new = excerpt(project, finding.locations[0]) if finding.locations else None
    return Comparison(finding, old, new)
