"""What the expressions that set routes up stand for."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from sekterm.graph.constants import HOLE
from sekterm.graph.origins import CHOICES, walk_back
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Type
from sekterm.graph.words import says
from sekterm.ir.instructions import Operator
from sekterm.ir.units import (
    BUILD,
    CALL,
    CLOSURE,
    CONCAT,
    CONST,
    FREE,
    IMPORT,
    LOAD,
    NONE,
    OP,
    PARAM,
    PHI,
    TYPED,
)
from sekterm.library.model_schema import Names, listed
from sekterm.library.route_models import vocabulary
from sekterm.taint.plans import Plans
from sekterm.taint.ports import port

_MOST_DEFINITIONS = 24
_DEEPEST = 6
_LONGEST = 500


def spell(site: Site, depth: int = _DEEPEST) -> str:
    """A chain of names such as `auth.require`. It holds no constant, so no secret."""
    node = site.node
    if node.form is TYPED and depth:
        return spell(site.arg(0), depth - 1)
    if node.form is CALL and node.extra != NONE and depth:
        return spell(Site(site.routine, node.extra), depth - 1) or node.name
    name = "" if node.name.startswith(("<", "#")) else node.name
    if node.form in (CALL, LOAD) and node.args[0] != NONE and depth:
        owner = spell(site.arg(0), depth - 1) or (_module(site.arg(0)) if node.form is CALL else "")
        return ".".join(filter(None, (owner, name)))
    return name.rpartition("\\")[2] if node.form in (CALL, LOAD, FREE, PARAM) else ""


def _module(site: Site) -> str:
    node = site.arg(-1).node if site.node.form is OP and site.node.args else site.node
    return node.name.rpartition("/")[2] if node.form is IMPORT else ""


def arguments(call: Site) -> list[Site]:
    return [call.arg(position) for position in range(1, len(call.node.args))]


def decorators(routine: Routine | None) -> list[Site]:
    if routine is None or routine.parent is None:
        return []
    return [Site(routine.parent, at) for at in routine.procedure.decorators]


def chained(call: Site) -> Iterator[Site]:
    """The calls in `call.a().b()`."""
    routine, pending = call.routine, [call.at]
    for at in pending:
        for user in routine.uses[at]:
            node = routine.nodes[user]
            if node.form is CALL and node.args[0] == at:
                pending.append(user)
                yield Site(routine, user)


class Values:
    def __init__(self, plans: Plans) -> None:
        self.plans = plans
        self.resolver = plans.resolver
        self.outlines: Callable[[Site], list[str]] = cache(self._outlines)

    def at(self, call: Site, ports: Names) -> list[Site]:
        if call.node.form is not CALL:
            return []
        operands = self.plans.operands
        return [site for text in listed(ports) if text for site in operands.at(call, port(text))]

    def definitions(self, site: Site, parameters: bool = True) -> list[Site]:
        """The nodes that make a value. Unlike its origins, they include the calls of the tree."""
        return walk_back(site, partial(self._earlier, parameters=parameters), _MOST_DEFINITIONS)

    def _earlier(self, site: Site, parameters: bool) -> Sequence[object]:
        resolver, node, routine = self.resolver, site.node, site.routine
        if node.form is PHI or (node.form is OP and node.value in (*CHOICES, Operator.REF)):
            return [Site(routine, arg) for arg in node.args]
        if node.form is IMPORT and (exports := resolver.program.imports.exports):
            files = map(
                resolver.program.files.get, resolver.program.locate(routine.file, node.name)
            )
            return resolver.members.values((file.top for file in files if file), exports)
        return resolver.constants.assigned(site) if parameters or node.form is not PARAM else ()

    def items(self, site: Site, depth: int = 4) -> list[Site]:
        """The elements of a list or a table, and of those in it. Anything else is its own."""
        made = self.definitions(site, parameters=False) if depth else []
        lists = [each for each in made if self._is_list(each)]
        if not lists or any(each.node.form in (CALL, CLOSURE) for each in made):
            return [site]
        parts = (Site(each.routine, arg) for each in lists for arg in each.node.args)
        return [item for part in parts for item in self.items(part, depth - 1)]

    def _is_list(self, site: Site) -> bool:
        node = site.node
        if node.form is BUILD:
            return not (node.name and node.value and not node.value[0].isdigit())
        return node.form is CONCAT and node.flag and self._joins_lists(site)

    def _joins_lists(self, site: Site) -> bool:
        parts = (Site(site.routine, arg) for arg in site.node.args)
        return any(d.node.form is BUILD for part in parts for d in self.definitions(part, False))

    def texts(self, call: Site, ports: Names) -> list[str]:
        """The texts at a port, with a `HOLE` for each part that is not constant."""
        items = (item for site in self.at(call, ports) for item in self.items(site))
        return list(dict.fromkeys(text for item in items for text in self.outlines(item)))

    def _outlines(self, site: Site) -> list[str]:
        node = site.node
        if node.form is CONST:
            return [node.value] if isinstance(node.value, str) else []
        if node.form in (FREE, LOAD) and says(vocabulary().credential, node.name):
            return [HOLE]
        if node.form is CONCAT:
            parts = (self.outlines(Site(site.routine, arg)) for arg in node.args)
            return ["".join(texts[0] if len(texts) == 1 else HOLE for texts in parts)[:_LONGEST]]
        if node.form is PHI and all(arg < site.at for arg in node.args):
            choices = (self.outlines(Site(site.routine, arg)) for arg in node.args[:4])
            return [text for texts in choices for text in texts[:2]]
        return self.plans.operands.texts(site) or [self.resolver.constants.outline(*site)]

    def functions(self, site: Site) -> list[Routine]:
        return [s.base for s in self.resolver.resolve(*site) if isinstance(s, Routine)]

    def classes(self, site: Site) -> list[Type]:
        held = (s.of if isinstance(s, Instance) else s for s in self.resolver.resolve(*site))
        return [symbol for symbol in held if isinstance(symbol, Type)]

    def callees(self, call: Site) -> list[Routine]:
        """The functions of the tree that a call runs, but for constructors."""
        targets = self.resolver.calls.targets(*call)
        return [] if targets.constructs else [routine.base for routine in targets.routines]
