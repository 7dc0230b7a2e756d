import shutil

import pytest

from sekterm.audit import answers, checklists, standards
from sekterm.audit.decide import promote, undo
from sekterm.audit.findings import findings
from sekterm.audit.project import open_project
from sekterm.audit.scan import scan
from sekterm.core.candidates import Location
from sekterm.core.checklists import Origin
from sekterm.core.errors import InputError
from sekterm.core.scans import ScanOptions
from sekterm.core.vocabulary import Outcome, ReviewType

APP = """\
import hashlib
import os


def login(session, user, password):
    if user.digest == hashlib.md5(password.encode()).hexdigest():
        session["user_id"] = user.id
    return user
"""
FIXATION = "api.session-fixation"


@pytest.fixture
def project(make_tree):
    with open_project(make_tree({"app.py": APP, "tests/helper.go": "package tests"})) as opened:
        yield opened


def active(project):
    return [domain.name for domain in checklists.domains(project) if domain.active]


def add_pack(project, name, text):
    project.settings.home.library.mkdir(exist_ok=True)
    (project.settings.home.library / name).write_text(text)


@pytest.mark.parametrize(
    ("review", "names"),
    [
        (ReviewType.CODEBASE, ["python", "api", "config", "cicd"]),
        (ReviewType.SECURITY, ["python", "api"]),
        (ReviewType.API, ["api"]),
        (ReviewType.CONFIGURATION, ["config"]),
        (ReviewType.DEPENDENCY, ["dependencies"]),
    ],
)
def test_the_review_type_chooses_the_checklists(project, review, names):
    project.update(review=review)
    assert active(project) == [*names, "company"]


def test_a_pipeline_or_the_auditor_adds_a_checklist(project, make_tree):
    project.update(review=ReviewType.CONFIGURATION)
    make_tree({".gitlab-ci.yml": "stages: []"})
    checklists.add_domain(project, "PHP")
    assert active(project) == ["config", "cicd", "company", "php"]
    checklists.remove_domain(project, "php")
    assert "php" not in active(project)


def test_an_item_opens_on_its_candidates_lines_and_findings(project):
    scan(project, ScanOptions())
    found = checklists.evidence(project, "python.passwords")
    assert [(str(spot.location), spot.origin) for spot in found.spots] == [
        ("app.py:6", Origin.CANDIDATE)
    ]
    promoted = promote(project, list(found.candidates))
    assert checklists.evidence(project, "python.passwords").findings == (promoted[0].id,)


def test_an_item_with_no_evidence_stays_not_covered(project):
    assert checklists.evidence(project, "python.xml").spots == ()
    assert checklists.item_state(project, "python.xml").outcome is Outcome.NOT_COVERED


def test_answers_notes_and_locations_are_undone_one_by_one(project):
    answers.annotate(project, FIXATION, "No new id")
    answers.attach(project, FIXATION, Location("app.py", 7))
    state = answers.answer(project, FIXATION.upper(), Outcome.OK, locations=[Location("app.py", 7)])
    assert (state.note, [each.line for each in state.locations]) == ("No new id", [7])
    assert answers.detach(project, FIXATION, 0).locations == ()
    undo(project)
    assert checklists.item_state(project, FIXATION) == state
    undo(project)
    state = checklists.item_state(project, FIXATION)
    assert (state.outcome, state.note) == (Outcome.NOT_COVERED, "No new id")


def test_an_answer_follows_moved_code_and_goes_stale_when_it_changes(project, make_tree):
    scan(project, ScanOptions())
    answers.answer(project, FIXATION, Outcome.OK, locations=[Location("app.py", 7)])
    (project.root / "app.py").unlink()
    make_tree({"login.py": "# Logging in.\n\n" + APP})
    scan(project, ScanOptions())
    state = checklists.item_state(project, FIXATION)
    assert (state.stale, [str(each) for each in state.locations]) == ("", ["login.py:9"])

    make_tree({"sso.py": 'session["user"] = claims.subject\n'})
    scan(project, ScanOptions())
    state = checklists.item_state(project, FIXATION)
    assert (state.outcome, state.stale) == (Outcome.OK, "its evidence changed")
    assert answers.answer(project, FIXATION, Outcome.OK).stale == ""


def test_an_issue_makes_or_links_a_finding_in_one_action(project):
    made = answers.raise_issue(project, FIXATION, None, [Location("app.py", 7)], "Same id")
    assert (made.cwe, made.line, made.items) == (384, 7, (FIXATION,))
    assert (made.provenance.lane, len(made.locations)) == ("checklist", 1)
    assert made.description.startswith("Same id")
    linked = answers.link_finding(project, "api.logout", made.id)
    assert (linked.outcome, linked.findings) == (Outcome.ISSUE, (made.id,))
    undo(project)
    undo(project)
    assert findings(project) == []
    assert {each.outcome for each in checklists.items(project)} == {Outcome.NOT_COVERED}


def test_a_bad_location_changes_nothing(project):
    with pytest.raises(InputError, match="no line 99"):
        answers.raise_issue(project, FIXATION, None, [Location("app.py", 99)])
    assert undo(project) is None


def test_a_whole_domain_is_dismissed_with_a_reason_and_keeps_its_answers(project):
    answers.answer(project, "cicd.forks", Outcome.ISSUE)
    with pytest.raises(InputError, match="Say why"):
        answers.dismiss_domain(project, "cicd", " ")
    dismissed = answers.dismiss_domain(project, "cicd", "No pipeline")
    states = checklists.items(project, "cicd")
    assert len(dismissed) == len(states) - 1
    assert {(each.outcome, each.note) for each in states} == {
        (Outcome.ISSUE, ""),
        (Outcome.NOT_APPLICABLE, "No pipeline"),
    }
    undo(project)
    assert [each.answered for each in checklists.domains(project) if each.name == "cicd"] == [1]


def test_past_answers_keep_their_text_and_outlive_their_item(project):
    pack = "checklist: [{id: acme.1, domain: company, title: %s, look_for: It}]"
    add_pack(project, "acme.yaml", pack % "First")
    answers.answer(project, "acme.1", Outcome.OK)
    add_pack(project, "acme.yaml", pack % "Second")
    state = checklists.item_state(project, "acme.1")
    assert (state.title, state.stale) == ("First", "the item was reworded")
    add_pack(project, "acme.yaml", "")
    assert "acme.1" not in [each.id for each in checklists.items(project)]
    assert checklists.items(project, answered_too=True)[-1].title == "First"


def test_answers_can_be_read_after_the_tree_is_gone(project):
    scan(project, ScanOptions())
    answers.answer(project, FIXATION, Outcome.OK)
    shutil.rmtree(project.root)
    assert checklists.item_state(project, FIXATION).outcome is Outcome.OK


def test_standards_show_beside_their_checklist_and_file(project):
    add_pack(
        project,
        "acme.yaml",
        """standards:
        - {slug: scripts, title: A, content: a, technologies: [JavaScript]}
        - {slug: images, title: B, content: b, file_patterns: [Dockerfile*, deploy/*.yml]}
        - {slug: node, title: C, content: c, enabled: false}""",
    )
    assert [each.slug for each in standards.for_domain(project, "node")] == ["scripts"]
    assert [each.slug for each in standards.for_file(project, "web/a.ts")] == ["scripts"]
    assert [each.slug for each in standards.for_file(project, "api/Dockerfile")] == ["images"]
    assert standards.for_file(project, "other/a.yml") == []
    assert standards.select(project).uncovered == ("python",)
