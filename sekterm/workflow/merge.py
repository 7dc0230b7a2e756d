"""One candidate for each sink and kind, across lanes."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from sekterm.core.candidates import MOST_FLOWS, Candidate, Location
from sekterm.core.cwe import family
from sekterm.core.vocabulary import Lane

MAX_NEIGHBOURS = 64
"""A minified line may hold thousands of matches. Each is compared with this many others."""
_LINE_END = 1 << 30


def kind_of(candidate: Candidate) -> str:
    return candidate.rule if candidate.cwe is None else str(family(candidate.cwe))


def merge(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The result, and its order, do not depend on the order in which the lanes reported."""
    return [combine(group) for group in same_sinks(candidates)]


def same_sinks(candidates: Iterable[Candidate]) -> list[list[Candidate]]:
    """The candidates of each sink and kind, the leader first."""
    groups: list[list[Candidate]] = []
    on_line: dict[tuple[str, str, int, str], list[list[Candidate]]] = {}
    for found in sorted(candidates, key=_precedence):
        keys = list(_line_keys(found))
        for group in [group for key in keys for group in on_line.get(key, [])[-MAX_NEIGHBOURS:]]:
            if _joins(found, group):
                group.append(found)
                break
        else:
            groups.append([found])
            for key in keys:
                on_line.setdefault(key, []).append(groups[-1])
    return sorted(groups, key=lambda group: (_place(group[0].location), group[0].rule))


def combine(group: list[Candidate]) -> Candidate:
    leader = group[0]
    if len(group) == 1:
        return leader
    # Another tool's flows are shown only where the leader's lane has none of its own.
    lane = next((each.lane for each in group if each.flows), None)
    flows = dict.fromkeys(flow for each in group if each.lane is lane for flow in each.flows)
    rules = {rule for each in group for rule in (each.rule, *each.merged)}
    return replace(
        leader,
        function=next((each.function for each in group if each.function), ""),
        flows=tuple(flows)[:MOST_FLOWS],
        facts=tuple(dict.fromkeys(fact for each in group for fact in each.facts)),
        merged=tuple(sorted(rules - {leader.rule})),
    )


def _line_keys(found: Candidate) -> Iterator[tuple[str, str, int, str]]:
    at = found.location
    # One line of a lock file may hold any number of packages.
    package = found.function if found.lane is Lane.DEPENDENCY else ""
    kind = kind_of(found)
    for line in range(at.line, min(at.last_line, at.line + 200) + 1):
        yield at.path, kind, line, package


def _joins(found: Candidate, group: list[Candidate]) -> bool:
    leader = group[0]
    if any(found.location == each.location for each in group):
        return True
    # Two matches of one rule are two sinks, and so are two flows that end apart.
    if found.lane is leader.lane is Lane.FLOW or any(found.rule == each.rule for each in group):
        return False
    return _start(found.location) < _end(leader.location) and _start(leader.location) < _end(
        found.location
    )


def _start(at: Location) -> tuple[int, int]:
    return at.line, at.column


def _end(at: Location) -> tuple[int, int]:
    return at.last_line, at.end_column if at.end_column > 0 else _LINE_END


def _place(at: Location) -> tuple[str, int, int, int, int]:
    return at.path, at.line, at.column, at.end_line, at.end_column


def _precedence(found: Candidate) -> tuple[object, ...]:
    return (
        found.lane.rank,
        found.suppressed,
        found.severity.rank,
        found.confidence.rank,
        _place(found.location),
        found.rule,
        found.title,
        len(found.flows[0].steps) if found.flows else 0,
    )
