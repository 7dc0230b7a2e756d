"""The queue's rows: candidates, joined with decisions and judgements."""

from collections.abc import Callable, Collection

import msgspec
from msgspec.structs import replace

from sekterm.core.coverage import Share
from sekterm.core.decisions import Topic
from sekterm.core.queue import QueueEntry, Ruling
from sekterm.core.vocabulary import Lane, State
from sekterm.store import decisions, scans
from sekterm.store.database import AMONG, Store, damaged_record, id_list
from sekterm.store.judgements import latest_judgements

RULINGS = Topic("candidate", Ruling)
CANDIDATE_NOTES = Topic("candidate note", str)

_DECIDED = (State.PROMOTED, State.REJECTED)
_ENTRIES = (
    "SELECT id, lane, rule, title, cwe, severity, confidence, path, line, function, code, route, "
    "paths, suppressed, presence = 'cleared', since >= ?, hint FROM candidates "
    "WHERE presence IN ('present', 'cleared') {} "
    "ORDER BY urgency, path, line, col, rule, id LIMIT ?"
)


def entries(
    store: Store, ids: Collection[str] | None = None, limit: int | None = None
) -> list[QueueEntry]:
    """The current tree's candidates in the engine's order, whatever their state."""
    among = () if ids is None else (id_list(ids),)
    rows = store.rows(
        _ENTRIES.format(f"AND id {AMONG}" if among else ""),
        (scans.new_since(store), *among, -1 if limit is None else limit),
    )
    try:
        found = {each.id: each for each in msgspec.convert(rows, list[QueueEntry], strict=False)}
    except msgspec.ValidationError as error:
        raise damaged_record(error) from error
    wanted = None if ids is None and limit is None else list(found)

    rulings = decisions.current(store, RULINGS, wanted)
    for key, flows in prints(store, rulings.keys() & found.keys()).items():
        found[key] = _ruled(found[key], rulings[key], flows)
    for key, note in decisions.current(store, CANDIDATE_NOTES, wanted).items():
        if key in found:
            found[key] = replace(found[key], note=note)
    for key, judgements in latest_judgements(store, wanted).items():
        if key in found:
            found[key] = replace(found[key], judgements=judgements)
    return list(found.values())


def ids_where(store: Store, holds: Callable[[str, Lane, int | None], bool]) -> list[str]:
    """The candidates whose rule, lane and CWE pass a test, which is made once for each."""
    rows = store.rows(
        "SELECT rule, lane, cwe, group_concat(id, ' ') FROM candidates GROUP BY rule, lane, cwe"
    )
    return [
        key for rule, lane, cwe, ids in rows if holds(rule, Lane(lane), cwe) for key in ids.split()
    ]


def decided(store: Store) -> Share:
    """How many of the current tree's candidates are promoted or rejected."""
    rulings = decisions.current(store, RULINGS)
    closed = [key for key, ruling in rulings.items() if ruling.state in _DECIDED]
    binding = [key for key, flows in prints(store, closed).items() if _binds(rulings[key], flows)]
    total = store.value("SELECT count(*) FROM candidates WHERE presence = 'present'")
    return Share(count_present(store, binding), total)


def count_present(store: Store, ids: Collection[str]) -> int:
    return int(
        store.value(
            f"SELECT count(*) FROM candidates WHERE presence = 'present' AND id {AMONG}",
            (id_list(ids),),
        )
    )


def prints(store: Store, ids: Collection[str]) -> dict[str, tuple[str, ...]]:
    rows = store.rows(
        f"SELECT id, prints FROM candidates WHERE id {AMONG}",
        (id_list(ids),),
    )
    return {key: tuple(text.split()) for key, text in rows}


def starting_with(store: Store, prefix: str) -> list[str]:
    rows = store.rows(
        "SELECT id FROM candidates WHERE id >= ? AND id < ? "
        "AND presence IN ('present', 'cleared') ORDER BY id LIMIT 5",
        (prefix, prefix + "~"),
    )
    return [key for (key,) in rows]


def describe(ruling: Ruling) -> str:
    """A ruling in a few words, such as `rejected (test code)`."""
    if ruling.state is State.PROMOTED:
        return f"promoted to {ruling.finding}"
    word = "deferred" if ruling.state is State.REVIEWED else ruling.state.value
    return f"{word} ({ruling.reason})" if ruling.reason else word


def _binds(ruling: Ruling, flows: tuple[str, ...]) -> bool:
    # A promoted candidate stays with its finding, and the retest says that it changed.
    return ruling.state is State.PROMOTED or set(ruling.prints).issuperset(flows)


def _ruled(entry: QueueEntry, ruling: Ruling, flows: tuple[str, ...]) -> QueueEntry:
    if _binds(ruling, flows):
        return replace(
            entry, state=ruling.state, reason=ruling.reason, finding=ruling.finding, hint=""
        )
    return replace(entry, hint=f"It was {describe(ruling)}, and its code or flow has changed.")
