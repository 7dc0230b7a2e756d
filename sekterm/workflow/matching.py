"""Decide which stored candidate, if any, each newly reported one is."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from operator import eq
from typing import NamedTuple

from sekterm.core.identity import Identity

MAX_COMPARISONS = 10_000
"""Among more twins than this allows, only those with unchanged neighbours are matched."""


class Matches(NamedTuple):
    ids: dict[int, str]
    """The stored id of each new candidate that has one, by the new candidate's number."""
    twins: dict[int, list[str]]
    """For a candidate that could not be told from its twins, the stored ones that it may be."""


class _Pass(NamedTuple):
    key: Callable[[Identity], Hashable]
    sides: int
    """On how many sides the neighbouring code must be unchanged."""


def _sink(each: Identity) -> Hashable:
    return each.kind, each.path, each.function, each.text


_UNTOUCHED = _Pass(lambda each: (_sink(each), each.digest, each.line, each.before, each.after), 0)
_SAME_SINK = _Pass(_sink, 0)
# The file is as it was, and another lane leads, with another span.
_SAME_PLACE = _Pass(lambda each: (each.kind, each.path, each.digest or each.text, each.line), 0)
_MOVED = (
    _Pass(lambda each: (each.kind, each.function, each.text), 1),  # to another file
    _Pass(lambda each: (each.kind, each.path, each.text), 1),  # its function was renamed
    _Pass(lambda each: (each.kind, each.text), 2),  # both
    _Pass(lambda each: (each.kind, each.path, each.function), 2),  # the sink was edited
)


def match(
    new: Mapping[int, Identity], present: Mapping[str, Identity], gone: Mapping[str, Identity]
) -> Matches:
    """A stored candidate goes to at most one new one, and to none when that is in doubt."""
    matches = Matches({}, {})
    left, old = dict(new), dict(present)
    _run(_UNTOUCHED, left, old, matches)
    _run(_SAME_SINK, left, old, matches)

    # What is left of a set of twins must not pair off by a looser rule.
    doubtful = _grouped(old, _sink)
    for number, identity in list(left.items()):
        if twins := doubtful.get(_sink(identity)):
            matches.twins[number] = twins
            del left[number]
    in_doubt = {_sink(new[number]) for number in matches.twins}
    old = {key: identity for key, identity in old.items() if _sink(identity) not in in_doubt}

    for each in (_SAME_PLACE, *_MOVED):
        _run(each, left, old, matches)
    _run(_Pass(_sink, 1), left, dict(gone), matches)
    return matches


def _run(each: _Pass, new: dict[int, Identity], old: dict[str, Identity], matches: Matches) -> None:
    if not new or not old:
        return
    stored = _grouped(old, each.key)
    for key, numbers in _grouped(new, each.key).items():
        ids = stored.get(key)
        if ids is None:
            continue
        news, olds = [new[number] for number in numbers], [old[known] for known in ids]
        for row, column in _pairs(news, olds):
            if _sides(news[row], olds[column]) >= each.sides:
                matches.ids[numbers[row]] = ids[column]
                del new[numbers[row]], old[ids[column]]


def _grouped[K](
    identities: Mapping[K, Identity], key: Callable[[Identity], Hashable]
) -> dict[Hashable, list[K]]:
    groups: dict[Hashable, list[K]] = {}
    for name, identity in sorted(identities.items(), key=lambda item: (item[1].path, item[1].line)):
        groups.setdefault(key(identity), []).append(name)
    return groups


def _pairs(news: list[Identity], olds: list[Identity]) -> Iterator[tuple[int, int]]:
    contexts = [[(each.before, each.after) for each in side] for side in (news, olds)]
    if contexts[0] == contexts[1]:
        yield from ((index, index) for index in range(len(news)))
    elif len(news) * len(olds) > MAX_COMPARISONS:
        rows, columns = map(_unique, contexts)
        yield from ((rows[each], columns[each]) for each in rows if each in columns)
    else:
        yield from _best_pairs([[_likeness(new, old) for old in olds] for new in news])


def _best_pairs(scores: list[list[int]]) -> Iterator[tuple[int, int]]:
    columns = [list(column) for column in zip(*scores, strict=True)]
    if len(scores) == len(columns) and all(
        row[index] == max(row) == max(columns[index]) for index, row in enumerate(scores)
    ):
        # As many as before, and nothing says that their order has changed.
        yield from ((index, index) for index in range(len(scores)))
        return
    for index, row in enumerate(scores):
        best = max(row)
        column = row.index(best)
        rivals = columns[column]
        if best == max(rivals) and row.count(best) == rivals.count(best) == 1:
            yield index, column


def _unique[K](contexts: list[K]) -> dict[K, int]:
    counts = Counter(contexts)
    return {each: index for index, each in enumerate(contexts) if counts[each] == 1}


def _likeness(new: Identity, old: Identity) -> int:
    return sum(map(eq, new.before + new.after, old.before + old.after, strict=True))


def _sides(new: Identity, old: Identity) -> int:
    return (new.before[:1] == old.before[:1]) + (new.after[:1] == old.after[:1])
