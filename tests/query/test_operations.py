from concurrent.futures import ThreadPoolExecutor

import pytest

from sekterm.audit import checklists, probing, query, queue
from sekterm.audit.coverage import coverage
from sekterm.audit.decide import promote, undo
from sekterm.audit.packs import import_pack
from sekterm.audit.scan import scan
from sekterm.audit.teach import preview, teach
from sekterm.core.candidates import Candidate, Location
from sekterm.core.errors import InputError
from sekterm.core.lessons import Lesson, LessonKind
from sekterm.core.scans import ScanOptions
from sekterm.core.vocabulary import Confidence, Lane, Severity

COMMANDS = 'cpg.sink("command").reachableByFlows(cpg.source)'
HOME_MADE = {
    "app.py": """\
        import os, wire

        def run(command):
            os.system(command)

        def handle():
            run(wire.field("name"))
        """
}


def saved(project):
    return [(e.title, e.line) for e in queue.entries(project) if e.lane is Lane.SAVED]


def test_results_are_kept_until_the_tree_or_a_lesson_changes(project_with, rows):
    project = project_with()
    assert query.run_query(project, COMMANDS) is query.run_query(project, COMMANDS)
    views = project.root / "shop/views.py"
    views.write_text("\n" + views.read_text())
    assert rows(project, COMMANDS) == ["views:23", "views:24"]
    lesson = Lesson(LessonKind.SANITISER, "shop/views.py:clean")
    assert rows(project, COMMANDS, lessons=[lesson]) == ["views:24"]
    assert rows(project, COMMANDS) == ["views:23", "views:24"]
    (project.root / "more.py").write_text("import os, flask\nos.system(flask.request.args['a'])\n")
    teach(project, lesson)
    assert rows(project, COMMANDS) == ["more:2", "views:24"]


def test_threads_share_one_graph(project_with, rows):
    project = project_with()
    with ThreadPoolExecutor(4) as threads:
        warming = threads.submit(query.warm, project)
        found = list(threads.map(lambda n: rows(project, f"{COMMANDS}.take({n})"), (1, 2, 3)))
        warming.result()
    assert found == [["views:22"], ["views:22", "views:23"], ["views:22", "views:23"]]


def test_history_holds_what_the_auditor_asked(project_with):
    project = project_with(HOME_MADE)
    for text in ("cpg.file", "cpg.method", "cpg.file "):
        query.run_query(project, text)
    query.run_query(project, "cpg.typeDecl", record=False)
    assert query.history(project) == ["cpg.file", "cpg.method"]


def test_patterns(shop):
    hits = query.run_pattern(shop, "requests.post($$$, verify=False)").hits
    assert [(hit.location.line, hit.function) for hit in hits] == [(18, "notify"), (20, "notify")]
    assert "Kd82" not in query.run_pattern(shop, "TOKEN = $X", "py").hits[0].code
    assert query.run_pattern(shop, "eval($X)", "go").counts[0] == ("files", 0)
    with pytest.raises(InputError, match="is not valid python"):
        query.run_pattern(shop, "os.system($X)\nos.system($Y)")
    with pytest.raises(InputError, match="cannot run on `cobol`"):
        query.run_pattern(shop, "x", "cobol")


def test_rows_sent_to_the_queue_outlast_a_scan(project_with):
    project, text = project_with(HOME_MADE), 'cpg.call("field")'
    hits = query.run_query(project, text).hits
    ids = query.send_to_queue(project, text, hits, "Raw field", 20, Severity.LOW)
    scan(project)
    assert (saved(project), queue.entry(project, ids[0]).cwe) == ([("Raw field", 7)], 20)


def test_later_scans_run_a_preset_until_it_is_removed(project_with):
    project = project_with(HOME_MADE)
    query.save_preset(project, 'cpg.call("field")', "Raw field", 20, Severity.LOW)
    (project.root / "new.py").write_text("import wire\nwire.field('b')\n")
    scan(project)
    assert saved(project) == [("Raw field", 7), ("Raw field", 2)]
    query.remove_preset(project, "raw FIELD")
    scan(project)
    assert saved(project) == []
    undo(project)
    assert [preset.title for preset in query.presets(project)] == ["Raw field"]


