"""flawgarden's mutated suites. Truth: `truth.sarif`, kind `fail` (real) or `pass` (safe).

The "region with CWE" rule of their scorer, bentoo: a finding inside the labelled region (the
whole file when there is none) whose CWE is the label's or a descendant of it.
"""

import json
import sys
from pathlib import Path

from sarif import Finding
from scoring import Counts, Outcome, Report, by_path, mean_youden

DESCENDANTS = {  # CWE 4.14, for the classes that these suites use
    22: {*range(23, 41)},
    77: {78, 88, 624, 917},
    79: {*range(80, 88)},
    89: {564},
    327: {328, 759, 760, 780, 916, 1240},
    328: {759, 760, 916},
    330: {6, 259, 321, 323, 329, *range(331, 345), 587, 798, 1204, 1241},
}


def score(checkout: Path, findings: list[Finding]) -> Report:
    index = by_path(findings)
    outcomes = []
    for label in json.loads((checkout / "truth.sarif").read_text())["runs"][0]["results"]:
        cwe = int(label["ruleId"].removeprefix("CWE-"))
        accepted = {cwe} | DESCENDANTS.get(cwe, set())
        place = label["locations"][0]["physicalLocation"]
        path, region = place["artifactLocation"]["uri"], place.get("region", {})
        start, end = region.get("startLine", 0), region.get("endLine", sys.maxsize)
        hit = any(
            accepted.intersection(f.cwes) and start <= (f.line or 0) and (f.end_line or 0) <= end
            for f in index.get(path, [])
        )
        real = label["kind"] == "fail"
        outcomes.append(Outcome(label["ruleId"], real, hit, path, start or None, cwe))
    figures = {"mean TPR-FPR": mean_youden(outcomes), "TPR-FPR": Counts.of(outcomes).youden}
    return Report(outcomes, figures)
