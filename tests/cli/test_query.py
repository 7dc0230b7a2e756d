import pytest

APP = """\
import os
from flask import request

def ping():
    host = request.args["host"]
    os.system("ping " + host)
    os.system("uptime")
"""


@pytest.fixture
def ask(cli, make_tree):
    root = make_tree({"app.py": APP})
    return lambda *arguments: cli(*arguments, "--path", root)


def test_rows_and_flows_as_json(ask):
    rows = ask("query", 'cpg.call.name("system").l', "--json").json
    assert [(row["path"], row["line"], row["code"]) for row in rows] == [
        ("app.py", 6, 'os.system("ping " + host)'),
        ("app.py", 7, 'os.system("uptime")'),
    ]
    [row] = ask("query", "cpg.sink.reachableByFlows(cpg.source).p", "--json").json
    assert (row["line"], row["flow"][0]["line"], row["flow"][-1]["line"]) == (6, 5, 6)


def test_a_count_an_empty_result_and_a_cut_one(ask):
    assert ask("query", 'cpg.call("system").size').out == "2\n"
    empty = ask("query", 'cpg.method.name("pong")', "--json")
    assert (empty.json, "1  method" in empty.err) == ([], True)
    assert "raise --limit" in ask("query", "cpg.call", "--limit", 1).err


def test_a_refusal_exits_with_2(ask):
    refused = ask("query", "cpg.call.map(_.name)", "--json")
    assert (refused.code, refused.out, "column 10" in refused.err) == (2, "", True)


def test_saving_queueing_and_variants(ask):
    ask("query", "os.system('uptime')", "--pattern", "--save", "Uptime", "--cwe", "CWE-200")
    assert [(each["title"], each["cwe"]) for each in ask("presets", "--json").json] == [
        ("Uptime", 200)
    ]
    assert ask("presets", "--remove", "uptime", "--json").json == []
    ask("query", 'cpg.call("system").take(1)', "--queue", "Shell")
    [sent] = ask("candidates", "--json").json
    assert [row["line"] for row in ask("variants", sent["id"], "--json").json] == [6]
