"""A whole audit can be done with no model configured."""

import json

from tests.promises.programs import PYTHON
from tests.promises.surfaces import on_screen, printed, scanned


def test_from_the_scan_to_the_report(cli, make_tree):
    tree = make_tree({"app.py": PYTHON.text()})
    assert all(each["verdict"] is None for each in scanned(cli, tree))
    assert "request.args" in on_screen(tree, screens="")["candidate screen 0"]
    assert cli("checklist", "set", "python.sql", "ok", "--path", tree).code == 0
    texts = printed(cli, tree)
    assert [each["cwe"] for each in json.loads(texts["findings --json"])] == [78]
    assert "app.py" in texts["report --format markdown"]
    assert cli("gate", "--path", tree).code == 1
    refused = cli("triage", "--path", tree)
    assert refused.code == 2 and "model setup" in refused.err
