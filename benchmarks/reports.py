"""Time `sekterm report` in each format on a made-up audit, as whole processes.

    python benchmarks/reports.py [--findings 5000]

Each finding has its own title and description, a flow and an excerpt.
"""

import argparse
import os
import tempfile
from pathlib import Path

from sekterm.audit import decide, queue
from sekterm.audit.project import open_project
from sekterm.core.candidates import Candidate, Flow, FlowStep, Location, StepKind
from sekterm.core.report import ReportFormat
from sekterm.core.vocabulary import Confidence, Lane, Severity

from commands import timed

PER_FILE = 50


def lead(root: Path, number: int) -> Candidate:
    path, line = f"views_{number // PER_FILE}.py", number % PER_FILE * 4 + 2
    code = (f"name = request.args['q{number}']", f"sql = BASE_{number} + name", "db.execute(sql)")
    with (root / path).open("a") as file:
        file.write("\n    ".join((f"def view_{number}():", *code)) + "\n")
    kinds = (StepKind.SOURCE, StepKind.CONCAT, StepKind.SINK)
    steps = tuple(FlowStep(kinds[n], Location(path, line + n), code[n]) for n in range(3))
    return Candidate(
        lane=Lane.IMPORT,
        rule=f"rule-{number % 40}",
        title=f"SQL injection in view {number}",
        cwe=89,
        severity=list(Severity)[number % 5],
        confidence=Confidence.HIGH,
        location=steps[-1].location,
        code=code[-1],
        reason=f"The parameter `q{number}` is joined into a query, so a caller can read any table.",
        fix="Bind it as a parameter.",
        flows=(Flow(steps),),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--findings", type=int, default=5000)
    count = parser.parse_args().findings
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEKTERM_HOME"] = f"{folder}/home"
        root = Path(folder, "tree")
        root.mkdir()
        leads = [lead(root, number) for number in range(count)]
        with open_project(root) as project:
            decide.promote(project, queue.add_candidates(project, leads))
        timed("filling the caches", "report", "--path", root)
        for kind in ReportFormat:
            output = Path(folder, f"report{kind.suffix}")
            timed(f"{count:,} findings as {kind}", "report", "--path", root, "--output", output)


if __name__ == "__main__":
    main()
