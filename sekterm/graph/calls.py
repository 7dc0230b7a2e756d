"""What a call can run, and where a function is called from."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from sekterm.graph.arguments import Argument, accepts, argument_at, is_spread, slots_for
from sekterm.graph.bodies import Asked
from sekterm.graph.files import File
from sekterm.graph.routines import Routine, Site
from sekterm.graph.sieve import Sieve
from sekterm.graph.symbols import Instance, Symbol, Symbols, Type
from sekterm.graph.users import Users, find_users
from sekterm.ir.instructions import CALLABLE, CONSTRUCTOR, NUMBER, Arity, Member
from sekterm.ir.units import CALL, CONCAT, CONST, LOAD, NONE, PARAM, PHI, TYPED, Node

if TYPE_CHECKING:
    from sekterm.graph.resolver import Resolver

MOST_TARGETS = 16
_FEW_NAMESAKES = 3
_TEXT = "String"
_PLAIN_TYPES = {_TEXT, NUMBER}
_SEVERAL_WORDS = re.compile(r"[a-z0-9](?:_[a-z]|[A-Z])")


class Targets(Struct, frozen=True):
    routines: tuple[Routine, ...] = ()
    names: tuple[str, ...] = ()
    """The library functions that it can be."""
    constructs: tuple[Type | Routine, ...] = ()
    guess: str = ""
    """How the routines were chosen, if not by following the code."""
    unbound: bool = False
    """The first argument is the receiver."""
    unimplemented: bool = False
    """The tree declares it, and a framework generates its body, as for a repository."""

    @property
    def open(self) -> bool:
        """Whether it may run code that the tree does not hold."""
        return bool(self.names) or not self.routines or self.guess == BY_NAME


BY_NAME = "by its name alone"
BY_TYPE = "among the implementations of its declared type"
_UNRESOLVED = Targets()


class Calls:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._program = resolver.program
        self._users: dict[Routine, Users] = {}
        self.named = Asked(self._named)
        """The calls of a name, in one file or in all."""
        self.of_members = Asked(self._of_members)
        """A function's calls of what it reads from an object."""

    def targets(self, routine: Routine, at: int) -> Targets:
        """For a `CALL`; or for a `LOAD` or `STORE`, its getters or setters."""
        targets = routine.targets.get(at)
        if targets is None:
            routine.targets[at] = _UNRESOLVED
            node = routine.nodes[at]
            find = self._called if node.form is CALL else self._accessors
            targets = routine.targets[at] = find(routine, node)
        return targets

    def users(self, routine: Routine) -> Users:
        users = self._users.get(routine.base)
        if users is None:
            self._users[routine.base] = Users([], [])
            users = self._users[routine.base] = find_users(self._resolver, routine.base)
        return users

    def _named(self, place: tuple[str, File | None]) -> Sieve:
        name, file = place
        sites = self._program.calls.sites(name, CALL, files=[file] if file else None)
        return Sieve(sites, self._routines)

    def _of_members(self, routine: Routine) -> Sieve:
        nodes = routine.nodes
        calls = (at for at in routine.every(CALL) if nodes[nodes[at].extra].form is LOAD)
        return Sieve((Site(routine, at) for at in calls), self._routines)

    def _routines(self, call: Site) -> Symbols | None:
        targets = self.targets(*call)
        return None if targets is _UNRESOLVED else targets.routines

    def _accessors(self, routine: Routine, node: Node) -> Targets:
        member = Member.GETTER if node.form is LOAD else Member.SETTER
        found = self._resolver.loaded(routine, node) if node.name in self._program.accessors else ()
        return Targets(
            tuple(r for r in found if isinstance(r, Routine) and r.procedure.member is member)
        )

    def _called(self, routine: Routine, node: Node) -> Targets:
        resolver = self._resolver
        receivers: Symbols = ()
        if node.extra == NONE:
            receivers = resolver.resolve(routine, node.args[0])
            callees = self._methods(receivers, node.name)
        else:
            callees = resolver.resolve(routine, node.extra)
        routines: list[Routine] = []
        names: list[str] = []
        constructs: list[Type | Routine] = []
        for callee in callees:
            runs: Symbols = (callee,)
            if isinstance(callee, Type):
                constructs.append(callee)
                runs = self._methods((callee,), CONSTRUCTOR)
            elif isinstance(callee, Instance):
                runs = self._methods((callee,), CALLABLE)
            elif isinstance(callee, Routine) and node.flag:
                constructs.append(callee)
            routines += [symbol for symbol in runs if isinstance(symbol, Routine)]
            names += [symbol for symbol in runs if isinstance(symbol, str)]
        declared = any(target.procedure.abstract for target in routines)
        routines = self._overloads([r for r in routines if not r.procedure.abstract], routine, node)
        guess = BY_TYPE if declared and len(routines) > 1 else ""
        if not routines and not constructs and not declared and node.extra == NONE:
            routines = self._namesakes(routine, node, receivers)
            guess = BY_NAME if routines else ""
        # A table of functions names its targets itself; only inferred ones are bounded.
        most = MOST_TARGETS if node.extra == NONE else len(routines)
        if len(routines) > most:
            resolver.bounds[
                f"A call with over {MOST_TARGETS} targets was followed into that many"
            ] += 1
        unbound = (
            self._program.imports.explicit_receiver
            and not constructs
            and any(isinstance(receiver, Type) for receiver in receivers)
            and all(
                r.procedure.member is Member.PLAIN and r.procedure.cls != NONE for r in routines
            )
        )
        return Targets(
            tuple(routines[:most]),
            tuple(dict.fromkeys(names)),
            tuple(constructs),
            guess,
            unbound,
            declared and not routines and not names,
        )

    def _methods(self, receivers: Symbols, name: str) -> Symbols:
        resolver = self._resolver
        found: list[Symbol] = []
        for receiver in receivers:
            members = resolver.expand(resolver.members.of(receiver, name))
            if isinstance(receiver, Routine) and self._program.imports.overloads:
                # A lambda implements whatever single method its interface has.
                members = (receiver,)
            found += members
        return tuple(found)

    def _overloads(self, routines: list[Routine], caller: Routine, call: Node) -> list[Routine]:
        routines = list(dict.fromkeys(routines))
        if not self._program.imports.overloads:
            return routines
        fitting = [r for r in routines if accepts(r.procedure, call)]
        if len({tuple(slot.type for slot in r.procedure.slots) for r in fitting}) > 1:
            fits = [self._fit(each, caller, call) for each in fitting]
            fitting = [each for each, fit in zip(fitting, fits, strict=True) if fit == max(fits)]
        return fitting or [r for r in routines if r.procedure.node != NONE]

    def _fit(self, overload: Routine, caller: Routine, call: Node) -> int:
        """How many arguments are known to have their parameter's type, less those known not to."""
        score = 0
        for slot, arg in zip(overload.procedure.slots[1:], call.args[1:], strict=False):
            given, wanted = _spelled_type(caller, arg), slot.type.rpartition(".")[2]
            if given == wanted:
                score += 1
            elif given and {given, wanted} & _PLAIN_TYPES and wanted not in ("", "Object"):
                score -= 1
        return score

    def _namesakes(self, caller: Routine, call: Node, receivers: Symbols) -> list[Routine]:
        """The few methods with a distinctive name, for a receiver of unknown class."""
        name, program, libraries = call.name, self._program, self._resolver.libraries
        if name in libraries.methods or name == CONSTRUCTOR or name not in program.functions:
            return []
        if receivers and not (
            _SEVERAL_WORDS.search(name)
            and not any(
                isinstance(symbol, str)
                and (symbol.removesuffix("()") in libraries.known or "." not in symbol)
                for symbol in receivers
            )
        ):
            return []
        found = []
        for namesake in program.functions.routines(name):
            procedure = namesake.procedure
            method = procedure.cls != NONE or procedure.owner or program.imports.prototypes
            fits = len(call.args) <= len(procedure.slots) or procedure.slots[-1].arity != Arity.ONE
            if method and fits and not procedure.abstract and namesake is not caller.base:
                found.append(namesake)
        return self._overloads(found, caller, call) if len(found) <= _FEW_NAMESAKES else []


