"""The models of one language, indexed by the names that they match."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from pathlib import Path

from sekterm.core.errors import InputError
from sekterm.core.lessons import Lesson, LessonKind
from sekterm.graph.routines import Routine
from sekterm.graph.symbols import ELEMENT, Libraries
from sekterm.ir.instructions import CONSTRUCTOR
from sekterm.library import model_schema as schema
from sekterm.library.model_schema import ModelFile, Names, listed
from sekterm.library.models import Model
from sekterm.taint.kinds import EVERY_KIND, Kinds
from sekterm.taint.ports import condition_port, port

BY_NAME = "*."
_BRACES = re.compile(r"\{([^{}]*)\}")


class Trait(IntEnum):
    NUMBER = auto()
    NORMALIZES = auto()
    CONVERTS = auto()
    EXITS = auto()
    READS_PROPERTY = auto()


type Behaviour = schema.CallModel | schema.Part | Trait


def spellings(names: Names) -> Iterator[str]:
    """Each name in full, as the resolver writes it."""
    for name in listed(names):
        if braces := _BRACES.search(name):
            before, after = name[: braces.start()], name[braces.end() :]
            yield from spellings(
                tuple(before + part.strip() + after for part in braces[1].split(","))
            )
        else:
            yield name.replace(ELEMENT, "." + ELEMENT).replace("..", ".").replace("().", ".")


def last_name(name: str) -> str:
    return name.removesuffix("()").rpartition(".")[2].rpartition(":")[2]


class Catalog:
    def __init__(
        self, language: str, models: Sequence[Model], lessons: Iterable[Lesson] = ()
    ) -> None:
        self.faults: list[str] = []
        self.files = self._sound([*models, *_lesson_models(lessons)])
        self.kinds = Kinds(
            {n: k for file in self.files for n, k in file.content.kinds.items()}, language
        )
        self.behaviours: dict[str, list[Behaviour]] = {}
        self.own: dict[str, list[tuple[str, Behaviour]]] = {}
        """By last name: the auditor's models, which may also name the tree's own functions."""
        for file in self.files:
            for names, behaviour in _behaviours(file.content):
                for name in spellings(names):
                    self.behaviours.setdefault(name, []).append(behaviour)
                    if file.own:
                        self.own.setdefault(last_name(name), []).append((name, behaviour))
        self.entrypoints = [entry for file in self.files for entry in file.content.entrypoints]
        self.callbacks = {name for file in self.files for name in file.content.callbacks}
        self.libraries = self._libraries()

    def _sound(self, models: Sequence[Model]) -> list[Model]:
        kinds = {name for model in models for name in model.content.kinds}
        sound = []
        for model in models:
            try:
                if model.own:
                    check(model.content, kinds)
                sound.append(model)
            except InputError as error:
                self.faults.append(f"The model {model.path} was left out: {error}.")
        return sound

    def _libraries(self) -> Libraries:
        direct: dict[str, list[str]] = {}
        wrappers: list[str] = []
        for file in self.files:
            wrappers += spellings(file.content.wrappers)
            for name, others in file.content.types.items():
                for other in spellings(others):
                    direct.setdefault(other, []).extend(spellings(name))
        aliases = {}
        for name in [*direct, *(f"{name}()" for name in direct if not name.endswith("()"))]:
            names = [name]
            for each in names:
                more = [*direct.get(each, ()), *direct.get(each.removesuffix("()"), ())]
                names += [other for other in dict.fromkeys(more) if other not in names]
            aliases[name] = tuple(names)
        modelled = [*self.behaviours, *direct, *wrappers]
        modelled += [name for names in direct.values() for name in names]
        for entry in self.entrypoints:
            modelled += spellings(
                (*listed(entry.decorator), *listed(entry.call), *listed(entry.base))
            )
            modelled += spellings((*listed(entry.skips), *listed(entry.returns_with)))
        for file in self.files:
            modelled += [n for source in file.content.sources for n in spellings(source.annotation)]
        importers = (name for file in self.files for name in spellings(file.content.importers))
        known = set()
        for name in modelled:
            name = name.removesuffix("()")
            while name and name not in known:
                known.add(name)
                name = name.rpartition(".")[0]
        methods = (name[2:] for name in self.behaviours if name.startswith(BY_NAME))
        return Libraries(
            aliases, frozenset(known), frozenset(wrappers), frozenset(importers), frozenset(methods)
        )

    def exact(self, names: Iterable[str]) -> list[Behaviour]:
        return [behaviour for name in names for behaviour in self.behaviours.get(name, ())]

    def of_every_member(self, names: Iterable[str]) -> list[Behaviour]:
        return self.exact(name.rpartition(".")[0] + ".*" for name in names if "." in name)

    def by_name(self, name: str) -> list[Behaviour]:
        return self.behaviours.get(BY_NAME + name, [])

    def of_routine(self, routine: Routine) -> list[Behaviour]:
        """The auditor's models that name a function of the tree."""
        if not self.own:
            return []
        qualified = routine.procedure.qualified.removesuffix(f".{CONSTRUCTOR}")
        module = routine.file.path.rpartition(".")[0].replace("/", ".")
        dotted = (f".{module}.{qualified}", f".{routine.file.outline.namespace}.{qualified}")
        return [
            behaviour
            for name, behaviour in self.own.get(last_name(qualified), ())
            if name == f"{routine.file.path}:{qualified}"
            or any(
                full.endswith(name[1:] if name.startswith(BY_NAME) else f".{name}")
                for full in dotted
            )
        ]


