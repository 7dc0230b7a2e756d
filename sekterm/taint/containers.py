"""Writes that replace or move what a container holds, within one function."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from sekterm.graph.bodies import Asked
from sekterm.graph.calls import arguments_for
from sekterm.graph.routines import Place, Routine, Site
from sekterm.ir.instructions import ANY, END, WHOLE
from sekterm.ir.units import BUILD, CALL, NONE, RETURN, STORE
from sekterm.library.model_schema import Propagator, SequenceModel, listed
from sekterm.taint.aliases import Aliases
from sekterm.taint.catalog import last_name
from sekterm.taint.facts import Fact
from sekterm.taint.paths import Path, shuffled
from sekterm.taint.plans import Plans
from sekterm.taint.ports import port


class Effect(Enum):
    REPLACE = auto()
    """One key gets a new value."""
    EMPTY = auto()
    APPEND = auto()
    REMOVE = auto()
    PREPEND = auto()
    REORDER = auto()


class Change(NamedTuple):
    at: int
    effect: Effect
    key: str = ""


_MOVED = "<moved>"
_MOVES = (Effect.REMOVE, Effect.PREPEND, Effect.REORDER)
_SEQUENCE_EFFECTS = {
    "remove": (Effect.REMOVE, ""),
    "remove_first": (Effect.REMOVE, "0"),
    "remove_last": (Effect.REMOVE, END),
    "insert_first": (Effect.PREPEND, ""),
    "clear": (Effect.EMPTY, ""),
    "reorder": (Effect.REORDER, ""),
    "delete": (Effect.REPLACE, ""),
}


class Containers:
    def __init__(self, plans: Plans) -> None:
        self._plans = plans
        self.aliases = Aliases(plans)
        self._changes: dict[Routine, dict[Place, list[Change]]] = {}
        self._replaced: dict[Routine, dict[Place, dict[str, list[int]]]] = {}
        self._roots: dict[Routine, set[int | str]] = {}
        self._changed_by = Asked(self._find_changed)
        self._methods = {
            last_name(name)
            for name, models in plans.catalog.behaviours.items()
            for model in models
            if isinstance(model, SequenceModel)
            or (isinstance(model, Propagator) and any(to[:5] == "self[" for to in listed(model.to)))
        }

    def changes(self, routine: Routine) -> dict[Place, list[Change]]:
        found = self._changes.get(routine)
        if found is None:
            found = self._changes[routine] = {}
            for at in sorted(routine.every(STORE) + routine.every(CALL)):
                node = routine.nodes[at]
                if node.form is STORE:
                    key = self._one(self._plans.resolver.constants.keys(routine, node))
                    effect = {END: Effect.APPEND, WHOLE: Effect.EMPTY}.get(key, Effect.REPLACE)
                    change: Change | None = Change(at, effect, key)
                elif node.name in self._methods and node.args[0] != NONE:
                    change = self._call(Site(routine, at))
                else:
                    continue
                if change:
                    found.setdefault(self.aliases.place(routine, node.args[0]), []).append(change)
        return found

    def roots(self, routine: Routine) -> set[int | str]:
        """The nodes of the objects that the function changes, however deeply."""
        if routine not in self._roots:
            self._roots[routine] = {place[0] for place in self.changes(routine)}
        return self._roots[routine]

    @staticmethod
    def _one(keys: Sequence[str]) -> str:
        return keys[0] if len(keys) == 1 else ANY

    def _call(self, call: Site) -> Change | None:
        plan, operands = self._plans.of(*call), self._plans.operands
        for model in plan.sequences:
            if model.does != "new":
                effect, key = _SEQUENCE_EFFECTS[model.does]
                if model.does in ("remove", "delete"):
                    sites = operands.at(call, port(model.at))
                    keys_in = self._plans.resolver.constants.keys_in
                    key = self._one(keys_in(*sites[0])) if sites else END
                    if key[:1] not in "0123456789<":
                        effect = Effect.REPLACE
                return Change(call.at, effect, key)
        for propagator in plan.propagators:
            for target in map(port, listed(propagator.to)):
                if target.first == 0 and len(target.path) == 1:
                    if target.path[0] == END:
                        return Change(call.at, Effect.APPEND)
                    if not isinstance(target.path[0], str):
                        return Change(
                            call.at, Effect.REPLACE, self._one(next(operands.keys(call, target)))
                        )
        return None

    def overwritten(self, routine: Routine, place: Place, path: Path, since: int, at: int) -> bool:
        """Whether a part that was tainted at `since` has certainly been replaced by `at`."""
        changes = self._replacing(routine)
        for depth in range(len(path) + 1) if changes else ():
            if (by_key := changes.get((*place, *path[:depth]))) is None:
                continue
            key = path[depth] if depth < len(path) else ""
            moves = by_key.get(_MOVED, []) if key.isdigit() and not depth else []
            for found in (by_key.get(key, []), by_key.get(WHOLE, []), moves):
                first = 0 if since > at else bisect_right(found, since)
                for change in found[first : bisect_left(found, at)]:
                    between = since < change or routine.loop_of(since, change)
                    if between and routine.dominates(change, at):
                        return True
        return False

    def _replacing(self, routine: Routine) -> dict[Place, dict[str, list[int]]]:
        """For each object, the nodes that take the value away from each of its keys."""
        found = self._replaced.get(routine)
        if found is None:
            found = self._replaced[routine] = {}
            for place, changes in self.changes(routine).items():
                for at, effect, key in changes:
                    if effect is not Effect.APPEND and (key != ANY or effect is not Effect.REPLACE):
                        key = {Effect.REPLACE: key, Effect.EMPTY: WHOLE}.get(effect, _MOVED)
                        found.setdefault(place, {}).setdefault(key, []).append(at)
        return found

    def replaced_in(self, call: int, fact: Fact) -> bool:
        """Whether the one function that a node runs always gives the tainted field a new value."""
        changed = self._changed_by[fact.routine, call, fact.at]
        return bool(changed) and any(
            self.overwritten_at_exit(callee, slot, fact.path, slot) for callee, slot in changed
        )

    def _find_changed(self, use: tuple[Routine, int, int]) -> list[tuple[Routine, int]]:
        """The slots in which a call's only target gets an operand, and changes it."""
        routine, at, operand = use
        targets = self._plans.resolver.calls.targets(routine, at)
        if len(targets.routines) != 1 or targets.open:
            return []
        callee = targets.routines[0]
        return [
            (callee, slot)
            for slot in range(len(callee.procedure.slots))
            if slot in self.roots(callee)
            and (routine, operand) in arguments_for(Site(routine, at), targets, callee, slot)
        ]

    def overwritten_at_exit(self, routine: Routine, slot: int, path: Path, since: int) -> bool:
        exits = routine.every(RETURN)
        return bool(exits) and all(
            self.overwritten(routine, (slot,), path, since, at) for at in exits
        )

    def moved(self, routine: Routine, at: int, path: Path) -> Path | None:
        """Where the call at `at` leaves a tainted element; None if it removes or leaves it."""
        if routine.nodes[at].name not in self._methods or not (path and path[0].isdigit()):
            return None
        changes = self.changes(routine).get(routine.place(routine.nodes[at].args[0]), ())
        position = bisect_left(changes, at, key=attrgetter("at"))
        change = changes[position] if position < len(changes) else None
        if change is None or change.at != at or change.effect not in _MOVES:
            return None
        index, key = int(path[0]), change.key
        if key == END and (length := self.length(routine, at)) != ANY:
            key = str(int(length) - 1)
        if routine.loop_of(at, at) or not (change.effect is Effect.PREPEND or key.isdigit()):
            return shuffled(path)
        if change.effect is Effect.PREPEND:
            return (str(index + 1), *path[1:])
        return None if index == int(key) else (str(index - (index > int(key))), *path[1:])

    def length(self, routine: Routine, at: int) -> str:
        """The length of the receiver of the call or store at `at`, before it; or `ANY`."""
        place = routine.place(routine.nodes[at].args[0])
        start = int(place[0])
        origin = routine.nodes[start]
        if len(place) > 1 or (routine.loop_of(at, at) and not routine.loop_of(start, at)):
            return ANY
        if (
            origin.form is BUILD
            and origin.value is not None
            and all(map(str.isdigit, origin.value))
        ):
            length = len(origin.args)
        elif origin.form is CALL and len(origin.args) == 1 and self._makes_list(routine, start):
            length = 0
        else:
            return ANY
        for change in self.changes(routine).get(place, ()):
            if change.at >= at:
                break
            if not routine.dominates(change.at, at) or change.effect is Effect.REPLACE:
                return ANY
            steps = {Effect.APPEND: len(routine.nodes[change.at].args) - 1, Effect.PREPEND: 1}
            steps |= {Effect.REMOVE: -1, Effect.EMPTY: -length}
            length = max(0, length + steps.get(change.effect, 0))
        return str(length)

    def _makes_list(self, routine: Routine, at: int) -> bool:
        return any(model.does == "new" for model in self._plans.of(routine, at).sequences)
