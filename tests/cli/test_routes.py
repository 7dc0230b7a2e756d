from random import Random
from string import ascii_letters, digits

APP = """import os
from flask import Flask, request
from flask_login import login_required
app = Flask(__name__)

@app.post("/ping")
@login_required
def ping():
    os.system("ping " + request.form["host"])

@app.get("/about")
def about():
    return "about"
"""


def test_routes_show_guards_and_sinks_and_flows_show_their_route(cli, make_tree):
    root = make_tree({"app.py": APP})
    cli("scan", root)

    ping, about = cli("routes", "--path", root, "--json").json
    assert [ping[key] for key in ("method", "route", "path", "line", "guards")] == [
        *("POST", "/ping", "app.py", 8),
        ["login_required"],
    ]
    assert ping["sinks"] == [{"kind": "command", "path": "app.py", "line": 9, "tainted": True}]
    assert about["guards"] == []

    (flow,) = cli("candidates", "--path", root, "--filter", "lane:flow", "--json").json
    assert flow["route"] == "POST /ping"

    bare = cli("routes", "--path", root, "--filter", "guard:none")
    assert "/about" in bare.out
    assert "/ping" not in bare.out
    assert cli("routes", "--path", root, "--filter", "colour:red").code == 2


def test_a_tree_without_routes_is_not_said_to_have_none(cli, make_tree):
    root = make_tree({"tool.py": "print(1)\n"})
    cli("scan", root)
    assert "There may be others" in cli("routes", "--path", root).err
    assert cli("routes", "--path", root, "--json").json == []


def test_a_token_in_a_path_is_not_shown(cli, make_tree):
    hooks = f"""
from settings import BOT_TOKEN

@app.post("/hook/" + BOT_TOKEN)
def named(): ...

@app.post("/hook/ghp_{"".join(Random(1).choices(ascii_letters + digits, k=36))}")
def written_out(): ...
"""
    root = make_tree({"app.py": APP + hooks, "settings.py": 'BOT_TOKEN = "q8Zr4Tn1Vb6W"\n'})
    cli("scan", root)
    listed = cli("routes", "--path", root, "--filter", "path:hook", "--json").json
    assert [each["route"] for each in listed] == ["/hook/{?}", "/hook/ghp_" + "*" * 36]
