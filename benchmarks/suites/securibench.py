"""Securibench Micro. Truth: `/* BAD */` and `/* OK */` comments on sink lines.

The suite has no official scorer and no CWEs. Here the CWE follows from the sink, and a line
is flagged when a finding of that CWE starts on it. Unmarked lines are ignored.
"""

import re
from pathlib import Path

from sarif import Finding
from scoring import Counts, Outcome, Report

SINKS = {"sendRedirect": 601, "stmt.": 89, "prepareStatement": 89, "File": 22}
XSS = 79


def score(checkout: Path, findings: list[Finding]) -> Report:
    flagged = {(f.path, f.line, cwe) for f in findings for cwe in f.cwes}
    outcomes = []
    for source in sorted(checkout.glob("src/securibench/micro/*/*.java")):
        path = source.relative_to(checkout).as_posix()
        for line, text in enumerate(source.read_text(encoding="latin-1").split("\n"), 1):
            if marker := re.search(r"/\* *(BAD|OK) *\*/", text):
                cwe = next((cwe for sink, cwe in SINKS.items() if sink in text), XSS)
                hit = (path, line, cwe) in flagged
                group = f"CWE-{cwe} {source.parent.name}"
                outcomes.append(Outcome(group, marker[1] == "BAD", hit, path, line, cwe))
    return Report(outcomes, {"TPR-FPR": Counts.of(outcomes).youden})
