"""A whole tree as nodes, over the analyses that the flow lane uses."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

from sekterm.core.candidates import Candidate
from sekterm.core.vocabulary import Threat
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Type
from sekterm.ir.units import CALL, FREE, PARAM, STORE
from sekterm.query.declarations import Method, RouteNode, TypeDecl
from sekterm.query.documents import Document
from sekterm.query.ends import sink_sites
from sekterm.query.lowering import Lowering
from sekterm.query.nodes import Expression, Node
from sekterm.query.reach import Edge, Reach
from sekterm.query.syntax import Shape, Term
from sekterm.taint.analysis import Analysis
from sekterm.taint.results import flow_candidates
from sekterm.taint.routes.endpoints import Surface
from sekterm.taint.solver import Solver
from sekterm.taint.sources import Seed

_SOLVERS_KEPT = 8


class Graph:
    """Each language is analysed when it is first needed. It is not safe for two threads."""

    def __init__(
        self,
        languages: Mapping[str, str],
        analyse: Callable[[str], Analysis],
        lowering: Lowering,
        threats: Collection[Threat],
    ) -> None:
        """`languages` gives the front end of each analysed path."""
        self.lowering = lowering
        self.threats = threats
        self._languages = languages
        self._analyse = analyse
        self._analyses: dict[str, Analysis] = {}
        self._documents: dict[str, Document] = {}
        self._unwritten: dict[Site, Expression] = {}
        self._sink_sites: dict[Node, Site] = {}
        self._solved: dict[tuple[object, ...], Reach] = {}
        self._sources: dict[Threat, dict[Node, list[Seed]]] = {}

    def analysis(self, language: str) -> Analysis:
        if language not in self._analyses:
            self._analyses[language] = self._analyse(language)
        return self._analyses[language]

    @property
    def analyses(self) -> list[Analysis]:
        return [self.analysis(language) for language in sorted({*self._languages.values()})]

    def __contains__(self, path: str) -> bool:
        return path in self._languages

    def document(self, path: str) -> Document:
        if path not in self._documents:
            analysis = self.analysis(self._languages[path])
            self._documents[path] = Document(self, analysis, analysis.program.files[path])
        return self._documents[path]

    @cached_property
    def documents(self) -> list[Document]:
        return [self.document(path) for path in sorted(self._languages)]

    def method(self, routine: Routine) -> Method:
        return self.document(routine.file.path).method(routine.index)

    def type_decl(self, cls: Type) -> TypeDecl:
        return self.document(cls.file.path).type_decls()[cls.index]

    def expressions_at(self, sites: Sequence[Site]) -> list[Expression]:
        """The expression that computes each value."""
        self.lowering.prepare(site.routine.file.path for site in sites)
        return [self._written(site)[0] for site in sites]

    def _written(self, site: Site) -> list[Expression]:
        document, node = self.document(site.routine.file.path), site.node
        value = node.args[1] if node.form is STORE else site.at
        found = document.by_site.get((site.routine.index, value), [])
        if node.form is not FREE:
            found = [each for each in found if (each.at, each.end) == (node.at, node.end)]
        if found:
            return found
        # A front end made this value up, so no term has it.
        if site not in self._unwritten:
            shape = Shape.CALL if node.form is CALL else Shape.OTHER
            term = Term(shape, node.at, node.end, site.routine.index, site.at, node.name)
            self._unwritten[site] = Expression(document, term)
        return [self._unwritten[site]]

    def sources(self, threat: Threat) -> dict[Node, list[Seed]]:
        if threat not in self._sources:
            seeds = [seed for analysis in self.analyses for seed in analysis.seeds(threat)]
            read = [seed.site for seed in seeds if seed.site.node.form is not PARAM]
            self.lowering.prepare(site.routine.file.path for site in read)
            found: dict[Node, list[Seed]] = {}
            for seed in seeds:
                routine, at = seed.site
                parameter = seed.site.node.form is PARAM
                nodes = (
                    [self.method(routine).slots()[at]] if parameter else self._written(seed.site)
                )
                for node in nodes:
                    found.setdefault(node, []).append(seed)
            self._sources[threat] = found
        return self._sources[threat]

    @cached_property
    def sinks(self) -> dict[Site, list[str]]:
        """Each with its kinds."""
        return {site: kinds for each in self.analyses for site, kinds in sink_sites(each).items()}

    def sink_nodes(self, sites: Sequence[Site]) -> list[Expression]:
        nodes = self.expressions_at(sites)
        self._sink_sites.update(zip(nodes, sites, strict=True))
        return nodes

    def sink_site(self, node: Node) -> Site:
        """An assignment stands for the value that it assigns, but its sink is the write."""
        return self._sink_sites[node]

    def reach(
        self,
        analysis: Analysis,
        sources: Mapping[Node, Sequence[Seed]],
        modelled: bool,
        barriers: frozenset[Edge],
    ) -> Reach:
        """The last few are kept: a query is usually refined by its sinks alone."""
        key = (analysis, modelled, barriers, *((node, *seeds) for node, seeds in sources.items()))
        earlier = next((each for each in self._solved.values() if each.analysis is analysis), None)
        found = self._solved.pop(key, None) or Reach(analysis, sources, modelled, barriers, earlier)
        self._solved[key] = found
        if len(self._solved) > _SOLVERS_KEPT:
            del self._solved[next(iter(self._solved))]
        return found

    @cached_property
    def surfaces(self) -> list[Surface]:
        return [Surface(analysis) for analysis in self.analyses]

    @cached_property
    def routes(self) -> list[RouteNode]:
        found = []
        for endpoint in (each for surface in self.surfaces for each in surface.endpoints):
            handler = self.method(endpoint.handler) if endpoint.handler else None
            home = self.document(endpoint.site.routine.file.path)
            found.append(RouteNode(handler.document if handler else home, endpoint, handler))
        return sorted(found, key=lambda route: (route.location(), route.endpoint.label))

    @cached_property
    def solvers(self) -> dict[Analysis, Solver]:
        """Solved as the flow lane solves them."""
        return {analysis: analysis.solve(self.threats)[0] for analysis in self.analyses}

    @cached_property
    def candidates(self) -> list[Candidate]:
        found = (each for pair in self.solvers.items() for each in flow_candidates(*pair))
        return sorted(found, key=lambda each: (each.location, each.rule))
