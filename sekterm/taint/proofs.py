"""What the outcome of a test proves about the values that it mentions."""

import re
from collections.abc import Iterable, Iterator

from sekterm.graph.calls import arguments_for
from sekterm.graph.constants import Constant, Unknown
from sekterm.graph.routines import Place, Routine, Site
from sekterm.ir.instructions import RESULTS, Operator
from sekterm.ir.units import (
    BUILD,
    CALL,
    CONCAT,
    CONST,
    FREE,
    LOAD,
    NONE,
    OP,
    PHI,
    RETURN,
    TYPED,
    Node,
)
from sekterm.library.model_schema import Guard
from sekterm.taint.catalog import Trait
from sekterm.taint.charsets import excluded_by, found_by
from sekterm.taint.plans import Plans
from sekterm.taint.ports import port

type Proof = dict[Place, int]
"""The kinds that each place cannot cause. Above them, shifted by the width of a mask, are the
kinds that it cannot cause if it is a normalised path."""

_TRUTHY = 1
"""A mark's bit, free in a proof: the place is known not to be null."""
_MAKES_ERROR = re.compile(r"Err|^New$|^Wrap")
_DEEPEST = 20
_FARTHEST = 6
_LARGEST_VALIDATOR = 125
"""In nodes: about forty lines."""


def both(*proofs: Proof) -> Proof:
    found: Proof = {}
    for proof in proofs:
        for place, mask in proof.items():
            found[place] = found.get(place, 0) | mask
    return found


def either(proofs: Iterable[Proof]) -> Proof:
    found: Proof | None = None
    for proof in proofs:
        if found is not None:
            proof = {place: mask & found[place] for place, mask in proof.items() if place in found}
        if not (found := proof):
            break
    return found or {}


