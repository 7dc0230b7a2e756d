import csv
import io
import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from sekterm.audit import decide, findings, queue, report, status
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.findings import Draft
from sekterm.core.judgements import Chain, Chains, VerdictJudgement, basis
from sekterm.core.report import MODEL_WRITTEN, ReportFormat
from sekterm.core.vocabulary import FindingStatus, Severity, Verdict
from sekterm.store.judgements import Entry, SubjectKind, add_judgements
from tests.export.audits import VECTOR

DOCUMENTS = [ReportFormat.MARKDOWN, ReportFormat.HTML]
HOSTILE = "=1+1 <script>x</script> ![a](http://h/i) | `` </td> \x1b[2J \u202e"


class Page(HTMLParser):
    def __init__(self, project, kind):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        written = report.render_report(project, kind)
        is_html = kind is ReportFormat.HTML
        self.feed(written if is_html else MarkdownIt().enable("table").render(written))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_document_holds_the_whole_audit(project, kind):
    project.update(client="A shop")
    text = Page(project, kind).text
    for expected in (
        "A shop",
        "1 open finding: 1 high",
        "CWE-89",
        "app.py:11",
        'name = request.args["name"]',
        VECTOR,
        "Require a session.",
        "Raised by the flow lane",
        "Accepted by The owner. It expires on 2999-01-01.",
        "Built by hand",
        "not covered",
        "logo.png",
        "the proxy allows only our own hosts",
    ):
        assert expected in text


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_hostile_text_stays_text_and_nothing_is_fetched(project, kind):
    name = "a|b<img src=x>`.py"
    (project.root / name).write_text(f"```\n{HOSTILE}\n```\n")
    draft = Draft(title=HOSTILE, severity=Severity.LOW, description=f"# {HOSTILE}", fix=HOSTILE)
    findings.add_finding(project, draft, [Location(name, 2)])
    report.set_summary(project, HOSTILE)
    page = Page(project, kind)
    assert not page.tags & {"script", "img"}
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert page.text.count("<script>x</script> ![a](http://h/i) |") >= 6
    assert f"{name}:2" in page.text
    assert not {"\x1b", "\u202e"} & set(page.text)


def test_csv_has_a_row_for_each_finding_and_no_formula(project):
    findings.add_finding(project, Draft(title=HOSTILE, severity=Severity.LOW, fix=" @SUM(1)"), [])
    rows = list(csv.DictReader(io.StringIO(report.render_report(project, ReportFormat.CSV))))
    assert [(row["id"], row["status"], row["line"]) for row in rows] == [
        ("F-2", "accepted", "8"),
        ("F-1", "open", "11"),
        ("F-3", "open", ""),
    ]
    assert rows[2]["title"].startswith("'=1+1")
    assert rows[2]["fix"] == "' @SUM(1)"


def test_sarif_holds_findings_with_an_identity_that_outlasts_a_new_title(project):
    def run():
        return json.loads(report.render_report(project, ReportFormat.SARIF))["runs"][0]

    before = run()
    scores = [rule["properties"]["security-severity"] for rule in before["tool"]["driver"]["rules"]]
    assert scores == ["9.8", "8.0"]
    assert [len(each["locations"]) for each in before["results"]] == [1, 1]
    assert not any("suppressions" in each for each in before["results"])

    draft = findings.draft_of(findings.finding(project, "F-1"))
    findings.edit_finding(project, "F-1", replace(draft, title="Renamed"))
    status.set_status(project, "F-2", FindingStatus.FIXED)
    (result,) = run()["results"]
    assert result["message"]["text"] == "Renamed"
    assert result["fingerprints"] == before["results"][1]["fingerprints"]


@pytest.mark.parametrize("kind", [*DOCUMENTS, ReportFormat.SARIF])
def test_a_models_text_is_labelled_until_it_is_approved(project, kind):
    draft = Draft(
        title="Odd", severity=Severity.LOW, description="Hm", model_written=("description",)
    )
    added = findings.add_finding(project, draft, [])
    assert MODEL_WRITTEN in report.render_report(project, kind)
    findings.approve_text(project, added.id)
    assert MODEL_WRITTEN not in report.render_report(project, kind)


def test_a_secret_that_was_typed_into_the_audit_is_masked_in_every_format(project):
    secret = "ghp_" + "q7Zk2mW9xB4vT1" * 2 + "aB3dE5fG"
    findings.add_finding(project, Draft(title=secret, severity=Severity.LOW, fix=secret), [])
    report.set_summary(project, f"We found {secret}")
    assert [kind for kind in ReportFormat if secret in report.render_report(project, kind)] == []


def test_a_chain_is_reported_only_while_all_of_its_members_are_findings(project):
    by_cwe = {entry.cwe: entry.id for entry in queue.entries(project)}
    chain = Chain(
        "Read, then inject", (by_cwe[22], by_cwe[89]), Severity.CRITICAL, "One feeds the other."
    )
    subject = by_cwe[89]
    judged = (VerdictJudgement(verdict=Verdict.CONFIRMED), Chains(chains=(chain,)))
    entries = [Entry(subject, basis(queue.candidate(project, subject)), each) for each in judged]
    add_judgements(project.store, 1, SubjectKind.CANDIDATE, entries)
    assert report.gather(project).chains == []
    decide.promote(project, [by_cwe[22]])
    assert "F-3 → F-1" in Page(project, ReportFormat.HTML).text


def test_the_summary_is_edited_undone_and_not_frozen_by_saving_it_unchanged(project, cli):
    own = report.summary(project)
    report.set_summary(project, own.text)
    assert report.summary(project) == own
    assert cli("summary", "Fix F-1 first.", "--project", "shop-api").code == 0
    written = cli("report", "--format", "json", "--project", "shop-api").json
    assert written["summary"] == {"text": "Fix F-1 first.", "edited": True}
    assert [each["path"] for each in written["findings"]] == ["app.py", "app.py"]
    decide.undo(project)
    assert report.summary(project) == own


def test_a_template_past_the_limit_is_refused(project, tmp_path):
    with (tmp_path / "own.md").open("wb") as file:
        file.truncate(1 << 30)
    with pytest.raises(InputError, match="over the limit"):
        report.render_report(project, ReportFormat.MARKDOWN, tmp_path / "own.md")


def test_an_auditors_template_extends_ours_and_escapes_what_it_prints(project, tmp_path):
    project.update(client="<b>")
    template = tmp_path / "own.html"
    own = '{% extends "report.html" %}{% block title %}Für {{ project.client }}{% endblock %}'
    template.write_text(own, encoding="utf-16")
    written = report.render_report(project, ReportFormat.HTML, template)
    assert "Für &lt;b&gt;" in written
    assert "Orders need no login" in written


@pytest.mark.parametrize(
    "text", ["\n{% if %}", "\n{{ nothing }}", "\n{{ report.__class__.__mro__ }}"]
)
def test_a_bad_template_is_named_and_leaves_the_earlier_export(project, tmp_path, text):
    (tmp_path / "own.md").write_text(text)
    output = tmp_path / "report.md"
    output.write_text("earlier")
    with pytest.raises(InputError, match=r"own\.md fails at line 2"):
        report.export_report(project, ReportFormat.MARKDOWN, output, tmp_path / "own.md")
    assert output.read_text() == "earlier"


def test_the_offered_file_is_outside_the_tree(project, monkeypatch):
    monkeypatch.chdir(project.root)
    assert not report.default_output(project, ReportFormat.HTML).is_relative_to(project.root)
