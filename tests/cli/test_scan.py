"""`scan` and the listings, through the real lanes."""

import json
import subprocess

import pytest

from sekterm.audit.project import open_project
from sekterm.audit.scan import needs_scan
from tests.cli.shop import DAO, SHOP, VIEWS, by_cwe

CONTRACT = "id lane rule title cwe severity confidence path line state suppressed verdict sceptic"
RULE = """\
[[rules]]
id = "house-style"
title = "Orders table named in code"
severity = "low"
cwe = 710
languages = ["python"]
pattern = "FROM orders"
advice = "Use the model."
"""


@pytest.fixture
def root(make_tree, monkeypatch):
    root = make_tree(SHOP)
    monkeypatch.chdir(root)
    return root


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def test_a_scan_keeps_the_contract_and_leaves_the_tree_alone(cli, root, tmp_path):
    rows = cli("scan", "--format", "json").json
    sql = by_cwe(rows, 89)
    assert {*CONTRACT.split()} <= sql.keys()
    assert (sql["path"], sql["line"], sql["state"], sql["verdict"]) == ("dao.py", 6, "open", None)
    assert [sql["flow"][end]["path"] for end in (0, -1)] == ["views.py", "dao.py"]
    assert cli("candidates", "--json").json == rows
    assert cli("scan", "--json", "--no-cache", "--db", tmp_path / "fresh.db").json == rows

    assert cli("scan", "--format", "sarif", "--output", tmp_path / "out.sarif").out == ""
    assert len(json.loads((tmp_path / "out.sarif").read_text())["runs"][0]["results"]) == len(rows)
    assert [cli("gate", *more).code for more in ([], ["--baseline", tmp_path / "out.sarif"])] == [
        1,
        0,
    ]
    shown = cli("show", sql["id"][:5]).out
    assert "views.py:10" in shown
    assert "not judged" in shown
    assert sorted(path.name for path in root.iterdir()) == sorted(SHOP)


def test_decisions_last_until_the_flow_changes(cli, root, make_tree):
    rows = cli("scan", "--json").json
    cli("reject", by_cwe(rows, 89)["id"], "--reason", "tidy escapes it")
    cli("promote", by_cwe(rows, 78)["id"])
    (root / "views.py").unlink()
    make_tree({"web.py": "# moved\n\n" + VIEWS, "dao.py": "\n" + DAO})
    rows = cli("scan", "--json").json
    assert [by_cwe(rows, cwe)["state"] for cwe in (89, 78)] == ["rejected", "promoted"]
    (finding,) = cli("findings", "--json").json
    assert (finding["path"], finding["line"], finding["retest"]) == ("web.py", 19, "still_present")

    make_tree(
        {"web.py": VIEWS.replace("tidy(name)", "name").replace('request.args["host"]', '"h"')}
    )
    assert by_cwe(cli("scan", "--json").json, 89)["state"] == "open"
    retest = cli("retest").out
    assert "no longer detected" in retest or "changed" in retest
    assert 'request.args["host"]' in retest
    assert cli("findings", "--json").json[0]["status"] == "open"


def test_a_retest_shows_a_fix_that_was_made_far_from_the_sink(cli, root, make_tree):
    cli("promote", by_cwe(cli("scan", "--json").json, 89)["id"])
    make_tree({"views.py": VIEWS.replace('request.args["name"]', '"all"')})
    cli("scan")
    (finding,) = cli("retest", "--json").json
    assert (finding["path"], finding["new"]["location"]["path"]) == ("dao.py", "views.py")
    assert '    name = request.args["name"]' in finding["old"]["lines"]
    assert '    name = "all"' in finding["new"]["lines"]


def test_reformatting_that_splits_a_step_reopens_nothing(cli, root, make_tree):
    packed = VIEWS.replace("find_orders(tidy(name))", 'find_orders(str({"n": name}["n"]))')
    split = packed.replace('str({"n": name}["n"])', "\n  str(\n   {\n 'n': name,\n}['n']\n),\n")
    make_tree({"views.py": packed})
    cli("reject", by_cwe(cli("scan", "--json").json, 89)["id"], "--reason", "safe")
    for text, state in [
        (split, "rejected"),
        (split + "unrelated()\n", "rejected"),
        (split.replace('args["name"]', 'form["name"]'), "open"),
    ]:
        make_tree({"views.py": text})
        assert by_cwe(cli("scan", "--json").json, 89)["state"] == state


def test_a_scan_of_a_change_keeps_its_flows_and_leaves_the_rest(cli, root, make_tree):
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Start")
    before = cli("scan", "--json").json
    make_tree({"views.py": VIEWS.replace('args["name"]', 'form["name"]')})
    assert [row["cwe"] for row in cli("scan", "--diff", "HEAD", "--json").json] == [89]
    assert by_cwe(cli("candidates", "--json").json, 78) == by_cwe(before, 78)
    make_tree({"views.py": VIEWS.replace('request.args["name"]', '"all"')})
    cli("scan", "--diff", "HEAD")
    assert [row["cwe"] for row in cli("candidates", "--json").json if row["flow"]] == [78]
    assert cli("scan", "--diff", "nowhere", "--review", "dependency-review").code == 2
    assert cli("project", "show", "--json").json["details"]["review"] == "codebase-review"


