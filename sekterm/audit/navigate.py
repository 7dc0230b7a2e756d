"""Find the way around the code: definitions, callers, references, symbols and text."""

from collections.abc import Callable, Iterator
from itertools import islice

from sekterm.audit.project import Project
from sekterm.audit.session import session
from sekterm.core.candidates import Flow, Location
from sekterm.core.errors import InputError
from sekterm.core.queries import MOST_ROWS
from sekterm.core.symbols import Hit, Symbol
from sekterm.graph.texts import Texts
from sekterm.query import navigation, origins
from sekterm.query.cursor import Cursor
from sekterm.query.graph import Graph
from sekterm.query.nodes import Node
from sekterm.query.rows import hit_of


def definitions(project: Project, at: Location) -> list[Hit]:
    return _hits(project, at, navigation.definitions)


def callers(project: Project, at: Location) -> list[Hit]:
    """Of the function named at the place, or else of the one around it."""
    return _hits(project, at, navigation.callers)


def references(project: Project, at: Location) -> list[Hit]:
    return _hits(project, at, navigation.references)


def reaching(project: Project, at: Location) -> list[Flow]:
    with session(project) as current:
        return origins.reaching(current.graph(), Cursor(current.graph(), at))


def lesson_targets(project: Project, at: Location) -> list[str]:
    """The ways in which a lesson can name the call at a place, the narrowest first."""
    with session(project) as current:
        return navigation.lesson_targets(Cursor(current.graph(), at))


def outline(project: Project, path: str) -> list[Symbol]:
    """Empty for a file that is not in the graph."""
    with session(project) as current:
        return current.outline(path)


def symbols(project: Project) -> list[Symbol]:
    with session(project) as current:
        return current.symbols


def search(project: Project, text: str) -> list[Hit]:
    """Lines that hold the text, analysed files first. Case counts only if it has a capital."""
    if not text.strip():
        raise InputError("Type the text to search for.")
    with session(project) as current:
        analysed, surveys = {file.path for file in current.files}, current.surveys
        paths = [path for path, each in sorted(surveys.by_path.items()) if each.coverage.lines]
        paths.sort(key=lambda path: path not in analysed)
        found = (hit for path in paths for hit in _lines_with(surveys.texts, path, text))
        return list(islice(found, MOST_ROWS))


def _lines_with(texts: Texts, path: str, text: str) -> Iterator[Hit]:
    fold = str.lower if text.islower() else str
    whole = fold(texts.read(path))
    for number, line in enumerate(whole.split("\n") if text in whole else (), 1):
        if column := line.find(text) + 1:
            place = Location(path, number, column, number, column + len(text))
            yield Hit(place, texts.code(place))


def _hits(project: Project, at: Location, find: Callable[[Graph, Cursor], list[Node]]) -> list[Hit]:
    with session(project) as current:
        nodes = find(current.graph(), Cursor(current.graph(), at))
        hits = {hit.location: hit for hit in map(hit_of, islice(dict.fromkeys(nodes), MOST_ROWS))}
    return [hits[place] for place in sorted(hits)]
