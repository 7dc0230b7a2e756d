"""A small tree with four real flows, for the tests of the model's steps."""

import json

from sekterm.audit.project import open_project
from sekterm.audit.queue import entries

SHOP = {
    "app.py": """\
import os

from flask import Flask, request

from dao import find_orders, find_users

app = Flask(__name__)


@app.route("/orders")
def orders():
    name = request.args["name"]
    return {"rows": find_orders(name)}


@app.route("/users")
def users():
    return {"rows": find_users(request.args["email"])}


@app.route("/ping")
def ping():
    # The gateway has already validated the host.
    host = request.args["host"]
    os.system("ping -c 1 " + host)
    return "sent"


@app.route("/manual")
def manual():
    os.remove("/srv/manuals/" + request.args["page"])
    return "removed"
""",
    "dao.py": """\
import sqlite3

conn = sqlite3.connect("shop.db")


def find_orders(name):
    sql = "SELECT * FROM orders WHERE name = '" + name + "'"
    return conn.execute(sql).fetchall()


def find_users(email):
    return conn.execute(f"SELECT * FROM users WHERE email = '{email}'").fetchall()
""",
    "gateway.py": """\
def validate_host(host):
    return host in ("db", "cache")
""",
}
PING = ("app.py", 25)
ORDERS = ("dao.py", 8)
USERS = ("dao.py", 12)
MANUAL = ("app.py", 31)


class Shop:
    """The commands, on one scanned tree."""

    def __init__(self, cli, root):
        self.root = root
        self._cli = cli
        assert cli("scan", root).code == 0

    def __call__(self, *arguments):
        return self._cli(*arguments, "--path", self.root)

    def triage(self, server, *arguments):
        return self("triage", *server.flags, *arguments)

    def summary(self, server, *arguments):
        return json.loads(self.triage(server, "--json", *arguments).out)

    def rows(self):
        return {(row["path"], row["line"]): row for row in self("candidates", "--json").json}

    def verdicts(self):
        return {place: row["verdict"] for place, row in self.rows().items()}

    def judgements(self):
        with open_project(self.root) as project:
            return {(entry.path, entry.line): entry.judgements for entry in entries(project)}
