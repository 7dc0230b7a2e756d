import json
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.lanes.imported import read_log
from sekterm.lanes.sarif.log import SIZE_LIMIT, read_runs
from sekterm.matchers.secrets import mask_secrets
from sekterm.workspace.tree import Workspace

TREE = {
    "app.py": "name = input()\nrun(name)\n",
    "src/main/java/shop/Cart.java": "class Cart {}\n",
    "web/my view#1.js": "const é = '😀'; eval(x)\ntoken = 'q7Zk2mW9xB4v'\n",
}


def place(uri, line=1, region=None, **artifact):
    located = {"artifactLocation": {"uri": uri, **artifact}}
    return {"physicalLocation": {**located, "region": {"startLine": line, **(region or {})}}}


def result(*places, **fields):
    return {"ruleId": "r", "message": {"text": "Bad."}, "locations": list(places), **fields}


def run(*results, rules=(), **fields):
    return {
        "tool": {"driver": {"name": "Lint", "rules": list(rules)}},
        "results": results,
        **fields,
    }


@pytest.fixture
def read(make_tree, tmp_path):
    workspace = Workspace(make_tree(TREE))

    def read_as_log(*runs, encoding="utf-8"):
        file = tmp_path / "log.sarif"
        file.write_text(json.dumps({"version": "2.1.0", "runs": runs}), encoding=encoding)
        return read_log(file, workspace, mask_secrets)

    return read_as_log


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("./app.py", "app.py"),
        ("file:///home/ci/work/shop/app.py", "app.py"),
        ("C:\\agent\\_work\\web\\my view#1.js", "web/my view#1.js"),
        ("file:///C:/w/web/my%20view%231.js", "web/my view#1.js"),
        ("shop/Cart.java", "src/main/java/shop/Cart.java"),
    ],
)
def test_another_machines_path_is_mapped_onto_the_tree(read, uri, path):
    assert [each.location.path for each in read(run(result(place(uri)))).candidates] == [path]


def test_bases_artifacts_and_rules_are_followed_by_reference(read):
    rule = {
        "id": "eval",
        "properties": {"tags": ["external/cwe/cwe-095"], "security-severity": "9.8"},
        "messageStrings": {"m": {"text": "Runs {0} as [code](1)."}},
    }
    found = {"ruleIndex": 0, "message": {"id": "m", "arguments": ["x"]}}
    found["locations"] = [place(None, region={"startColumn": 17}, index=0)]
    log = run(
        found,
        rules=[rule],
        artifacts=[{"location": {"uri": "my%20view%231.js", "uriBaseId": "WEB"}}],
        originalUriBaseIds={
            "WEB": {"uri": "web/", "uriBaseId": "TOP"},
            "TOP": {"uri": "file:///b/"},
        },
        columnKind="utf16CodeUnits",
    )
    (candidate,) = read(log, encoding="utf-16").candidates
    assert candidate.location == Location("web/my view#1.js", 1, 16, 1)
    assert (candidate.rule, candidate.cwe, candidate.severity) == ("lint:eval", 95, "critical")
    assert candidate.reason == "Runs x as code."


def test_what_cannot_be_mapped_is_counted_and_never_lands_on_a_namesake(read):
    ours = [result(place(f"/ci/{path}")) for path in TREE]
    others = [result(place("/usr/lib/flask/app.py")), result(place("/ci/app.py", 99)), result()]
    log = read(run(*ours, *others), run(result(place("app.py"), kind="pass")))
    assert (log.results, len(log.candidates), log.passed) == (7, 3, 1)
    assert [gap.count for gap in log.gaps] == [1, 1, 1]