class Proofs:
    def __init__(self, plans: Plans) -> None:
        self._plans = plans
        self._resolver = plans.resolver
        self._kinds = plans.catalog.kinds
        self._tests: dict[tuple[Routine, int, bool], Proof] = {}
        self._outcomes: dict[tuple[Routine, bool | None], Proof] = {}
        self._depth = 0

    def of(self, routine: Routine, test: int, holds: bool) -> Proof:
        proof = self._tests.get((routine, test, holds))
        if proof is None:
            if test == NONE or self._depth > _DEEPEST:
                return {}
            self._tests[routine, test, holds] = {}
            self._depth += 1
            proof = self._tests[routine, test, holds] = self._prove(Site(routine, test), holds)
            self._depth -= 1
        return proof

    def under(self, routine: Routine, when: int) -> Proof:
        proofs = []
        while when != NONE:
            condition = routine.conditions[when]
            proofs.append(self.of(routine, condition.test, condition.holds))
            when = condition.parent
        return both(*proofs)

    def _prove(self, site: Site, holds: bool) -> Proof:
        routine, node = site.routine, site.node
        if node.form is OP:
            return self._operator(site, node, holds)
        # A falsy value is empty.
        proof = {routine.place(site.at): _TRUTHY} if holds else self._about(site, self._kinds.every)
        if node.form is LOAD and node.name in RESULTS[1:] and site.arg(0).node.form is CALL:
            return both(proof, self._call(site.arg(0), holds))
        if node.form is TYPED or (node.form is LOAD and node.name == RESULTS[0]):
            return both(proof, self.of(routine, node.args[0], holds))
        if node.form is PHI:
            truth = self._resolver.constants.truth
            possible = (
                both(self.of(routine, arg, holds), self.under(routine, when))
                for arg, when in zip(node.args, node.value, strict=True)
                if truth(routine, arg) is not (not holds)
            )
            return both(proof, either(possible))
        if node.form is LOAD and node.extra != NONE:
            return both(proof, self._membership(Site(routine, node.extra), site.arg(0), holds))
        return both(proof, self._call(site, holds)) if node.form is CALL else proof

    def _operator(self, site: Site, node: Node, holds: bool) -> Proof:
        routine, operator = site.routine, node.value
        if operator == Operator.NOT:
            return self.of(routine, node.args[0], not holds)
        if operator in (Operator.AND, Operator.OR):
            proofs = (self.of(routine, arg, holds) for arg in node.args)
            return both(*proofs) if holds == (operator == Operator.AND) else either(proofs)
        if operator == Operator.IN:
            return self._membership(site.arg(0), site.arg(1), holds)
        if operator in (Operator.EQ, Operator.LT):
            for side in (1, 0):
                values = self._resolver.constants.values(*site.arg(side))
                other = site.arg(1 - side)
                if Unknown.VALUE not in values:
                    compare = self._equal if operator == Operator.EQ else self._less
                    return either(compare(other, value, holds, side) for value in values)
                if operator == Operator.EQ and holds and _is_named_constant(site.arg(side).node):
                    return self._about(other, self._kinds.every)
        if operator == Operator.EQ and holds:
            calls = [site.arg(side) for side in (0, 1) if site.arg(side).node.form is CALL]
            guards = [(call, guard) for call in calls for guard in self._plans.of(*call).guards]
            return both(*(self._guarded(call, g, True) for call, g in guards if g.compared))
        return {}

    def _equal(self, site: Site, value: Constant, holds: bool, _side: int) -> Proof:
        if isinstance(value, str):
            marked = self._kinds.markers.get(value, 0)
            return self._about(site, self._kinds.every if holds else marked)
        proofs = [self._about(site, self._kinds.every)] if holds else []
        if value in (None, 0, 1, -1):
            proofs.append(self.of(site.routine, site.at, holds == (value == 1)))
        if holds and site.node.form is CALL:
            guards = [guard for guard in self._plans.of(*site).guards if guard.equals == value]
            if guards and value is not None and value is not False:
                return both(*(self._guarded(site, guard, True) for guard in guards))
        return both(*proofs)

    def _less(self, site: Site, value: Constant, holds: bool, side: int) -> Proof:
        """A search's position, or a count, compared with zero."""
        if site.node.form is not CALL or value not in (-1, 0, 1):
            return {}
        return self.of(site.routine, site.at, holds == (side == 0))

    def _membership(self, item: Site, container: Site, holds: bool) -> Proof:
        table = self._resolver.constants.table(container)
        if table is None:
            return {}
        return self._about(item, self._kinds.every if holds else self._marked(table))

    def _marked(self, values: Iterable[Constant]) -> int:
        texts = [value for value in values if isinstance(value, str)]
        return sum(
            bit
            for word, bit in self._kinds.markers.items()
            if any(word == text or (word.isidentifier() and word in text) for text in texts)
        )

    def _call(self, call: Site, holds: bool) -> Proof:
        guards = [guard for guard in self._plans.of(*call).guards if _is_predicate(guard)]
        proofs = [self._guarded(call, guard, holds) for guard in guards]
        operands = [Site(call.routine, arg) for arg in call.node.args if arg != NONE]
        if not holds and self._resolver.program.imports.prototypes:
            tables = (self._resolver.constants.table(operand) or () for operand in operands)
            if marked := self._marked(value for table in tables for value in table):
                proofs += [self._about(operand, marked) for operand in operands]
        return both(*proofs, self.after(call, holds))

    def _guarded(self, call: Site, guard: Guard, holds: bool) -> Proof:
        kinds = self._kinds
        mask = kinds.mask(guard.clears) if holds == guard.passes else 0
        if guard.pattern and len(patterns := self._plans.patterns(call, guard.pattern)) == 1:
            if holds:
                mask = kinds.needing(excluded_by(patterns[0], guard.anchored))
            elif not guard.anchored:
                mask = kinds.needing(found_by(patterns[0]))
        sites = self._plans.operands.at(call, port(guard.at)) if mask else ()
        return both(*(self._about(site, mask, bool(guard.after)) for site in sites))

    def after(self, call: Site, holds: bool | None) -> Proof:
        """What a function of the tree proves by returning: something truthy, falsy, or at all."""
        if asserts := self._plans.of(*call).asserts:
            return both(*(self._guarded(call, model, True) for model in asserts))
        targets = self._resolver.calls.targets(*call)
        if targets.names or targets.constructs or self._depth > _DEEPEST:
            return {}
        proofs = []
        for target in targets.routines:
            proof: Proof = {}
            for (slot, *keys), mask in self._outcome(target, holds).items():
                assert isinstance(slot, int)
                for site in arguments_for(call, targets, target, slot):
                    place = (*site.routine.place(site.at), *keys)
                    wider = {} if keys else self._about(site, mask & self._kinds.every)
                    proof = both(proof, {place: mask}, wider)
            proofs.append(proof)
        return either(proofs)

    def _outcome(self, routine: Routine, holds: bool | None) -> Proof:
        if routine.longer_than(_LARGEST_VALIDATOR):
            return {}
        proof = self._outcomes.get((routine, holds))
        if proof is None:
            self._outcomes[routine, holds] = {}
            self._depth += _FARTHEST
            slots = len(routine.procedure.slots)
            proof = either(self._returns(routine, holds))
            self._depth -= _FARTHEST
            proof = {place: mask for place, mask in proof.items() if int(place[0]) < slots}
            self._outcomes[routine, holds] = proof
        return proof

    def _returns(self, routine: Routine, holds: bool | None) -> Iterator[Proof]:
        for at in routine.every(RETURN):
            node = routine.nodes[at]
            proof, value = self.under(routine, node.when), node.args[0]
            if holds is not None:
                if routine.nodes[value].value and RESULTS[0] in _keys(routine.nodes[value]):
                    value = routine.nodes[value].args[-1]
                truth = self._resolver.constants.truth(routine, value)
                if _MAKES_ERROR.search(routine.nodes[value].name) or (
                    proof.get(routine.place(value), 0) & _TRUTHY
                ):
                    truth = True
                if truth is (not holds):
                    continue
                proof = both(proof, self.of(routine, value, holds))
            yield proof

    def _about(self, site: Site, mask: int, needs_normal: bool = False) -> Proof:
        """A proof for the value at a site, and for those that it is another form of."""
        if not mask:
            return {}
        subjects = list(self._subjects(site, mask, False, _FARTHEST))
        normal = not needs_normal or any(normalized for _, _, normalized in subjects)
        width = self._kinds.width
        return both(*({place: m << width | (m if normal else 0)} for place, m, _ in subjects))

    def _subjects(
        self, site: Site, mask: int, loosely: bool, depth: int
    ) -> Iterator[tuple[Place, int, bool]]:
        routine, node = site.routine, site.node
        if node.form is CONST or not mask:
            return
        plan = self._plans.of(*site) if node.form is CALL or node.form is LOAD else None
        normalizes = plan is not None and Trait.NORMALIZES in plan.traits
        yield routine.place(site.at), mask, normalizes
        if plan and plan.part:
            mask, loosely = mask & plan.part, True
        elif normalizes:
            mask, loosely = mask & self._kinds.mask(("path", "inclusion")), True
        through = (
            node.form in (TYPED, CONCAT)
            or (plan is not None and (Trait.CONVERTS in plan.traits or bool(plan.part)))
            or (node.form is LOAD and node.name == RESULTS[0])
            or (loosely and node.form in (CALL, PHI, OP))
        )
        for arg in node.args if through and depth else ():
            if arg != NONE:
                yield from self._subjects(Site(routine, arg), mask, loosely, depth - 1)


def _is_predicate(guard: Guard) -> bool:
    return guard.equals is None and not guard.compared


def _keys(node: Node) -> list[str]:
    return node.value if node.form is BUILD else []


def _is_named_constant(node: Node) -> bool:
    return node.form in (FREE, LOAD) and node.name.isupper() and not node.name.startswith("$")
