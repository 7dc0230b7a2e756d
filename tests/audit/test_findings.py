"""From a candidate to a finding, and the finding's life through retests."""

import pytest
from msgspec.structs import replace

from sekterm.audit import decide, findings, queue, retest, status
from sekterm.audit.project import open_project
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.findings import Retest
from sekterm.core.vocabulary import FindingStatus, Severity, State
from tests.workflow.toy_lane import scan_calls

CODE = "def f(a):\n    start(a)\n    danger(a)\n    finish(a)\n\n\ndef g(b):\n    danger(b)\n"
VECTOR = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"


@pytest.fixture
def project(make_tree):
    with open_project(make_tree({"a.py": CODE})) as project:
        scan_calls(project)
        yield project


@pytest.fixture
def ids(project):
    return [entry.id for entry in queue.entries(project)]


@pytest.fixture
def edit(project, make_tree):
    def rescan(text):
        make_tree({"a.py": text})
        scan_calls(project)
        return findings.finding(project, "F-1")

    return rescan


def states(project):
    return [entry.state for entry in queue.entries(project)]


def test_one_undo_takes_back_a_promotion_of_many(project, ids):
    made = decide.promote(project, ids)
    assert [(f.id, f.line) for f in made] == [("F-1", 3), ("F-2", 8)]
    assert decide.promote(project, ids) == made
    assert decide.undo(project).summary == "Promote 2 candidates"
    assert (findings.findings(project), states(project)) == ([], [State.OPEN] * 2)
    assert decide.promote(project, ids, together=True)[0].id == "F-3"


def test_one_unknown_id_decides_nothing(project, ids):
    with pytest.raises(InputError, match="no candidate `ffff`"):
        decide.reject(project, [ids[0], "ffff"], "safe")
    assert states(project) == [State.OPEN] * 2


def test_the_provenance_outlasts_edits_and_rescans(project, ids, edit):
    (made,) = decide.promote(project, [ids[0][:6].upper()], policy="confirmed")
    findings.edit_finding(project, "f1", replace(findings.draft_of(made), title="Mine"))
    now = edit("import os\n" + CODE)
    assert (now.title, now.line, now.uid) == ("Mine", 4, made.uid)
    assert now.provenance == made.provenance
    assert (now.provenance.policy, now.provenance.candidate.location.line) == ("confirmed", 3)


def test_a_retest_proposes_and_only_the_auditor_sets(project, ids, edit):
    decide.promote(project, ids[:1])
    assert edit(CODE).retest is Retest.STILL_PRESENT
    assert edit(CODE.replace("danger(a)", "danger(a, 1)")).retest is Retest.CHANGED
    fixed = edit("\n" + CODE.replace("danger(a)", "safe(a)"))
    assert (fixed.retest, fixed.status) == (Retest.NO_LONGER_DETECTED, FindingStatus.OPEN)
    comparison = retest.compare(project, fixed)
    assert "    danger(a)" in comparison.old.lines
    assert comparison.new.lines[fixed.line - comparison.new.first_line] == "    safe(a)"

    assert status.dismiss_proposal(project, "F-1").proposal is None
    decide.undo(project)
    assert status.accept_proposal(project, "F-1").status is FindingStatus.FIXED
    back = edit(CODE.replace("danger(a)", "danger(a, 1)"))
    assert (back.status, back.proposal.status) == (FindingStatus.FIXED, FindingStatus.OPEN)


def test_a_finding_whose_sink_gains_a_twin_is_not_called_undetected(project, ids, edit):
    decide.promote(project, ids[:1])
    doubled = CODE.replace("    danger(a)\n", "    danger(a)\n" * 2)
    assert edit(doubled).retest is Retest.CHANGED
    assert edit(doubled).proposal is None
    assert edit(CODE.replace("danger(a)", "safe(a)")).retest is Retest.NO_LONGER_DETECTED


def test_an_acceptance_needs_its_details_and_expires(project, ids):
    decide.promote(project, ids[:1])
    with pytest.raises(InputError, match="an approver and an expiry"):
        status.set_status(project, "1", FindingStatus.ACCEPTED, "internal only")
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        status.set_status(project, "1", FindingStatus.ACCEPTED, "why", "CISO", "01/02/2999")
    held = status.set_status(project, "1", FindingStatus.ACCEPTED, "why", "CISO", "2999-01-01")
    assert (held.status, held.expired) == (FindingStatus.ACCEPTED, False)
    lapsed = status.set_status(project, "1", FindingStatus.ACCEPTED, "why", "CISO", "2020-01-01")
    assert (lapsed.status, lapsed.expired) == (FindingStatus.OPEN, True)


def test_an_agent_can_only_propose(project, ids):
    decide.promote(project, ids[:1])
    found = status.propose_status(project, "F-1", FindingStatus.FIXED, "patched", "agent")
    assert (found.status, found.proposal.by) == (FindingStatus.OPEN, "agent")
    status.accept_proposal(project, "F-1")
    assert status.set_status(project, "F-1", FindingStatus.OPEN).proposal is None


def test_rejecting_a_promoted_candidate_keeps_its_finding_as_a_false_positive(project, ids):
    decide.promote(project, ids[:1])
    decide.reject(project, ids[:1], "a constant")
    assert findings.finding(project, "F-1").status is FindingStatus.FALSE_POSITIVE
    (again,) = decide.promote(project, ids[:1])
    assert (again.id, again.status) == ("F-1", FindingStatus.OPEN)


def test_a_finding_made_by_reading_follows_its_lines(project, edit):
    draft = findings.draft_for(862)
    made = findings.add_finding(project, draft, [Location("a.py", 1, end_line=2)])
    assert (made.title, made.provenance.lane) == ("Missing authorisation", "auditor")
    moved = edit("import os\n" + CODE)
    assert (moved.line, moved.retest) == (2, Retest.STILL_PRESENT)
    assert edit(CODE.replace("    start", "    check()\n    start")).retest is Retest.CHANGED


@pytest.mark.parametrize("place", [("a.py", 99), ("missing.py", 1), ("../a.py", 1)])
def test_a_location_must_be_in_the_tree(project, place):
    with pytest.raises(InputError):
        findings.add_finding(project, findings.draft_for(89), [Location(*place)])
    assert findings.findings(project) == []


def test_a_vector_sets_the_severity_and_an_edit_ends_the_model_label(project):
    draft = replace(findings.draft_for(79), fix="Escape.", model_written=("title", "fix"))
    findings.add_finding(project, draft, [])
    edited = findings.edit_finding(project, "F-1", replace(draft, vector=VECTOR, title="Mine"))
    assert (edited.severity, edited.score) == (Severity.CRITICAL, 9.8)
    assert edited.model_written == ("fix",)
    assert findings.approve_text(project, "F-1").model_written == ()


def test_merging_and_deleting_move_the_candidates_too(project, ids):
    decide.promote(project, ids)
    merged = findings.merge_findings(project, "F-2", ["F-1"])
    assert [at.line for at in merged.locations] == [8, 3]
    assert {entry.finding for entry in queue.entries(project)} == {"F-2"}
    findings.remove_location(project, "F-2", 1)
    assert states(project) == [State.OPEN, State.PROMOTED]
    findings.delete_finding(project, "F-2")
    assert states(project) == [State.OPEN] * 2
    for _ in range(3):
        decide.undo(project)
    assert [found.id for found in findings.findings(project)] == ["F-1", "F-2"]
