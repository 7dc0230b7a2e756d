import pytest

from sekterm.core.files import GapKind, Role
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.library.rule import Rule, RuleSet
from sekterm.library.rules import load_rules
from sekterm.matchers import file as file_module
from sekterm.matchers import regexes
from sekterm.matchers.examples import example_text
from sekterm.matchers.file import FileMatcher

TOKEN = example_text("ghp_‹fill 36›", "text")


def rule(**fields):
    return Rule(**{"id": "own", "title": "Own", "severity": Severity.LOW, "cwe": 1} | fields)


def places(candidates):
    return [(each.rule, each.location.line) for each in candidates]


def test_a_pattern_reports_its_place_and_function(match):
    text = "class Jobs:\n    def run(self, é):\n        é = '😀'; eval(é)\n"
    [found] = match("jobs.py", text)
    assert (found.lane, found.rule, found.cwe) == (Lane.PATTERN, "python-eval", 94)
    assert found.function == "Jobs.run"
    at = found.location
    assert text.split("\n")[at.line - 1][at.column - 1 : at.end_column - 1] == "eval(é)"


def test_a_regex_counts_columns_in_characters(match):
    text = f"İİ 日本語\f\u2028 line\né😀\t{TOKEN} end"
    [found] = match("notes.txt", text)
    at = found.location
    assert at.line == 2
    assert text.split("\n")[1][at.column - 1 : at.end_column - 1] == TOKEN


def test_comments_and_strings_are_not_code(match):
    assert not match("a.py", "# eval(text)\nhelp = 'eval(text)'\n# DEBUG = True\n")
    assert not match("compose.yml", "services:\n  # privileged: true\n")


def test_identical_statements_are_two_candidates(match):
    assert places(match("a.py", "eval(a)\neval(a)\n")) == [("python-eval", 1), ("python-eval", 2)]


def test_a_habit_is_one_candidate_with_its_other_places(match):
    [found] = match("a.py", 'open("/tmp/a", "w")\nopen("/tmp/b", "w")\n')
    assert (found.location.line, [place.line for place in found.related]) == (1, [2])


def test_a_sink_alone_yields_to_the_flow_lane_in_a_request_handler(match):
    text = "def view():\n    eval(check(request.args['a']))\n\ndef job(text):\n    eval(text)\n"
    assert places(match("a.py", text)) == [("python-eval", 5)]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.ts", "const a = <string>eval(text as string)", ("js-eval", 1)),
        ("a.tsx", "const a = <p>{eval(text)}</p>", ("js-eval", 1)),
        ("a.vue", "<template>eval(a)</template>\n<script>\neval(b)\n</script>", ("js-eval", 3)),
        ("a.php", "<p>don't eval($a)</p>\n<?php eval($b) ?>\n<p>", ("php-eval", 2)),
        ("a.cpp", "void A::f() {\n  gets(line);\n}", ("c-gets", 2)),
        (".gitlab-ci.yml", "job:\n  privileged: true", ("container-privileged", 2)),
        (
            ".gitlab-ci.yml",
            "job:\n  script: redis-server --protected-mode no",
            ("redis-unprotected", 2),
        ),
    ],
)
def test_a_file_gets_the_rules_of_its_language_and_its_parents(match, path, text, expected):
    assert places(match(path, text)) == [expected]


def test_a_test_file_is_searched_only_for_generated_secrets_and_hidden_text(match):
    text = f'eval(a)\npassword = "hunter22"\na = "{TOKEN}"\nb = "{TOKEN}"\nc = "\u202e"\n'
    found = match("test_a.py", text, Role.TEST)
    assert places(found) == [("secret-github-token", 3), ("unicode-bidi-control", 5)]
    assert found[0].confidence is Confidence.LOW


def test_a_long_line_gives_a_masked_window(match):
    [found] = match("a.min.js", f'{"a=1;" * 9000}t="{TOKEN}";{"b=2;" * 9000}', Role.MINIFIED)
    assert len(found.code) < 250
    assert "ghp_****" in found.code


