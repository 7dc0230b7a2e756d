import pytest

from sekterm.audit import decide, marks, reading
from sekterm.audit.project import open_project
from sekterm.core.candidates import Location
from tests.workflow.toy_lane import scan_calls

CODE = "".join(f"step{number}()\n" for number in range(1, 11))


@pytest.fixture
def project(make_tree):
    files = {"a.py": CODE, "auth.py": "login()\n", "sink.py": "danger(1)\ndanger(2)\n"}
    with open_project(make_tree(files)) as project:
        scan_calls(project)
        yield project


def lines(first, last, path="a.py"):
    return Location(path, first, end_line=last)


def test_notes_and_bookmarks_follow_a_renamed_and_edited_file(project, make_tree):
    marks.add_note(project, Location("a.py", 3), "why?")
    assert marks.toggle_bookmark(project, Location("a.py", 5))
    (project.root / "a.py").unlink()
    make_tree({"lib/b.py": "import os\n" + CODE.replace("step5()", "other()")})
    scan_calls(project)
    assert [(str(n.location), n.text, n.stale) for n in marks.notes(project)] == [
        ("lib/b.py:4", "why?", False),
        ("lib/b.py:6", "", True),
    ]
    assert not marks.toggle_bookmark(project, Location("lib/b.py", 6))
    decide.undo(project)
    assert len(marks.notes(project, "lib/b.py")) == 2


def test_an_edit_makes_only_its_own_mark_stale_until_it_is_reverted(project, make_tree):
    reading.mark_read(project, [lines(1, 4), lines(6, 10)])
    make_tree({"a.py": "import os\n" + CODE.replace("step7", "other")})
    scan_calls(project)
    assert [mark.stale for mark in reading.read_marks(project)] == [False, True]
    assert reading.read_lines(project) == {"a.py": 4}
    make_tree({"a.py": CODE})
    scan_calls(project)
    assert reading.read_lines(project) == {"a.py": 9}


def test_lines_count_once_and_can_be_taken_out(project):
    reading.mark_read(project, [lines(2, 5), lines(4, 8)])
    assert reading.read_lines(project) == {"a.py": 7}
    reading.mark_read(project, [reading.whole_file(project, "a.py")])
    reading.mark_unread(project, lines(4, 5))
    assert [reading.span(m.location) for m in reading.read_marks(project)] == [
        "a.py:1-3",
        "a.py:6-10",
    ]


def test_marking_both_ends_of_a_mark_keeps_its_middle(project):
    reading.mark_read(project, [lines(2, 8)])
    reading.mark_read(project, [lines(1, 2), lines(8, 9)])
    assert reading.read_lines(project) == {"a.py": 9}


def test_the_riskiest_unread_code_comes_first(project):
    def suggested():
        return [str(each.location) for each in reading.riskiest_unread(project)]

    assert suggested() == ["sink.py:1", "auth.py:1", "a.py:1"]
    reading.mark_read(project, [lines(1, 2, "sink.py"), lines(1, 3)])
    assert suggested() == ["auth.py:1", "a.py:4"]
