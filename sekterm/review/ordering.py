"""Sort and group the queue. Both are stable, so ties keep the order that they came in."""

from collections.abc import Callable, Iterable
from typing import Any

from sekterm.core.queue import Group, Grouping, Order, QueueEntry
from sekterm.core.vocabulary import Verdict

_UNRANKED = 1 << 30
# What no model has judged comes before what one has dismissed.
_VERDICTS = {
    Verdict.CONFIRMED: 0,
    Verdict.LIKELY: 1,
    Verdict.UNCERTAIN: 2,
    None: 3,
    Verdict.FALSE_POSITIVE: 4,
}


def _rank(entry: QueueEntry) -> int:
    rank = entry.judgements.rank
    return _UNRANKED + entry.cleared if rank is None or entry.cleared else rank.position


_KEYS: dict[Order, Callable[[QueueEntry], Any]] = {
    Order.RANK: _rank,
    Order.SEVERITY: lambda entry: entry.severity.rank,
    Order.CONFIDENCE: lambda entry: entry.confidence.rank,
    Order.VERDICT: lambda entry: _VERDICTS[entry.judgements.verdict_word],
    Order.PATH: lambda entry: (entry.path, entry.line),
    Order.RULE: lambda entry: entry.rule,
    Order.STATE: lambda entry: entry.state.rank,
}


def ordered(entries: Iterable[QueueEntry], order: Order) -> list[QueueEntry]:
    return sorted(entries, key=_KEYS[order])


def grouped(entries: list[QueueEntry], grouping: Grouping) -> list[Group]:
    """Each group stands where its first entry did."""
    if grouping is Grouping.NONE:
        return [Group("", entries)]
    groups: dict[str, list[QueueEntry]] = {}
    key = _GROUP_KEYS[grouping]
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return [Group(_label(grouping, name, members), members) for name, members in groups.items()]


def cluster_of(entry: QueueEntry) -> str:
    """The id of the first candidate with the same root cause; empty if it is in no cluster."""
    cluster = entry.judgements.cluster
    return cluster.anchor if cluster else ""


_GROUP_KEYS: dict[Grouping, Callable[[QueueEntry], str]] = {
    Grouping.CLUSTER: cluster_of,
    Grouping.RULE: lambda entry: entry.rule,
    Grouping.FILE: lambda entry: entry.path,
    Grouping.ROUTE: lambda entry: entry.route,
}


def _label(grouping: Grouping, name: str, members: list[QueueEntry]) -> str:
    if not name:
        return f"No {grouping}"
    if grouping is not Grouping.CLUSTER:
        return name
    anchor = next((entry for entry in members if entry.id == name), members[0])
    return f"{anchor.title} at {anchor.path}:{anchor.line}"
