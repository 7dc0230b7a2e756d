"""What a call does with a tainted operand."""

import re
from collections import Counter

from sekterm.graph.arguments import UNBOUNDED, Argument, argument_at, is_spread
from sekterm.graph.calls import Targets, argument_in
from sekterm.graph.constants import HOLE
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Literal, Type, is_singleton
from sekterm.ir.instructions import ANY, CONSTRUCTOR, END, KEYS, Shape
from sekterm.ir.units import CALL, CONST, NONE
from sekterm.library.model_schema import EntryPoint, Propagator, listed
from sekterm.taint.catalog import Trait
from sekterm.taint.crossings import Crossings, dispatch_guess
from sekterm.taint.facts import Caller, Fact
from sekterm.taint.kinds import MARKS, NORMALIZED, OPAQUE, PROTOTYPE
from sekterm.taint.paths import Path, is_element, load, store
from sekterm.taint.plans import Plan, Plans
from sekterm.taint.ports import RESULT, Port, port
from sekterm.taint.sinks import Sinks
from sekterm.taint.templates import Outputs

UNMODELLED = "has no model, and was assumed to pass its input on."
WHOLLY = "Every field of an object that was built from the input was assumed to be tainted."
_ACCESSOR = re.compile(r"([gs]et)_?([A-Za-z])(\w*)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"(?<!%)%[-+# \d.$]*[a-zA-Z(\[]|\{[^{]")


class Transfers(Crossings):
    def __init__(self, plans: Plans, outputs: Outputs) -> None:
        super().__init__(plans)
        self.kinds = plans.catalog.kinds
        self.sinks = Sinks(plans, outputs)
        self.handlers: dict[Routine, list[EntryPoint]] = {}
        """Entry points, each with the models under which its result is a sink."""
        self.unresolved: Counter[Site] = Counter()

    def call(self, operand: Fact, at: int) -> None:
        node = operand.routine.nodes[at]
        nodes = operand.routine.nodes
        for position, arg in enumerate(node.args):
            if arg != NONE and nodes[arg].form is CONST and nodes[arg].value in self.kinds.enders:
                operand = operand.onto(operand.at, operand.path)
                operand.mask &= ~self.kinds.enders[nodes[arg].value]
            elif arg == operand.at and operand.mask > MARKS:
                path, key = operand.path, ANY
                if path and is_spread(node, position):
                    key, path = path[0], path[1:]
                if key != KEYS:
                    self._argument(operand.onto(at, path), argument_at(node, position, key))
        called = node.extra == operand.at and not operand.path
        if called and not self.resolver.calls.targets(operand.routine, at).routines:
            self.worklist.add(operand.onto(at, ()))

    def _argument(self, fact: Fact, argument: Argument) -> None:
        call = fact.site
        plan, targets = self.plans.of(*call), self.resolver.calls.targets(*call)
        sunk = bool(plan.sinks or plan.renders) and self.sinks.check(fact, plan, argument)
        if argument.first == 0 and fact.path and (moved := self.containers.moved(*call, fact.path)):
            self.write(fact, call.node.args[0], moved, call.at)
        # The auditor's model of one of the tree's functions stands in for its body.
        summarised = not targets.open and (plan.closed or plan.clears)
        if targets.routines and not summarised:
            self._descend(fact, targets, argument)
        if fact.mask & PROTOTYPE:
            return
        if fact.path and targets.names and fact.previous is not None:
            self._hand_over(fact, fact.previous.site)
        for model in plan.propagators:
            for source in map(port, listed(model.origin)):
                if not source.callback and source.accepts(argument, call.node):
                    self._propagate(fact, plan, model, source, argument)
        if (
            not plan.closed
            and not sunk
            and not targets.unimplemented
            and (targets.open or summarised)
        ):
            self._pass_on(fact, plan, targets, argument)

    def _hand_over(self, fact: Fact, operand: Site) -> None:
        """A library that is given a task or a listener calls the methods that the tree does not."""
        hierarchy, calls = self.resolver.hierarchy, self.resolver.calls
        for symbol in self.resolver.resolve(*operand):
            if isinstance(symbol, Instance) and symbol.exact and isinstance(symbol.of, Type):
                for method in hierarchy.methods(symbol.of):
                    called_back = method.procedure.name in self.plans.catalog.callbacks
                    if called_back and not calls.users(method).calls:
                        self.enter_slot(fact, method, 0, fact.path, None)

    def _descend(self, fact: Fact, targets: Targets, argument: Argument) -> None:
        inner = argument_in(targets, argument)
        if inner is None:
            return
        if targets.guess:
            fact = fact.onto(fact.at, fact.path, guess=dispatch_guess(self.plans, fact.site))
        elif inner.first == 0 and not fact.path and fact.mask & OPAQUE and fact.site.node.args[0]:
            fact = fact.onto(fact.at, (), guess=WHOLLY)
        call, caller = fact.site, Caller(fact)
        for target in targets.routines:
            self.enter(fact, self.resolver.bindings.bound(call, target), inner, caller)

    def _propagate(
        self, fact: Fact, plan: Plan, model: Propagator, source: Port, argument: Argument
    ) -> None:
        path = self.sinks.read(fact, source)
        if path is None:
            return
        mask = self._outgoing(fact.mask, plan)
        if source.path:
            mask &= ~self.kinds.whole_input
        if model.template and not port(model.template).accepts(argument, fact.site.node):
            for site in self.plans.operands.at(fact.site, port(model.template)):
                outline = self.resolver.constants.outline(*site)
                first = min(port(model.template).first + 1, argument.first)
                mask &= ~self._fixed_by_format(outline, max(0, argument.first - first))
        guess: str | None = ""
        if model.text or model.template:
            first = port(listed(model.origin)[0]).first
            prefixed = argument.first > max(first, 0) or (
                argument.first == 1 and model.to == "self"
            )
            mask = self._outgoing(
                self.kinds.as_text(mask, prefixed or bool(path), len(fact.site.node.args) > 1), plan
            )
            guess, path = self.shown_as_text(fact, path, argument), ()
        if mask > MARKS and guess is not None:
            for target in map(port, listed(model.to)):
                # An inherited `write` or `append` does not taint every field of the tree's object.
                if target.first or target.path or fact.site.node.args[0] != 0:
                    self.deliver(fact.onto(fact.at, path, mask, guess), target)

    def _fixed_by_format(self, outline: str, index: int) -> int:
        """The kinds that the argument with this index cannot cause, where a format puts it."""
        found = list(_PLACEHOLDER.finditer(outline))
        in_order = index < len(found) and all(
            each[0][0] == "%" and "$" not in each[0] for each in found
        )
        if not in_order:
            return self.kinds.fixed_by(_PLACEHOLDER.split(outline, maxsplit=1)[0])
        if found[index][0][-1] in "dfxX":
            return self.kinds.textual
        return self.kinds.fixed_by(_PLACEHOLDER.sub(HOLE, outline[: found[index].start()]))

    def shown_as_text(self, fact: Fact, path: Path, argument: Argument | None = None) -> str | None:
        """The guess that making text of a value takes; None if the taint would not show."""
        if not path or is_element(path[0]) or path[0] == KEYS:
            return ""
        # At a call, the value is the step before, which a callback's result takes elsewhere.
        value = fact.previous if argument and fact.previous else fact
        symbols = self.resolver.resolve(*value.site)
        if argument and argument.first == 0 and any(isinstance(s, Instance) for s in symbols):
            return None
        if symbols and all(isinstance(symbol, Literal) for symbol in symbols):
            return ""
        return (
            None
            if len(path) > 1
            else "An object with a tainted field was assumed to show it as text."
        )

    def _outgoing(self, mask: int, plan: Plan) -> int:
        mask &= ~plan.clears
        return mask | NORMALIZED if Trait.NORMALIZES in plan.traits else mask

    def deliver(self, fact: Fact, target: Port, outer: bool = False) -> None:
        """Put taint at a port of the call at which the fact is."""
        call, paths = fact.site, [fact.path]
        for keys in reversed(list(self.plans.operands.keys(call, target))):
            if keys[0] == END:
                plain = target.first == 0 and len(call.node.args) == 2
                keys = (self.containers.length(*call) if plain else ANY,)
            paths = [store(key, path) for key in keys for path in paths]
        for path in paths:
            step = fact.onto(fact.at, path)
            if target.is_result:
                self.worklist.add(step)
            for position in target.positions(call.node):
                if target.callback > 0:
                    first = 1 if target.callback == UNBOUNDED else target.callback
                    self._call_back(step, position, Argument(first, target.callback), outer)
                else:
                    self.write(step, call.node.args[position], path, call.at)

    def _call_back(
        self, fact: Fact, position: int, argument: Argument, outer: bool = False
    ) -> None:
        for symbol in self.resolver.callables(fact.site.arg(position)):
            if isinstance(symbol, Routine) and (outer or symbol not in self.handlers):
                self.enter(fact, symbol, argument, None if outer else Caller(fact, position))
            self.sinks.check_callback(fact, symbol, argument)

    def called_back(self, fact: Fact, position: int) -> None:
        call = fact.site
        plan, argument = self.plans.of(*call), argument_at(call.node, position)
        for model in plan.propagators:
            for source in map(port, listed(model.origin)):
                if source.callback == RESULT and source.accepts(argument, call.node):
                    self._propagate(fact, plan, model, source, argument)
        assert fact.previous is not None
        if not plan.closed and fact.previous.routine.base not in self.handlers:
            self.worklist.add(
                fact.onto(fact.at, fact.path, self._outgoing(fact.mask, plan) or MARKS)
            )

    def _pass_on(self, fact: Fact, plan: Plan, targets: Targets, argument: Argument) -> None:
        """A call that no propagator describes gives its operands to its result and callbacks."""
        call, node, path = fact.site, fact.site.node, fact.path
        mask = self._outgoing(fact.mask, plan)
        if mask <= MARKS or (argument.first == 0 and targets.constructs):
            return
        if field := self._field_filled(targets, argument):
            self.worklist.add(fact.onto(call.at, store(field, path), mask))
            return
        if node.name == CONSTRUCTOR and node.args[0] != NONE:
            if argument.first:
                self.write(fact, node.args[0], store("args", ()), call.at)
            return
        guess = ""
        if plan.known:
            if path and not is_element(path[0]):
                mask &= ~self.kinds.whole_input
            else:
                path = ()
        else:
            bean = self._accessor(fact, argument)
            if bean is None or (bean and argument.first == 0 and self._on_module(call)):
                return
            path = () if bean and is_element(bean[0]) else bean
            guess = f"`{node.name or 'A call'}` {UNMODELLED}"
            mask = mask & ~NORMALIZED | (0 if path else OPAQUE)
            if not targets.routines and not targets.constructs:
                self.unresolved[Site(call.routine.base, call.at)] += 1
        step = fact.onto(
            call.at, path, mask & ~(self.kinds.whole_input if guess else 0) or MARKS, guess
        )
        self.worklist.add(step)
        for position in range(1, len(node.args)):
            if node.args[position] != NONE and argument_at(node, position) != argument:
                self._call_back(step, position, Argument(1, UNBOUNDED))

    def _on_module(self, call: Site) -> bool:
        return any(map(is_singleton, self.resolver.resolve(*call.arg(0))))

    def _accessor(self, fact: Fact, argument: Argument) -> Path | None:
        """An unknown `getX()` reads the field `x`, and `setX(v)` writes it."""
        node = fact.site.node
        name = _ACCESSOR.fullmatch(node.name)
        if name is None or node.extra != NONE or node.form is not CALL:
            return fact.path
        field, reads = name[2].lower() + name[3], name[1].lower() == "get"
        if reads and argument.first == 0 and fact.path and not is_element(fact.path[0]):
            return load(fact.path, field)
        if not reads and argument.first == 1 and len(node.args) == 2:
            self.write(fact, node.args[0], store(field, fact.path), fact.at)
            return store(field, fact.path)
        return fact.path

    def _field_filled(self, targets: Targets, argument: Argument) -> str:
        """For a class with no constructor of its own: the field that an argument becomes."""
        for cls in targets.constructs:
            if isinstance(cls, Type) and not targets.routines:
                if argument.keyword not in ("", "data"):
                    return argument.keyword
                if cls.record.shape is Shape.RECORD:
                    lineage = [
                        c for c in self.resolver.hierarchy.lineage(cls) if isinstance(c, Type)
                    ]
                    fields = [
                        field.name for each in reversed(lineage) for field in each.record.fields
                    ]
                    exact = argument.first == argument.last and 0 < argument.first <= len(fields)
                    return argument.keyword or (fields[argument.first - 1] if exact else ANY)
        return ""
