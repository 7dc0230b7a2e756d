import json

import pytest

from tests.export.audits import web_server
from tests.lanes.osv_records import record, write_zip

YAML = """
id: Y-1
modified: 2024-03-04T00:00:00Z
affected:
- package: {name: jinja2, ecosystem: PyPI}
  versions: [2.10]
"""


def counts(cli):
    return {it["ecosystem"]: it["advisories"] for it in cli("advisories", "status", "--json").json}


def test_folders_of_records_and_of_zips_are_imported_and_reach_the_next_scan(cli, make_tree):
    tree = make_tree({"requirements.txt": "jinja2==2.10\n"})
    assert cli("scan", tree, "--format", "json").json == []
    assert "not checked" in cli("coverage", "--path", tree).out
    folder = make_tree({"a/Y-1.yaml": YAML, "other.json": "[]", ".ci/x.yml": "{"}, "osv")
    write_zip(folder / "npm/all.zip", record("N-1", "left-pad", "2.0.0", "npm"))
    assert cli("advisories", "import", folder).code == 0
    assert counts(cli) == {"npm": 1, "PyPI": 1}
    (found,) = cli("scan", tree, "--format", "json").json
    assert found["title"] == "Vulnerable dependency: jinja2 2.10"
    lanes = cli("coverage", "--json", "--path", tree).json["lanes"]
    assert [each["files"] for each in lanes if each["lane"] == "dependency"] == [1]


def test_a_lock_that_breaks_leaves_its_candidates_in_the_queue(cli, make_tree, tmp_path):
    cli("advisories", "import", write_zip(tmp_path / "all.zip", record("A-1", "idna", "4")))
    tree = make_tree({"uv.lock": '[[package]]\nname = "idna"\nversion = "3.6"\n'})
    cli("scan", tree)
    (tree / "uv.lock").write_text("[[package")
    assert "uv.lock" in cli("scan", tree).err + cli("coverage", "--path", tree).out
    assert len(cli("candidates", "--json", "--path", tree).json) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.json", "{"),
        ("b.json", '{"id": "B", "affected": 3}'),
        ("b.yaml", "a: ["),
        ("b.zip", "no"),
    ],
)
def test_one_malformed_file_is_named_and_nothing_is_stored(cli, make_tree, name, text):
    folder = make_tree({"a.json": json.dumps(record("A-1", "a", "1")), name: text})
    ran = cli("advisories", "import", folder)
    assert (ran.code, name in ran.err, counts(cli)) == (2, True, {})


def test_a_withdrawal_removes_an_advisory_and_an_older_copy_does_not_bring_it_back(cli, tmp_path):
    old = write_zip(tmp_path / "old.zip", record("A-1", "a", "1"), record("A-2", "a", "1"))
    new = write_zip(tmp_path / "new.zip", record("A-1", "a", "1", withdrawn="2025-01-01T00:00:00Z"))
    for each in (old, new, old):
        cli("advisories", "import", each)
    assert counts(cli) == {"PyPI": 1}


def test_update_downloads_each_ecosystem_and_keeps_the_database_if_one_fails(cli, tmp_path):
    served = {
        "/PyPI/all.zip": write_zip(tmp_path / "all.zip", record("A-1", "a", "1")).read_bytes()
    }
    with web_server(
        lambda path, _: (200 if path in served else 404, served.get(path, b""), {})
    ) as (
        url,
        requests,
    ):
        assert cli("advisories", "update", "--url", url, "--ecosystem", "pypi").code == 0
        assert cli("advisories", "update", "--url", url).code == 0
        failed = cli("advisories", "update", "--url", url, "--ecosystem", "npm")
    assert [path for path, _, _ in requests] == ["/PyPI/all.zip", "/PyPI/all.zip", "/npm/all.zip"]
    assert (failed.code, "404" in failed.err, counts(cli)) == (3, True, {"PyPI": 1})
