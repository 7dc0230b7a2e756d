"""Where projects live, and how they are found, copied and erased."""

import os
import shutil
import stat

import pytest

from tests.cli.shop import SHOP, VIEWS, by_cwe


@pytest.fixture
def audited(cli, make_tree):
    """A scanned shop in which the SQL injection is promoted."""
    root = make_tree(SHOP, "Shop API")
    cli("promote", by_cwe(cli("scan", root, "--json").json, 89)["id"], "--path", root)
    return root


def test_two_folders_of_one_name_never_share_a_project(cli, tmp_path):
    for parent in ("one", "two"):
        (tmp_path / parent / "app").mkdir(parents=True)
        cli("finding", "add", "--title", parent, "--path", tmp_path / parent / "app")
    (tmp_path / "link").symlink_to(tmp_path / "two" / "app")
    assert [f["title"] for f in cli("findings", "--json", "--path", tmp_path / "link").json] == [
        "two"
    ]
    assert {each["name"] for each in cli("projects", "--json").json} == {"app", "app-2"}


def test_a_new_drop_is_retested_under_the_same_project(cli, audited, make_tree):
    drop = make_tree({"views.py": VIEWS, "dao.py": "def find_orders(name):\n    pass\n"}, "drop")
    cli("scan", drop, "--project", "shop_api")
    for where in (("--path", drop), ("--project", "Shop API")):
        (finding,) = cli("retest", "--json", *where).json
        assert (finding["retest"], finding["status"]) == ("no_longer_detected", "open")
    (summary,) = cli("projects", "--json").json
    assert [posture["open_findings"]["high"] for posture in summary["trend"]] == [0, 1]


def test_unrelated_code_at_a_known_path_is_asked_about(cli, audited, make_tree):
    shutil.rmtree(audited)
    make_tree({"main.go": "package main\n"}, "Shop API")
    refused = cli("scan", audited)
    assert refused.code == 2
    assert "--reuse" in refused.err
    assert cli("scan", audited, "--project", "other").code == 0
    assert cli("findings", "--json", "--path", audited).json == []
    assert cli("findings", "--json", "--project", "shop-api").json[0]["retest"] == "still_present"


def test_a_copy_holds_the_audit_and_no_pointer_into_this_machine(cli, audited, tmp_path):
    cli("project", "set", "--client", "Example Ltd", "--name", "Team Shop", "--path", audited)
    copy = tmp_path / "copy.db"
    assert cli("project", "copy", copy, "--path", audited).code == 0
    assert cli("project", "copy", copy, "--path", audited).code == 2
    assert cli("findings", "--json", "--db", copy).json[0]["cwe"] == 89
    shown = cli("project", "show", "--json", "--db", copy).json
    assert (shown["details"]["client"], shown["details"]["server_name"]) == (
        "Example Ltd",
        "team-shop",
    )
    assert shown["root"] == os.getcwd()
    assert bytes(tmp_path.parent) not in copy.read_bytes()


def test_everything_is_private_and_deleting_leaves_none_of_the_code(cli, audited, sekterm_home):
    for path in sekterm_home.iterdir():
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    assert cli("project", "delete", "--path", audited).code == 2
    assert cli("project", "delete", "shop api", "--yes").code == 0
    assert cli("projects", "--json").json == []
    files = [path for path in sekterm_home.rglob("*") if path.is_file()]
    assert not [path for path in files if b"find_orders" in path.read_bytes()]
    assert cli("findings", "--path", audited).code == 2


def test_settings_and_projects_planted_in_the_tree_are_not_used(cli, make_tree, monkeypatch):
    root = make_tree({"config.toml": 'auditor = "planted"', "tree.db": "x", "a.py": "x = 1\n"})
    monkeypatch.chdir(root)
    cli("bookmark", "a.py:1")
    assert cli("log", "--json").json[0]["auditor"] != "planted"
    assert (root / "tree.db").read_text() == "x"


def test_a_home_inside_the_tree_is_not_scanned(cli, make_tree, monkeypatch):
    root = make_tree(SHOP)
    monkeypatch.setenv("SEKTERM_HOME", str(root / "[home]"))
    assert cli("scan", root, "--json").json == cli("scan", root, "--json").json
    files = cli("coverage", "--json", "--path", root).json["files"]
    assert {file["path"] for file in files if file["digest"]} == set(SHOP)


def test_a_damaged_project_is_listed_with_its_reason(cli, sekterm_home):
    (sekterm_home / "projects").mkdir()
    (sekterm_home / "projects" / "broken.db").write_text("not a database, " * 100)
    assert "damaged" in cli("projects").out


def test_a_tree_whose_name_is_not_utf8(cli, tmp_path):
    root = tmp_path / os.fsdecode(b"caf\xe9")
    root.mkdir()
    (root / "a.py").write_text("x = 1\n")
    assert cli("scan", root).code == 0
    assert cli("note", "a.py:1", "seen", "--path", root).code == 0
    (summary,) = cli("projects", "--json").json
    assert cli("notes", "--json", "--project", summary["name"]).json[0]["text"] == "seen"


def test_a_mistyped_name_does_not_take_the_tree_from_its_audit(cli, audited):
    cli("checklist", "--project", "shpo", "--path", audited)
    assert cli("findings", "--json", "--path", audited).json[0]["cwe"] == 89


def test_a_private_report_stays_private_when_it_is_written_again(cli, audited, tmp_path):
    (report := tmp_path / "report.md").touch(0o600)
    assert cli("report", "--output", report, "--path", audited).code == 0
    assert report.stat().st_size and stat.S_IMODE(report.stat().st_mode) == 0o600


def test_a_filter_with_a_value_missing_decides_nothing(cli, audited):
    for text in ("path:", "sev:, lane:flow", "-", '""'):
        ran = cli("reject", f"--filter={text}", "--reason", "safe", "--path", audited)
        assert ran.code == 2 and "no value" in ran.err, text


def test_a_project_that_was_moved_away_leaves_its_tree_to_no_namesake(cli, make_tree, sekterm_home):
    trees = [make_tree({"app/a.py": ""}, name) / "app" for name in ("one", "two")]
    cli("scan", trees[0])
    (sekterm_home / "projects" / "app.db").unlink()
    for tree in reversed(trees):
        cli("scan", tree)
    assert {each["root"] for each in cli("projects", "--json").json} == set(map(str, trees))


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write any file")
def test_a_read_only_copy_can_be_read(cli, audited, tmp_path):
    cli("project", "copy", copy := tmp_path / "copy.db", "--path", audited)
    copy.chmod(0o444)
    assert "F-1" in cli("report", "--db", copy, "--path", audited).out
    assert "permissions" in cli("undo", "--db", copy).err
