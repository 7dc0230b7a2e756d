"""A small application with known flaws, for the workstation to open."""

SHOP = {
    "app.py": """\
import hashlib
import os

from flask import Flask, request

from orders import find_orders, tidy

app = Flask(__name__)


@app.route("/orders")
def orders():
    name = request.args["name"]
    find_orders(name)
    return "done"


@app.route("/orders/search", methods=["POST"])
def search():
    find_orders(request.form["text"])
    return "done"


@app.route("/ping", methods=["POST"])
def ping():
    host = tidy(request.form["host"])
    os.system("ping " + host)
    return "done"


def hash_password(password):
    return hashlib.md5(password.encode()).hexdigest()
""",
    "orders.py": """\
import sqlite3


def find_orders(name):
    sql = "SELECT * FROM orders"
    sql += f" WHERE name = '{name}'"
    return sqlite3.connect("shop.db").execute(sql)


def tidy(text):
    return text.strip()
""",
    "admin/refunds.py": """\
def refund(order, amount):
    order.balance -= amount
    return order
""",
}
