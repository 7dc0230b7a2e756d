"""A decision stays with its candidate through edits, and never reaches another."""

import random

import pytest

from sekterm.audit import decide, queue
from sekterm.audit.project import open_project
from sekterm.core.vocabulary import State
from tests.workflow.toy_lane import scan_calls

ONE = """\
def find(db, name):
    query = build(name)
    rows = danger(query, "x")
    return render(rows)
"""
TWINS = """\
def sync(db):
    connect(db)
    danger(db)
    commit(db)
    flush(cache)
    danger(db)
    close(db)
"""
ADJACENT = "def f(a):\n    start(a)\n    danger(a)\n    danger(a)\n    finish(a)\n"


@pytest.fixture
def audit(make_tree):
    """Scan `before`, reject the candidate on `line`, scan `after`, and list the queue."""

    def run(before, line, *later):
        root = make_tree(before)
        with open_project(root) as project:
            scan_calls(project)
            (chosen,) = [e for e in queue.entries(project) if (e.path, e.line) == ("a.py", line)]
            decide.reject(project, [chosen.id], "safe")
            for after in later:
                for file in root.rglob("*.py"):
                    file.unlink()
                make_tree(after)
                scan_calls(project)
            return queue.entries(project)

    return run


def states(entries):
    return {f"{entry.path}:{entry.line}": entry.state.value for entry in entries}


@pytest.mark.parametrize(
    ("after", "place"),
    [
        ({"a.py": "import os\n\n\n" + ONE}, "a.py:6"),
        ({"a.py": ONE.replace("    rows", "    # why\n    log(name)\n    rows")}, "a.py:5"),
        ({"lib/b.py": ONE}, "lib/b.py:3"),
        ({"lib/b.py": "import os\n" + ONE, "a.py": "x = 1\n"}, "lib/b.py:4"),
        ({"a.py": ONE.replace("find", "lookup")}, "a.py:3"),
        ({"b.py": ONE.replace("find", "lookup")}, "b.py:3"),
        ({"a.py": ONE.replace('query, "x"', "\n        query,\n        'x',\n    ")}, "a.py:3"),
        ({"a.py": ONE.replace('"x")', '"x")  # checked')}, "a.py:3"),
        ({"a.py": ONE.replace("\n", "\r\n").encode("utf-16")}, "a.py:3"),
    ],
)
def test_a_rejection_follows_its_code(audit, after, place):
    assert states(audit({"a.py": ONE}, 3, after)) == {place: "rejected"}


def test_a_changed_sink_is_open_again_and_says_why(audit):
    (entry,) = audit({"a.py": ONE}, 3, {"a.py": ONE.replace("(query,", "(query + name,")})
    assert entry.state is State.OPEN
    assert "rejected (safe)" in entry.hint


def test_a_rejection_returns_with_its_code(audit):
    entries = audit({"a.py": ONE}, 3, {"a.py": "x = 1\n"}, {"a.py": "y = 2\n" + ONE})
    assert states(entries) == {"a.py:4": "rejected"}


def test_a_copy_is_a_new_candidate(audit):
    entries = audit({"a.py": ONE}, 3, {"0.py": ONE, "a.py": "\n" + ONE})
    assert states(entries) == {"0.py:3": "open", "a.py:4": "rejected"}


def test_a_file_split_into_two_copies_decides_neither(audit):
    entries = audit({"a.py": ONE}, 3, {"b.py": ONE, "c.py": ONE})
    assert states(entries) == {"b.py:3": "open", "c.py:3": "open"}


@pytest.mark.parametrize(
    ("line", "after", "expected"),
    [
        (6, "\n\n" + TWINS, {5: "open", 8: "rejected"}),
        (3, TWINS.replace("    danger(db)\n", "", 1), {5: "open"}),
        (6, TWINS.replace("    danger(db)\n", "", 1), {5: "rejected"}),
        (
            3,
            TWINS.replace("db):\n", "db):\n    danger(db)\n    wait(1)\n"),
            {2: "open", 5: "rejected", 8: "open"},
        ),
        (
            3,
            TWINS.replace("    danger(db)\n", "", 1) + "    other(1)\n    danger(db)\n",
            {5: "open", 8: "open"},
        ),
    ],
)
def test_twins_stay_apart(audit, line, after, expected):
    entries = audit({"a.py": TWINS}, line, {"a.py": after})
    assert {entry.line: entry.state.value for entry in entries} == expected


@pytest.mark.parametrize("line", [3, 4])
def test_a_twin_in_doubt_is_open_with_a_hint(audit, line):
    (entry,) = audit({"a.py": ADJACENT}, line, {"a.py": ADJACENT.replace("    danger(a)\n", "", 1)})
    assert entry.state is State.OPEN
    assert "rejected (safe)" in entry.hint


def test_twins_on_one_line_are_two_candidates(make_tree):
    with open_project(make_tree({"a.py": "x = danger(a) + danger(a)\n"})) as project:
        scan_calls(project)
        first, second = queue.entries(project)
        decide.reject(project, [second.id], "safe")
        make_tree({"a.py": "\nx = danger(a) + danger(a)\n"})
        scan_calls(project)
        assert [(e.id, e.state) for e in queue.entries(project)] == [
            (first.id, State.OPEN),
            (second.id, State.REJECTED),
        ]


def test_a_fresh_project_gives_moved_code_the_same_ids(make_tree):
    ids = []
    for name, text in (("one", TWINS), ("two", "import os\n\n" + TWINS)):
        with open_project(make_tree({"a.py": text}, name)) as project:
            scan_calls(project)
            ids.append([entry.id for entry in queue.entries(project)])
    assert ids[0] == ids[1]
    assert len(set(ids[0])) == 2


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_never_move_a_decision_to_a_twin(make_tree, seed):
    """Each twin carries its number in a comment above it, which matching cannot see."""
    rng = random.Random(seed)
    blocks = [
        f"    before{n}({n})\n    # twin {n}\n    danger(a)\n    after{n}({n}, 'done')\n"
        for n in range(1000, 1012)
    ]
    body, spare = blocks[:6], blocks[6:]

    def rescan(project):
        text = "def f(a):\n" + "".join(body)
        make_tree({"a.py": text})
        scan_calls(project)
        return {text.split("\n")[e.line - 2].strip(): e for e in queue.entries(project)}

    with open_project(make_tree({})) as project:
        for label, entry in rescan(project).items():
            decide.reject(project, [entry.id], label)
        for _ in range(5):
            edit = rng.choice(["add", "remove", "move", "pad"])
            block = {"add": spare.pop, "pad": lambda: f"    pad({rng.random()})\n"}.get(
                edit, lambda: body.pop(rng.randrange(len(body)))
            )()
            if edit != "remove":
                body.insert(rng.randint(0, len(body)), block)
            for label, entry in rescan(project).items():
                assert entry.reason == (label if int(label[-4:]) < 1006 else "")
