import json
import os
import subprocess
from typing import NamedTuple

import pytest


@pytest.fixture(autouse=True)
def sekterm_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own projects and settings."""
    for name in [name for name in os.environ if name.startswith("SEKTERM_")]:
        monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SEKTERM_HOME", str(home))
    return home


@pytest.fixture
def make_tree(tmp_path):
    """Write `{path: text or bytes}` under a new folder, and return the folder."""

    def make(files, name="tree"):
        root = tmp_path / name
        root.mkdir(exist_ok=True)
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content.encode() if isinstance(content, str) else content)
        return root

    return make


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capfd):
    """Run a command line in this process."""
    from sekterm.cli.main import run

    def invoke(*arguments):
        capfd.readouterr()
        code = run([str(argument) for argument in arguments])
        return Ran(code, *capfd.readouterr())

    return invoke


@pytest.fixture
def git():
    """Run git in a folder, apart from the user's own configuration."""

    def run(folder, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}
        command = ["git", *identity, *map(str, arguments)]
        done = subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return os.fsdecode(done.stdout).strip()

    return run


@pytest.fixture
def make_repository(make_tree, git):
    def make(files, name="tree"):
        root = make_tree(files, name)
        git(root, "init", "-b", "main")
        git(root, "add", "--force", ".")
        git(root, "commit", "-m", "Start")
        return root

    return make
