"""The agent's shell, under real bubblewrap where the machine allows it."""

import asyncio
import socket
from pathlib import Path

import psutil
import pytest

from sekterm.core.errors import InputError
from sekterm.evidence.source import Source
from sekterm.lanes.agent.sandbox import container_arguments, open_sandbox
from sekterm.workspace.tree import Workspace

SECRET = "ghp_" + "Zk81QmT4xVb7Lr2NcY5dWs9HaE3uPj6oFg0i"


@pytest.fixture
def tree(make_tree):
    return make_tree({"src/app.py": f"token = '{SECRET}'\n", "out-of-scope.txt": "private"})


@pytest.fixture
def shell(tree):
    async def run(command, seconds):
        source = Source(Workspace(tree).read)
        async with open_sandbox("bubblewrap", "", source, ["src/app.py"]) as sandbox:
            return await sandbox.run(command, seconds)

    def call(command, seconds=30):
        try:
            return asyncio.run(run(command, seconds))
        except InputError as error:
            pytest.skip(f"No sandbox here: {error}")

    return call


def test_it_reads_a_masked_copy_of_the_scope(shell):
    output = shell("find . -type f; tr a-z A-Z < src/app.py")
    assert output.startswith("./src/app.py\nTOKEN = '")
    assert SECRET.upper()[-8:] not in output
    assert output.endswith("[exit status 0]")


def test_it_writes_nowhere_but_its_scratch_folder(shell, tree):
    output = shell(
        "for f in src/app.py new /new /dev/new /tmp/new; do touch $f && echo wrote $f; done"
    )
    assert [line for line in output.split("\n") if line.startswith("wrote")] == ["wrote /tmp/new"]
    assert not (tree / "new").exists()


def test_it_sees_no_other_file_and_none_of_the_environment(shell, tmp_path, monkeypatch):
    outside = tmp_path / "outside.txt"
    outside.write_text("sesame")
    monkeypatch.setenv("SEKTERM_API_KEY", "sesame")
    output = shell(f"cat {outside}; env; cat /proc/*/environ; grep CapEff /proc/self/status")
    assert "No such file" in output
    assert "sesame" not in output
    assert "CapEff:\t0000000000000000" in output


def test_it_cannot_reach_a_server_on_loopback(shell):
    with socket.create_server(("127.0.0.1", 0)) as server:
        output = shell(f"bash -c 'echo hello > /dev/tcp/127.0.0.1/{server.getsockname()[1]}'")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert "Connection refused" in output


def test_time_output_processes_and_memory_are_limited(shell):
    assert shell("sleep 86399 & sleep 86399", seconds=0.5) == "[stopped after 0.5 s]"
    assert shell("yes").endswith("[stopped after 8,000 bytes of output]")
    assert "fork" in shell("for n in $(seq 50); do sleep 86399 & done")
    assert "memory exhausted" in shell("dd if=/dev/zero of=/dev/null bs=600M count=1")
    left = [p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", "86399"]]
    assert not psutil.wait_procs(left, timeout=10)[1]


def test_with_no_sandbox_there_is_no_shell(tree, monkeypatch):
    async def start():
        async with open_sandbox("bubblewrap", "", Source(Workspace(tree).read), []):
            pass

    monkeypatch.setenv("PATH", str(tree))
    with pytest.raises(InputError, match="not installed"):
        asyncio.run(start())


@pytest.mark.parametrize("engine", ["docker", "podman"])
def test_a_container_is_asked_for_the_same_limits(engine):
    arguments = container_arguments(engine, "image", "name", Path("/copy"), "--privileged")
    assert arguments[-3:] == ["image", "-c", "--privileged"]
    line = " ".join(arguments)
    for expected in (
        "--network none",
        "--pull never",
        "--read-only --cap-drop ALL",
        "no-new-privileges",
        "--pids-limit 32",
        "src=/copy,dst=/tree,readonly",
    ):
        assert expected in line
    assert "--user 0" not in line
