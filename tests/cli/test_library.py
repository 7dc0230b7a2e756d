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
