"""The same tree gives the same candidates, in the same order."""

import json
import random
import shutil

from sekterm.library.bundled import bundled
from tests.promises import programs
from tests.promises.surfaces import in_a_process, scanned


def test_whatever_the_workers_the_hash_seed_or_the_place(make_tree):
    outputs = set()
    for number in (1, 3):
        tree = make_tree(programs.files("a/") | programs.files("b/"), f"tree{number}")
        shutil.copytree(bundled("demo"), tree / "demo")
        settings = {"PYTHONHASHSEED": str(number), "SEKTERM_WORKERS": str(number)}
        ran = in_a_process("scan", tree, "--format", "json", **settings)
        assert ran.returncode == 0, ran.stderr
        outputs.add(ran.stdout)
    assert len(outputs) == 1


def test_the_gaps_of_several_lanes_keep_their_order(make_tree):
    files = {"app.py": "import flask\nunknown(flask.request.data)\n", "requirements.txt": "a==1\n"}
    outputs = set()
    for seed in "1234":
        tree = make_tree(files, f"tree{seed}")
        in_a_process("scan", tree, PYTHONHASHSEED=seed)
        gaps = json.loads(in_a_process("coverage", "--json", "--path", tree).stdout)["gaps"]
        outputs.add(tuple(gap["lane"] for gap in gaps))
    assert outputs == {("dependency", "flow")}


def test_whatever_the_state_of_the_cache(cli, make_tree, sekterm_home):
    tree = make_tree({"app.py": programs.PYTHON.text("ghp_" + "q7Zk2mW9xB4v" * 3)})
    chance = random.Random(1)

    def flipped(data):
        data = bytearray(data)
        for at in chance.sample(range(len(data)), min(len(data), 1 + len(data) // 2000)):
            data[at] ^= 1
        return data

    def reworded(data):
        return data.replace(b"ghp_", b"gha_").replace(b"system", b"sistem")

    expected = scanned(cli, tree)
    rules = cli("library", "show", "secret-github-token").out
    for damage in (bytes, flipped, reworded, lambda data: data[: len(data) // 2], lambda _: b""):
        for file in (sekterm_home / "cache").rglob("*"):
            if file.is_file():
                file.write_bytes(damage(file.read_bytes()))
        assert scanned(cli, tree) == expected
        assert cli("library", "show", "secret-github-token").out == rules
    shutil.rmtree(sekterm_home / "cache")
    assert scanned(cli, tree) == scanned(cli, tree, "--no-cache") == expected
