"""The report for other programs: SARIF, JSON and CSV."""

import csv
import io

from msgspec.structs import asdict

from sekterm.core.candidates import Location
from sekterm.core.findings import Finding
from sekterm.core.output import json_text
from sekterm.core.report import Report, labelled
from sekterm.core.vocabulary import FindingStatus
from sekterm.export import wording
from sekterm.export.escaping import cell
from sekterm.export.sarif import Result, write_sarif

# GitHub and GitLab refuse a result with no location.
_WHOLE_PROJECT = Location(".", 1)
_COLUMNS = (
    *("id", "title", "severity", "status", "cwe", "cvss_score", "cvss_vector", "path", "line"),
    *("other_locations", "description", "fix", "status_note", "rule", "provenance"),
    "model_written",
)


def as_json(report: Report) -> str:
    findings = [{**asdict(each), "path": each.path, "line": each.line} for each in report.findings]
    return json_text({**asdict(report), "findings": findings})


def as_csv(report: Report) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_COLUMNS)
    writer.writerows(map(cell, _row(finding)) for finding in report.findings)
    return output.getvalue()


def as_sarif(report: Report) -> str:
    """A fixed finding is left out, which is how SARIF's consumers learn that it is gone."""
    findings = (each for each in report.findings if each.status is not FindingStatus.FIXED)
    return write_sarif([_result(each) for each in findings], report.coverage.gaps)


def _row(finding: Finding) -> tuple[object, ...]:
    return (
        finding.id,
        finding.title,
        finding.severity,
        finding.status,
        finding.cwe,
        finding.score,
        finding.vector,
        finding.path,
        finding.line or None,
        "\n".join(map(str, finding.locations[1:])),
        finding.description,
        finding.fix,
        wording.status_note(finding),
        wording.rule_of(finding),
        wording.provenance_text(finding),
        " ".join(finding.model_written),
    )


def _result(finding: Finding) -> Result:
    """Consumers show the rule's text and score, so each finding has a rule of its own.

    An accepted risk is no suppression: DefectDojo would take it for a false positive.
    """
    candidate = finding.provenance.candidate
    fix = labelled(finding, "fix")
    paragraphs = (wording.description_of(finding), fix and f"Fix: {fix}")
    is_dismissed = finding.status is FindingStatus.FALSE_POSITIVE
    return Result(
        identity=finding.uid,
        rule=f"{wording.rule_of(finding)}/{finding.id}",
        title=finding.title,
        message=finding.title,
        reason="\n\n".join(filter(None, paragraphs)),
        fix=fix,
        cwe=finding.cwe,
        severity=finding.severity,
        score=finding.score,
        location=finding.locations[0] if finding.locations else _WHOLE_PROJECT,
        code=candidate.code if candidate and candidate.location.path == finding.path else "",
        flows=wording.flows_of(finding),
        related=finding.locations[1:],
        dismissal=finding.status_reason if is_dismissed else None,
        properties={
            "id": finding.id,
            "status": finding.status,
            "cvss": finding.vector,
            "provenance": wording.provenance_text(finding),
        },
    )
