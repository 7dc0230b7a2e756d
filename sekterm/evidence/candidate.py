"""Build a candidate's pack along its flow."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise
from textwrap import wrap

from sekterm.core.candidates import Candidate, Flow, Location
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Threat
from sekterm.evidence import outline
from sekterm.evidence.pack import Pack, PackBuilder, Place, span
from sekterm.evidence.source import Source

_MOST_STEPS = 72
_END_STEPS = 9
_MOST_CHECKS = 10
_MOST_OF_A_KIND = 6
_LONGEST_STATEMENT = 8
_LONGEST_DEFINITION = 30
_SHORT_GAP = 30
_NEARBY = 12
_SLICE_LINES = 14
_NOTE_LINES = 5
_MOST_DEFINITIONS = 10
_SHORT_FUNCTION = 50

_THREATS = {
    Threat.REMOTE: "a remote client",
    Threat.ARCHIVE: "whoever made the archive",
    Threat.STORED: "whoever wrote the stored data",
    Threat.LIBRARY: "the callers of this library, who may pass on untrusted input",
    Threat.LOCAL: "the local user",
}


def build_pack(
    candidate: Candidate,
    source: Source,
    routes: Mapping[str, Route],
    notes: Sequence[str] = (),
) -> Pack:
    """`routes` are by label. `notes` are the auditor's, the most useful first."""
    pack = PackBuilder(source)
    sink = candidate.location
    flow = candidate.flows[0] if candidate.flows else Flow(())
    steps = [step.location for step in flow.steps]
    for location in (sink, *steps):
        pack.focus(location.path, location.line, location.column)
    stops = [
        stop for stop in (*_ends(steps, _MOST_STEPS), sink) if source.line(stop.path, stop.line)
    ]

    pack.add("the candidate", _heading(candidate, source), _statement(sink))
    ends = _ends(stops, _END_STEPS)
    pack.add("the flow", _steps(flow), (place for stop in ends for place in _statement(stop)))
    pack.add("the code at the sink", places=near(source, sink, 6, 2))
    add_notes(pack, source, notes)
    for _, visit in groupby(reversed(stops), lambda stop: stop.path):
        pack.add(
            "steps in the middle", places=(place for s in visit for place in _statement(s)[:3])
        )
    checks = flow.checks[:_MOST_CHECKS]
    for note in dict.fromkeys(check.note for check in checks):
        alike = [check.location for check in checks if check.note == note]
        places = [place for at in alike for place in near(source, at, 0, 2)]
        pack.add("checks on the path", [f"Checks at {_trail(alike)}: {note}"], places)
    seen = [source.mask(fact) for fact in candidate.facts[:_MOST_OF_A_KIND]]
    guesses = [f"Guess by the engine: {guess}" for guess in flow.guesses[:_MOST_OF_A_KIND]]
    pack.add("the engine's facts and guesses", [*seen, *guesses])
    for _, visit in groupby(reversed(stops), lambda stop: stop.path):
        pack.add("enclosing blocks", places=(p for stop in visit for p in _enclosing(source, stop)))
    if route := routes.get(flow.route) or _route_around(routes, sink):
        guards = ", ".join(route.guards) or "none that the engine recognised"
        entry = f"Route: {route.label}, handled at {route.location}. Guards: {guards}."
        pack.add("the route", [entry], near(source, route.location, 1, 2))
    for places in reversed(list(_between(source, stops))):
        pack.add("code between steps", places=places)
    for check in checks:
        if check.definition:
            pack.add("a check's definition", places=_whole(check.definition))
    for stop in _one_per_function(source, stops)[:_MOST_OF_A_KIND]:
        pack.add("uses of the same variables", places=_slice(source, stop, stops))
    for related in candidate.related[:_MOST_OF_A_KIND]:
        places = [*near(source, related, 2, 4), *_whole(related)[:_NEARBY]]
        pack.add("related code", [f"Related: {related}"], places)
    named = _definitions(source, [*reversed(stops), *(check.location for check in checks)])
    for places in islice(named, _MOST_DEFINITIONS):
        pack.add("definitions", places=places)
    for stop in _one_per_function(source, stops)[:_MOST_OF_A_KIND]:
        pack.add("surrounding code", places=near(source, stop, _NEARBY, _NEARBY // 2))
    if len(function := _function(source, sink)) <= _SHORT_FUNCTION:
        pack.add("the rest of the function", places=span(sink.path, function))
    for other in candidate.flows[1:]:
        own = _ends(
            [step.location for step in other.steps if step.location not in steps], _END_STEPS
        )
        if own:
            fact = f"Another path, controlled by {_THREATS[other.threat]}, passes {_trail(own)}"
            pack.add("other paths", [fact], ((stop.path, stop.line) for stop in own))
    return pack.build()


def add_notes(pack: PackBuilder, source: Source, notes: Sequence[str]) -> None:
    for note in filter(None, notes):
        lines = wrap(source.mask(note), 500, max_lines=_NOTE_LINES, placeholder=" [cut]")
        pack.add("the auditor's notes", ["From the auditor:", *lines], trusted=True)


def _heading(candidate: Candidate, source: Source) -> list[str]:
    cwe = f" (CWE-{candidate.cwe})" if candidate.cwe else ""
    inside = f", in {candidate.function}" if candidate.function else ""
    return [
        f"Candidate: {source.mask(candidate.title)[:200]}{cwe}, from the {candidate.lane} lane",
        f"Location: {candidate.location}{inside}",
        *([f"Reported because: {source.mask(candidate.reason)}"] if candidate.reason else []),
    ]


def _steps(flow: Flow) -> list[str]:
    if not flow.steps:
        return []
    rows = [f" {step.kind} {step.label[:60]} at {step.location}" for step in flow.steps]
    if len(rows) > _END_STEPS:
        middle = _trail(_ends([step.location for step in flow.steps[1:-2]], _MOST_STEPS))
        rows[1:-2] = wrap(f" through {middle}", 500, max_lines=2, placeholder=" …")
    return [f"Flow, from a source controlled by {_THREATS[flow.threat]}:", *rows]


def _trail(places: Sequence[Location]) -> str:
    """`a.py:3,9 > b.py:2`"""
    return " > ".join(
        f"{path}:{','.join(dict.fromkeys(str(at.line) for at in visit))}"
        for path, visit in groupby(places, lambda at: at.path)
    )


def _ends(steps: list[Location], most: int) -> list[Location]:
    """Both ends of a long flow, with more of the sink's."""
    return steps if len(steps) <= most else [*steps[: most // 3], *steps[most // 3 - most :]]


def _statement(location: Location) -> list[Place]:
    return _whole(location)[:_LONGEST_STATEMENT]


def _whole(location: Location) -> list[Place]:
    last = min(location.last_line, location.line + _LONGEST_DEFINITION)
    return span(location.path, range(location.line, last + 1))


def _function(source: Source, location: Location) -> range:
    if source.line(location.path, location.line) is None:
        return range(0)
    return outline.function_around(source.lines(location.path), location.line)


def near(source: Source, location: Location, before: int, after: int) -> list[Place]:
    function = _function(source, location)
    near = range(location.line - before, location.line + after + 1)
    return span(location.path, (number for number in near if number in function))


def _enclosing(source: Source, stop: Location) -> list[Place]:
    lines = source.lines(stop.path)
    return [
        (stop.path, number)
        for header in outline.headers(lines, stop.line)[:_MOST_OF_A_KIND]
        for number in range(outline.decorated_from(lines, header), header + 1)
    ]


def _route_around(routes: Mapping[str, Route], sink: Location) -> Route | None:
    for route in routes.values():
        handler = route.location
        if handler.path == sink.path and handler.line <= sink.line <= handler.last_line:
            return route
    return None


def _between(source: Source, stops: list[Location]) -> Iterator[list[Place]]:
    """From one step to the next, within one function. A long gap is left to `_slice`."""
    for first, second in pairwise(stops):
        gap = range(first.line + 1, second.line)
        if first.path == second.path and 0 < len(gap) <= _SHORT_GAP:
            function = _function(source, first)
            if second.line in function:
                yield span(first.path, gap)


def _one_per_function(source: Source, stops: list[Location]) -> list[Location]:
    """The flow's last stop in each function, from the sink backwards."""
    visits = groupby(reversed(stops), lambda stop: (stop.path, _function(source, stop).start))
    return [next(visit) for _, visit in visits]


def _slice(source: Source, stop: Location, stops: list[Location]) -> list[Place]:
    """Earlier lines of the function that name a variable of the flow, the nearest first."""
    lines, function = source.lines(stop.path), _function(source, stop)
    code = [lines[s.line - 1] for s in stops if s.path == stop.path and s.line in function]
    names = set().union(*(outline.names_in(line) - outline.calls_in(line) for line in code))
    earlier = range(stop.line - 1, max(function.start, stop.line - 200) - 1, -1)
    uses = [number for number in earlier if names & outline.names_in(lines[number - 1])]
    # The line after a condition says what the condition does.
    following = [n + 1 for n in uses[:_SLICE_LINES] if lines[n - 1].lstrip().startswith("if")]
    return span(stop.path, (*uses[:_SLICE_LINES], *following))


def _definitions(source: Source, stops: list[Location]) -> Iterator[list[Place]]:
    """The helpers, constants and imports that the lines name, where their own file has them."""
    for path in dict.fromkeys(stop.path for stop in stops):
        lines = source.lines(path)
        here = [stop for stop in stops if stop.path == path and 0 < stop.line <= len(lines)]
        functions = [f for stop in here if len(f := _function(source, stop)) < len(lines)]
        code = [
            lines[number - 1]
            for stop in here
            for _, number in _statement(stop)[:3]
            if number <= len(lines)
        ]
        names = set().union(*map(outline.own_names_in, code))
        for number in source.definitions(path, names):
            if not any(number in function for function in functions):
                yield span(path, outline.block(lines, number)[:_LONGEST_DEFINITION])
        yield span(path, outline.imports_of(lines, names)[:_MOST_OF_A_KIND])