@pytest.mark.parametrize(
    ("fields", "severity"),
    [
        ({}, "low"),
        ({"ruleIndex": 0}, "high"),
        ({"ruleId": "muted"}, "info"),
        ({"ruleId": "muted", "provenance": {"invocationIndex": 1}}, "medium"),
        ({"ruleId": "r/variant"}, "low"),
        ({"ruleIndex": 2}, "low"),
        ({"kind": "informational"}, "info"),
        ({"level": " Error"}, "high"),
        ({"level": "CRITICAL"}, "critical"),
        ({"level": "error", "properties": {"security-severity": "NaN"}}, "high"),
        ({"level": "error", "properties": {"security-severity": 0}}, "high"),
        ({"level": "note", "properties": {"security-severity": "55"}}, "low"),
    ],
)
def test_the_level_is_found_as_sarif_says(read, fields, severity):
    rules = [{"id": "r", "defaultConfiguration": {"level": each}} for each in ("error", "note")]
    override = {"descriptor": {"index": 2}, "configuration": {"level": "none"}}
    log = read(
        run(
            result(place("app.py"), **fields),
            rules=[*rules, {"id": "muted"}],
            invocations=[{"ruleConfigurationOverrides": [override]}, {}],
        )
    )
    assert ([each.severity for each in log.candidates], log.gaps) == ([severity], [])


def test_a_level_that_means_nothing_and_a_run_with_no_results_are_named(read):
    log = read(run(result(place("app.py"), level="eror")), run(results=None))
    assert [each.severity for each in log.candidates] == ["medium"]
    assert "`eror`" in log.gaps[0].message
    assert "no list of results" in log.gaps[1].message


def test_only_a_suppression_in_force_counts(read):
    statuses = (None, "accepted", "underReview", "rejected")
    results = (result(place("app.py"), suppressions=[{"status": each}]) for each in statuses)
    suppressed = [each.suppressed for each in read(run(*results)).candidates]
    assert suppressed == [True, True, False, False]


def test_a_log_past_the_limit_is_refused_unread_and_a_small_one_takes_little_memory(tmp_path):
    (tmp_path / "small.sarif").write_text('{"version": "2.1.0", "runs": []}')
    assert read_runs(tmp_path / "small.sarif") == ()
    with (tmp_path / "huge.sarif").open("wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    tracemalloc.start()
    try:
        read_runs(tmp_path / "small.sarif")
        with pytest.raises(InputError, match="over 512 MB"):
            read_runs(tmp_path / "huge.sarif")
        assert tracemalloc.get_traced_memory()[1] < SIZE_LIMIT // 50
    finally:
        tracemalloc.stop()


def test_a_flow_is_kept_with_the_local_code(read):
    steps = [{"location": place("app.py", 1)}, {"location": place("/lib/other.py", 5)}]
    flows = [{"threadFlows": [{"locations": steps}]}]
    (candidate,) = read(run(result(place("app.py", 2), codeFlows=flows))).candidates
    assert [(step.kind, step.code) for step in candidate.flows[0].steps] == [
        ("source", "name = input()"),
        ("sink", "run(name)"),
    ]


def test_a_secret_that_only_the_other_tool_knows_is_masked(read):
    leak = result(place("web/my view#1.js", 2), ruleId="secret", message={"text": "q7Zk2mW9xB4v"})
    assert "q7Zk2mW9xB4v" not in repr(read(run(leak)))


@pytest.mark.parametrize("text", ["", "{", "[]", '{"a": 1}', '{"version": "1.0.0", "runs": []}'])
def test_what_is_not_sarif_is_refused_by_name(make_tree, tmp_path, text):
    (tmp_path / "bad.sarif").write_text(text)
    with pytest.raises(InputError, match=r"bad\.sarif is not SARIF"):
        read_log(tmp_path / "bad.sarif", Workspace(make_tree(TREE)), mask_secrets)


NUMBERS = st.integers(-2, 40)
REGIONS = st.dictionaries(
    st.sampled_from(["startLine", "endLine", "startColumn", "endColumn", "charOffset"]), NUMBERS
)


@settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.sampled_from(list(TREE)) | st.text(max_size=8), REGIONS, NUMBERS)
def test_every_result_is_either_in_the_tree_or_counted(read, uri, region, index):
    log = read(run(result(place(uri, region=region, index=index), ruleIndex=index)))
    assert len(log.candidates) + sum(gap.count for gap in log.gaps) == 1
    for each in log.candidates:
        assert (
            1
            <= each.location.line
            <= each.location.last_line
            <= TREE[each.location.path].count("\n")
        )
