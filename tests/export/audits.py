"""A small audit to deliver, and a web server to deliver it to."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sekterm.audit import answers, decide, findings, queue, status
from sekterm.audit.project import open_project
from sekterm.audit.scan import scan
from sekterm.core.candidates import Location
from sekterm.core.findings import Draft
from sekterm.core.home import find_home, private_folder
from sekterm.core.vocabulary import FindingStatus, Outcome, Severity

VECTOR = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"
SHOP = {
    "app.py": """\
import os
import sqlite3
from flask import Flask, request

app = Flask(__name__)


@app.route("/orders")
def orders():
    name = request.args["name"]
    sqlite3.connect("shop.db").execute(f"SELECT * FROM orders WHERE name = '{name}'")
    os.system("ping " + request.args["host"])
    open(request.args["file"])
    return "done"
""",
    "logo.png": b"\x89PNG\0",
}
_files = {}


def audited(root):
    """F-1 is an open SQL injection, F-2 an accepted risk; a command injection was rejected.

    The audit is made once, and each test gets a copy of its file and of the compiled library.
    """
    home = find_home()
    if not _files:
        _audit(root).close()
        made = [*home.projects.glob("*.db"), *home.library_cache.glob("*.*")]
        _files.update({file.relative_to(home.data): file.read_bytes() for file in made})
    for name, content in _files.items():
        private_folder((home.data / name).parent)
        (home.data / name).write_bytes(content)
    project = open_project(root, name="shop-api")
    project.attach()
    return project


def _audit(root):
    project = open_project(root, name="shop-api")
    scan(project)
    by_cwe = {entry.cwe: entry.id for entry in queue.entries(project)}
    decide.promote(project, [by_cwe[89]])
    decide.reject(project, [by_cwe[78]], "the proxy allows only our own hosts")
    draft = Draft(
        title="Orders need no login",
        severity=Severity.CRITICAL,
        cwe=306,
        description="Anyone can list them.",
        fix="Require a session.",
        vector=VECTOR,
    )
    findings.add_finding(
        project, draft, [Location("app.py", 8, end_line=9), Location("app.py", 14)]
    )
    status.set_status(project, "F-2", FindingStatus.ACCEPTED, "A demo", "The owner", "2999-01-01")
    answers.answer(project, "python.sql", Outcome.ISSUE, "Built by hand")
    return project


@contextmanager
def web_server(answer):
    """`answer(path, body)` gives a status, a body and headers. Yields the URL and the requests."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            requests.append((self.path, self.headers, body))
            code, reply, headers = answer(self.path, body)
            self.send_response(code)
            for name, value in {"content-length": len(reply), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(reply)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
