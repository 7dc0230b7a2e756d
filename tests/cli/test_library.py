import shlex
import shutil

from sekterm.library.bundled import bundled

PACK = """\
rules:
  - id: shop-legacy
    title: Legacy helper
    severity: high
    cwe: 89
    languages: python
    pattern: legacy($X)
    match: legacy(a)
    clean: modern(a)
"""


def rules_found(cli, root):
    assert cli("scan", root).code == 0
    return sorted(each["rule"] for each in cli("candidates", "--path", root, "--json").json)


def test_every_bundled_example_passes(cli):
    ran = cli("library", "test", "--json")
    assert [trial for trial in ran.json if trial["failures"]] == []
    assert {"python-eval", "python/flask"} <= {trial["subject"] for trial in ran.json}
    assert ran.code == 0


def test_a_failing_example_is_named(cli, make_tree):
    folder = make_tree({"a.yaml": PACK.replace("modern", "legacy")})
    ran = cli("library", "test", "shop-*", "--rules", folder)
    assert (ran.code, ran.out) == (3, "shop-legacy: wrongly matches: legacy(a)\n")


def test_imported_rules_run_and_disabled_ones_do_not(cli, make_tree):
    root = make_tree({"a.py": "def job(a):\n    legacy(a)\n    eval(a)\n"})
    assert cli("library", "import", make_tree({"a.yaml": PACK}, "packs")).code == 0
    assert rules_found(cli, root) == ["python-eval", "shop-legacy"]
    assert cli("library", "disable", "python-eval", "--path", root).code == 0
    assert rules_found(cli, root) == ["shop-legacy"]
    [listed] = cli("library", "list", "python-eval", "--path", root, "--json").json
    assert not listed["enabled"]
    assert cli("library", "enable", "python-*", "--path", root).code == 0
    assert rules_found(cli, root) == ["python-eval", "shop-legacy"]


def test_a_missing_pack_is_bad_input(cli, tmp_path):
    ran = cli("library", "import", tmp_path / "none.yaml")
    assert ran.code == 2
    assert "none.yaml does not exist" in ran.err


def test_the_flow_and_route_lanes_rules_are_listed_and_can_be_disabled(cli, make_tree):
    root = shutil.copytree(bundled("demo"), make_tree({}) / "demo")
    found = set(rules_found(cli, root))
    assert found <= {each["id"] for each in cli("library", "list", "--json").json}
    assert {"flow-sql", "flow-command"} <= found and any("route-" in rule for rule in found)
    assert "not edited" in cli("library", "show", "flow-sql").out
    cli("library", "disable", "route-*", "flow-sql", "--path", root)
    cli("library", "import", make_tree({"a.yaml": "disabled_rules: [flow-command]"}, "packs"))
    left = {rule for rule in rules_found(cli, root) if rule.startswith(("flow-", "route-"))}
    assert left == {rule for rule in found if "flow-" in rule} - {"flow-sql", "flow-command"}


def test_a_folder_of_rules_that_is_gone_is_a_gap(cli, make_tree, tmp_path, monkeypatch):
    monkeypatch.setenv("SEKTERM_RULES", str(tmp_path / "gone"))
    root, said = make_tree({"a.py": ""}), f"Cannot read the rules in {tmp_path / 'gone'}"
    assert said in cli("scan", root).err and said in cli("coverage", "--path", root).out
    (tmp_path / "gone").mkdir()
    assert said not in cli("scan", root).err


def test_two_packs_joined_into_one_file_are_refused_and_not_halved(cli, make_tree):
    folder = make_tree({"a.yaml": PACK + PACK.replace("shop-", "other-")})
    ran = cli("library", "import", folder)
    assert ran.code == 2 and "line 10 repeats a key" in ran.err


def test_a_copy_of_a_project_comes_with_its_packs(cli, make_tree, tmp_path, monkeypatch):
    root, copy = make_tree({"a.py": "def job(a):\n    legacy(a)\n"}), tmp_path / "audit.db"
    cli("library", "import", make_tree({"a.yaml": PACK.replace("high", "low")}, "everyone"))
    cli("library", "import", make_tree({"a.yaml": PACK}, "own"), "--local", "--path", root)
    before = cli("scan", root, "--json").json
    command = cli("project", "copy", copy, "--path", root).out.partition(": sekterm ")[2]
    monkeypatch.setenv("SEKTERM_HOME", str(tmp_path / "colleague"))
    assert cli(*shlex.split(command)).code == 0
    assert cli("scan", root, "--db", copy, "--json").json == before
    assert [each["severity"] for each in before] == ["high"]
