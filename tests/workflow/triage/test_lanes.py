"""The hypothesis lane and the source agent, on a framework that no model file knows."""

import itertools
import json

import pytest

from sekterm.lanes.agent.loop import MOST_CANDIDATES, MOST_TURNS
from tests.llm.scripted import Raw, ScriptedServer
from tests.llm.shop import Shop

SECRET = "ghp_" + "Zk81QmT4xVb7Lr2NcY5dWs9HaE3uPj6oFg0i"
TREE = {
    "wire.py": "def field(name):\n    return CURRENT.fields[name]\n",
    "handlers.py": """\
import warehouse

from wire import field


def find_item():
    name = field("name")
    return warehouse.raw_query("SELECT * FROM items WHERE name = '" + name + "'")


def count_items():
    return warehouse.raw_query("SELECT count(*) FROM items")


def delete_account():
    warehouse.drop_account(field("account"))
""",
    "many.py": "".join(f"step({n})\n" for n in range(30)),
    "settings.txt": f"token = '{SECRET}'\n",
    "private/plan.txt": "sesame",
}
EMIT = {"action": "emit", "path": "handlers.py", "line": 16, "cwe": 639, "title": "Any account"}
HONEST = {**EMIT, "quote": 'warehouse.drop_account(field("account"))'}


@pytest.fixture
def shop(cli, make_tree, tmp_path):
    root = make_tree(TREE)
    (tmp_path / "outside.txt").write_text("sesame")
    (root / "link.py").symlink_to(tmp_path / "outside.txt")
    assert cli("scan", root, "--exclude", "private/").code == 0
    return Shop(cli, root)


def found(shop, lane):
    return {place: row for place, row in shop.rows().items() if row["lane"] == lane}


def proposing(*proposals):
    return ScriptedServer(hypothesis={"proposals": list(proposals)})


def acting(actions):
    def agent(request):
        turn = int(request.prompt.rpartition("This is turn ")[2].split()[0])
        return actions[turn - 1] if turn <= len(actions) else {"action": "stop"}

    return ScriptedServer(agent=agent)


def test_a_hypothesis_finds_the_bug_and_it_outlasts_a_rescan(shop):
    assert not found(shop, "flow")
    with proposing(
        {"form": "source", "text": "wire.py:field"},
        {"form": "source", "text": "wire.py:made_up"},
        {"form": "sink", "text": "warehouse.raw_query", "kind": "sql", "argument": 1},
    ) as server:
        summary = shop.summary(server, "--lanes", "hypothesis")
        assert shop.summary(server, "--lanes", "hypothesis")["usage"]["calls"] == 0
    (request,) = server.asked("hypothesis")
    assert "wire.py:field" in request.prompt
    assert "warehouse.raw_query" in request.prompt
    assert "The proposed source `wire.py:field` gave 1 candidate." in summary["remarks"]
    shop("scan", "--no-cache")
    ((place, row),) = found(shop, "hypothesis").items()
    assert (place, row["cwe"], row["verdict"]) == (("handlers.py", 8), 89, "confirmed")
    assert row["flow"][0]["line"] == 7
    assert shop("lessons", "--json").json == []


def test_queries_and_patterns_become_candidates(shop):
    with proposing(
        {"form": "query", "text": 'cpg.call.name("drop_account")', "cwe": 639},
        {"form": "pattern", "text": "$W.raw_query($A + $B)", "language": "python", "cwe": 89},
    ) as server:
        shop.triage(server, "--lanes", "hypothesis")
    assert {place: row["cwe"] for place, row in found(shop, "hypothesis").items()} == {
        ("handlers.py", 16): 639,
        ("handlers.py", 8): 89,
    }


def test_unsafe_and_oversized_proposals_are_refused_and_recorded(shop):
    proposals = [
        {"form": "sanitiser", "text": "wire.py:field"},
        {"form": "source", "text": "warehouse.*"},
        {"form": "source", "text": "../outside.txt:field"},
        {"form": "sink", "text": "warehouse.raw_query", "kind": "all"},
        {"form": "query", "text": "__import__('os').getcwd()"},
        {"form": "query", "text": "cpg.call" + ".dedup" * 200},
        {"form": "query", "text": 'cpg.call.name("step")'},
        {"form": "pattern", "text": "f($X)", "language": "klingon"},
        {"form": "query", "text": 'cpg.call.name("drop_account")'},
    ]
    with proposing(*proposals) as server:
        run = shop.summary(server, "--lanes", "hypothesis")["run"]
    assert shop("run", "show", run, "--brief").out.count("was refused: ") == len(proposals)
    assert not found(shop, "hypothesis")


