"""A decision stays with its own occurrence in every language, until that occurrence changes."""

import re

import pytest

from tests.promises.programs import NOTEBOOK, PROGRAMS, PYTHON
from tests.promises.surfaces import prompted, scanned

SOURCES = [program for program in PROGRAMS if program is not NOTEBOOK]


def with_twin(program):
    """The program with its sink's statement written twice."""
    lines = program.text().split("\n")
    sink = lines[program.line - 1]
    statement = sink[: len(sink) - len(sink.lstrip())] + sink.partition("; ")[2]
    lines[program.line - 1 : program.line] = [statement, statement]
    return lines


def states(cli, tree):
    found = sorted(scanned(cli, tree), key=lambda each: each["line"])
    by_suffix = {}
    for each in found:
        if each["cwe"] == 78:
            by_suffix.setdefault(each["path"].rpartition(".")[2], []).append(each["state"])
    assert len(by_suffix) == len(SOURCES)
    return {tuple(each) for each in by_suffix.values()}


@pytest.fixture
def tree(cli, make_tree):
    """Of each pair of twins, the first is rejected."""
    tree = make_tree({program.name: "\n".join(with_twin(program)) for program in SOURCES})
    first = {(program.name, program.line) for program in SOURCES}
    ids = [each["id"] for each in scanned(cli, tree) if (each["path"], each["line"]) in first]
    assert cli("reject", *ids, "--reason", "trusted input", "--path", tree).code == 0
    return tree


def test_it_survives_edits_around_it_and_can_then_be_undone(cli, tree):
    assert states(cli, tree) == {("rejected", "open")}
    prompted(cli, tree)
    (tree / "moved").mkdir()
    for program in SOURCES:
        first, *rest = with_twin(program)
        text = "\r\n".join([first, "", "", *rest]).replace(" + ", "+").replace(" = ", "=")
        (tree / program.name).unlink()
        (tree / "moved" / f"new_{program.name}").write_bytes(text.encode("utf-8-sig"))
    assert states(cli, tree) == {("rejected", "open")}
    assert cli("undo", "--path", tree).code == 0
    assert states(cli, tree) == {("open", "open")}


def test_a_rejected_candidate_reopens_when_its_source_changes(cli, tree):
    for program in SOURCES:
        text = (tree / program.name).read_text()
        for old, new in (
            ("request.args", "request.form"),
            ("req.query", "req.body"),
            ("getParameter", "getHeader"),
            ("FormValue", "PostFormValue"),
            ("$_GET", "$_POST"),
        ):
            text = text.replace(old, new)
        (tree / program.name).write_text(text)
    assert states(cli, tree) == {("open", "open")}


GUARDED = """\
import os
from flask import abort, request
from policy import allowed

def view():
    name = request.args["name"]
    %sos.system(name)
"""
RETURNS = "if not allowed(name):\n        return\n    "
ENCLOSES = "if allowed(name):\n        print()\n        "


@pytest.mark.parametrize(
    ("before", "after", "state"),
    [
        (RETURNS, RETURNS.replace("return", "print()"), "open"),
        (RETURNS, RETURNS.replace("not ", ""), "open"),
        (RETURNS.replace("return", "abort(400)"), RETURNS.replace("return", "print()"), "open"),
        (RETURNS.replace("return", "name = 'ls'"), RETURNS.replace("return", "print()"), "open"),
        (ENCLOSES, ENCLOSES.removesuffix("    "), "open"),
        (RETURNS, RETURNS.replace("return", "print()\n        return"), "rejected"),
        (RETURNS, RETURNS.replace("return", "abort(400)"), "rejected"),
    ],
)
def test_a_rejection_reopens_when_its_check_stops_guarding(cli, make_tree, before, after, state):
    tree = make_tree({"app.py": GUARDED % before})
    (found,) = scanned(cli, tree)
    cli("reject", found["id"], "--reason", "checked", "--path", tree)
    for ending in ("", "unrelated()\n"):
        make_tree({"app.py": GUARDED % after + ending})
        assert [each["state"] for each in scanned(cli, tree)] == [state]


@pytest.mark.parametrize("edit", [lambda text: "\n" * 3 + text, lambda text: "pass\n" * 20])
def test_a_promotion_after_an_edit_quotes_the_code_that_was_scanned(cli, make_tree, edit):
    tree = make_tree({"app.py": PYTHON.text()})
    (found,) = scanned(cli, tree)
    (tree / "app.py").write_text(edit(PYTHON.text()))
    cli("promote", found["id"], "--path", tree)
    for command in (("show", found["id"]), ("finding", "show", "F-1")):
        (marked,) = re.findall(r"(?m)^ *> +\d+ .*", cli(*command, "--path", tree).out)
        assert PYTHON.sink in marked
