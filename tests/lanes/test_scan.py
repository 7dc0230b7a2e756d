import os

import pytest

from sekterm.core.candidates import Candidate
from sekterm.core.events import LaneEnded, Progress
from sekterm.core.files import FileCoverage, Gap, Scope
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.scan import run_lanes
from sekterm.library.bundled import bundled

VIEW = "from flask import request\n{imports}\ndef view():\n    {call}(request.data)\n"
RUN = "def run(text):\n    eval(text)\n"


def scan(root, **options):
    events = [e for e in run_lanes(ScanRequest(root=root, **options)) if type(e) is not Progress]
    assert not any(event.error for event in events if isinstance(event, LaneEnded))
    return events


def flows(events):
    return [str(e.location) for e in events if isinstance(e, Candidate) and e.flows]


def coverage(events):
    return {event.path: event for event in events if isinstance(event, FileCoverage)}


def test_results_do_not_depend_on_workers_or_the_cache(tmp_path):
    def results(**options):
        return sorted(map(repr, scan(bundled("demo"), **options)))

    cold = results(workers=1)
    assert any("flow-sql" in event for event in cold)
    assert results(workers=2, cache=tmp_path) == cold
    assert results(workers=2, cache=tmp_path) == cold


def test_an_edit_that_keeps_size_and_time_is_seen(make_tree, tmp_path):
    root = make_tree({"app.py": VIEW.format(imports="", call="eval")})
    before = (root / "app.py").stat()
    assert flows(scan(root, cache=tmp_path / "cache")) == ["app.py:4"]
    (root / "app.py").write_text(VIEW.format(imports="", call="repr"))
    os.utime(root / "app.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert flows(scan(root, cache=tmp_path / "cache")) == []


@pytest.mark.parametrize("damage", [lambda data: data[:40], lambda data: data[:-9] + b"x" * 9])
def test_a_damaged_cache_is_rebuilt(make_tree, tmp_path, damage):
    root = make_tree({"app.py": VIEW.format(imports="", call="eval")})
    scan(root, cache=tmp_path / "cache")
    for path in (tmp_path / "cache").iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert flows(scan(root, cache=tmp_path / "cache")) == ["app.py:4"]


def test_a_file_that_source_imports_is_analysed_whatever_its_role(make_tree, tmp_path):
    root = make_tree(
        {
            "app.py": VIEW.format(imports="from tests.tools import run", call="run"),
            "tests/tools.py": RUN,
            "tests/test_app.py": VIEW.format(imports="", call="eval"),
        }
    )
    for _ in range(2):
        events = scan(root, cache=tmp_path / "cache")
        assert flows(events) == ["tests/tools.py:2"]
        assert coverage(events)["tests/test_app.py"].status == "skipped"
    assert len(flows(scan(root, scope=Scope(all_files=True)))) == 2


def test_a_tree_of_nothing_but_tests_is_analysed(make_tree):
    root = make_tree({"test_app.py": VIEW.format(imports="", call="eval")})
    assert flows(scan(root)) == ["test_app.py:4"]


def test_a_file_that_crashes_the_parser_is_named_and_the_rest_goes_on(make_tree):
    deep = "".join(" " * depth + "if x:\n" for depth in range(700)) + " " * 700 + "x = 'a'\n"
    events = scan(make_tree({"deep.py": deep, "app.py": VIEW.format(imports="", call="eval")}))
    assert flows(events) == ["app.py:4"]
    assert coverage(events)["deep.py"].status != "analysed"
    assert any(isinstance(event, Gap) and event.path == "deep.py" for event in events)


def test_coverage_names_syntax_errors_unresolved_calls_and_frameworks(make_tree):
    source = VIEW.format(imports="import kit, masonite", call="kit.send") + "def broken(:\n"
    events = scan(make_tree({"app.py": source, "tool.rb": "puts 1\n"}))
    assert coverage(events)["app.py"].status == "partial"
    gaps = {event.kind.value: event.message for event in events if isinstance(event, Gap)}
    assert "kit.send" in gaps["unresolved_call"]
    assert "masonite" in gaps["no_model"]
    assert any("ruby" in event.message for event in events if isinstance(event, Gap))


def test_a_cut_in_resolving_shows_as_a_gap(make_tree):
    callers = "".join(f"def caller{n}(db):\n    save(db, request.data)\n" for n in range(50))
    app = f"from flask import request\ndef save(db, text):\n    db.put(text)\n{callers}"
    gaps = [event for event in scan(make_tree({"app.py": app})) if isinstance(event, Gap)]
    assert any("too many callers" in gap.message for gap in gaps)
