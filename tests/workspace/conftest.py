import os
import subprocess

import pytest


@pytest.fixture
def git():
    """Run git in a folder, apart from the user's own configuration."""

    def run(folder, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}
        command = ["git", *identity, *map(str, arguments)]
        done = subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return done.stdout.decode().strip()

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