@pytest.mark.parametrize(
    ("text", "suppressed"),
    [
        ("eval(a)  # secreview:ignore", True),
        ("eval(a)  # SecReview:Ignore checked by the well-known filter", True),
        ("eval(a)  # secreview:ignore PY-001, python-eval", True),
        ("# secreview:ignore python-eval\neval(a)", True),
        ("eval(a)  # secreview:ignore PY-001", False),
        ("b = 1  # secreview:ignore\neval(a)", False),
    ],
)
def test_the_ignore_marker_marks_and_never_hides(match, text, suppressed):
    assert [each.suppressed for each in match("a.py", text)] == [suppressed]


@pytest.mark.parametrize("marker", ["nosec", "nosemgrep"])
def test_other_scanners_markers_are_facts(match, marker):
    [found] = match("a.py", f"eval(a)  # {marker}")
    assert not found.suppressed
    assert marker in found.facts[0]


def test_a_runaway_regex_is_stopped_and_the_others_run(tree_file, monkeypatch):
    monkeypatch.setattr(regexes, "SECONDS_PER_FILE", 0.02)
    matcher = FileMatcher(RuleSet((rule(id="slow", regex="(a|aa)+$"), rule(regex="b"))))
    for _ in range(file_module.RUNAWAYS_ALLOWED + 1):
        found = matcher.match(tree_file("a.txt"), "a" * 80 + "b")
        assert places(found.candidates) == [("own", 1)]
        assert [(gap.kind, gap.path) for gap in found.gaps] == [(GapKind.CAP, "a.txt")]
        assert "slow" in found.gaps[0].message


def test_too_many_matches_show_as_a_gap(tree_file):
    found = FileMatcher(RuleSet((rule(regex="a"),))).match(tree_file("a.txt"), "a\n" * 2000)
    assert len(found.candidates) == file_module.MATCHES_PER_FILE
    assert [gap.kind for gap in found.gaps] == [GapKind.CAP]


@pytest.mark.parametrize("keywords", [(), ("key",)])
def test_a_regex_reads_one_line_at_a_time(tree_file, keywords):
    matcher = FileMatcher(RuleSet((rule(regex=r"key\s*=", keywords=keywords),)))
    found = matcher.match(tree_file("a.txt"), "key\n= 1\nkey = 2\nkey = 3")
    assert places(found.candidates) == [("own", 3), ("own", 4)]


def test_the_auditors_secret_rules_mask_too(tree_file):
    matcher = FileMatcher(RuleSet((rule(regex=r"shop_(?P<secret>\w{8})", secret=True),)))
    [found] = matcher.match(tree_file("a.py"), "use(shop_k3j5h7g9)").candidates
    assert found.code == "use(shop_********)"


def test_a_secret_rule_for_other_paths_hides_nothing_from_a_later_one(tree_file):
    shape = {"regex": r"shop_(?P<secret>\w{8})", "secret": True}
    rules = rule(id="elsewhere", paths=("deploy/**",), **shape), rule(id="key", **shape)
    [found] = FileMatcher(RuleSet(rules)).match(tree_file("a.py"), "shop_k3j5h7g9").candidates
    assert found.rule == "key"


def test_a_disabled_secret_rule_still_masks(tree_file):
    disabled = rule(id="key", regex=r"shop_(?P<secret>\w{8})", secret=True)
    matcher = FileMatcher(RuleSet((rule(regex="use"),), secrets=(disabled,)))
    [found] = matcher.match(tree_file("a.py"), "use(shop_k3j5h7g9)").candidates
    assert found.code == "use(shop_********)"


def test_a_bundled_secret_rule_masks_after_it_is_replaced(tree_file, tmp_path):
    [original] = (each for each in load_rules().rules if "ghp_" in each.keywords)
    (tmp_path / "own.yaml").write_text(
        f"rules: [{{id: {original.id}, title: Own, severity: low, cwe: 1, regex: use}}]"
    )
    matches = FileMatcher(load_rules([tmp_path])).match(tree_file("a.py"), f"use({TOKEN})")
    assert [found.code for found in matches.candidates] == [f"use(ghp_{'*' * 36})"]
