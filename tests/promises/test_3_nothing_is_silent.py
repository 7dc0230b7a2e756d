"""Whatever sekterm could not do shows in coverage and in the report, with its reason."""

import os

import pytest

from sekterm.audit.project import open_project
from sekterm.audit.scan import needs_scan, scan
from sekterm.lanes.solving import Solving
from sekterm.workspace.access import MAX_FILE_BYTES
from sekterm.workspace.walk import MAX_DEPTH
from tests.promises import programs
from tests.promises.programs import PROGRAMS, PYTHON
from tests.promises.surfaces import coverage, on_screen, scanned

DEEP = 6000


def test_each_file_that_is_not_whole_has_its_reason(cli, make_tree):
    nested = "(" * DEEP + "name" + ")" * DEEP
    troubled = {
        f"nested/{each.name}": each.text().replace('"note"', nested.replace("(", "(\n"))
        for each in PROGRAMS
        if not each.name.endswith("ipynb")
    }
    troubled |= {
        # This crashes the parser, so pytest prints the stack of a worker.
        "indented.py": "".join(f"{' ' * depth}if 'a':\n" for depth in range(700)) + "§",
        "runaway.js": "/* hashlib eval(a)\n" * 20_000,
        "archive.zip": b"PK\x03\x04",
        "tests/test_a.py": "",
        "many.yml": "privileged: true\n" * 1001 + "services:\n",
    }
    tree = make_tree(programs.files() | troubled | {"d/" * (MAX_DEPTH + 1) + "a.py": ""})
    (tree / "large.py").touch()
    os.truncate(tree / "large.py", MAX_FILE_BYTES + 1)
    found = scanned(cli, tree)
    assert {each["path"] for each in found if each["flow"]} == programs.files().keys()
    reasons = {path: row["reason"] for path, row in coverage(cli, tree).items() if row["reason"]}
    assert reasons.keys() == {*troubled, "large.py", "d/" * (MAX_DEPTH + 1)}
    for kind in ("json", "html", "markdown"):
        report = cli("report", "--format", kind, "--path", tree).out.replace("\\", "")
        assert [reason for reason in reasons.values() if reason not in report] == [], kind


def test_a_manifest_that_cannot_be_parsed_is_a_gap(cli, make_tree):
    manifests = dict.fromkeys(("package.json", "tsconfig.json"), '{"name": ')
    tree = make_tree(manifests | {"app.js": programs.JAVASCRIPT.text()})
    scanned(cli, tree)
    gaps = cli("coverage", "--json", "--path", tree).json["gaps"]
    assert {gap.get("path") for gap in gaps if gap["lane"] == "flow"} >= manifests.keys()


def test_no_candidates_is_never_worded_as_safe(cli, make_tree):
    tree = make_tree({"a.py": "print(1)\n"})
    said = [cli(*command, "--path", tree) for command in (["scan"], ["gate"], ["report"])]
    words = " ".join(ran.out + ran.err for ran in said).lower()
    assert not any(claim in words for claim in ("is safe", "is secure", "no vulnerabilities"))
    assert "not covered" in said[-1].out.lower()


def test_no_longer_detected_is_not_fixed(cli, make_tree):
    tree = make_tree({"app.py": PYTHON.text()})
    scanned(cli, tree)
    cli("promote", "--filter", "cwe:78", "--path", tree)
    (tree / "app.py").write_text("print(1)\n")
    scanned(cli, tree)
    assert "no longer detected" in cli("retest", "--path", tree).out.lower()
    assert [each["status"] for each in cli("findings", "--json", "--path", tree).json] == ["open"]


def test_what_was_not_looked_for_is_not_called_no_longer_detected(cli, make_tree):
    tree = make_tree({"app.py": PYTHON.text(), "other.py": ""})
    scanned(cli, tree)
    said = cli("scan", tree, "--exclude", "app.py").err
    assert "out of scope" in said and "no longer detected" not in said


def emptied(path):
    path.write_text("")


def replaced_by_a_pipe(path):
    path.unlink()
    os.mkfifo(path)


@pytest.mark.parametrize("change", [emptied, os.unlink, replaced_by_a_pipe])
def test_files_that_change_during_a_scan_spoil_no_later_one(cli, make_tree, monkeypatch, change):
    files = {"app.py": PYTHON.text()}
    tree, start = make_tree(files), Solving.__init__

    def once_surveyed(*arguments):
        change(tree / "app.py")
        start(*arguments)

    with monkeypatch.context() as patch, open_project(tree) as project:
        patch.setattr(Solving, "__init__", once_surveyed)
        assert not scan(project).failures and needs_scan(project)
    (tree / "app.py").unlink(missing_ok=True)
    make_tree(files)
    (found,), (expected,) = scanned(cli, tree), scanned(cli, make_tree(files, "untouched"))
    assert (found["id"], found["flow"]) == (expected["id"], expected["flow"])


def test_a_queue_whose_files_have_changed_still_opens_everywhere(cli, make_tree):
    tree = make_tree(programs.files())
    ids = [each["id"] for each in scanned(cli, tree)]
    cli("promote", ids[0], "--path", tree)
    for name, change in zip(
        programs.files(), [emptied, os.unlink, replaced_by_a_pipe] * 3, strict=False
    ):
        change(tree / name)
    for command in (*(("show", id) for id in ids), ("report",), ("retest",), ("unread",)):
        ran = cli(*command, "--path", tree)
        assert ran.code == 0, ran.err
    assert "F-1" in on_screen(tree, screens="3")["screen 3"]


def test_a_scan_of_a_change_and_a_disabled_rule_are_stated(cli, make_repository):
    tree = make_repository({"app.py": PYTHON.text()})
    cli("library", "disable", "python-eval", "--path", tree)
    assert scanned(cli, tree, "--diff", "main") == []
    cli("library", "enable", "python-eval", "--path", tree)
    for command in (("coverage",), ("report",), ("report", "--format", "html")):
        text = cli(*command, "--path", tree).out.replace("\\", "")
        assert "changed since main" in text and "python-eval" in text, command
