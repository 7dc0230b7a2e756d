"""The sinks that taint has reached."""

from typing import NamedTuple

from msgspec import Struct

from sekterm.core.vocabulary import Confidence
from sekterm.graph.arguments import Argument
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Literal, Symbol
from sekterm.ir.units import CALL
from sekterm.library.model_schema import Render, Sink, listed
from sekterm.matchers.templates import TemplateOutput
from sekterm.taint.facts import Fact
from sekterm.taint.kinds import JOINED, XSS
from sekterm.taint.paths import Path, is_element, load_any
from sekterm.taint.plans import Plan, Plans
from sekterm.taint.ports import Depth, Port, port
from sekterm.taint.templates import Outputs

_FACTS_PER_SINK = 8


class Target(NamedTuple):
    routine: Routine
    at: int
    kind: str
    output: TemplateOutput | None = None
    """For a call that renders a template: where the template writes the value."""


class Hit(Struct, gc=False):
    fact: Fact
    confidence: Confidence


class Sinks:
    def __init__(self, plans: Plans, outputs: Outputs) -> None:
        self._plans = plans
        self._kinds = plans.catalog.kinds
        self._outputs = outputs
        self.hits: dict[Target, list[Hit]] = {}

    def record(
        self,
        fact: Fact,
        kind: str,
        confidence: Confidence = Confidence.HIGH,
        output: TemplateOutput | None = None,
    ) -> None:
        if self._kinds.reportable(kind, fact.mask, fact.doubt):
            hits = self.hits.setdefault(Target(fact.routine.base, fact.at, kind, output), [])
            if len(hits) < _FACTS_PER_SINK:
                hits.append(Hit(fact, confidence))

    def check(self, fact: Fact, plan: Plan, argument: Argument) -> bool:
        """`fact` is an argument's taint, at the call. Say whether it is at a sink's port."""
        call, reached = fact.site.node, False
        for sink in plan.sinks:
            for at in map(port, listed(sink.at)):
                if at.accepts(argument, call) and _exposed(self.read(fact, at), at.depth):
                    if at.depth is Depth.WHOLE and not at.path and self._is_object(fact):
                        continue
                    if plan.by_name and at.path and not fact.path:
                        continue
                    guess = f"`{call.name}` was taken for a sink by its name alone."
                    step = fact.onto(fact.at, fact.path, guess=guess) if plan.by_name else fact
                    if step.path:  # An element of a command is one piece among others.
                        step = step.onto(step.at, (), step.mask | JOINED)
                    self.record(step, sink.kind, sink.confidence)
                    reached |= not plan.by_name or self._kinds.reportable(
                        sink.kind, step.mask, step.doubt
                    )
        for render in plan.renders:
            self._render(fact, render, argument)
        return reached

    def _is_object(self, fact: Fact) -> bool:
        symbols = self._plans.resolver.resolve(*fact.previous.site) if fact.previous else ()
        return bool(symbols) and all(isinstance(each, Instance | Literal) for each in symbols)

    def check_callback(self, fact: Fact, callback: Symbol, argument: Argument) -> None:
        """A sink that is itself the callback, as in `names.forEach(eval)`."""
        catalog = self._plans.catalog
        if isinstance(callback, Routine):
            models = catalog.of_routine(callback)
        else:
            models = catalog.exact([callback]) if isinstance(callback, str) else []
        for sink in models:
            if isinstance(sink, Sink) and not sink.when:
                for at in map(port, listed(sink.at)):
                    passed = at.first <= argument.last and argument.first <= at.last
                    if passed and not at.path and _exposed(fact.path, at.depth):
                        self.record(fact, sink.kind, sink.confidence)

    def read(self, fact: Fact, at: Port) -> Path | None:
        """The taint at the end of a port's path."""
        path: Path | None = fact.path
        for keys in self._plans.operands.keys(fact.site, at):
            if path is not None:
                path = load_any(path, keys)
        return path

    def _render(self, fact: Fact, render: Render, argument: Argument) -> None:
        contexts = [port(text) for text in listed(render.context)]
        if any(at.accepts(argument, fact.site.node) and at.last < 9 for at in contexts):
            path = fact.path
        else:
            path = (argument.keyword, *fact.path)
        self._output(fact, path, fact.site, render)

    def check_rendered(self, fact: Fact) -> None:
        """What a function returns to a decorator that renders a template with it."""
        home = fact.routine.parent
        for site in (Site(home, at) for at in fact.routine.procedure.decorators if home):
            for render in self._plans.of(*site).renders if site.node.form is CALL else ():
                self._output(fact, fact.path, site, render)

    def _output(self, fact: Fact, path: Path, call: Site, render: Render) -> None:
        operands = self._plans.operands
        templates = operands.at(call, port(render.template))
        for name in (text for site in templates for text in operands.texts(site)):
            for output in self._outputs(call.routine.file.path, name) if path else ():
                fields = [key for key in path[1:] if key.isidentifier()]
                whole = "." not in output.expression and "[" not in output.expression
                shown = whole or all(key in output.expression for key in fields)
                if shown and (path[0] in output.names or path[0].startswith("<")):
                    self.record(fact, XSS, output=output)


def _exposed(path: Path | None, depth: Depth) -> bool:
    if not path:
        return path is not None
    return depth is Depth.FIELDS or (depth is Depth.ELEMENTS and all(map(is_element, path)))
