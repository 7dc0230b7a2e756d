"""No command opens a connection that the user did not ask for."""

import subprocess
import sys

from tests.llm.scripted import ScriptedServer
from tests.promises import programs
from tests.promises.surfaces import scanned

# Forked workers inherit the hook, and whatever swallows an error cannot swallow an exit.
WATCHED = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        os.write(2, f"{event} {arguments}".encode())
        os._exit(99)
sys.addaudithook(watch)
from sekterm.cli.main import run
print([run(command.split()) for command in sys.argv[1:]], file=sys.stderr)
"""
LOCAL = (
    "scan",
    "triage --dry-run",
    "routes",
    "query cpg.call",
    "promote --filter cwe:78",
    "checklist",
    "report --format html",
    "advisories status",
    "library list",
    "projects",
)


def watched(tree, *commands):
    command = [sys.executable, "-P", "-c", WATCHED, *commands]
    return subprocess.run(command, cwd=tree, capture_output=True, text=True, timeout=100)


def test_an_audit_opens_no_connection(make_tree):
    ran = watched(make_tree(programs.files() | {"requirements.txt": "idna==1\n"}), *LOCAL)
    assert ran.stderr.splitlines()[-1] == str([0] * len(LOCAL)), ran.stderr


def test_there_is_no_default_endpoint(make_tree):
    ran = watched(make_tree({"app.py": programs.PYTHON.text()}), "scan", "triage")
    assert ran.stderr.splitlines()[-1] == "[0, 2]", ran.stderr


def test_a_scan_never_calls_the_configured_model(cli, make_tree, monkeypatch):
    with ScriptedServer() as server:
        monkeypatch.setenv("SEKTERM_BASE_URL", server.url)
        monkeypatch.setenv("SEKTERM_MODEL", "scripted")
        assert scanned(cli, make_tree(programs.files()))
    assert server.requests == []
