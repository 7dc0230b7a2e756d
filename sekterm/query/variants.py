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
    if lane == Lane.ROUTE:
        return _routes(graph, place)
    kinds = (kind for each in graph.analyses for kind in each.catalog.kinds.by_name)
    kind = next((kind for kind in kinds if rule_of(kind) == rule), "")
    if kind and place.path not in graph:
        return f"cpg.sink({quoted(kind)})"
    cursor = Cursor(graph, place)
    written = [e for e in cursor.on_line() if e.call_site() or e.term.operator == ASSIGNMENT]
    written.sort(key=lambda each: (each.location() != place, not each.call_site()))
    if kind:
        sites = [site for site in graph.sinks if site.routine.file is cursor.document.file]
        for sink in graph.sink_nodes([site for site in sites if kind in graph.sinks[site]]):
            if sink.location() == place:
                named = f".nameExact({quoted(sink.term.name)})" if sink.call_site() else ""
                return f"cpg.sink({quoted(kind)}){named}{named and _like(sink)}"
    if not written:
        raise InputError(f"{place} holds no call or assignment to find more of. Write a query.")
    return _call(written[0]) if written[0].call_site() else _assignment(written[0])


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


def _is_switch(value: Expression) -> bool:
    return value.term.shape is Shape.LITERAL and value.term.name in ("bool", "NoneType")
