"""A scan streams, replaces only what it covered, and keeps what no scan can find."""

import time
from itertools import islice
from threading import Event

import pytest

from sekterm.audit import decide, queue
from sekterm.audit.project import open_project
from sekterm.core.candidates import Flow, FlowStep, Location, StepKind
from sekterm.core.events import LaneEnded
from sekterm.core.files import Gap, GapKind
from sekterm.core.runs import RunStatus
from sekterm.core.vocabulary import Lane, State
from sekterm.store import runs, scans
from sekterm.workflow import scan
from tests.workflow.toy_lane import calls, candidate, scan_calls, scan_events

CODE = "name = read()\nsetup()\ndanger(name)\nfinish()\n"


@pytest.fixture
def project(make_tree):
    with open_project(make_tree({"a.py": CODE, "b.py": "danger(1)\n"})) as project:
        yield project


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(scan, "STREAM_SECONDS", -1)


def places(project):
    return [(entry.path, entry.line, entry.state.value) for entry in queue.entries(project)]


def with_flow(project):
    steps = (
        FlowStep(StepKind.SOURCE, Location("a.py", 1), "name = read()"),
        FlowStep(StepKind.SINK, Location("a.py", 3), "danger(name)"),
    )
    yield from calls(project)
    yield candidate(line=3, lane=Lane.FLOW, rule="sql", flows=(Flow(steps),))
    yield LaneEnded(Lane.FLOW)


def test_a_candidate_can_be_decided_while_the_scan_runs(project, eager):
    def reject_at_once(found):
        if found.entries[0].path == "a.py":
            decide.reject(project, [found.entries[0].id], "seen early")

    scan_events(project, calls(project), on_event=reject_at_once)
    assert places(project) == [("a.py", 3, "rejected"), ("b.py", 1, "open")]


def test_streaming_leaves_no_trace_in_the_result(project, make_tree, monkeypatch):
    scan_events(project, with_flow(project))
    monkeypatch.setattr(scan, "STREAM_SECONDS", -1)
    with open_project(project.root, name="streamed") as streamed:
        seen = []
        scan_events(streamed, with_flow(streamed), on_event=seen.append)
        assert seen[0].entries[0].lane is Lane.PATTERN
        assert queue.entries(streamed) == queue.entries(project)


def test_a_cancelled_scan_replaces_nothing(project):
    scan_calls(project)
    cancel = Event()
    cancel.set()
    assert scan_events(project, [LaneEnded(Lane.PATTERN)], cancel=cancel).cancelled
    assert len(queue.entries(project)) == 2
    assert runs.runs(project.store)[0].status is RunStatus.INTERRUPTED


@pytest.mark.parametrize("events", [[LaneEnded(Lane.PATTERN, "it broke")], []])
def test_a_lane_that_fails_keeps_its_candidates(project, events):
    scan_calls(project)
    assert scan_events(project, events).failures
    assert len(queue.entries(project)) == 2
    assert runs.runs(project.store)[0].status is RunStatus.FAILED


def test_lanes_that_break_off_keep_what_finished(project, make_tree):
    scan_calls(project)
    make_tree({"0.py": "danger(0)\n"})

    def broken():
        yield from islice(calls(project), 2)
        raise MemoryError

    assert "MemoryError" in scan_events(project, broken()).failure_text
    assert [entry.path for entry in queue.entries(project)] == ["0.py", "a.py", "b.py"]
    assert len(scans.files(project.store)) == 3


def test_a_file_that_a_lane_failed_on_keeps_its_candidates(project):
    scan_calls(project)
    others = [e for e in calls(project) if not hasattr(e, "rule")]
    scan_events(project, [Gap(Lane.PATTERN, GapKind.FAILED, "crashed", "a.py"), *others])
    assert places(project) == [("a.py", 3, "open")]


def test_a_pattern_does_not_replace_a_flow_whose_lane_did_not_run(project):
    scan_events(project, with_flow(project))
    decide.reject(project, [queue.entries(project)[0].id], "safe")
    before = queue.entries(project)
    scan_calls(project)
    assert queue.entries(project) == before


def test_a_rejection_reopens_when_a_step_of_its_flow_changes(project, make_tree):
    scan_events(project, with_flow(project))
    first = queue.entries(project)[0]
    decide.reject(project, [first.id], "a constant")
    make_tree({"a.py": CODE.replace("setup()", "prepare()")})
    scan_events(project, with_flow(project))
    assert queue.entry(project, first.id).state is State.REJECTED
    make_tree({"a.py": CODE.replace("read()", "request.args")})
    scan_events(project, with_flow(project))
    assert queue.entry(project, first.id).state is State.OPEN


def test_only_what_the_latest_scan_added_is_new(project, make_tree):
    scan_calls(project)
    assert not any(entry.new for entry in queue.entries(project))
    make_tree({"c.py": "x = 1\ndanger(2)\n"})
    assert scan_calls(project).new == 1
    assert [entry.path for entry in queue.entries(project) if entry.new] == ["c.py"]
    scan_calls(project)
    assert not any(entry.new for entry in queue.entries(project))


def test_a_file_edited_during_the_scan_loses_no_decision(project, make_tree):
    scan_calls(project)
    decide.reject(project, [queue.entries(project)[0].id], "safe")
    make_tree({"a.py": "\n" + CODE})

    def edited_meanwhile():
        yield from calls(project)
        time.sleep(0.02)
        make_tree({"a.py": "x = 1\ny = 2\nz = 3\n" + CODE})

    scan_events(project, edited_meanwhile())
    assert "changed during the scan" in scans.gaps(project.store)[0].message
    scan_calls(project)
    assert places(project)[0] == ("a.py", 6, "rejected")
    assert not scans.gaps(project.store)


def test_a_lead_follows_its_lines_and_goes_with_them(project, make_tree):
    scan_calls(project)
    (key,) = queue.add_candidates(project, [candidate(line=2, lane=Lane.IMPORT, rule="t:x")])
    decide.reject(project, [key], "noise")
    (project.root / "a.py").unlink()
    make_tree({"moved.py": "import os\n" + CODE})
    scan_calls(project)
    entry = queue.entry(project, key)
    assert (entry.path, entry.line, entry.state) == ("moved.py", 3, State.REJECTED)
    make_tree({"moved.py": CODE.replace("setup()\n", "")})
    scan_calls(project)
    assert queue.entries(project, [key]) == []


def test_a_lead_joins_our_own_candidate_and_outlasts_it(project):
    scan_calls(project)
    ours = queue.entries(project)[0]
    decide.reject(project, [ours.id], "safe")
    lead = candidate(line=3, lane=Lane.IMPORT, rule="t:sqli")
    assert queue.add_candidates(project, [lead, lead]) == [ours.id, ours.id]
    scan_calls(project)
    assert queue.candidate(project, ours.id).merged == ("t:sqli",)
    assert queue.entry(project, ours.id).state is State.REJECTED
    scan_events(project, [e for e in calls(project) if not hasattr(e, "rule")])
    assert [(e.id, e.lane) for e in queue.entries(project)] == [(ours.id, Lane.IMPORT)]


def test_adding_a_lead_again_after_an_edit_makes_no_second_one(project, make_tree):
    (key,) = queue.add_candidates(project, [candidate(line=2, lane=Lane.IMPORT)])
    make_tree({"a.py": "import os\n" + CODE})
    assert queue.add_candidates(project, [candidate(line=3, lane=Lane.IMPORT)]) == [key]
    scan_calls(project)
    assert [(e.id, e.line) for e in queue.entries(project) if e.lane is Lane.IMPORT] == [(key, 3)]
