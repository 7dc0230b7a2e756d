"""Taint that leaves its node's own uses: into and out of functions, the heap and variables."""

from collections import deque
from collections.abc import Callable
from functools import partial

from sekterm.core.vocabulary import Threat
from sekterm.graph.arguments import Argument, slots_for
from sekterm.graph.calls import arguments_for
from sekterm.graph.program import Cell
from sekterm.graph.resolver import PASSING
from sekterm.graph.routines import Routine, Site
from sekterm.graph.symbols import Instance, Space, Type, is_singleton
from sekterm.ir.instructions import ANY, CONSTRUCTOR, END, Operator
from sekterm.ir.units import (
    BUILD,
    CALL,
    CONST,
    FREE,
    IMPORT,
    LOAD,
    NONE,
    OP,
    PARAM,
    PHI,
    STORE,
    TYPED,
)
from sekterm.taint.containers import Containers
from sekterm.taint.facts import Caller, Context, Exit, Fact, Way, Worklist
from sekterm.taint.fields import Fields
from sekterm.taint.holders import Holders
from sekterm.taint.kinds import MARKS, OPAQUE, threat_of
from sekterm.taint.paths import DEEPEST, Path, load, store
from sekterm.taint.plans import Plans

_SHARED = "The object's methods were assumed to be called one after another."
_MOST_NESTED = 50


