"""Kill sekterm at random points, and check that no acknowledged decision is lost.

    python benchmarks/kills.py [--kills 200] [--seed 0] [--base-url URL --model NAME]

Two processes work on one project at once. Each decides, annotates, records findings, edits the
tree and scans, and triages if a model is given. After each kill the project must pass SQLite's
integrity check and hold the latest acknowledged value of everything.
"""

import argparse
import contextlib
import io
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from sekterm.audit import findings, queue
from sekterm.audit.project import open_project
from sekterm.cli.main import run

WORKERS = 2
FILES = 6
VIEW = """
@app.route("/{name}")
def {name}():
    value = request.args["{name}"]
    return os.popen("echo {name} " + value).read()
"""
HEADER = "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n"


def sekterm(*arguments: object) -> None:
    out, err = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = run([str(argument) for argument in arguments])
    if code:
        raise SystemExit(f"sekterm {arguments} ended with {code}: {err.getvalue()}")


def work(tree: Path, worker: int, seed: str, ids: list[str], model: list[str]) -> None:
    """Act until killed. Say what is about to be done, and then that it was done."""
    rng = random.Random(seed)
    for turn in range(10**9):
        text, target = f"{seed}-{turn}", rng.choice(ids)
        kind = rng.choice(
            ["reject", "reject", "note", "finding", "scan", *["triage"] * bool(model)]
        )
        print(json.dumps([kind, target, text]), flush=True)
        if kind == "scan":
            file, draft = tree / f"app{rng.randrange(FILES)}.py", tree.parent / f"draft{worker}"
            draft.write_text(f"# {text}\n{file.read_text()}")
            draft.replace(file)
        arguments = {
            "reject": ["reject", target, "--reason", text],
            "note": ["note", target, text],
            "finding": ["finding", "add", "app0.py:1", "--title", text],
            "scan": ["scan"],
            "triage": ["triage", *model],
        }
        sekterm(*arguments[kind], "--path", tree)
        print("done", flush=True)


def measure(folder: Path, kills: int, seed: int, model: list[str], longest: float) -> Counter[str]:
    """Raise AssertionError at the first loss. SEKTERM_HOME must be set."""
    rng, tally = random.Random(seed), Counter[str]()
    tree = folder / "tree"
    tree.mkdir()
    for number in range(FILES):
        views = (VIEW.format(name=f"view{number}_{view}") for view in range(4))
        (tree / f"app{number}.py").write_text(HEADER + "".join(views))
    sekterm("scan", tree)
    with open_project(tree) as project:
        ids = [entry.id for entry in queue.entries(project)]
    allowed: dict[tuple[str, str], set[str]] = {}

    while tally["kills"] < kills:
        workers = [
            _start(tree, number, f"{seed}.{tally['kills']}.{number}", ids[number::WORKERS], model)
            for number in range(WORKERS)
        ]
        try:
            firsts = [worker.stdout.readline() for worker in workers]
            for worker in workers:
                time.sleep(rng.uniform(0, longest))
                worker.kill()
        finally:
            for worker in workers:
                # Its parsers are in its process group, and end with it.
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(worker.pid, signal.SIGKILL)
        for first, worker in zip(firsts, workers, strict=True):
            _note_actions((first + worker.communicate()[0]).split("\n")[:-1], allowed, tally)
            assert worker.returncode == -signal.SIGKILL, "a worker failed before it was killed"
            tally["kills"] += 1
        _check(tree, ids, allowed)
    sekterm("scan", tree)
    _check(tree, ids, allowed)
    return tally


def _start(tree: Path, worker: int, seed: str, ids: list[str], model: list[str]):
    job = json.dumps([str(tree), worker, seed, ids, model])
    command = [sys.executable, __file__, "--work", job]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)


def _note_actions(lines: list[str], allowed: dict, tally: Counter[str]) -> None:
    """An acknowledged value must be there. One that was cut short may be, or the one before."""
    for index in range(0, len(lines), 2):
        kind, target, text = json.loads(lines[index])
        key = (kind, text if kind == "finding" else target)
        if index + 1 == len(lines):
            tally[f"killed during {kind}"] += 1
            allowed.setdefault(key, {""}).add(text)
        else:
            tally["acknowledged decisions"] += kind not in ("scan", "triage")
            allowed[key] = {text}


def _check(tree: Path, ids: list[str], allowed: dict) -> None:
    with open_project(tree) as project:
        with contextlib.closing(sqlite3.connect(project.store.path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        entries = queue.entries(project)
        stored = {("finding", each.title): each.title for each in findings.findings(project)}
    assert sorted(entry.id for entry in entries) == sorted(ids), "the candidates have changed"
    stored |= {("reject", entry.id): entry.reason for entry in entries}
    stored |= {("note", entry.id): entry.note for entry in entries}
    for key, values in allowed.items():
        if key[0] in ("reject", "note", "finding"):
            assert stored.get(key, "") in values, f"lost {key}: {values}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--longest", type=float, default=0.8, help="seconds before a kill")
    parser.add_argument("--base-url", help="a model server, to kill triages too")
    parser.add_argument("--model", default="")
    parser.add_argument("--work", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.work:
        tree, *rest = json.loads(options.work)
        work(Path(tree), *rest)
    model = ["--base-url", options.base_url, "--model", options.model] if options.base_url else []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEKTERM_HOME"] = f"{folder}/home"
        tally = measure(Path(folder), options.kills, options.seed, model, options.longest)
    for what, count in sorted(tally.items()):
        print(f"{count:>6}  {what}")
    print("No acknowledged decision was lost, and every integrity check passed.")


if __name__ == "__main__":
    main()
