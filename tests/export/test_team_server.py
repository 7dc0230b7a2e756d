"""Against the real security-review server, which `.ci/team-server` installs."""

import json
import os
import socket
import subprocess
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from sekterm.audit import answers, checklists, decide, findings, queue, report, standards, status
from sekterm.audit.pull import pull
from sekterm.audit.push import plan_push, push
from sekterm.audit.scan import scan
from sekterm.core.errors import InputError
from sekterm.core.exchange import Server
from sekterm.core.findings import Draft
from sekterm.core.vocabulary import FindingStatus, Outcome, Severity
from sekterm.export.team.client import TeamServer
from tests.export.audits import VECTOR

BIN = os.environ.get("SECURITY_REVIEW_BIN", "")
pytestmark = pytest.mark.skipif(
    not BIN, reason="SECURITY_REVIEW_BIN does not name the server's folder"
)

PACK = """
[[checklist]]
domain = "company"
id = "SHOP-1"
title = "Refunds - logged"
what_to_look_for = "Each refund names **who** made it."
cwe = "CWE-778"
"""
# The server has no command that adds a standard.
ADD_STANDARD = """
from security_review_mcp import standards
standards.create_standard(
    {"slug": "py", "title": "Python", "technologies": ["python"], "content": "Use types."}
)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    options = {
        "cwd": folder,
        "env": {**os.environ, "SECREVIEW_DATABASE_URL": "sqlite:///server.db"},
    }

    def run(program, *arguments):
        return subprocess.check_output([Path(BIN, program), *arguments], **options)

    (folder / "pack.toml").write_text(PACK)
    control = "security-review-controller"
    run(control, "db", "upgrade")
    run(control, "rules", "import", "pack.toml")
    run("python", "-c", ADD_STANDARD)
    names = [f"--project={name}" for name in ("fields", "again", "status", "split", "pulled")]
    token = json.loads(run(control, "token", "create", "--label=tests", *names))["token"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(BIN, "security-review-mcp"), "serve", f"--port={port}"]
    options["env"]["SECREVIEW_RATE_LIMIT_ENABLED"] = "false"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}", token
        finally:
            process.kill()


@pytest.fixture
def url(server, monkeypatch):
    monkeypatch.setenv("SEKTERM_SERVER_TOKEN", server[1])
    return server[0]


def send(project, url, name=None):
    plan = plan_push(project, Server.SECURITY_REVIEW, url, name)
    push(project, plan)
    return plan


def held(url, name):
    """The project's reports, the oldest first."""
    with TeamServer(url) as team:
        listed = team.each("list_security_reports", dict, {"project": name})
        wanted = ({"report_id": each["report_id"], "format": "json"} for each in reversed(listed))
        return [team.one("get_security_report", dict, each) for each in wanted]


def current(url, name):
    everything = (each for saved in held(url, name) for each in saved["findings"])
    return [each for each in everything if each["superseded_by"] is None]


def test_every_field_arrives(project, url):
    git = ["git", "-C", project.root, "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for command in (
        "init -qb trunk",
        "remote add origin https://example.org/s",
        "add .",
        "commit -qm a",
    ):
        subprocess.run([*git, *command.split()], check=True)
    scan(project)
    pull(project, url, "fields")
    answers.answer(project, "PY-01", Outcome.ISSUE)
    report.set_summary(project, "Fix F-1 first.")
    send(project, url)

    (saved,) = held(url, "fields")
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    expected = {
        "project": "fields",
        "repository": "https://example.org/s",
        "branch": "trunk",
        "commit_sha": commit,
        "reviewer": project.settings.auditor,
        "review_type": "codebase-review",
        "risk_level": "critical",
    }
    assert {key: saved[key] for key in expected} == expected
    assert "Fix F-1 first." in saved["summary"]
    assert "python.sql" in saved["summary"] and "issue. Built by hand" in saved["summary"]
    assert saved["scope"].startswith("The whole tree")
    assert findings.finding(project, "F-1").provenance.candidate.rule in saved["scope"]
    answered = [each for each in saved["checklist_results"] if each["outcome"] != "not_covered"]
    assert [(each["item_id"], each["outcome"]) for each in answered] == [("PY-01", "issue")]
    lines = (project.root / "app.py").read_text().split("\n")
    for ours, theirs in zip(findings.findings(project), saved["findings"], strict=True):
        place = ours.locations[0]
        expected = {
            "title": ours.title,
            "severity": ours.severity,
            "rule_id": ours.provenance.candidate.rule if ours.candidates else "auditor",
            "category": "code",
            "cwe": f"CWE-{ours.cwe}",
            "file_path": place.path,
            "line_start": place.line,
            "line_end": place.last_line,
            "evidence": "\n".join(lines[place.line - 1 : place.last_line]).strip(),
            "recommendation": ours.fix,
            "status": "open",
            "proposed_status": "accepted" if ours.acceptance else None,
        }
        assert {key: theirs[key] for key in expected} == expected
        assert theirs["description"].startswith(ours.description)
    assert f"CVSS: 9.8 {VECTOR}\nAlso at: app.py:14" in saved["findings"][0]["description"]


