"""What every command shares: dispatch, errors, safe output, a light start, and the manual."""

import json
import subprocess
import sys

import pytest

from docs.generate_commands import PAGE, page
from sekterm.cli.commands import COMMANDS
from sekterm.cli.printing import table_text
from sekterm.core.output import json_text

HEAVY = {"asyncio", "chardet", "jinja2", "mcp", "openai", "pydantic", "regex", "rich", "textual"}
HEAVY |= {"ast_grep_py", "cvss", "multiprocessing", "tree_sitter", "yaml"}


@pytest.mark.parametrize("words", COMMANDS)
def test_every_command_has_help_and_takes_a_path(cli, words):
    ran = cli(*words.split(), "--help")
    assert ran.code == 0
    assert f"Usage: sekterm {words}" in ran.out
    assert "--path" in ran.out


def test_the_manual_lists_the_commands_as_they_are():
    assert PAGE.read_text("utf-8") == page(), "run: python docs/generate_commands.py"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["scna"], "Did you mean `sekterm scan`"),
        (["finding"], "add, edit, status"),
        (["scan", "--colour"], "No such option"),
        (["scan", "/no/such/tree"], "No such file"),
        (["scan", "--format", "pdf"], "sarif"),
        (["reject", "abcd"], "--reason"),
        (["candidates", "--project", "nothing"], "no project for nothing"),
        (["candidates", "--db", ""], "empty"),
        (["."], "needs a terminal"),
    ],
)
def test_bad_usage_is_two_lines_at_most(cli, sekterm_home, arguments, cause):
    ran = cli(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
    assert len(ran.err.splitlines()) <= 2
    assert not list(sekterm_home.rglob("*.db"))


def test_shared_options_may_come_anywhere_and_words_in_any_spelling(cli, make_tree):
    root = make_tree({"a.py": "x = 1\n"})
    assert cli("--path", root, "finding", "add", "--cwe", "idor", "--severity", "Low").code == 0
    ran = cli("finding", f"--path={root}", "status", "f1", "False-Positive", "--json")
    assert (ran.json["cwe"], ran.json["severity"]) == (639, "low")
    assert ran.json["status"] == "false_positive"


def test_output_holds_nothing_that_a_terminal_obeys():
    text = "\x1b[2J\x9b\x7f\u202e é 😀\n"
    assert json_text(text).isascii()
    assert json.loads(json_text(text)) == text
    assert table_text(("a", "b"), [(text, 1)]).splitlines()[1].isprintable()


@pytest.mark.parametrize("command", ["--help", "candidates", "findings", "projects", "gate"])
def test_listings_import_nothing_heavy(cli, make_tree, command):
    root = make_tree({"a.py": "x = 1\n"})
    vector = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"
    cli("finding", "add", "a.py:1", "--cwe", "89", "--cvss", vector, "--path", root)
    program = "import sys; from sekterm.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    arguments = [sys.executable, "-c", program, command, "--path", root]
    printed = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    assert HEAVY.isdisjoint(printed.splitlines()[-1].split())
