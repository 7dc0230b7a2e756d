"""A small application with one SQL injection across two files, and one command injection."""

VIEWS = """\
import os
from flask import Flask, request
from dao import find_orders

app = Flask(__name__)


@app.route("/orders")
def orders():
    name = request.args["name"]
    find_orders(tidy(name))
    return "ok"


@app.route("/ping")
def ping():
    os.system("ping " + request.args["host"])
    return "ok"


def tidy(text):
    return text.strip()
"""
DAO = """\
import sqlite3


def find_orders(name):
    db = sqlite3.connect("shop.db")
    return db.execute("SELECT * FROM orders WHERE name = '" + name + "'")
"""
SHOP = {"views.py": VIEWS, "dao.py": DAO}


def by_cwe(rows, cwe):
    (row,) = [row for row in rows if row["cwe"] == cwe]
    return row
