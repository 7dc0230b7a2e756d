"""Run a query, and turn what it holds at the end into rows."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from sekterm.core.candidates import Location
from sekterm.core.queries import QueryError, QueryResult
from sekterm.core.symbols import Hit
from sekterm.core.text import one_line, window
from sekterm.core.wording import counted
from sekterm.query.declarations import RouteNode
from sekterm.query.evaluate import Evaluation, Item, Value
from sekterm.query.flows import Reached
from sekterm.query.graph import Graph
from sekterm.query.nodes import Node
from sekterm.query.roots import SHAPES, leading_filters
from sekterm.query.tree import Query, Step

_FEW_FILES = 150
"""Up to this many are lowered just to be counted."""


def answer(graph: Graph, query: Query, limit: int, masked: bool) -> QueryResult:
    steps = query.traversal.steps
    counts_only = steps[-1].name == "size"
    steps = steps[:-1] if counts_only else steps
    evaluation = Evaluation(graph, query, masked)
    items, counts = evaluation.run(steps)
    notes = list(evaluation.notes)
    if failed := sorted(graph.lowering.failed):
        notes.append(f"The expressions of {counted(len(failed), 'file')} are missing: {failed[0]}.")
    shows_code = any(step.name == "code" and not step.regexes for step in steps)
    return QueryResult(
        hits=[_row(item, shows_code) for item in items[:limit]],
        truncated=len(items) > limit,
        counts=[] if items else _recounted(graph, evaluation, steps, counts),
        size=len(items) if counts_only else None,
        notes=tuple(notes),
    )


def _recounted(
    graph: Graph, evaluation: Evaluation, steps: Sequence[Step], counts: list[tuple[str, int]]
) -> list[tuple[str, int]]:
    """A root looks ahead at its filters, so the counts before the last of them are too low."""
    early = len(leading_filters(steps[1:])) if steps[0].name in (*SHAPES, "annotation") else 0
    unread = len(graph.lowering.missing(each.path for each in graph.documents)) if early else 0
    for number, (text, count) in enumerate(counts[:early]):
        counts[number] = f"{text}, in the files that can match", count
        with suppress(QueryError):
            if unread <= _FEW_FILES:
                counts[number] = text, len(evaluation.run(steps[: number + 1])[0])
    return counts


def hit_of(node: Node, place: Location | None = None) -> Hit:
    place, routine = place or node.location(), node.routine()
    code = node.document.analysis.texts.code(place)
    value = node.endpoint.label if isinstance(node, RouteNode) else ""
    return Hit(place, code, routine.procedure.qualified if routine else "", value=value)


def _row(item: Item, shows_code: bool) -> Hit:
    if isinstance(item, Reached):
        flows = item.flows()
        return replace(
            hit_of(item.node, flows[0].steps[-1].location if flows else None), flows=flows
        )
    if not isinstance(item, Value):
        return hit_of(item)
    assert item.node is not None
    value = item.node.code(masked=True) if shows_code else str(item.spellings[0])
    return replace(hit_of(item.node), value=window(one_line(value)))