def test_a_narrower_review_replaces_nothing_and_lasts(cli, root):
    before = cli("scan", "--json").json
    assert cli("scan", "--review", "dependency-review", "--json").json == []
    assert "--review dependency-review" in cli("scan").err
    assert cli("candidates", "--json").json == before
    assert cli("coverage", "--json").json["analysed"] == {"done": 2, "total": 2}


def test_an_exclusion_drops_only_what_is_undecided(cli, root):
    rows = cli("scan", "--json").json
    cli("promote", by_cwe(rows, 89)["id"])
    assert "nothing to analyse" in cli("scan", "--exclude", "*.py").err
    assert [row["cwe"] for row in cli("candidates", "--json").json] == [89]
    assert cli("findings", "--json").json[0]["retest"] == "still_present"
    again = cli("scan", "--exclude", "", "--json").json
    assert [row["id"] for row in again] == [row["id"] for row in rows]


def test_threats_and_rules_choose_what_runs(cli, root, make_tree):
    make_tree({"tool.py": "import sys, pickle\npickle.loads(sys.argv[1])\n"})
    rules = make_tree({"house.toml": RULE}, "rules")

    def flows(rows):
        return {row["path"] for row in rows if row["flow"]}

    assert "tool.py" not in flows(cli("scan", "--json").json)
    rows = cli("scan", "--threats", "Local", "--rules", rules, "--json").json
    assert flows(rows) == {"tool.py"}
    assert by_cwe(rows, 710)["rule"] == "house-style"
    assert cli("scan", "--threats", "everyone").code == 2
    assert cli("scan", "--rules", rules / "missing").code == 2


def test_a_secret_of_the_auditors_own_kind_is_stored_nowhere(cli, root, make_tree, sekterm_home):
    make_tree({"keys.py": "connect(HOUSE-4417-QZ81-PP03)\n"})
    secret_rule = RULE.replace("710", "798").replace("FROM orders", "HOUSE-[A-Z0-9-]+")
    rows = cli("scan", "--rules", make_tree({"house.toml": secret_rule}, "rules"), "--json").json
    key = by_cwe(rows, 798)["id"]
    assert "QZ81" not in cli("show", key).out + cli("promote", key, "--json").out
    assert b"QZ81" not in b"".join(file.read_bytes() for file in sekterm_home.rglob("*.db*"))


def test_coverage_counts_files_decisions_and_reading(cli, root, make_tree):
    make_tree({"tests/test_a.py": "x = 1\n"})
    rows = cli("scan", "--json").json
    cli("reject", rows[0]["id"], "--reason", "safe")
    cli("read", "dao.py", "views.py:1-4")
    coverage = cli("coverage", "--json").json
    assert {file["path"]: file["status"] for file in coverage["files"]} == {
        "dao.py": "analysed",
        "tests/test_a.py": "skipped",
        "views.py": "analysed",
    }
    assert coverage["decided"] == {"done": 1, "total": len(rows)}
    assert coverage["read"] == {"done": 10, "total": 28}
    assert len(coverage["not_covered"]) == coverage["items"]["total"] > 0
    assert "10 of 28 lines (36%)" in cli("coverage").out


def test_a_rescan_is_due_only_after_a_change(cli, root):
    with open_project(root) as project:
        assert needs_scan(project)
        cli("scan")
        assert not needs_scan(project)
        (root / "dao.py").unlink()
        assert needs_scan(project)


def test_a_lesson_clears_candidates_visibly_and_can_be_undone(cli, root, make_tree):
    sql = by_cwe(cli("scan", "--json").json, 89)
    lesson = ("teach", "sanitiser", "views.py:tidy", "--kind", "sql")
    assert sql["id"] in cli(*lesson, "--dry-run").out
    assert cli("lessons", "--json").json == []
    assert by_cwe(cli("candidates", "--json").json, 89) == sql

    assert "1 candidate cleared" in cli(*lesson).out
    make_tree({"dao.py": "\n" + DAO})
    cli("scan")
    cleared = by_cwe(cli("candidates", "--json").json, 89)
    assert (cleared["id"], cleared["cleared"], cleared["line"]) == (sql["id"], True, 7)
    cli("undo")
    assert not by_cwe(cli("scan", "--json").json, 89)["cleared"]
    assert cli("teach", "sanitiser", "views.py:tidy", "--kind", "sequel").code == 2
    assert cli("teach", "sanitiser", "gone.py:tidy").code == 2


def test_a_lesson_may_name_a_kind_of_any_language(cli, root):
    cli("scan")
    lesson = ("teach", "sanitiser", "views.py:tidy", "--dry-run", "--kind")
    assert [cli(*lesson, kind).code for kind in ("sql-unquoted", "sequel")] == [0, 2]
