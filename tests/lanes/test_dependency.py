import json

import pytest

from sekterm.audit.advisories import import_advisories
from sekterm.core.candidates import Candidate, Location
from sekterm.core.events import LaneEnded
from sekterm.core.files import Gap, GapKind
from sekterm.core.home import find_home
from sekterm.lanes import dependency
from sekterm.workspace.tree import Workspace
from tests.lanes.osv_records import CRITICAL, record, write_zip


@pytest.fixture
def scan(make_tree):
    def run(files, imported=()):
        workspace = Workspace(make_tree(files))
        database = find_home().advisories
        events = list(dependency.run(workspace, workspace.files(), database, frozenset(imported)))
        assert isinstance(events[-1], LaneEnded)
        return [[each for each in events if isinstance(each, kind)] for kind in (Candidate, Gap)]

    return run


@pytest.fixture
def database(tmp_path):
    rated = [{"type": "CVSS_V3", "score": CRITICAL}]
    records = (
        record("A-1", "pyyaml", "5.4", aliases=["CVE-1"], severity=rated),
        record("B-1", "PyYAML", "5.4", aliases=["CVE-1"]),
        record("A-2", "pyyaml", "5.2"),
        record("A-3", "pyyaml", "9", withdrawn="2024-02-01T00:00:00Z"),
        record("A-4", "py_lib", ""),
    )
    import_advisories(find_home(), [write_zip(tmp_path / "all.zip", *records)], lambda _: None)


def test_with_no_database_nothing_is_checked_and_coverage_says_so(scan):
    candidates, (gap,) = scan({"requirements.txt": "pyyaml==5.1\n"})
    assert candidates == []
    assert gap.kind is GapKind.NOT_CHECKED
    assert "not checked" in gap.message


def test_a_package_is_one_candidate_with_its_advisories_fix_and_use(scan, database):
    files = {"requirements.txt": "six==1.0\nPyYAML==5.1\n", "z/requirements.txt": "pyyaml==5.1"}
    (candidate,), gaps = scan(files, imported={"yaml"})
    assert (candidate.location, candidate.related) == (
        Location("requirements.txt", 2),
        (Location("z/requirements.txt", 1),),
    )
    assert (candidate.severity, candidate.confidence) == ("critical", "high")
    assert candidate.fix == "Upgrade PyYAML to 5.4 or later."
    assert candidate.facts == (
        "The code imports PyYAML.",
        "A-1 (B-1, CVE-1), critical, fixed in 5.4: A flaw in pyyaml",
        "A-2, unrated, fixed in 5.2: A flaw in pyyaml",
    )
    assert gaps == []


@pytest.mark.parametrize(
    ("fields", "notice", "severity"),
    [
        (
            {"severity": [{"type": "CVSS_V3", "score": CRITICAL.replace("3.1", "3.0")}]},
            None,
            "critical",
        ),
        ({}, "unmaintained", "low"),
        ({"withdrawn": None}, None, "medium"),
    ],
)
def test_each_databases_rating_is_read(scan, tmp_path, fields, notice, severity):
    advisory = record("A-1", "six", "2", **fields)
    advisory["affected"][0]["database_specific"] = {"informational": notice}
    (tmp_path / "A-1.yaml").write_text(json.dumps(advisory))
    import_advisories(find_home(), [tmp_path / "A-1.yaml"], lambda _: None)
    (candidate,), _ = scan({"requirements.txt": "six==1.0"})
    assert candidate.severity == severity


def test_a_package_that_is_not_imported_and_has_no_fix_says_so(scan, database):
    (candidate,), _ = scan({"requirements.txt": "Py.Lib==1\npyyaml==5.4\n"}, imported={"os"})
    assert candidate.confidence == "medium"
    assert candidate.facts[0].startswith("No import of Py.Lib")
    assert candidate.fix.startswith("No fixed version")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_manifest_saved_on_windows_reads_the_same(scan, database, encoding):
    text = "six==1.0\r\n# dépendances\r\npyyaml==5.1"
    (candidate,), gaps = scan({"Requirements.TXT": text.encode(encoding)})
    assert (candidate.location.line, gaps) == (3, [])


def test_everything_that_is_not_checked_is_a_gap(scan, database):
    files = {
        "a/requirements.txt": "pyyaml>=5\n",
        "b/go.mod": "require x/a v1.0.0\n",
        "c/Gemfile": "gem 'rails'\n",
        "d/uv.lock": "[[package",
        "e/requirements.txt": "pyyaml==five\n",
    }
    candidates, gaps = scan(files)
    assert candidates == []
    assert sorted(gap.path for gap in gaps) == list(files)
    assert all("not checked" in gap.message for gap in gaps)


def test_a_range_is_no_gap_beside_a_lock_that_pins_it(scan, database):
    lock = '[[package]]\nname = "pyyaml"\nversion = "6.0"\n'
    pyproject = '[project]\ndependencies = ["PyYAML>=5"]\n'
    assert scan({"uv.lock": lock, "app/pyproject.toml": pyproject}) == [[], []]
