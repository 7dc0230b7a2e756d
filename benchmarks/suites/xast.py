"""Ant's xAST engine suite. CHECKOUT is one language's folder, such as `sast-python3`.

Truth: the `compose` formulas in `**/config.json`, such as `a_T.py && !b_F.py`. A scene passes
when its formula holds, a name being true when a finding (of any CWE) lies in, or flows from,
that case. The formulas win over file names and header comments, which sometimes disagree.
The scanner has to be given the suite's sources and sinks (`taint_src`, `taint_sink`).
"""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

from sarif import Finding
from scoring import Outcome, Report, percent


def formulas(config: Path) -> Iterator[ast.expr]:
    """Each scene's formula as a Python expression over string constants (never executed)."""
    for items in json.loads(config.read_text(encoding="utf-8").strip() or "{}").values():
        for level in (level for item in items for level in item["scene_levels"]):
            for scene in level["scene_list"]:
                text = re.sub(r"[\w./-]+", lambda name: repr(name[0]), scene["compose"])
                text = text.replace("&&", " and ").replace("||", " or ").replace("!", " not ")
                yield ast.parse(text.strip(), mode="eval").body


def score(checkout: Path, findings: list[Finding]) -> Report:
    reported = {checkout / path for f in findings for path in (f.path, f.origin) if path}
    reported |= {folder for path in reported for folder in path.parents}
    outcomes: dict[Path, Outcome] = {}

    def holds(node: ast.expr, folder: Path, vulnerable: bool = True) -> bool:
        if isinstance(node, ast.UnaryOp):
            return not holds(node.operand, folder, not vulnerable)
        if isinstance(node, ast.BoolOp) and (
            isinstance(node.op, ast.And) or not isinstance(node.values[0], ast.Constant)
        ):
            values = [holds(value, folder, vulnerable) for value in node.values]
            return all(values) if isinstance(node.op, ast.And) else any(values)
        # One case: a file or `(a || b)`. A case with a folder of its own owns all of it.
        names = [str(n.value) for n in ast.walk(node) if isinstance(n, ast.Constant)]
        files = [next(folder.rglob(name)) for name in names]
        owned = [folder / top for n in names if re.search(r"_[TF]$", top := n.split("/")[0])]
        hit = not reported.isdisjoint(files + owned)
        parts = folder.relative_to(checkout).parts
        kind = next(i for i, part in enumerate(parts) if part in ("accuracy", "completeness"))
        group = "/".join(parts[kind : kind + (2 if parts[kind] == "accuracy" else 3)])
        path = files[0].relative_to(checkout).as_posix()
        outcomes[files[0]] = Outcome(group, vulnerable, hit, path)
        return hit

    configs = sorted(checkout.rglob("config.json"))
    scenes = [holds(formula, config.parent) for config in configs for formula in formulas(config)]
    note = f"{sum(scenes)} of {len(scenes)} scenes pass"
    figures = {"scene pass rate": percent(sum(scenes), len(scenes))}
    return Report(list(outcomes.values()), figures, [note])
