import json

from tests.export.audits import SHOP
from tests.lanes.test_imported import place, result, run


def test_results_merge_with_ours_stay_apart_from_each_other_and_outlast_rescans(
    cli, make_tree, tmp_path
):
    tree = make_tree(SHOP)
    ours = len(cli("scan", tree, "--format", "json").json)
    same = {"fingerprints": {"matchBasedId/v1": "requires login"}}
    results = [result(place("/ci/app.py", line), **same) for line in (1, 2)]
    results += [result(place("/ci/app.py", 11), ruleId="CWE-89"), result(place("/ci/gone.py"))]
    log = tmp_path / "log.sarif"
    log.write_text(json.dumps({"version": "2.1.0", "runs": [run(*results)]}))
    assert [cli("import", log, "--json", "--path", tree).json["new"] for _ in range(2)] == [2, 0]

    (tree / "app.py").write_text("\n\n" + SHOP["app.py"])
    queue = cli("scan", tree, "--format", "json").json
    assert len(queue) == ours + 2
    assert sorted(each["line"] for each in queue if each["lane"] == "import") == [3, 4]
    assert "lint:CWE-89" in next(each for each in queue if each["cwe"] == 89)["merged"]
    assert "1 result not imported" in cli("coverage", "--path", tree).out
