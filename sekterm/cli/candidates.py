"""`sekterm candidates`, and the two forms in which the queue is printed."""

from typing import Annotated

import typer
from msgspec import Struct

from sekterm.audit import queue
from sekterm.audit.project import Project
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_text, say, table_text
from sekterm.core.candidates import Candidate, Flow, StepKind
from sekterm.core.queue import Grouping, Order, QueueEntry
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Confidence, Lane, Sceptic, Severity, State, Threat, Verdict
from sekterm.review.ordering import cluster_of, grouped, ordered
from sekterm.store.candidates import bodies

Filter = Annotated[
    str,
    typer.Option(
        "--filter",
        metavar="TEXT",
        help="Words, and fields as in 'sev:high cwe:89 path:api/ lane:flow verdict:likely'.",
        show_default=False,
    ),
]


class StepJson(Struct):
    path: str
    line: int
    code: str
    kind: StepKind
    label: str


class CandidateJson(Struct, kw_only=True):
    id: str
    lane: Lane
    rule: str
    title: str
    cwe: int | None
    severity: Severity
    confidence: Confidence
    path: str
    line: int
    state: State
    suppressed: bool
    verdict: Verdict | None
    sceptic: Sceptic | None
    flow: list[StepJson]
    column: int | None
    end_line: int
    function: str
    code: str
    threat: Threat | None
    route: str
    paths: int
    merged: tuple[str, ...]
    new: bool
    cleared: bool
    reason: str
    """Why the auditor rejected it."""
    finding: str | None
    note: str
    hint: str
    not_judged: str | None
    rank: int | None
    cluster: str | None
    chains: list[str]


def candidates(
    ctx: typer.Context,
    text: Filter = "",
    order: Annotated[Order, typer.Option("--sort", help="The order.")] = Order.RANK,
    grouping: Annotated[Grouping, typer.Option("--group", help="The groups.")] = Grouping.NONE,
    as_json: Json = False,
) -> None:
    """List the current tree's candidates, in every state."""
    project = project_of(ctx, create=False)
    groups = grouped(ordered(matching(project, text), order), grouping)
    entries = [entry for group in groups for entry in group.entries]
    if as_json:
        print_json(queue_json(project, entries))
    elif not entries:
        say("No candidate matches the filter." if text else "The queue is empty.")
    elif grouping is Grouping.NONE:
        print(queue_table(entries))
    else:
        for group in groups:
            print_text(f"{one_line(group.label)} ({len(group.entries):,})")
            print(queue_table(group.entries), end="\n\n")


def matching(project: Project, text: str) -> list[QueueEntry]:
    entries = queue.entries(project)
    if not text:
        return entries
    from sekterm.review.filters import QueueIndex

    return QueueIndex(entries).filter(text)


def queue_table(entries: list[QueueEntry]) -> str:
    judged = any(entry.judgements.verdict for entry in entries)
    headers = ("Id", "Severity", "Confidence", "State", *["Verdict"] * judged, "Lane", "CWE")
    rows = (
        (
            *(entry.id, entry.severity, entry.confidence, state_text(entry)),
            *([_verdict(entry)] if judged else []),
            *(entry.lane, entry.cwe, f"{entry.path}:{entry.line}", entry.title),
        )
        for entry in entries
    )
    return table_text((*headers, "Location", "Title"), rows)


def state_text(entry: QueueEntry) -> str:
    flags = {"new": entry.new, "suppressed": entry.suppressed, "cleared": entry.cleared}
    return ", ".join([entry.state, *(word for word, shown in flags.items() if shown)])


def queue_json(project: Project, entries: list[QueueEntry]) -> list[CandidateJson]:
    found = bodies(project.store, [entry.id for entry in entries])
    return [entry_json(entry, found[entry.id]) for entry in entries if entry.id in found]


def entry_json(entry: QueueEntry, body: Candidate) -> CandidateJson:
    judged, flow = entry.judgements, body.flows[0] if body.flows else None
    return CandidateJson(
        id=entry.id,
        lane=entry.lane,
        rule=entry.rule,
        title=entry.title,
        cwe=entry.cwe,
        severity=entry.severity,
        confidence=entry.confidence,
        path=entry.path,
        line=entry.line,
        state=entry.state,
        suppressed=entry.suppressed,
        verdict=judged.verdict_word,
        sceptic=judged.sceptic_word,
        flow=flow_json(flow) if flow else [],
        column=body.location.column or None,
        end_line=body.location.last_line,
        function=entry.function,
        code=entry.code,
        threat=flow.threat if flow else None,
        route=entry.route,
        paths=entry.paths,
        merged=body.merged,
        new=entry.new,
        cleared=entry.cleared,
        reason=entry.reason,
        finding=entry.finding or None,
        note=entry.note,
        hint=entry.hint,
        not_judged=judged.not_judged or None,
        rank=judged.rank.position if judged.rank else None,
        cluster=cluster_of(entry) or None,
        chains=[chain.title for chain in judged.chains],
    )


def flow_json(flow: Flow) -> list[StepJson]:
    return [StepJson(s.location.path, s.location.line, s.code, s.kind, s.label) for s in flow.steps]


def _verdict(entry: QueueEntry) -> str:
    judged = entry.judgements
    return ", ".join(filter(None, (judged.verdict_word or "not judged", judged.sceptic_word)))
