"""Compare a dry run with the real one, and time the engine's own share of each call.

    python benchmarks/triage.py [TREE] [--candidates 1000]

With no tree it makes one. The model is the tests' scripted server, which answers at once, confirms
everything and counts four characters a token. The time is the CPU time of the triage's thread.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from sekterm.audit import runs, triage
from sekterm.audit.project import open_project
from sekterm.audit.scan import scan

from servers import ScriptedServer

HEAD = "import os\nfrom flask import Flask, request\n\napp = Flask(__name__)\n"
HANDLER = """

@app.route("/job/{n}")
def job_{n}():
    name = request.args.get("name", "")
    if len(name) > {n}:
        return "too long", 400
    os.system("run-job " + name)
    return "started"
"""


def made_tree(root: Path, candidates: int) -> Path:
    root.mkdir()
    for first in range(0, candidates, 10):
        handlers = (HANDLER.format(n=n) for n in range(first, min(first + 10, candidates)))
        (root / f"jobs_{first}.py").write_text(HEAD + "".join(handlers))
    return root


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, nargs="?")
    parser.add_argument("--candidates", type=int, default=1000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEKTERM_HOME"] = f"{folder}/home"
        with open_project(args.tree or made_tree(Path(folder, "tree"), args.candidates)) as project:
            scan(project)
            with ScriptedServer() as server:
                project.settings = replace(project.settings, base_url=server.url, model="scripted")
                estimate = triage.estimate(project)
                started = time.thread_time()
                summary = triage.triage(project)
                first = time.thread_time() - started
                again = triage.triage(project)
                second = time.thread_time() - started - first
            used = {
                view.step.name: view.usage for view in runs.show_run(project, summary.run).steps
            }
    print("step       calls (estimate)   input tokens (estimate)   error")
    for step in estimate.steps:
        real = used[step.step]
        error = step.input_tokens / real.input_tokens - 1 if real.input_tokens else 0
        print(
            f"{step.step:<10} {real.calls:>6,} ({step.calls:>6,})   "
            f"{real.input_tokens:>10,} ({step.input_tokens:>10,})   {error:+.0%}"
        )
    calls = summary.usage.calls
    print(
        f"{estimate.candidates:,} candidates, {calls:,} calls: {1000 * first / calls:.1f} ms each"
    )
    print(f"Again: {again.usage.calls} calls, {second:.1f} s")


if __name__ == "__main__":
    main()
