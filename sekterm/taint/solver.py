"""One forward tabulation for every kind: each fact is carried to the users of its node."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from sekterm.core.vocabulary import Confidence
from sekterm.graph.arguments import Argument
from sekterm.graph.constants import Unknown
from sekterm.graph.resolver import PASSING
from sekterm.graph.routines import Place, Routine, Site
from sekterm.graph.symbols import Instance, Type
from sekterm.ir.instructions import ANY, END, ITEM, KEYS, SPREAD, SPREAD_NAMED, Operator
from sekterm.ir.units import CALL, CLASS, CONST, LOAD, NONE, PARAM, PHI, Form, Node
from sekterm.taint.facts import Caller, Exit, Fact, Way
from sekterm.taint.guards import Clearing, Guards
from sekterm.taint.kinds import MARKS, OPAQUE, POLLUTION, PROTOTYPE
from sekterm.taint.paths import Path, load_any, shuffled, store
from sekterm.taint.plans import Plans, is_text
from sekterm.taint.ports import KEY_POSITION
from sekterm.taint.templates import Outputs
from sekterm.taint.transfers import WHOLLY, Transfers

_ANY_RESULT = re.compile(r"Object|Response|Promise|Mono|Future|[Aa]ny|^$")
_ALIASING = {Form.LOAD, Form.STORE, Form.BUILD, Form.PHI, Form.TYPED, Form.OP, Form.EXPORT}
"""These can give an object a second name before a write to it."""


class _Fan(Struct, gc=False):
    """What is the same for every fact at one node."""

    users: list[int]
    place: Place
    clearings: list[Clearing]
    tested: bool
    """Some condition mentions the object that the node is part of."""
    changed: Place | None
    """Its place in an object that the function writes to."""
    numeric: bool


class Solver(Transfers):
    def __init__(self, plans: Plans, outputs: Outputs) -> None:
        super().__init__(plans, outputs)
        self.guards = Guards(plans)
        self.barriers: set[tuple[Routine, int, int]] = set()
        """Steps from a node to one of its users that no taint takes."""
        self.tainted_keys: set[tuple[Routine, int]] = set()
        self._pollution = self.kinds.bits[POLLUTION] if self.program.imports.prototypes else 0
        self._accessors = self.program.accessors
        self._fans: dict[tuple[Routine, int], _Fan] = {}
        self._rules: Mapping[Form, Callable[[Fact, int, Node, bool], None]] = {
            form: rule for form in Form if (rule := getattr(self, f"_on_{form.name.lower()}", None))
        }

    def run(self, budget: int) -> bool:
        """Work until nothing is left, or this many facts were found. Say whether it finished."""
        worklist, limit = self.worklist, self.worklist.count + budget
        while (fact := worklist.take()) is not None and worklist.count < limit:
            self._carry(fact)
        worklist.renew()
        return fact is None

    def _fan(self, routine: Routine, at: int) -> _Fan:
        fan = self._fans.get((routine, at))
        if fan is None:
            nodes, dead, guards = routine.nodes, self.resolver.constants.dead, self.guards
            users = [
                user
                for user in routine.uses.get(at, ())
                if (nodes[user].when == NONE or not dead(routine, nodes[user].when))
                and (routine.base, at, user) not in self.barriers
                and not (nodes[at].form is PHI and routine.excludes(at, user))
            ]
            place = routine.place(at)
            clearings = guards.asserted(routine, at, users) if len(users) > 1 else []
            tested = bool(users) and place[0] in guards.mentions(routine)
            if tested:
                clearings += guards.on(routine, place)
            roots = self.containers.roots(routine) if users else ()
            held = self.containers.aliases.place(routine, at) if roots else place
            changed = held if held[0] in roots else None
            declared = routine.procedure.slots[at].type if nodes[at].form is PARAM else ""
            numeric = self.plans.is_number(routine, declared)
            fan = self._fans[routine, at] = _Fan(users, place, clearings, tested, changed, numeric)
        return fan

    def _carry(self, fact: Fact) -> None:
        routine, since = fact.routine, fact.since
        fan, nodes = self._fan(routine, fact.at), routine.nodes
        if not fan.users:
            return
        if fan.numeric:
            fact.mask &= ~self.kinds.textual
        clearings = self._clearings(fact, fan)
        replacing: list[int] = []
        for at in fan.users:
            node = nodes[at]
            if node.form is LOAD and fact.path and self._other_field(fact.path[0], node):
                continue
            if replacing and any(routine.dominates(call, at) for call in replacing):
                continue
            active = since == NONE or routine.reaches(since, at)
            if not active and node.form not in _ALIASING and not (node.form is CALL and fact.path):
                continue
            if active and fan.changed and self._overwritten(fact, fan.changed, at, node):
                continue
            here = fact
            if clearings and node.form is not PHI:
                here = self._guarded(fact, clearings, node.when, at)
            if here.mask > MARKS:
                self._rules[node.form](here, at, node, active)
            if fact.path and since < at < fan.users[-1]:
                if self.containers.replaced_in(Site(routine, at), fact):
                    replacing.append(at)

    def _other_field(self, key: str, load: Node) -> bool:
        """A quick answer for the commonest use of all: reading a field that is not tainted."""
        name = load.name
        return (
            key != name and key[:1] != "<" and name.isidentifier() and name not in self._accessors
        )

    def _clearings(self, fact: Fact, fan: _Fan) -> list[Clearing]:
        routine, found = fact.routine, fan.clearings
        if fact.path and fan.tested:
            found = found + self.guards.on(routine, (*fan.place, *fact.path))
        if fact.via != NONE:
            found = found + self._fan(routine, fact.via).clearings
        return found

    def _guarded(self, fact: Fact, clearings: list[Clearing], when: int, at: int) -> Fact:
        mask = self.guards.cleared(fact.routine, clearings, when, at, fact.mask)
        ahead = fact.via == NONE and any(clearing.start > at for clearing in clearings)
        if mask == fact.mask and not ahead:
            return fact
        step = fact.onto(fact.at, fact.path)
        step.mask, step.since, step.lead = mask, fact.since, fact.lead
        step.via = fact.at if ahead else fact.via
        return step

    def _overwritten(self, fact: Fact, place: Place, at: int, node: Node) -> bool:
        path = fact.path
        if node.form is LOAD and node.args[0] == fact.at and (not path or path[0] == ANY):
            path = (node.name, *path[1:])
        since = fact.at if fact.since == NONE else fact.since
        return self.containers.overwritten(fact.routine, place, path, since, at)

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
            if node.name.isupper() and mask & OPAQUE or self._declared_number(routine, node):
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

    def _on_phi(self, fact: Fact, at: int, node: Node, active: bool) -> None:
        routine = fact.routine
        clearings = self._clearings(fact, self._fan(routine, fact.at))
        for arg, when in zip(node.args, node.value, strict=True):
            if arg == fact.at and not self.resolver.constants.dead(routine, when):
                # A loop's head comes before the checks that its back edge has passed.
                arrival = at if arg < at else len(routine.nodes)
                here = self._guarded(fact, clearings, when, arrival) if clearings else fact
                if here.mask > MARKS and when not in self.guards.exits(routine):
                    self._alias(here, at, fact.path, active)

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


_KEY = Argument(KEY_POSITION, KEY_POSITION)
