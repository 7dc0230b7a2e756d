"""RealVuln. Truth: `ground-truth/SLUG/ground-truth.json`; targets: `repos/SLUG/`.

The rule of the suite's own matcher: same file, an acceptable CWE, within ten lines of the
labelled range. A label is claimed once, real ones before traps. Each CWE of a result is a
finding of its own, and every finding left over is a false positive (so FPR means little).
Only the targets present under `repos/` are scored.
"""

import json
from pathlib import Path

from sarif import Finding, Json
from scoring import Counts, Outcome, Report

TOLERANCE = 10


def matches(label: Json, path: str, line: int | None, cwe: int) -> bool:
    if label["file"] != path or f"CWE-{cwe}" not in label["acceptable_cwes"]:
        return False
    start, end = label["location"].get("start_line"), label["location"].get("end_line")
    if line is None or start is None:
        return True
    return bool(start - TOLERANCE <= line <= (end or start) + TOLERANCE)


def score(checkout: Path, findings: list[Finding]) -> Report:
    truths = sorted(checkout.glob("ground-truth/*/ground-truth.json"))
    present = [truth for truth in truths if (checkout / "repos" / truth.parent.name).is_dir()]
    outcomes = []
    for truth in present:
        root = f"repos/{truth.parent.name}/"
        labels = json.loads(truth.read_text(encoding="utf-8"))["findings"]
        labels.sort(key=lambda label: not label["is_vulnerable"])
        claimed: set[str] = set()
        for finding in (f for f in findings if f.path.startswith(root)):
            path, line = finding.path.removeprefix(root), finding.line
            for cwe in finding.cwes:
                free = (label for label in labels if label["id"] not in claimed)
                if match := next((x for x in free if matches(x, path, line, cwe)), None):
                    claimed.add(match["id"])
                else:
                    outcomes.append(Outcome(f"CWE-{cwe}", False, True, finding.path, line, cwe))
        outcomes += [
            Outcome(
                group=label["primary_cwe"],
                vulnerable=label["is_vulnerable"],
                flagged=label["id"] in claimed,
                path=root + label["file"],
                line=label["location"].get("start_line"),
                cwe=int(label["primary_cwe"].removeprefix("CWE-")),
            )
            for label in labels
        ]
    total = Counts.of(outcomes)
    note = f"{len(present)} of {len(truths)} targets present"
    return Report(outcomes, {"F3": total.f(3), "F2": total.f(2)}, [note])
