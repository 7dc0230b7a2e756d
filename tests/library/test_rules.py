from collections import Counter

import pytest

from sekterm.core.vocabulary import Severity
from sekterm.library.bundled import bundled
from sekterm.library.rule_languages import KNOWN
from sekterm.library.rule_packs import read_bundled_pack, rules_text
from sekterm.library.rules import load_rules, pack_files, read_library
from sekterm.workspace.languages import LANGUAGES

PACK = """\
rules:
  - {id: own, title: Café, severity: high, cwe: 89, languages: python, pattern: run($X)}
"""
SERVER_PACK = """\
disabled_rules = ["python-eval"]

[[rules]]
id = "ACME-001"
title = "Legacy helper"
severity = "High"
cwe = "CWE-89"
languages = ["py", "docker", "env"]
pattern = '(?<!safe_)legacy_sql\\('
advice = "Use the query builder."
"""


def own(ruleset):
    return [rule for rule in ruleset.rules if rule.id in ("own", "ACME-001")]


def test_every_bundled_rule_is_complete_and_has_its_own_id():
    root = bundled("rules")
    packs = pack_files([root / "patterns", root / "regex"])
    rules = [rule for path in packs for rule in read_bundled_pack(str(path.relative_to(root)))]
    assert len(rules) >= 300
    assert [name for name, count in Counter(rule.id for rule in rules).items() if count > 1] == []
    for rule in rules:
        assert rule.reason and rule.fix and rule.keywords and rule.match and rule.clean, rule.id
        # The team server's ids are in upper case.
        assert rule.id.islower()
        assert rule.pack.startswith("regex" if rule.regex else "patterns")


def test_a_rule_can_name_every_language_that_a_file_can_have():
    assert LANGUAGES <= KNOWN


def test_the_team_servers_pack_loads(make_tree):
    ruleset = load_rules([make_tree({"team.toml": SERVER_PACK})])
    [rule] = own(ruleset)
    assert (rule.severity, rule.cwe, rule.ignore_case) == (Severity.HIGH, 89, True)
    assert rule.languages == ("python", "dockerfile", "config")
    assert "python-eval" not in [rule.id for rule in ruleset.rules]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_saved_on_windows_loads_like_a_clean_one(make_tree, encoding):
    typed = PACK.replace("high", "High").replace("89", "CWE-89").replace("\n", "\r\n")
    saved = load_rules([make_tree({"A.YML": typed.encode(encoding)}, "saved")])
    assert saved == load_rules([make_tree({"a.yaml": PACK})])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("severity: low, cwe: 1, regex: '('", "not a valid regex"),
        ("severity: urgent, cwe: 1, regex: a", "severity must be one of"),
        ("severity: low, regex: a", "cwe"),
        ("severity: low, cwe: 1", "give either"),
        ("severity: low, cwe: 1, regexp: a", "regexp"),
        ("severity: low, cwe: 1, pattern: f()", "name a language"),
        ("severity: low, cwe: 1, regex: a, languages: pyton", "pyton"),
        ("severity: low, cwe: 1, rule: {kind: nothing}, languages: go", "not a valid go pattern"),
        ("severity: low, cwe: 1, rule: &a {not: *a}, languages: go", "parts"),
        ("weakness: nothing, regex: a", "unknown weakness"),
    ],
)
def test_a_broken_rule_is_named_and_the_others_load(make_tree, fields, cause):
    ruleset = load_rules([make_tree({"a.yaml": f"{PACK}  - {{id: bad, title: B, {fields}}}\n"})])
    [gap] = ruleset.gaps
    assert "a.yaml: rule bad" in gap.message
    assert cause in gap.message
    assert own(ruleset)


def test_a_broken_file_is_named_and_a_model_is_left_alone(make_tree):
    files = {"a.yaml": "rules: [", "b.toml": "[[rules", "c.yaml": PACK, "model.yaml": "sinks: []"}
    ruleset = load_rules([make_tree(files)])
    assert ["a.yaml" in ruleset.gaps[0].message, "b.toml" in ruleset.gaps[1].message] == [True] * 2
    assert len(ruleset.gaps) == 2
    assert own(ruleset)


def test_a_later_folder_overrides_and_a_disabled_rule_is_gone(make_tree):
    folders = [make_tree({"a.yaml": PACK}), make_tree({"a.yaml": PACK.replace("89", "78")}, "b")]
    assert [rule.cwe for rule in own(load_rules(folders))] == [78]
    assert own(load_rules(folders, {"own"})) == []
    assert load_rules(folders, {"own"}).rules == load_rules().rules != load_rules(folders).rules


def test_the_cache_follows_edits_and_survives_damage(make_tree, tmp_path):
    folder, cache = make_tree({"a.yaml": PACK}), make_tree({}, "cache")
    assert (
        load_rules([folder], (), cache) == load_rules([folder], (), cache) == load_rules([folder])
    )
    (folder / "a.yaml").write_text(PACK.replace("89", "798"), encoding="utf-8")
    assert own(load_rules([folder], (), cache))[0].cwe == 798
    for file in cache.iterdir():
        file.write_bytes(b"\xc1")
    assert own(load_rules([folder], (), cache))[0].cwe == 798


def test_exported_rules_load_as_they_were(make_tree):
    folder = make_tree({"all.yaml": rules_text(list(read_library().rules))})
    assert load_rules([folder]).rules == load_rules().rules
