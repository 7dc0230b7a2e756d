"""Past a limit, or short of a resource, sekterm says so and loses nothing."""

import os
import subprocess

import pytest

from tests.promises.programs import PYTHON
from tests.promises.surfaces import COMMAND, scanned


def in_a_shell(prelude, *arguments, cwd):
    command = ["sh", "-c", f'{prelude}; exec "$@"', "sh", *COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=100)


@pytest.fixture
def tree(make_tree):
    return make_tree({"app.py": PYTHON.text()})


@pytest.mark.parametrize(
    "command",
    ["findings --config", "summary --file", "library import", "scan --rules", "import"],
)
def test_a_huge_file_is_refused_without_being_read(cli, tree, tmp_path, command):
    scanned(cli, tree)
    (huge := tmp_path / "huge.toml").touch()
    os.truncate(huge, 8 << 30)
    ran = in_a_shell("ulimit -v 4000000", *command.split(), huge, cwd=tree)
    assert f"{huge} is over" in ran.stderr and ran.returncode in (0, 2), ran.stderr


def test_a_full_disk_at_the_first_scan_leaves_one_project(cli, tree):
    for blocks in (0, 16):
        ran = in_a_shell(f"trap '' XFSZ; ulimit -f {blocks}", "scan", cwd=tree)
        assert ran.returncode and "Cannot write" in ran.stderr, ran.stderr
    assert scanned(cli, tree)
    assert [each["name"] for each in cli("projects", "--json").json] == ["tree"]


def test_a_scan_needs_none_of_its_streams(cli, tree):
    assert in_a_shell("exec <&- >&- 2>&-", "scan", cwd=tree).returncode == 0
    assert cli("candidates", "--json", "--path", tree).json


def test_a_named_file_that_is_no_pack_is_not_passed_over(cli, tree):
    assert "Cannot read the rules" in cli("scan", tree, "--rules", tree / "app.py").err


def test_commands_and_scans_at_once_lose_no_decision(cli, make_tree):
    tree = make_tree({f"app{number}.py": PYTHON.text() for number in range(4)})
    commands = [("promote", each["id"]) for each in scanned(cli, tree)] + [("scan",)] * 2
    running = [subprocess.Popen([*COMMAND, *command], cwd=tree) for command in commands]
    assert [each.wait(100) for each in running] == [0] * len(commands)
    assert [each["state"] for each in scanned(cli, tree)] == ["promoted"] * 4