def test_a_repeat_sends_nothing_and_a_new_title_or_path_keeps_the_identity(project, url):
    first = send(project, url, "again")
    push(project, first)
    assert send(project, url).empty
    assert len(held(url, "again")) == 1

    draft = findings.draft_of(findings.finding(project, "F-1"))
    findings.edit_finding(project, "F-1", replace(draft, title="Orders can be dumped"))
    (project.root / "app.py").rename(project.root / "shop.py")
    scan(project)
    send(project, url)
    _, injection = current(url, "again")
    assert (injection["title"], injection["file_path"]) == (draft.title, "app.py")
    assert "Title: Orders can be dumped\nNow at: shop.py:11" in injection["description"]

    (project.root / "shop.py").rename(project.root / "app.py")
    scan(project)
    findings.edit_finding(project, "F-1", draft)
    assert not send(project, url).empty
    assert len(current(url, "again")) == 2


def test_a_status_goes_as_a_proposal_and_a_false_positive_is_never_sent(project, url):
    unsent = findings.add_finding(project, Draft(title="A mistake", severity=Severity.LOW), [])
    status.set_status(project, unsent.id, FindingStatus.FALSE_POSITIVE)
    send(project, url, "status")
    status.set_status(project, "F-1", FindingStatus.FIXED)
    send(project, url)
    assert {
        (it["title"], it["status"], it["proposed_status"]) for it in current(url, "status")
    } == {
        ("SQL injection", "open", "fixed"),
        ("Orders need no login", "open", "accepted"),
    }
    assert send(project, url).empty


def test_a_large_audit_is_split_and_a_broken_push_resumes_without_duplicates(project, url):
    with project.act("Twins"):
        for _ in range(520):
            findings.add_finding(project, Draft(title="Twin", severity=Severity.LOW), [])
    plan = plan_push(project, Server.SECURITY_REVIEW, url, "split")
    push(project, replace(plan, content=replace(plan.content, parts=plan.content.parts[:1])))
    send(project, url)
    assert [len(each["findings"]) for each in held(url, "split")] == [500, 22]
    assert len(current(url, "split")) == 522


def test_pull_brings_checklists_standards_and_findings_that_keep_their_identity(project, url):
    theirs = {"severity": "high", "description": "Seen by a colleague.", "cwe": "CWE-200"}
    here = {**theirs, "title": "Chatty reply", "file_path": "app.py", "line_start": 14}
    gone = {**theirs, "title": "Old", "file_path": "../outside.py"}
    with TeamServer(url) as team:
        saved = {"project": "pulled", "summary": "Theirs", "findings": [here, gone]}
        team.text("save_security_report", saved)
    send(project, url, "pulled")
    for _ in range(2):
        pulled = pull(project, url)
        assert (pulled.findings, len(pulled.gaps), pulled.standards) == (1, 1, 1)
    item = checklists.item(project, "SHOP-1")
    assert (item.domain, item.title, item.cwe) == ("company", "Refunds - logged", 778)
    assert item.look_for == "Each refund names **who** made it."
    assert [each.content for each in standards.select(project).standards] == ["Use types."]

    scan(project)
    (entry,) = [each for each in queue.entries(project) if each.lane == "saved"]
    assert (entry.title, entry.line, entry.state) == ("Chatty reply", 14, "open")
    decide.promote(project, [entry.id])
    send(project, url)
    assert [each["title"] for each in current(url, "pulled")].count("Chatty reply") == 1


def test_a_wrong_token_is_refused(project, url, monkeypatch):
    monkeypatch.setenv("SEKTERM_SERVER_TOKEN", "wrong")
    with pytest.raises(InputError, match="refused the token"):
        send(project, url)