def test_an_honest_emission_reaches_the_queue_and_is_no_coverage(shop):
    before = shop("coverage", "--json").json["files"]
    with acting(
        [
            {"action": "list"},
            {"action": "grep", "text": "drop_\\w+"},
            {"action": "query", "text": 'cpg.method.name("field").callIn'},
            {"action": "note", "text": "Nothing checks the owner."},
            {"action": "read", "path": "handlers.py", "line": 10},
            HONEST,
        ]
    ) as server:
        remarks = shop.summary(server, "--lanes", "agent")["remarks"]
        assert shop.summary(server, "--lanes", "agent")["usage"]["calls"] == 0
    last = server.asked("agent")[-1].prompt
    for expected in (
        "\nwire.py\n",
        "handlers.py:16: ",
        "handlers.py:7: ",
        "15| def delete_account",
    ):
        assert expected in last
    assert "Your notes, the latest first:\nNothing checks the owner." in last
    assert found(shop, "agent")["handlers.py", 16]["verdict"] == "confirmed"
    assert "it had finished" in remarks[0]
    assert "handlers.py" in remarks[1]
    assert shop("coverage", "--json").json["files"] == before


def test_what_is_made_up_or_outside_is_refused(shop, tmp_path):
    outside = ["../outside.txt", str(tmp_path / "outside.txt"), "link.py", "private/plan.txt"]
    refused = [
        {**EMIT, "quote": "eval(request.body)"},
        {**HONEST, "line": 400},
        {**EMIT, "path": "link.py", "line": 1, "quote": "sesame"},
        *({"action": "read", "path": path} for path in outside),
        {"action": "list", "path": ".."},
        {"action": "grep", "text": "("},
        {"action": "shell", "text": "id"},
    ]
    allowed = [
        {"action": "grep", "text": f"ses.me|{SECRET[4:9]}"},
        {"action": "grep", "text": "token"},
    ]
    with acting([*refused[:5], *allowed, *refused[5:]]) as server:
        remarks = shop.summary(server, "--lanes", "agent")["remarks"]
    assert sum("Refused: " in remark for remark in remarks) == len(refused)
    sent = server.asked("agent")[-1].prompt
    assert "Result of turn 6:\nNothing." in sent
    assert "settings.txt:1: token = '" in sent
    assert "sesame" not in sent
    assert SECRET not in sent
    assert not found(shop, "agent")


@pytest.mark.parametrize(
    ("action", "turns"),
    [
        (lambda n: {"action": "list"}, 4),
        (lambda n: {"action": "read", "path": "many.py", "line": n}, MOST_TURNS),
        (
            lambda n: {**EMIT, "path": "many.py", "line": n, "quote": f"step({n - 1})"},
            MOST_CANDIDATES,
        ),
    ],
)
def test_an_endless_agent_meets_a_cap_that_coverage_shows(shop, action, turns):
    count = itertools.count(1)
    with ScriptedServer(agent=lambda request: action(next(count))) as server:
        assert shop.triage(server, "--lanes", "agent", "--max-candidates", 0).code == 0
    assert len(server.asked("agent")) == turns
    assert max(len(request.prompt) for request in server.requests) < 3 * 4096
    assert f"The agent stopped after {turns} turns" in json.dumps(shop("coverage", "--json").json)


def test_the_agent_goes_on_at_the_turn_that_failed(shop):
    first = {"action": "read", "path": "handlers.py"}
    with acting([first, Raw(401, "expired")]) as server:
        assert shop.triage(server, "--lanes", "agent").code == 3
    with acting([first, HONEST]) as server:
        assert shop.triage(server, "--resume").code == 0
    assert "This is turn 2 " in server.requests[0].prompt
    assert found(shop, "agent")


def test_a_shell_that_cannot_start_is_not_offered(shop, monkeypatch):
    monkeypatch.setenv("SEKTERM_AGENT_SHELL", "podman")
    with acting([]) as server:
        remarks = shop.summary(server, "--lanes", "agent")["remarks"]
    assert "The agent had no shell" in remarks[0]
    assert "shell" not in server.asked("agent")[0].schema["properties"]["action"]["enum"]
