"""Where a function is called, or handed to a library: found by name, confirmed by resolving."""

from typing import TYPE_CHECKING, NamedTuple

from sekterm.graph.arguments import argument_at, slots_for
from sekterm.graph.files import File
from sekterm.graph.program import closure_site
from sekterm.graph.routines import Routine, Site
from sekterm.graph.sieve import Sieve
from sekterm.graph.symbols import Symbol, Type
from sekterm.ir.instructions import ANY, CALLABLE, CONSTRUCTOR, END, Member
from sekterm.ir.units import BUILD, CALL, EXPORT, LOAD, OP, PHI, RETURN, STORE, TYPED

if TYPE_CHECKING:
    from sekterm.graph.resolver import Resolver

_MOST_STEPS = 200
_FEW_CALLS = 60
_FEW_READS = 24
_FEW_RENAMES = 8
_NARROWED = "Calls of a much-used method name were looked for only near the method's class"


class Users(NamedTuple):
    calls: list[Site]
    callbacks: list[tuple[Site, int]]
    """Calls of code outside the tree, each with the position at which it gets the function."""


def find_users(resolver: Resolver, routine: Routine) -> Users:
    procedure, program = routine.procedure, resolver.program
    search = _Search(resolver, routine)
    if procedure.member >= Member.GETTER:
        getter = procedure.member is Member.GETTER
        search.calls += (program.loads if getter else program.stores)(procedure.name)
    elif procedure.name in (CONSTRUCTOR, CALLABLE) and (
        cls := resolver.hierarchy.class_of(routine)
    ):
        search.name(procedure.name)
        for each in (cls, *resolver.hierarchy.descendants(cls)):
            search.values.append(each)
            search.follow(Site(each.home, each.record.node))
    else:
        search.name(procedure.name)
        if site := closure_site(routine):
            search.follow(site)
    calls: list[Site] = []
    for possible in dict.fromkeys(search.calls):
        if isinstance(possible, Sieve):
            calls += possible.sites([routine])
        elif routine in resolver.calls.targets(*possible).routines:
            calls.append(possible)
    return Users(list(dict.fromkeys(calls)), list(dict.fromkeys(search.callbacks)))


class _Search:
    """Follows a function as a value, to gather the calls that might be of it."""

    def __init__(self, resolver: Resolver, routine: Routine) -> None:
        self.resolver = resolver
        self.program = resolver.program
        self.routine = routine
        self.values: list[Symbol] = [routine]
        self.calls: list[Site | Sieve] = []
        self.callbacks: list[tuple[Site, int]] = []
        self._seen: set[Site | str] = set()

    def name(self, name: str) -> None:
        program = self.program
        if not name or name in self._seen:
            return
        self._seen.add(name)
        common = program.calls.more_than(name, _FEW_CALLS) and program.functions.more_than(name, 1)
        likely = self._likely_files() if common else None
        named = self.resolver.calls.named
        self.calls += [named[name, file] for file in likely] if likely else [named[name, None]]
        near = self.routine.file if program.reads.more_than(name, _FEW_READS) else None
        for site in self.resolver.reads[name, near].sites(self.values):
            self.follow(site)
        if len(renames := program.renames[name]) <= _FEW_RENAMES:
            for alias in renames:
                self.name(alias)

    def _likely_files(self) -> list[File] | None:
        """For a method with a common name: the files that mention its class, or one related."""
        hierarchy, program = self.resolver.hierarchy, self.program
        cls = hierarchy.class_of(self.routine)
        if cls is None or self.routine.procedure.name == CALLABLE:
            return None
        self.resolver.bounds[_NARROWED] += 1
        family = [c for c in hierarchy.lineage(cls) if isinstance(c, Type)]
        files = [each.file for each in (*family, *hierarchy.descendants(cls))]
        files += program.reads.files(cls.record.name)
        for each in family[1:]:
            if any(
                method.procedure.abstract
                for method in hierarchy.inherited(each, self.routine.procedure.name)
            ):
                files += program.reads.files(each.record.name)
        return list(dict.fromkeys(files))

    def _follow_if_same(self, site: Site) -> None:
        if site not in self._seen and any(s in self.values for s in self.resolver.resolve(*site)):
            self.follow(site)

    def follow(self, site: Site) -> None:
        if site in self._seen or len(self._seen) > _MOST_STEPS:
            return
        self._seen.add(site)
        routine, at = site
        for index in routine.uses[at]:
            user, node = Site(routine, index), routine.nodes[index]
            if node.form in (PHI, TYPED, OP):
                self.follow(user)
            elif node.form is CALL:
                self._passed(user, at)
            elif node.form is EXPORT:
                self._exported(user)
            elif node.form is RETURN:
                for call in self.resolver.calls.users(routine).calls:
                    self.follow(call)
            elif node.form is LOAD:
                self._follow_if_same(user)
            elif node.form is STORE and node.args[1] == at:
                self._kept(user, node.name)
            elif node.form is BUILD:
                self._kept(user, node.value[node.args.index(at)])

    def _exported(self, export: Site) -> None:
        name = export.node.name
        if name == self.program.imports.exports:
            self._imported(export)
            return
        cell = self.program.cell_written(export.routine, name)
        if cell.owner.index == 0:
            self.name(name)
        else:
            for reader in self.program.readers(cell):
                self.follow(reader)

    def _imported(self, site: Site) -> None:
        for importer in self.program.importers.get(site.routine.file.path, ()):
            self.follow(importer)

    def _kept(self, site: Site, key: str) -> None:
        if key == "default":
            self._imported(site)
        elif key not in (ANY, END) and not key.isdigit():
            self.name(key)
        # A table of functions is called through a computed key, or an element of it is.
        calls = self.resolver.calls
        self.calls += (calls.named["", site.routine.file], calls.of_members[site.routine])

    def _passed(self, call: Site, value: int) -> None:
        node = call.node
        if value in (node.extra, node.args[0]):
            self.calls.append(call)
        if value not in node.args[1:]:
            return
        position = node.args.index(value, 1)
        targets = self.resolver.calls.targets(*call)
        if targets.open:
            self.callbacks.append((call, position))
            if not self.resolver.libraries.wrappers.isdisjoint(targets.names):
                self.follow(call)
        for target in targets.routines:
            for slot, _ in slots_for(target.procedure, argument_at(node, position)):
                self.follow(Site(target, slot))
