import pytest

from sekterm.core.candidates import Location
from sekterm.core.checklists import MAX_SPOTS, Gathering, Item
from sekterm.core.queue import QueueEntry
from sekterm.core.routes import Route, RouteSink
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.library.checklists import read_guides
from sekterm.matchers import regexes
from sekterm.matchers.secrets import mask_secrets
from sekterm.review.gather import check_example, combined, from_routes, related_candidates
from sekterm.review.line_search import LineSearch
from sekterm.workspace.tree import Workspace

ITEMS = read_guides().items


def search(root, **fields):
    workspace = Workspace(root)
    [found] = LineSearch([Gathering(**fields)], workspace.read, mask_secrets).run(workspace.files())
    return found


def places(found):
    return [str(spot.location) for spot in found.spots]


def test_every_item_that_names_evidence_gathers_it_in_its_example():
    gathering = [item for item in ITEMS if item.evidence != Gathering()]
    assert len(gathering) >= 0.8 * len(ITEMS)
    assert [item.id for item in gathering if not item.example] == []
    assert [fault for item in gathering for fault in check_example(item)] == []


def test_no_regex_gathers_ordinary_lines(make_tree):
    names = ["a.py", "a.js", "a.ts", "A.java", "a.go", "a.php", "a.yml", "a.html", "Dockerfile"]
    workspace = Workspace(make_tree(dict.fromkeys(names, "\ncount = add(left, 1);\n}\n")))
    finder = LineSearch([item.evidence for item in ITEMS], workspace.read, str)
    assert [found for found in finder.run(workspace.files()) if found.spots] == []


def test_an_example_that_gathers_nothing_is_reported():
    item = Item(id="a.b", domain="a", title="", look_for="", example={"a.py": "pass"})
    assert check_example(item) == ["a.b gathers nothing in its example a.py"]


def test_earlier_regexes_come_first_and_only_anchored_ones_see_comments(make_tree):
    code = "import guard\nguard()\n# guard is nice\n# guard()\nguard(safe)\né = guard()\n"
    root = make_tree({"a.py": code, "b.go": code, "tests/c.py": code})
    found = search(root, regex=(r"^# guard\(", "GUARD"), unless="safe", languages=("python",))
    assert places(found) == ["a.py:4", "a.py:2", "a.py:6"]
    assert found.spots[-1].location == Location("a.py", 6, 5, 6, 10)


def test_secrets_are_masked_in_the_code_and_the_label(make_tree):
    secret = "k8Zq2LmX" + "9vRt4Wp7Ns3Yb6Hd"
    root = make_tree({".env": f"API_KEY={secret}\n", "a.py": f'api_key = "{secret}"\n'})
    found = search(root, regex=("api_key = .*",), files=(".env",))
    assert places(found) == ["a.py:1", ".env:1"]
    assert secret not in repr(found)


def test_a_broad_regex_is_counted_in_full_and_crowds_out_no_other(make_tree):
    found = combined([search(make_tree({"a.py": "x()\n" * 1000 + "y()"}), regex=("x", "y"))])
    assert found.total == 1001
    assert len(found.spots) <= MAX_SPOTS
    assert found.spots[-1].code == "y()"


def test_a_runaway_regex_becomes_a_gap(make_tree, monkeypatch):
    monkeypatch.setattr(regexes, "SECONDS_PER_FILE", 0.05)
    root = make_tree(dict.fromkeys(["a.py", "b.py"], "a" * 60 + "!\nfine"))
    found = search(root, regex=("(a|aa)+$", "fine"))
    assert found.gaps == ("Regex 1 ran out of time in a.py, and was tried no further.",)
    assert places(found) == ["a.py:2", "b.py:2"]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("guard:none", ["GET /", "ANY /admin/wipe"]),
        ("method:post,PUT", ["POST /orders/<id>", "ANY /admin/wipe"]),
        ("guard:any path:{,<", ["POST /orders/<id>"]),
        ("-guard:login -path:admin", ["GET /"]),
        ("sink:sql", ["POST /orders/<id>"]),
    ],
)
def test_route_filters(text, labels):
    at = Location("a.py", 1)
    routes = [
        Route("GET", "/", "home", at, "flask"),
        Route(
            "POST",
            "/orders/<id>",
            "pay",
            at,
            "flask",
            ("login_required",),
            (RouteSink("sql", at, True),),
        ),
        Route("ANY", "/admin/wipe", "wipe", at, "flask"),
    ]
    item = Item(id="a", domain="a", title="", look_for="", evidence=Gathering(routes=(text,)))
    assert [spot.code for spot in combined([from_routes(item, routes)]).spots] == labels


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({}, ["python-hash", "go-cipher"]),
        ({"languages": ("python",)}, ["python-hash"]),
        ({"cwes": (327,), "rules": ("!python-*",)}, ["go-cipher"]),
        ({"rules": ("secret-*",)}, ["python-hash", "secret-key"]),
        ({"lanes": (Lane.REGEX,), "languages": ("go",)}, ["secret-key"]),
    ],
)
def test_candidates_are_gathered_by_cwe_rule_or_lane(fields, rules):
    rest = (1, "", "", "", 0, False, False, False, "")
    entries = [
        QueueEntry(rule, lane, rule, "", cwe, Severity.LOW, Confidence.LOW, path, *rest)
        for rule, lane, cwe, path in [
            ("python-hash", Lane.PATTERN, 328, "a.py"),
            ("go-cipher", Lane.PATTERN, 327, "a.go"),
            ("secret-key", Lane.REGEX, 798, ".env"),
        ]
    ]
    item = Item(id="a", domain="a", title="", look_for="", cwe=328, evidence=Gathering(**fields))
    assert [entry.rule for entry in related_candidates(item, entries)] == rules
