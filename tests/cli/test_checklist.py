import subprocess

import pytest

from sekterm.library.bundled import bundled

DEMO = ("--path", bundled("demo"))
STANDARD = '[[standards]]\nslug = "python"\ntitle = "Ours"\nfile_patterns = ["*.py"]\ncontent = "x"'


def test_walking_an_item_from_its_evidence_to_a_finding(cli):
    assert "shop/auth.py:10" in cli("checklist", "show", "python.passwords", *DEMO).out
    answer = ("issue", "--note", "MD5 \x1b[31m", "--at", "shop/auth.py:10", "--finding", "new")
    assert cli("checklist", "set", "python.passwords", *answer, *DEMO).code == 0
    cli("checklist", "set", "python.xml", "Not applicable", *DEMO)
    outcomes = {row["id"]: row["outcome"] for row in cli("checklist", "--json", *DEMO).json}
    assert outcomes["python.passwords"] == "issue"
    assert outcomes["python.xml"] == "not_applicable"
    assert outcomes["api.roles"] == "not_covered"
    [finding] = cli("findings", "--json", *DEMO).json
    assert (finding["cwe"], finding["path"], finding["line"]) == (916, "shop/auth.py", 10)
    assert "\x1b" not in cli("checklist", "show", "python.passwords", *DEMO).out


def test_an_empty_list_is_not_worded_as_ok(cli):
    assert "does not make it ok" in cli("checklist", "show", "go.sql", *DEMO).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("cobol",), "There is no checklist `cobol`. Choose from"),
        (("set", "python.sqll", "ok"), "Did you mean python.sql"),
        (("set", "python.sql", "fine"), "fine"),
        (("set", "python.sql", "ok", "--finding", "new"), "goes with the outcome `issue`"),
        (("set", "python.sql", "issue", "--finding", "F-9"), "no finding `F-9`"),
        (("domains", "--remove", "api"), "mark it not applicable"),
    ],
)
def test_bad_usage_names_its_cause(cli, arguments, cause):
    ran = cli("checklist", *arguments, *DEMO)
    assert (ran.code, cause in ran.err) == (2, True)


def test_a_review_of_a_change_takes_the_changed_files_languages(cli, make_tree):
    root = make_tree({"a.py": "x = 1\n", "a.go": "package a\n"})
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Start"]):
        subprocess.run(["git", *arguments], cwd=root, check=True, capture_output=True)
    make_tree({"a.go": "package b\n"})
    cli("scan", root, "--review", "security-review", "--diff", "HEAD")
    rows = cli("checklist", "--json", "--path", root).json
    assert {row["domain"] for row in rows} == {"go", "api", "company"}


def test_standards_are_selected_and_exported(cli, sekterm_home, tmp_path):
    (sekterm_home / "library").mkdir()
    (sekterm_home / "library/team.toml").write_text(STANDARD)
    found = cli("standards", "src/app.py", "Rust", "--json", *DEMO).json
    assert ([each["slug"] for each in found["standards"]], found["uncovered"]) == (
        ["python"],
        ["Rust"],
    )
    assert "No standard covers: go." in cli("standards", "--technology", "go", *DEMO).out
    cli("standards", "--export", tmp_path / "out.toml", *DEMO)
    assert 'slug = "python"' in (tmp_path / "out.toml").read_text()
