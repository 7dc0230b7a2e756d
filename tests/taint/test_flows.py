from sekterm.core.vocabulary import Confidence
from sekterm.library.models import own_models
from sekterm.taint.examples import analyse, mismatches

DAO = """\
def find(connection, name):
    sql = "SELECT * FROM orders"
    sql += f" WHERE name = '{name}'"
    return connection.execute(sql)
"""
VIEWS = """\
import sqlite3
from flask import request
from dao import find

def orders():
    name = request.args["name"]
    if len(name) > 99:
        return None
    return find(sqlite3.connect("shop.db"), name)

def export():
    return find(sqlite3.connect("shop.db"), request.form["name"].strip().lower())
"""


def test_one_sink_is_one_candidate_with_every_step_and_its_other_paths():
    (candidate,) = analyse({"dao.py": DAO, "views.py": VIEWS})
    assert (str(candidate.location), candidate.function) == ("dao.py:4", "find")
    assert candidate.confidence is Confidence.HIGH
    steps = [[(step.kind, str(step.location)) for step in flow.steps] for flow in candidate.flows]
    assert steps[0] == [
        ("source", "views.py:6"),
        ("call", "views.py:9"),
        ("parameter", "dao.py:1"),
        ("concat", "dao.py:3"),
        ("sink", "dao.py:4"),
    ]
    assert steps[1][0] == ("source", "views.py:12")


def test_a_check_that_proves_nothing_goes_into_the_evidence():
    (candidate,) = analyse({"dao.py": DAO, "views.py": VIEWS})
    assert [check.code for check in candidate.flows[0].checks] == ["if len(name) > 99:"]


def test_a_guess_is_named_and_lowers_confidence():
    program = "from flask import request\nimport kit\neval(kit.tidy(request.data))"
    (candidate,) = analyse({"app.py": program})
    assert candidate.confidence is Confidence.MEDIUM
    assert "`tidy` has no model" in candidate.flows[0].guesses[0]


def test_columns_count_characters():
    (candidate,) = analyse({"app.py": 'title = "é漢🙂"; eval(input())'})
    assert (candidate.location.column, candidate.location.end_column) == (16, 29)


def test_the_auditors_model_names_the_trees_own_functions(make_tree):
    folder = make_tree(
        {
            "kit.yaml": "sources: [{match: incoming}]\n"
            "sinks: [{match: 'app.py:Store.run', kind: sql}]\n"
            "sanitizers: [{match: tidy, clears: [sql]}]\n",
            "broken.yaml": "sinks: [{match: run, kind: sql, colour: red}]",
        }
    )
    own = own_models([folder])
    program = """
def incoming(): ...
def tidy(text): return text
class Store:
    def run(self, sql): ...
Store().run(incoming())  # flow: sql
Store().run(tidy(incoming()))  # clean
"""
    assert mismatches({"app.py": program}, own) == []
    (fault,) = own.faults
    assert "broken.yaml" in fault and "colour" in fault


def test_an_own_sink_gets_a_tainted_field_that_its_body_never_reads(make_tree):
    model = "sinks: [{match: 'app.py:send', at: 'arg[1].name', kind: nosql}]"
    own = own_models([make_tree({"kit.yaml": model})])
    program = """
import flask
QUERY = {}
def send(query): ...
def keep():
    QUERY["name"] = flask.request.json
def run():
    send(QUERY)  # flow: nosql
"""
    assert mismatches({"app.py": program}, own) == []
