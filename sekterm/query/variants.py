"""The query for the siblings of a candidate: code of the same shape, with or without a flow."""

import re

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.vocabulary import Lane
from sekterm.query.cursor import Cursor
from sekterm.query.graph import Graph
from sekterm.query.nodes import Expression
from sekterm.query.syntax import ASSIGNMENT, Shape
from sekterm.query.tokens import quoted
from sekterm.taint.results import rule_of
from sekterm.taint.routes.table import location_of


def siblings(graph: Graph, place: Location, lane: str, rule: str) -> str:
    # The route lane gives a handler by its first line alone, and a call with its end.
    if lane == Lane.ROUTE and not place.end_line:
        return _routes(graph, place)
    kinds = (kind for each in graph.analyses for kind in each.catalog.kinds.by_name)
    kind = next((kind for kind in kinds if rule_of(kind) == rule), "")
    if kind and (sink := _sink_at(graph, place, kind)):
        named = f".nameExact({quoted(sink.term.name)}){_like(sink)}" if sink.call_site() else ""
        return f"cpg.sink({quoted(kind)}){named}"
    line = Cursor(graph, place).on_line() if place.path in graph else []
    written = [each for each in line if each.term.shape is Shape.CALL]
    written.sort(key=lambda each: (each.location() != place, not each.call_site()))
    for each in written:
        if each.call_site():
            return _call(each)
        if each.term.operator == ASSIGNMENT:
            return _assignment(each)
        if each.term.operator.lower().endswith("equals"):
            return _comparison(each)
    for each in (each for each in line if each.term.keyword and each.term.shape is Shape.LITERAL):
        same = f".codeExact({quoted(each.code(masked=True))})" if _is_switch(each) else ""
        return f"cpg.literal.argumentNameExact({quoted(each.term.keyword)}){same}"
    if kind:
        return f"cpg.sink({quoted(kind)}).reachableByFlows(cpg.source)"
    instead = f"Filter the queue by rule:{rule} for more of them." if rule else "Write a query."
    raise InputError(f"{place} has no call, assignment or comparison in the graph. {instead}")


def _sink_at(graph: Graph, place: Location, kind: str) -> Expression | None:
    sites = [site for site in graph.sinks if site.routine.file.path == place.path]
    sinks = graph.sink_nodes([site for site in sites if kind in graph.sinks[site]])
    return next((sink for sink in sinks if sink.location() == place), None)


def _routes(graph: Graph, place: Location) -> str:
    """The routes that have no guard which this one lacks."""
    own = [
        guard
        for each in graph.routes
        if _covers(location_of(each.endpoint, each.document.analysis.texts), place)
        for guard in each.guards()
    ]
    if not own:
        return 'cpg.route.whereNot(_.guard(".+"))'
    known = "|".join(map(re.escape, dict.fromkeys(own)))
    return f"cpg.route.whereNot(_.guard({quoted(f'(?!(?:{known})$).+')}))"


def _covers(whole: Location, place: Location) -> bool:
    return whole.path == place.path and whole.line <= place.line <= whole.last_line


def _call(call: Expression) -> str:
    text = f"cpg.call.nameExact({quoted(call.term.name)})"
    full = call.full_names()[0]
    if full != call.term.name and (site := call.call_site()):
        analysis = call.document.analysis
        known = (
            full in analysis.catalog.libraries.known or full.partition(".")[0] in analysis.imported
        )
        if known or analysis.resolver.calls.targets(*site).routines:
            text += f".methodFullNameExact({quoted(full)})"
    return text + _like(call)


def _like(call: Expression) -> str:
    """Filters for the same switches, or else for a first argument that is also computed."""
    given = [each for each in call.arguments() if each.term.index > 0]
    switches = [each for each in given if each.term.keyword and _is_switch(each)]
    if switches:
        return "".join(
            f".where(_.argument.argumentNameExact({quoted(each.term.keyword)})"
            f".codeExact({quoted(each.code(masked=True))}))"
            for each in switches
        )
    computed = [each for each in given if each.term.shape is not Shape.LITERAL]
    return f".where(_.argument({computed[0].term.index}).whereNot(_.isLiteral))" if computed else ""


def _assignment(assignment: Expression) -> str:
    target, value = assignment.targets(), assignment.sources()
    text = "cpg.assignment"
    for each in target:
        last = re.escape(each.term.name or each.code(masked=True))
        ending = quoted(rf"(?i)(.*\W)?{last}")
        text += f".where(_.target.code({ending}))"
    for each in value:
        if _is_switch(each):
            text += f".where(_.source.codeExact({quoted(each.code(masked=True))}))"
        else:
            text += f".where{'' if each.term.shape is Shape.LITERAL else 'Not'}(_.source.isLiteral)"
    return text


def _comparison(comparison: Expression) -> str:
    text = 'cpg.call.name("<operator>.(notE|e)quals")'
    for each in comparison.arguments():
        if each.term.shape is Shape.LITERAL:
            text += ".where(_.argument.isLiteral)"
        elif each.term.name:
            text += f".where(_.argument.code({quoted(f'(?i).*{re.escape(each.term.name)}.*')}))"
    return text


def _is_switch(value: Expression) -> bool:
    return value.term.shape is Shape.LITERAL and value.term.name in ("bool", "NoneType")