def test_a_preset_that_fails_is_a_gap_and_keeps_its_candidates(project_with, monkeypatch):
    project = project_with(HOME_MADE)
    with pytest.raises(InputError, match="not a step"):
        query.save_preset(project, "cpg.cal", "Broken", 20, Severity.LOW)
    query.save_preset(project, 'cpg.call("field")', "Raw field", 20, Severity.LOW)
    scan(project)
    (project.root / "new.py").write_text("x = 1\n")
    monkeypatch.setattr("sekterm.query.budget.MOST_WORK", 0)
    scan(project)
    assert saved(project) == [("Raw field", 7)]
    assert any("Raw field did not run" in gap.message for gap in coverage(project).gaps)


def test_variants_of_a_flow_and_of_its_finding(project_with, rows):
    project = project_with()
    scan(project)
    [entry] = [e for e in queue.entries(project) if (e.rule, e.line) == ("flow-command", 22)]
    text = query.variants_query(project, queue.candidate(project, entry.id))
    assert rows(project, text) == ["views:22", "views:23", "views:24"]
    assert query.variants_query(project, *promote(project, [entry.id])) == text


@pytest.mark.parametrize(
    ("lane", "path", "line", "expected"),
    [
        (Lane.PATTERN, "shop/orders.py", 18, ["orders:18", "orders:20"]),
        (Lane.REGEX, "shop/views.py", 7, ["views:7"]),
        (Lane.ROUTE, "shop/views.py", 13, ["views:13 GET /orders"]),
    ],
)
def test_variants_in_other_lanes(shop, rows, lane, path, line, expected):
    candidate = Candidate(
        lane=lane, rule="any", title="", cwe=20, severity=Severity.LOW,
        confidence=Confidence.LOW, location=Location(path, line), code="",
    )  # fmt: skip
    text = query.variants_query(shop, candidate)
    assert (rows(shop, text), "Kd82" in text) == (expected, False)


def test_the_profile_and_a_proposed_source(project_with):
    project = project_with(HOME_MADE)
    profile = probing.profile(project)
    assert [(w.target, w.kind, w.callers) for w in profile.wrappers] == [
        ("app.py:run", "command", 1)
    ]
    assert "wire.field" in [helper.target for helper in profile.much_used]
    assert "wire" in profile.frameworks
    [found] = probing.candidates_with(project, [Lesson(LessonKind.SOURCE, "wire.field")])
    assert (found.rule, found.location.line) == ("flow-command", 4)
    assert probing.candidates_with(project, []) == []


def test_the_profile_lists_the_unknown_calls_that_input_reaches(project_with):
    code = "import flask, ledger\nledger.post(flask.request.args['a'])\nledger.close()\n"
    found = probing.profile(project_with({"a.py": code})).unmodelled
    assert [(each.target, each.sites) for each in found] == [("ledger.post", 1)]


def test_a_checklist_item_gathers_its_queries(project_with, tmp_path):
    project, pack = project_with(HOME_MADE), tmp_path / "own.yaml"
    item = "checklist: [{id: own.fields, domain: python, title: T, look_for: L, evidence: %s}]"
    pack.write_text(item % "{queries: 'cpg.cal'}")
    with pytest.raises(InputError, match=r"a query of own\.fields: At column 5"):
        import_pack(project, pack)
    pack.write_text(item % """{queries: ['cpg.call("field")', 'cpg.sink("none")']}""")
    import_pack(project, pack)
    scan(project)
    found = checklists.evidence(project, "own.fields")
    assert [(spot.location.line, spot.origin) for spot in found.spots] == [(7, "query")]
    assert "no kind matches" in found.gaps[0]


def test_a_previewed_lesson_is_not_solved_again(project_with, monkeypatch):
    project, lesson = project_with(), Lesson(LessonKind.SANITISER, "shop/views.py:clean")
    scan(project)
    query.run_query(project, COMMANDS)
    assert [each.line for each in preview(project, lesson).cleared] == [22]
    with monkeypatch.context() as patch:
        patch.delattr("sekterm.graph.workers.Workers.call")
        assert teach(project, lesson).cleared == 1
    taught = queue.candidates(project), queue.routes(project)
    scan(project, ScanOptions(use_cache=False))
    assert (queue.candidates(project), queue.routes(project)) == taught
