"""What reaches a value: the flows into it, from the nearest kind of origin that has any."""

from collections.abc import Iterator

from sekterm.core.candidates import Flow
from sekterm.core.errors import InputError
from sekterm.core.vocabulary import Threat
from sekterm.query.cursor import Cursor
from sekterm.query.flows import Sources
from sekterm.query.graph import Graph
from sekterm.query.nodes import Node
from sekterm.query.reach import seeds_of


def reaching(graph: Graph, cursor: Cursor) -> list[Flow]:
    """From the project's sources; or else from the other sources; or else from parameters."""
    chosen = cursor.expression() or cursor.declaration()
    values: list[Node] = [chosen] if chosen and chosen.site() else [*cursor.on_line()]
    if not values:
        raise InputError("There is no value here. Move to a variable or a call.")
    analysis = cursor.document.analysis
    for sources in _origins(graph, cursor):
        own = {node: seeds for node, seeds in sources.items() if node.document.analysis is analysis}
        reach = graph.reach(analysis, own, False, frozenset())
        for value in values:
            if facts := reach.at_node(value):
                return list(reach.flows(facts, reach.mask(None), value))
    return []


def _origins(graph: Graph, cursor: Cursor) -> Iterator[Sources]:
    for chosen in (True, False):
        threats = (threat for threat in Threat if (threat in graph.threats) is chosen)
        yield {node: seeds for threat in threats for node, seeds in graph.sources(threat).items()}
    if (method := cursor.method()) and not cursor.declaration():
        yield {parameter: seeds_of(parameter) for parameter in method.parameters()}
