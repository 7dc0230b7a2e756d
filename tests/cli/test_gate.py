import pytest

from sekterm.audit import queue
from sekterm.audit.project import open_project
from sekterm.audit.status import propose_status
from sekterm.core.events import LaneEnded
from sekterm.core.vocabulary import Confidence, FindingStatus, Lane
from tests.workflow.toy_lane import candidate, scan_calls, scan_events

CODE = "def f(a):\n    danger(a)\n"


@pytest.fixture
def project(make_tree, monkeypatch):
    monkeypatch.chdir(root := make_tree({"a.py": CODE}))
    with open_project(root) as project:
        scan_calls(project)
        yield project


def test_no_scan_fails(cli, make_tree):
    ran = cli("gate", "--path", make_tree({}))
    assert ran.code == 1
    assert "no scan" in ran.out


def test_a_failed_lane_fails_at_any_threshold(cli, project):
    scan_events(project, [LaneEnded(Lane.PATTERN, "it broke")])
    ran = cli("gate", "--fail-on", "critical")
    assert ran.code == 1
    assert "pattern lane failed: it broke" in ran.out


def test_the_gate_follows_a_candidate_through_its_life(cli, project):
    key = queue.entries(project)[0].id
    accept = ("finding", "status", "F-1", "accepted", "--reason", "why", "--approver", "CISO")
    assert [cli("gate", "--fail-on", level).code for level in ("critical", "high")] == [0, 1]
    for command, code in [
        (("defer", key), 1),
        (("reject", "--filter", "cwe:89", "--reason", "safe"), 0),
        (("reopen", key), 1),
        (("promote", key), 1),
        ((*accept, "--expires", "2999-01-01"), 0),
        ((*accept, "--expires", "2020-01-01"), 1),
        (("finding", "status", "F-1", "fixed"), 0),
        (("undo",), 1),
    ]:
        assert cli(*command).code == 0
        assert cli("gate").code == code, command


def test_weak_and_suppressed_candidates_pass(cli, project):
    found = [candidate(line=1, confidence=Confidence.MEDIUM), candidate(line=2, suppressed=True)]
    scan_events(project, [*found, LaneEnded(Lane.PATTERN)])
    assert cli("gate", "--json").json["suppressed"] == 1
    assert cli("gate", "--count-suppressed").code == 1


@pytest.mark.parametrize("source", ["written", "listing", "windows"])
def test_a_baseline_excuses_old_problems_in_a_fresh_project(
    cli, project, make_tree, tmp_path, source
):
    file = tmp_path / "baseline.json"
    cli("gate", "--write-baseline", file)
    if source != "written":
        file.write_text(cli("candidates", "--json").out, "utf-16" if source == "windows" else None)
    with open_project(make_tree({"renamed.py": "import os\n" + CODE}, "next")) as later:
        scan_calls(later)
        assert cli("gate", "--path", later.root, "--baseline", file).code == 0
        make_tree({"copy.py": CODE}, "next")
        scan_calls(later)
        ran = cli("gate", "--path", later.root, "--baseline", file)
    assert ran.code == 1
    assert "1 problem at high or above (1 in the baseline)" in ran.out


@pytest.mark.parametrize("text", ["", "{}", "[1]", "[" * 100_000])
def test_a_bad_baseline_is_an_error_and_never_a_pass(cli, project, tmp_path, text):
    (tmp_path / "bad.json").write_text(text)
    assert cli("gate", "--baseline", tmp_path / "bad.json").code == 2


def test_a_fixed_finding_that_comes_back_fails_until_the_auditor_answers(cli, project):
    cli("promote", "--filter", "cwe:89")
    cli("finding", "status", "F-1", "fixed")
    for code, expected in (("def f(a):\n    pass\n", 0), (CODE, 1)):
        (project.root / "a.py").write_text(code)
        scan_calls(project)
        assert cli("gate").code == expected
    propose_status(project, "F-1", FindingStatus.FALSE_POSITIVE, "It is harmless.", "an agent")
    assert "detected again" in cli("gate").out
    cli("finding", "proposal", "F-1", "dismiss")
    assert cli("gate").code == 0
