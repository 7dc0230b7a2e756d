import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.lanes.imported import read_log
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

    def read_runs(*runs, encoding="utf-8"):
        file = tmp_path / "log.sarif"
        file.write_text(json.dumps({"version": "2.1.0", "runs": runs}), encoding=encoding)
        return read_log(file, workspace, mask_secrets)

    return read_runs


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
