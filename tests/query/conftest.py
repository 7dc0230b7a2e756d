from textwrap import dedent

import pytest

from sekterm.audit.project import open_project
from sekterm.audit.query import run_query
from sekterm.core.settings import load_settings

SHOP = {
    "shop/views.py": """\
        import os, sqlite3, shlex
        from flask import Flask, request
        from flask_login import login_required
        from shop.orders import Orders, LIMIT

        app = Flask(__name__)
        TOKEN = "ghp_4f9Kd82LmQx7Zp1Vb6Ty3Rw0Ns5Hc8Ej2AaB"

        def clean(text):
            return text.replace("x", "")

        @app.route("/orders")
        def orders():
            name = request.args["name"]
            return {"rows": Orders(sqlite3.connect("db")).find(name), "limit": LIMIT}

        @app.route("/ping", methods=["POST"])
        @login_required
        def ping():
            host = request.form["host"]
            safe = clean(host)
            os.system("ping " + safe)
            os.system(f"trace {host}")
            os.system("echo " + shlex.quote(host))
            os.system("uptime")
            return "done"
        """,
    "shop/orders.py": """\
        import requests

        LIMIT = 50

        class Table:
            def __init__(self, connection):
                self.connection = connection

        class Orders(Table):
            def find(self, name, page: int = 1):
                sql = "SELECT * FROM orders WHERE name = '" + name + "'"
                return self.connection.execute(sql)

            def count(self):
                return self.connection.execute("SELECT count(*) FROM orders")

        def notify(address, text):
            requests.post(address, data=text, verify=False)
            requests.post(address, data=text, verify=True)
            requests.post("https://example.com", verify=False)
        """,
}


def opened(folder, files):
    for path, text in files.items():
        (folder / "tree" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "tree" / path).write_text(dedent(text))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEKTERM_HOME", str(folder / "home"))
        return open_project(folder / "tree", load_settings())


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """Shared, so only for tests that change nothing."""
    with opened(tmp_path_factory.mktemp("shop"), SHOP) as project:
        yield project


@pytest.fixture
def project_with(tmp_path):
    projects = []

    def make(files=SHOP):
        projects.append(opened(tmp_path, files))
        return projects[-1]

    yield make
    for project in projects:
        project.close()


@pytest.fixture
def rows():
    """Each row as `file:line`, with the value that the query ends in."""

    def ask(project, text, **options):
        return [
            f"{hit.location.path.rpartition('/')[2].partition('.')[0]}:{hit.location.line}"
            f" {hit.value}".strip()
            for hit in run_query(project, text, **options).hits
        ]

    return ask