def _spelled_type(routine: Routine, at: int) -> str:
    """The type that the code itself gives a value, if it does."""
    node = routine.nodes[at]
    if node.form is PHI and node.args and node.args[0] < at:
        return _spelled_type(routine, node.args[0])
    if node.form is CONST and node.value is not None:
        return _TEXT if isinstance(node.value, str) else NUMBER
    if node.form is CONCAT and any(isinstance(routine.nodes[a].value, str) for a in node.args):
        return _TEXT
    name = node.name if node.form is TYPED or (node.flag and node.form is CALL) else ""
    return (routine.procedure.slots[at].type if node.form is PARAM else name).rpartition(".")[2]


def argument_in(targets: Targets, argument: Argument) -> Argument | None:
    """An argument as the callee sees it; None for a receiver that it does not get."""
    if argument.first == 0:
        return None if targets.unbound or targets.constructs else argument
    if targets.unbound and not argument.keyword:
        return Argument(argument.first - 1, argument.last - 1)
    return argument


def arguments_for(call: Site, targets: Targets, callee: Routine, slot: int) -> list[Site]:
    """The nodes that a call passes whole in one slot."""
    node, slots = call.node, callee.procedure.slots
    if slot == 0 and targets.constructs:
        return [call]
    if node.value is None and not targets.unbound and slots[-1].arity is Arity.ONE:
        plain = slot == 0 or all(each.arity is Arity.ONE for each in slots)
        if plain:
            return [call.arg(slot)] if slot < len(node.args) and node.args[slot] != NONE else []
    return [
        call.arg(position)
        for position, arg in enumerate(node.args)
        if arg != NONE
        and not is_spread(node, position)
        and (argument := argument_in(targets, argument_at(node, position)))
        and (slot, "") in slots_for(callee.procedure, argument)
    ]
