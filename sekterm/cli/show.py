"""`sekterm show`: one candidate, with everything that a decision rests on."""

from collections.abc import Iterator
from textwrap import indent
from typing import Annotated

import msgspec
import typer

from sekterm.audit import queue
from sekterm.audit.anchors import excerpt_of
from sekterm.cli.candidates import entry_json, state_text
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_text, table_text
from sekterm.core.candidates import Candidate, Flow
from sekterm.core.judgements import Citation, Judgements
from sekterm.core.queue import QueueEntry
from sekterm.core.text import one_line


def show(
    ctx: typer.Context,
    typed: Annotated[str, typer.Argument(metavar="ID", help="A candidate's id, or its start.")],
    as_json: Json = False,
) -> None:
    """Show a candidate's code, its flows, the engine's facts and the model's judgements."""
    project = project_of(ctx, create=False)
    entry = queue.entry(project, typed)
    body = queue.candidate(project, entry.id)
    code = excerpt_of(project, body)
    if as_json:
        evidence = {"candidate": body, "excerpt": code, "judgements": entry.judgements}
        print_json(msgspec.structs.asdict(entry_json(entry, body)) | evidence)
        return
    blocks = [
        f"{one_line(entry.title)}\n{table_text((), _header(entry, body))}",
        "\n".join(code.numbered()),
        *flow_blocks(body),
        block("Facts", *body.facts),
        block("Related", *map(str, body.related)),
        block("Why it matters", body.reason),
        block("Fix", body.fix),
        *judgement_blocks(entry.judgements),
    ]
    print_text("\n\n".join(filter(None, blocks)))


def block(heading: str, *lines: str) -> str:
    """Indented, so that no text from the tree or a model can pass for a heading."""
    body = "\n".join(filter(None, lines))
    return f"{one_line(heading)}\n{indent(body, '  ')}" if body else ""


def flow_blocks(body: Candidate) -> Iterator[str]:
    for number, flow in enumerate(body.flows, 1):
        route = f", {flow.route}" if flow.route else ""
        yield block(f"Flow {number} of {len(body.flows)}: {flow.threat}{route}", *_flow(flow))


def judgement_blocks(judged: Judgements) -> Iterator[str]:
    verdict, sceptic, rating = judged.verdict, judged.sceptic, judged.rating
    if verdict is None or verdict.verdict is None:
        yield block("Verdict", f"not judged: {judged.not_judged}")
    else:
        heading = f"Verdict: {verdict.verdict}, by {verdict.model}"
        yield block(heading, verdict.reason, *map(_cited, verdict.citations), *verdict.remarks)
    if sceptic:
        heading = f"Sceptic, on the verdict {sceptic.attacked}: {sceptic.outcome or 'not judged'}"
        yield block(heading, sceptic.reason, *map(_cited, sceptic.citations), *sceptic.remarks)
    if rating:
        yield block("Rating", f"{rating.score} {rating.severity}  {rating.vector}")
    for chain in judged.chains:
        yield block(f"Chain: {chain.title}", chain.reason, ", ".join(chain.members))


def _header(entry: QueueEntry, body: Candidate) -> list[tuple[str, str]]:
    rows = {
        "Id": entry.id,
        "Location": f"{body.location}" + (f" in {body.function}" if body.function else ""),
        "Severity": f"{entry.severity}, at {entry.confidence} confidence",
        "CWE": f"CWE-{entry.cwe}" if entry.cwe else "",
        "Rule": f"{entry.rule} ({entry.lane} lane)",
        "Also": ", ".join(body.merged),
        "State": state_text(entry),
        "Reason": entry.reason,
        "Finding": entry.finding,
        "Hint": entry.hint,
        "Note": entry.note,
    }
    return [(label, text) for label, text in rows.items() if text]


def _flow(flow: Flow) -> Iterator[str]:
    steps = enumerate(flow.steps, 1)
    yield table_text((), [(n, step.kind, step.location, step.code) for n, step in steps])
    for check in flow.checks:
        yield f"Check at {check.location}: {check.code}  ({check.note})"
    yield from (f"Guess: {guess}" for guess in flow.guesses)


def _cited(citation: Citation) -> str:
    return f"{citation}: {'verified' if citation.verified else citation.problem}"
