"""Time the store and the queue on a made-up project, in CPU milliseconds.

    python benchmarks/large_queue.py [--candidates 50000]

The lanes are left out: the candidates are handed straight to the scan's merge step.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Event
from zlib import crc32

from sekterm.audit import decide, findings, queue
from sekterm.audit.coverage import summary
from sekterm.audit.project import Project, open_project
from sekterm.core.candidates import Candidate, Location
from sekterm.core.events import LaneEnded, LaneEvent
from sekterm.core.files import FileCoverage, FileStatus
from sekterm.core.queue import Grouping, Order
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.lanes.request import ScanRequest
from sekterm.review.filters import QueueIndex
from sekterm.review.ordering import grouped, ordered
from sekterm.workflow.runner import start_run
from sekterm.workflow.scan import Scan

PER_FILE = 50


def timed(label: str, work: Callable[[], object]) -> object:
    started = time.process_time()
    result = work()
    print(f"{(time.process_time() - started) * 1000:>8.0f} ms  {label}")
    return result


def events(root: Path) -> Iterator[LaneEvent]:
    severities = list(Severity)
    for file in sorted(root.iterdir()):
        text = file.read_text()
        lines = text.splitlines()
        yield FileCoverage(
            file.name, FileStatus.ANALYSED, lines=len(lines), digest=str(crc32(text.encode()))
        )
        for number, line in enumerate(lines, 1):
            if "execute" in line:
                variety = crc32(line.encode())
                yield Candidate(
                    lane=Lane.PATTERN,
                    rule=f"rule-{variety % 40}",
                    title="SQL built from a string",
                    cwe=89,
                    severity=severities[variety % 5],
                    confidence=Confidence.MEDIUM,
                    location=Location(file.name, number, 5, number, len(line) + 1),
                    code=line.strip(),
                )
    yield LaneEnded(Lane.PATTERN, rules=tuple(f"rule-{number}" for number in range(40)))


def scan(label: str, project: Project) -> None:
    reported = list(events(project.root))
    request = ScanRequest(root=project.root, lanes=(Lane.PATTERN,))
    work = Scan(project.store, project.workspace, request)
    with start_run(project.store, "scan") as runner:
        timed(label, lambda: work.run(runner, reported, lambda _: None, Event()))


def measure(root: Path, count: int) -> None:
    root.mkdir()
    for number in range(count // PER_FILE):
        calls = (f"def f{n}(db):\n    db.execute(q{number}_{n})\n\n" for n in range(PER_FILE))
        (root / f"module{number}.py").write_text("".join(calls))
    with open_project(root) as project:
        scan("store a first scan", project)
        scan("store a rescan with nothing changed", project)
        (root / "module0.py").write_text("import os\n" + (root / "module0.py").read_text())
        scan("store a rescan with one file edited", project)
        ids = [entry.id for entry in queue.entries(project)]
        timed("reject one", lambda: decide.reject(project, ids[:1], "safe"))
        timed("promote a first one", lambda: decide.promote(project, ids[1:2]))
        timed("promote another", lambda: decide.promote(project, ids[2:3]))
        fifth, tenth = count // 5, count // 10
        timed(f"reject {fifth:,}", lambda: decide.reject(project, ids[-fifth:], "safe"))
        timed(f"promote {tenth:,}", lambda: decide.promote(project, ids[3 : 3 + tenth]))
        timed("list the findings", lambda: findings.findings(project))
    with timed("open the project", lambda: open_project(root)) as project:
        timed("load the first screenful", lambda: queue.entries(project, limit=60))
        entries = timed(f"load {count:,} entries", lambda: queue.entries(project))
        index = QueueIndex(entries)
        for text in ("execute q12", "sev:high cwe:89 path:module1", "is:undecided -rule:3"):
            timed(f"filter by {text}", lambda text=text: index.filter(text))
        timed("sort by path", lambda: ordered(entries, Order.PATH))
        timed("group by rule", lambda: grouped(entries, Grouping.RULE))
        timed("sum up coverage", lambda: summary(project))
        timed("a first write, which checks the file", lambda: decide.defer(project, ids[:1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--candidates", type=int, default=50_000)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEKTERM_HOME"] = f"{folder}/home"
        measure(Path(folder, "tree"), parser.parse_args().candidates)


if __name__ == "__main__":
    main()
