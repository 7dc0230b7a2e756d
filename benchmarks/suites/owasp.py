"""OWASP Benchmark, Java or Python. Truth: `expectedresults-*.csv`.

The rule of OWASP's BenchmarkUtils: a case is flagged when a finding in its file has the
case's CWE as its *first* CWE, after the per-tool translations that BenchmarkUtils applies.
"""

import csv
from pathlib import Path

from sarif import Finding
from scoring import Outcome, Report, mean_youden

TRANSLATIONS = {
    "Semgrep": {23: {22}, 35: {22}, 80: {79}, 326: {327}, 329: {327}, 696: {327}, 338: {330}},
    "CodeQL": {94: {78}, 335: {330}, 327: {327, 328}},
}


def score(checkout: Path, findings: list[Finding]) -> Report:
    flagged: set[tuple[str, int]] = set()
    for finding in findings:
        table = next((t for tool, t in TRANSLATIONS.items() if finding.tool.startswith(tool)), {})
        for cwe in finding.cwes[:1]:
            flagged |= {(Path(finding.path).stem, c) for c in table.get(cwe, {cwe})}
    sources = {
        path.stem: path.relative_to(checkout).as_posix()
        for path in checkout.glob("**/testcode/BenchmarkTest*")
    }
    outcomes = []
    for truth in sorted(checkout.glob("expectedresults-*.csv"))[-1:]:
        rows = [line for line in truth.read_text().splitlines() if line and line[0] != "#"]
        for name, category, real, number in csv.reader(rows):
            hit = (name, int(number)) in flagged
            group = f"CWE-{number} {category}"
            outcomes.append(Outcome(group, real == "true", hit, sources[name], cwe=int(number)))
    return Report(outcomes, {"OWASP score (mean TPR-FPR)": mean_youden(outcomes)})
