"""What each form of node does with a tainted operand.

`active` is false for a node that runs before the write which tainted the operand: it can only
give the object another name.
"""

import re

from sekterm.core.vocabulary import Confidence
from sekterm.graph.arguments import Argument
from sekterm.graph.constants import Unknown
from sekterm.graph.resolver import PASSING
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Type
from sekterm.ir.instructions import ANY, END, ITEM, KEYS, SPREAD, SPREAD_NAMED, Operator
from sekterm.ir.units import CLASS, CONST, Node
from sekterm.taint.facts import Caller, Exit, Fact, Way
from sekterm.taint.kinds import MARKS, OPAQUE, POLLUTION, PROTOTYPE
from sekterm.taint.paths import Path, load_any, shuffled, store
from sekterm.taint.plans import Plans, is_text
from sekterm.taint.ports import KEY_POSITION
from sekterm.taint.templates import Outputs
from sekterm.taint.transfers import WHOLLY, Transfers

_ANY_RESULT = re.compile(r"Object|Response|Promise|Mono|Future|[Aa]ny|^$")
_KEY = Argument(KEY_POSITION, KEY_POSITION)


class Steps(Transfers):
    def __init__(self, plans: Plans, outputs: Outputs) -> None:
        super().__init__(plans, outputs)
        self.tainted_keys: set[tuple[Routine, int]] = set()
        self._pollution = self.kinds.bits[POLLUTION] if self.program.imports.prototypes else 0

    def _alias(
        self, fact: Fact, at: int, path: Path, active: bool, lead: int = 0, mask: int = 0
    ) -> None:
        step = fact.onto(at, path, mask)
        if not active:
            step.since, step.lead = fact.since, min(fact.lead + lead, len(path))
        self.worklist.add(step)

    def _on_call(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        if active:
            self.call(fact, at)
            return
        for operand, keys in self.containers.aliases.origins(Site(fact.routine, at)):
            if operand == fact.at and len(keys) <= fact.lead and fact.path[: len(keys)] == keys:
                self._alias(fact, at, fact.path[len(keys) :], active, -len(keys))

    def _on_load(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        routine, mask = fact.routine, fact.mask
        if node.extra == fact.at and active and not fact.path:
            if mask & self._pollution and not mask & PROTOTYPE:
                self.worklist.add(fact.onto(at, (), mask & MARKS | self._pollution | PROTOTYPE))
            self.sinks.check(fact.onto(at, ()), self.plans.of(routine, at), _KEY)
        if node.args[0] != fact.at or not (active or fact.lead):
            return
        if node.name in self.program.accessors and self._accessed(fact, at, Argument(0, 0)):
            return
        path = load_any(fact.path, self.resolver.constants.keys(routine, node))
        if path is None or (mask & PROTOTYPE and not fact.path and node.name != ANY):
            return
        if not fact.path or fact.path[0] == ANY:
            if node.name not in (ITEM, KEYS) and node.name[:1] != "#":
                mask &= ~self.kinds.whole_input
            if node.name in self.plans.mentioned:
                mask &= ~self.plans.of(routine, at).clears
        if not fact.path and not node.flag and node.name.isidentifier():
            if (node.name.isupper() and mask & OPAQUE) or self._declared_number(routine, node):
                return
            chained = fact.previous is not None and fact.previous.guess == WHOLLY
            if mask & OPAQUE and node.args[0] and not chained:
                fact = fact.onto(fact.at, (), guess=WHOLLY)
        if mask > MARKS:
            self._alias(fact, at, path, active, -1, mask)

    def _declared_number(self, routine: Routine, load: Node) -> bool:
        return load.name in self.program.typed_fields and any(
            isinstance(symbol, Instance)
            and isinstance(symbol.of, Type)
            and any(
                f.name == load.name and self.plans.is_number(symbol.of.home, f.type)
                for f in symbol.of.record.fields
            )
            for symbol in self.resolver.resolve(routine, load.args[0])
        )

    def _accessed(self, fact: Fact, at: int, argument: Argument) -> bool:
        step = fact.onto(at, fact.path)
        accessors = self.resolver.calls.targets(fact.routine, at).routines
        for accessor in accessors:
            self.enter(step, accessor, argument, Caller(step))
        return bool(accessors)

    def _on_store(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        routine, base = fact.routine, node.args[0]
        if base == fact.at and active and fact.mask & PROTOTYPE and not fact.path:
            self.sinks.record(fact.onto(at, ()), POLLUTION)
        if node.extra == fact.at and active and not fact.mask & PROTOTYPE:
            if fact.mask & self._pollution:
                self.tainted_keys.add((routine.base, at))
            step = fact.onto(at, fact.path)
            self.sinks.check(step, self.plans.of(routine, at), _KEY)
            self.write(step, base, store(KEYS, fact.path), at)
        if node.args[1] != fact.at or fact.mask & PROTOTYPE:
            return
        step = fact.onto(at, fact.path)
        if active:
            self.sinks.check(step, self.plans.of(routine, at), Argument(1, 1))
            if node.name in self.program.accessors and self._accessed(fact, at, Argument(1, 1)):
                return
        if routine.nodes[base].form is CLASS:
            self.share_static(step, Type(routine.file, routine.nodes[base].value), node.name)
            return
        since, lead = (at, 0) if active else (fact.since, fact.lead + 1)
        for key in self.resolver.constants.keys(routine, node):
            key = self.containers.length(routine, at) if key == END else key
            self.write(step, base, store(key, fact.path), since, lead)

    def _on_build(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        mask, nodes = fact.mask, fact.routine.nodes
        for key, arg in zip(self.resolver.keys_built(fact.routine, at), node.args, strict=True):
            if nodes[arg].form is CONST:
                mask &= ~self.kinds.enders.get(nodes[arg].value, 0)
            elif arg != fact.at or mask & PROTOTYPE or mask <= MARKS:
                continue
            elif key == SPREAD:
                self._alias(fact, at, shuffled(fact.path) or (ANY,), active, 0, mask)
            elif key == SPREAD_NAMED:
                later = node.value[node.args.index(arg) + 1 :]
                if not fact.path or fact.path[0] not in later:
                    self._alias(fact, at, fact.path or (ANY,), active, 0, mask)
            else:
                self._alias(fact, at, store(key, fact.path), active, 1, mask)

    def _on_concat(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        if fact.mask & PROTOTYPE:
            return
        routine, constants = fact.routine, self.resolver.constants
        textual = any(type(routine.nodes[arg].value) is str for arg in node.args)
        if fact.path and node.flag and not textual:
            path = fact.path if node.args[0] == fact.at else shuffled(fact.path)
            self.worklist.add(fact.onto(at, path))
            return
        before = node.args[: node.args.index(fact.at)]
        prefix = "".join(constants.outline(routine, arg) for arg in before)
        guess = self.shown_as_text(fact, fact.path)
        mask = self.kinds.as_text(fact.mask, bool(before), len(node.args) > 1)
        if guess is None:
            return
        if returned := self._returned_prefix(routine, prefix):
            prefix = prefix[returned:]
        if (mask := mask & ~self.kinds.fixed_by(prefix)) > MARKS:
            self.worklist.add(fact.onto(at, (), mask, guess))

    def _returned_prefix(self, routine: Routine, prefix: str) -> int:
        """The length of a prefix such as `redirect:`, which tells a framework what follows."""
        patterns = (model.returns_after for model in self.handlers.get(routine.base, ()))
        matches = (re.match(pattern, prefix) for pattern in patterns if pattern)
        return max((match.end() for match in matches if match), default=0)

    def _on_op(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        operator, constants = node.value, self.resolver.constants
        if operator == Operator.SUPER or operator in PASSING:
            live = (
                node.args if operator == Operator.SUPER else constants.live_args(fact.routine, at)
            )
            # The left of `a && b` is the result only when it is empty.
            if fact.at in (live[-1:] if operator == Operator.AND else live):
                path = self._sliced(fact, node) if operator == Operator.SLICE else fact.path
                if path is not None:
                    self._alias(fact, at, path, active)
        elif active and operator > Operator.IN and fact.mask & ~self.kinds.textual > MARKS:
            self.worklist.add(fact.onto(at, (), fact.mask & ~self.kinds.textual))

    def _sliced(self, fact: Fact, node: Node) -> Path | None:
        path = fact.path
        bounds = [self.resolver.constants.values(fact.routine, arg) for arg in node.args[1:3]]
        known = [value for values in bounds if len(values) == 1 for value in values]
        if not path or not path[0].isdigit() or len(known) < 2 or Unknown.VALUE in known:
            return shuffled(path)
        start, stop = known[0] or 0, known[1]
        if not isinstance(start, int) or start < 0:
            return shuffled(path)
        index = int(path[0])
        outside = index < start or (isinstance(stop, int) and 0 <= stop <= index)
        return None if outside else (str(index - start), *path[1:])

    def _on_typed(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        mask = (
            fact.mask & ~self.kinds.textual
            if self.plans.is_number(fact.routine, node.name)
            else fact.mask
        )
        if mask > MARKS:
            self._alias(fact, at, fact.path, active, 0, mask)

    def _on_export(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        cell = self.program.cell_written(fact.routine, node.name)
        self.share(fact.onto(at, fact.path), cell, Way.ASSIGN)

    def _on_return(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        step = fact.onto(at, fact.path)
        routine = fact.routine
        declared = routine.procedure.returns[:1]
        textual = all(is_text(name) or _ANY_RESULT.search(name) for name in declared)
        if textual and fact.path in ((), ("0",)) and not fact.mask & OPAQUE:
            for model in self.handlers.get(routine.base, ()):
                if re.match(model.returns_after, self.resolver.constants.outline(routine, fact.at)):
                    self.sinks.record(step, model.returns, Confidence.HIGH)
        if routine.procedure.decorators and fact.path:
            self.sinks.check_rendered(step)
        self.leave(Exit(Way.RETURN, step))

    def _on_yield(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        self.leave(Exit(Way.RETURN, fact.onto(at, store(ANY, fact.path))))

    def _on_throw(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        self.throw(fact.onto(at, fact.path))

    def _on_unknown(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        guess = "Syntax that the engine does not know was assumed to pass its operands on."
        self.worklist.add(fact.onto(at, fact.path, guess=guess))
