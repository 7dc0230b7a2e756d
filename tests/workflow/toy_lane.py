"""A lane that reports every call of `danger`, so that tests decide exactly what a scan sees."""

import ast
from hashlib import sha256
from threading import Event

from msgspec.structs import replace

from sekterm.core.candidates import Candidate, Location
from sekterm.core.events import LaneEnded
from sekterm.core.files import FileCoverage, FileStatus
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.lanes.request import ScanRequest
from sekterm.workflow.runner import start_run
from sekterm.workflow.scan import Scan

RULE = "danger"


def candidate(path="a.py", line=1, column=0, end_column=0, **fields):
    found = Candidate(
        lane=Lane.PATTERN,
        rule=RULE,
        title="Dangerous call",
        cwe=89,
        severity=Severity.HIGH,
        confidence=Confidence.HIGH,
        location=Location(path, line, column, line if end_column else 0, end_column),
        code="danger()",
    )
    return replace(found, **fields)


def calls(project):
    for file in project.workspace.files():
        text = project.workspace.read(file.path)
        digest = sha256(text.encode()).hexdigest()
        lines = text.splitlines()
        yield FileCoverage(
            file.path, FileStatus.ANALYSED, lines=len(lines), lanes=(Lane.PATTERN,), digest=digest
        )
        for top in ast.parse(text).body:
            for node in ast.walk(top):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") == RULE:
                    span = (node.lineno, node.col_offset + 1, node.end_lineno)
                    yield candidate(
                        location=Location(file.path, *span, node.end_col_offset + 1),
                        code=lines[node.lineno - 1].strip(),
                        function=getattr(top, "name", ""),
                    )
    yield LaneEnded(Lane.PATTERN, rules=(RULE,))


def scan_events(project, events, lanes=(Lane.PATTERN,), on_event=lambda _: None, cancel=None):
    work = Scan(project.store, project.workspace, ScanRequest(root=project.root, lanes=lanes))
    with start_run(project.store, "scan") as runner:
        return work.run(runner, events, on_event, cancel or Event())


def scan_calls(project):
    return scan_events(project, calls(project))