def _behaviours(file: ModelFile) -> Iterator[tuple[Names, Behaviour]]:
    for section in (
        file.sources, file.sinks, file.sanitizers, file.propagators, file.sequences,
        file.guards, file.asserts, file.settings, file.renders, file.parts,
    ):  # fmt: skip
        yield from ((entry.match, entry) for entry in section)
    yield file.numbers, Trait.NUMBER
    yield file.normalizers, Trait.NORMALIZES
    yield file.conversions, Trait.CONVERTS
    yield file.exits, Trait.EXITS
    yield file.properties, Trait.READS_PROPERTY


def check(file: ModelFile, kinds: set[str]) -> None:
    """Raise InputError for what the schema alone cannot catch."""
    named: list[str] = []
    ports: list[str] = []
    patterns = [kind.fixed_by for kind in file.kinds.values()]
    for _, entry in _behaviours(file):
        for field in ("kind", "kinds", "clears"):
            named += listed(getattr(entry, field, ()))
        for field in ("at", "origin", "to", "strips", "pattern", "template", "context"):
            ports += listed(getattr(entry, field, ()))
        patterns += [
            getattr(entry, field, "") for field in ("unless_near", "unless_in_file", "if_in_file")
        ]
        if isinstance(entry, schema.CallModel):
            for key, value in (*entry.when.items(), *entry.unless.items()):
                condition_port(key)
                patterns.append(str(value))
    for start in file.entrypoints:
        named.append(start.returns)
        ports += [start.handler, start.taints, start.route]
        patterns += [start.file, start.returns_after, start.returns_unless, *start.shape]
    for text in filter(None, ports):
        port(text)
    if unknown := set(named) - kinds - {"", EVERY_KIND}:
        raise InputError(
            f"`{min(unknown)}` is not a kind; the kinds are {', '.join(sorted(kinds))}"
        )
    for pattern in patterns:
        try:
            re.compile(pattern)
        except re.error as error:
            raise InputError(f"`{pattern}` is not a regular expression: {error}") from None


def _lesson_models(lessons: Iterable[Lesson]) -> Iterator[Model]:
    for lesson in lessons:
        match, at = lesson.target, f"arg[{lesson.argument or '*'}]"
        if lesson.kind is LessonKind.SOURCE:
            content = ModelFile(sources=(schema.Source(match=match, kinds=lesson.kinds),))
        elif lesson.kind is LessonKind.SINK:
            sinks = (schema.Sink(match=match, at=at, kind=kind) for kind in lesson.kinds)
            content = ModelFile(sinks=tuple(sinks))
        elif lesson.kind is LessonKind.SANITISER:
            clears = lesson.kinds or EVERY_KIND
            content = ModelFile(
                sanitizers=(schema.Sanitizer(match=match, clears=clears),),
                guards=(schema.Guard(match=match, at="arg[*]", clears=clears),),
            )
        else:
            continue
        yield Model(Path(f"for the lesson on {match}"), content, own=True)
