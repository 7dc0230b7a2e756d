"""Measure evidence packs on the CVEs that the engine finds.

    python benchmarks/packs.py benchmarks/cves.csv TREES [--split tune]

TREES holds each vulnerable commit as LANGUAGE/CVE. A pack counts if its candidate is a hit as
cve_recall.py defines one. It holds the label if its verdict prompt, fitted to a 4,096-token
window, shows a labelled line; no tolerance applies. Tokens are sekterm's own estimate.
"""

import argparse
import asyncio
import os
import re
import statistics
import tempfile
from pathlib import Path

from sekterm.audit.asking import plan_for, session_for
from sekterm.audit.project import open_project
from sekterm.audit.scan import scan
from sekterm.core.candidates import Candidate
from sekterm.core.triage import TriageOptions, ignore
from sekterm.llm.questions import Question, Reply, message_tokens
from sekterm.workflow.triage import subjects, verdict
from sekterm.workflow.triage.plan import Models

from cve_recall import COMPATIBLE, Case, load_cases

TOLERANCE = 2


class Recorder:
    stopped, reused = None, 0

    def __init__(self) -> None:
        self.prompts: dict[str, tuple[str, int, bool]] = {}

    async def ask(self, question: Question) -> Reply:
        messages, left_out = question.prompt(question.endpoint.window)
        self.prompts[question.subject] = (
            messages[1].content,
            message_tokens(messages),
            bool(left_out),
        )
        return Reply(question.assumed)


def is_hit(candidate: Candidate, case: Case) -> bool:
    places = [candidate.location, *(s.location for flow in candidate.flows for s in flow.steps)]
    return candidate.cwe in {case.cwe, *COMPATIBLE.get(case.cwe, ())} and any(
        at.path == label.path and label.first - TOLERANCE <= at.line <= label.last + TOLERANCE
        for at in places
        for label in case.labels
    )


def holds_label(prompt: str, case: Case) -> bool:
    for listing in prompt.split("\nFile: ")[1:]:
        path, _, code = listing.partition("\n")
        shown = list(map(int, re.findall(r"^(\d+)\| ", code, re.MULTILINE)))
        if any(a.path == path and a.first <= n <= a.last for a in case.labels for n in shown):
            return True
    return False


def prompts_of(case: Case, tree: Path) -> list[tuple[str, int, bool]]:
    with open_project(tree) as project:
        scan(project)
        plan, recorder = plan_for(project.settings, TriageOptions()), Recorder()
        session = session_for(project, plan, Models.offline(plan), recorder, ignore)
        hits = [n for n in subjects.from_queue(project.store, plan.options) if is_hit(n[0], case)]
        session.subjects = subjects.with_evidence(
            hits, project.store, session.source, "", None, ignore
        )
        asyncio.run(verdict.run(session))
    return list(recorder.prompts.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--split", default="tune")
    args = parser.parse_args()
    held, tokens, shrunk, found = [], [], 0, 0
    for case in load_cases(args.cases):
        if case.split != args.split:
            continue
        with tempfile.TemporaryDirectory() as home:
            os.environ["SEKTERM_HOME"] = home
            prompts = prompts_of(case, args.trees / case.language / case.id)
        holding = [holds_label(text, case) for text, _, _ in prompts]
        print(f"{case.id}: {sum(holding)} of {len(holding)} packs hold the label", flush=True)
        held += holding
        tokens += [count for _, count, _ in prompts]
        shrunk += sum(cut for _, _, cut in prompts)
        found += bool(prompts)
    print(f"{found} CVEs found; {sum(held)} of {len(held)} packs hold a labelled line")
    print(f"Verdict prompts: median {statistics.median(tokens):,.0f} tokens, most {max(tokens):,}")
    print(f"{shrunk} left something out to fit the window")


if __name__ == "__main__":
    main()