class Crossings:
    def __init__(self, plans: Plans) -> None:
        self.plans = plans
        self.resolver = plans.resolver
        self.program = plans.resolver.program
        self.containers = Containers(plans)
        self._fields = Fields(plans)
        self._holders = Holders(plans.resolver)
        self.worklist = Worklist()
        self.root = Context()
        self._contexts: dict[tuple[Routine, int, Path, int, bool], list[Context]] = {}
        self._shared: set[Context] = set()
        self._done: dict[object, object] = {}
        self._nested = 0
        self._put_off: deque[Callable[[], None]] = deque()

    def called_back(self, fact: Fact, position: int) -> None:
        """A callback's result reaches the library call at which the fact is."""
        raise NotImplementedError

    def _first_time(self, *key: object) -> bool:
        return self._done.setdefault(key, key) is key

    def _elsewhere(self, step: Callable[[], None]) -> None:
        """Take a step in another function: at once, unless a long chain would use up the stack."""
        if self.worklist.spent:
            return
        if self._nested >= _MOST_NESTED:
            self._put_off.append(step)
            return
        self._nested += 1
        step()
        while self._nested == 1 and self._put_off:
            put_off = self._put_off.popleft()
            if not self.worklist.spent:
                put_off()
        self._nested -= 1

    def enter(self, fact: Fact, callee: Routine, argument: Argument, caller: Caller | None) -> None:
        """Pass a fact to a function. With no caller, code outside the tree makes the call."""
        for slot, key in slots_for(callee.procedure, argument):
            self.enter_slot(fact, callee, slot, store(key, fact.path) if key else fact.path, caller)

    def enter_slot(
        self, fact: Fact, callee: Routine, slot: int, path: Path, caller: Caller | None
    ) -> None:
        if not callee.uses[slot] or (path and not self._fields.reads(callee, slot, path[0])):
            return
        outer, mask = caller is None, fact.mask
        contexts = self._contexts.setdefault((callee, slot, path, mask & MARKS, outer), [])
        for context in contexts:
            if context.mask & mask == mask and context.doubt <= fact.doubt:
                break
        else:
            context = Context(callee, mask, fact.doubt, outer)
            context.depth = 0 if outer else fact.context.depth + 1
            if context.depth > self.worklist.bounds.calls:
                self.worklist.doubted.add((fact.routine.base, fact.at))
                return
            entry = Fact(
                context, callee, slot, path, mask, fact if outer else None, doubt=fact.doubt
            )
            if not self.worklist.add(entry):
                return
            contexts.append(context)
            if outer and slot == 0:
                self._shared.add(context)
        if caller is not None and self._first_time(context, *_identity(caller)):
            context.callers.append(caller)
            for leaving in context.exits[:]:
                self._resume(leaving, caller)

    def leave(self, leaving: Exit) -> None:
        fact = leaving.fact
        context, routine = fact.context, fact.routine.base
        slot = fact.at if leaving.way is Way.PARAMETER else NONE
        key = (context, routine, leaving.way, leaving.cell, slot, fact.path, fact.mask, fact.lead)
        if fact.doubt <= self.worklist.bounds.guesses and self._first_time(*key, fact.doubt):
            self._elsewhere(partial(self._exit, leaving, slot))

    def _exit(self, leaving: Exit, slot: int) -> None:
        fact = leaving.fact
        context, routine = fact.context, fact.routine.base
        own = context.routine is not None and context.routine.base is routine
        if own or leaving.cell:
            context.exits.append(leaving)
            for caller in context.callers[:]:
                self._resume(leaving, caller)
        else:
            self._leave_unbalanced(leaving, routine)
        if slot == 0 and (context.outer or not own or self._builds_library_object(fact)):
            self._share_receiver(fact)

    def _builds_library_object(self, fact: Fact) -> bool:
        """The library's user gets such an object, and can call its methods."""
        name = fact.routine.procedure.name
        constructs = name == CONSTRUCTOR or (self.program.imports.prototypes and name[:1].isupper())
        return constructs and threat_of(fact.mask) is Threat.LIBRARY

    def _leave_unbalanced(self, leaving: Exit, routine: Routine) -> None:
        """Taint that no argument brought in goes to every caller."""
        fact, users = leaving.fact, self.resolver.calls.users(routine)
        home = fact.context.routine
        for site, position in (*((site, 0) for site in users.calls), *users.callbacks):
            context = fact.context if home is not None and site.routine.within(home) else self.root
            guess = "" if position else dispatch_guess(self.plans, site)
            self._arrive(leaving, fact.into(context, site, guess), position)

    def _resume(self, leaving: Exit, caller: Caller) -> None:
        origin = caller.fact
        arrival = leaving.fact.into(origin.context, origin.site)
        arrival.caller, arrival.via = origin, origin.via
        arrival.doubt += origin.doubt - leaving.fact.context.doubt
        arrival.mask &= origin.mask | MARKS
        if arrival.mask > MARKS:
            self._arrive(leaving, arrival, caller.callback)

    def _arrive(self, leaving: Exit, fact: Fact, callback: int) -> None:
        """`fact` is the exit's taint, at the call."""
        self.worklist.tries += 1
        way, call = leaving.way, fact.site
        if self.resolver.constants.dead(call.routine, call.node.when):
            return
        if leaving.cell is not None:
            self.share(fact, leaving.cell, way)
        elif way is Way.THROW:
            self.throw(fact)
        elif callback:
            if way is Way.RETURN:
                self.called_back(fact, callback)
        elif way is Way.RETURN:
            if leaving.fact.routine.procedure.name != CONSTRUCTOR:
                fact.mask &= ~self.plans.of(*call).clears
                self.worklist.add(fact)
        else:
            targets = self.resolver.calls.targets(*call)
            for site in arguments_for(call, targets, leaving.fact.routine, leaving.fact.at):
                if site == call:
                    self.worklist.add(fact)
                else:
                    self.write(fact, site.at, fact.path, call.at, leaving.fact.lead)

    def _share_receiver(self, fact: Fact) -> None:
        """Whoever holds an object can call any of its methods next."""
        routine = fact.routine.base
        if not fact.path or fact.path[0] == ANY:
            return
        if self._holds_collaborator(fact):
            return
        again = fact.context.outer and fact.context in self._shared
        fact = fact.onto(fact.at, fact.path, guess=_SHARED)
        for method in self._holders.next_methods[routine, again, fact.context.outer]:
            self.enter_slot(fact, method, 0, fact.path, None)

    def _holds_collaborator(self, fact: Fact) -> bool:
        """An object of the library's own that a user plugs into another is no input."""
        if (
            threat_of(fact.mask) is not Threat.LIBRARY
            or not fact.mask & OPAQUE
            or len(fact.path) > 1
        ):
            return False
        return any(
            isinstance(held, Instance) and isinstance(held.of, Type)
            for holder in self.resolver.resolve(fact.routine.base, 0)
            for held in self.resolver.members.of(holder, fact.path[0])
        )

    def throw(self, fact: Fact) -> None:
        handler = fact.routine.handler(fact.at)
        if handler == NONE:
            self.leave(Exit(Way.THROW, fact))
        else:
            self.worklist.add(fact.onto(handler, fact.path))

    def write(self, cause: Fact, at: int, path: Path, since: int, lead: int = 0) -> None:
        """Taint a part of the object at a node, and of every object that it was read from."""
        routine = cause.routine
        node = routine.nodes[at]
        if node.form is CONST or not self._first_time(
            cause.context, routine, at, path, cause.mask, since, lead
        ):
            return
        fact = cause.onto(at, path)
        fact.since, fact.lead = since, min(lead, len(path))
        if not self.worklist.add(fact) and routine.base in self.worklist.capped:
            return
        form, deeper = node.form, min(lead + 1, DEEPEST)
        if form is LOAD:
            for key in self.resolver.constants.keys(routine, node):
                self.write(cause, node.args[0], store(key, path), since, deeper)
        elif form is TYPED or (form is OP and node.value == Operator.SUPER):
            self.write(cause, node.args[0], path, since, lead)
        elif form is PHI or (form is OP and node.value in PASSING):
            for arg in self.resolver.constants.live_args(routine, at):
                self.write(cause, arg, path, since, lead)
        elif form is PARAM:
            if not self.containers.overwritten_at_exit(routine, at, path, since):
                self.leave(Exit(Way.PARAMETER, fact))
        elif form is CALL:
            self._write_through_call(cause, fact)
        if form is FREE or form is IMPORT or form is LOAD or form is PARAM:
            self._write_shared(fact)
        if lead and path:
            self._write_contents(cause, fact)

    def _write_through_call(self, cause: Fact, fact: Fact) -> None:
        for at, keys in self.containers.aliases.origins(fact.site):
            path = (*keys, *fact.path)[:DEEPEST]
            self.write(cause, at, path, fact.since, min(fact.lead + len(keys), DEEPEST))

    def _write_contents(self, cause: Fact, fact: Fact) -> None:
        """The object that was written may have been put into this one from a variable."""
        routine, nodes = fact.routine, fact.routine.nodes
        node = nodes[fact.at]
        held = list(zip(node.value or (), node.args, strict=True)) if node.form is BUILD else []
        for user in routine.uses[fact.at]:
            if nodes[user].form is STORE and nodes[user].args[0] == fact.at and user < fact.since:
                held.append(
                    (ANY if nodes[user].name == END else nodes[user].name, nodes[user].args[1])
                )
        for key, value in held:
            if (rest := load(fact.path, key)) is not None:
                self.write(cause, value, rest, fact.since, fact.lead - 1)

    def _write_shared(self, fact: Fact) -> None:
        routine, node, path = fact.routine, fact.site.node, fact.path
        symbols = self.resolver.resolve(*fact.site)
        statics = [s for s in symbols if isinstance(s, Type | Space) or is_singleton(s)]
        # What a middleware keeps on the request, the handlers after it read.
        statics += routine.given.get(fact.at, ()) if node.form is PARAM else ()
        for symbol in statics if path and path[0] != ANY else ():
            member = fact.onto(fact.at, path[1:])
            if isinstance(symbol, Type | str):
                self.share_static(member, symbol, path[0])
            elif isinstance(symbol, Space):
                for place in symbol.places:
                    for owner in self.program.members(place, path[0]):
                        self.share(member, Cell(owner, path[0]), Way.ASSIGN)
        if node.form is FREE and all(isinstance(symbol, str) for symbol in statics):
            self.share(fact, self.program.cell_written(routine, node.name), Way.MUTATE)

    def share_static(self, fact: Fact, cls: Type | str, name: str) -> None:
        """Taint a field of a class, or of a library's global object."""
        if self._first_time(cls, name, fact.path, fact.mask):
            for site in self._holders.static_readers[cls, name]:
                # In its own function, the write itself reaches these, in order.
                if not isinstance(cls, str) or site.routine is not fact.routine.base:
                    self.worklist.add(fact.into(self.root, site))

    def share(self, fact: Fact, cell: Cell, way: Way) -> None:
        """Taint a variable that several functions use."""
        context, (owner, name) = fact.context, cell
        if owner.index == 0:
            context = self.root
            # A setting stored under a computed name does not make all settings untrusted.
            holders = self.resolver.variable(owner, name) if fact.path[:1] == (ANY,) else ()
            if any(isinstance(each, Instance) for each in holders):
                return
        elif (home := context.routine) is not None and home.base is not owner:
            if home.within(owner) and not context.outer:
                self.leave(Exit(way, fact, cell))
                return
            context = self.root
        if not self._first_time(context, cell, way, fact.path, fact.mask):
            return
        readers = [
            site
            for site in self.program.readers(cell)
            if way is Way.ASSIGN or site.routine is not fact.routine.base
        ]
        for site in readers + (self._holders.importers[cell] if owner.index == 0 else []):
            if not fact.path or self._fields.reads(*site, fact.path[0]):
                self.worklist.add(fact.into(context, site))
        for site in self.program.definitions(cell) if way is Way.MUTATE else ():
            cause, value = fact.into(context, site), site.node.args[0]
            self._elsewhere(partial(self.write, cause, value, fact.path, site.at, DEEPEST))


def _identity(caller: Caller) -> tuple[object, ...]:
    fact = caller.fact
    return fact.context, fact.routine, fact.at, fact.mask, fact.via, fact.doubt, caller.callback


def dispatch_guess(plans: Plans, call: Site) -> str:
    guess = plans.resolver.calls.targets(*call).guess
    return guess and f"The target of `{call.node.name}` was chosen {guess}."
