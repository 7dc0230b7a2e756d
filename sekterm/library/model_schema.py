"""The format of library models. docs/flow-models.md describes each key."""

from typing import Literal

from msgspec import Struct, field

from sekterm.core.vocabulary import Confidence, Severity, Threat

type Names = str | tuple[str, ...]
type Conditions = dict[str, str | int | bool]
type FrontEnd = Literal["python", "javascript", "java", "go", "php"]
type SequenceChange = Literal[
    "new", "remove", "remove_first", "remove_last", "insert_first", "clear", "reorder", "delete"
]


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    pass


class Kind(Entry, frozen=True, kw_only=True):
    title: str
    titles: dict[Threat, str] = {}
    cwe: int
    severity: Severity
    reason: str = ""
    fix: str = ""
    threats: tuple[Threat, ...] = tuple(Threat)
    always: tuple[Threat, ...] = ()
    characters: str = ""
    quote: str = ""
    """Replacing this character alone is the usual way to escape a value."""
    joined: tuple[Threat, ...] = ()
    """These cause it only after other text: a caller who gives all of it is meant to choose."""
    needs_object: tuple[FrontEnd, ...] = ()
    """In these languages text cannot cause it."""
    guessed: bool = True
    """Whether a flow that rests on a guess is worth a look."""
    fixed_by: str = ""
    ended_by: str = ""
    """An element of a list after which no element can cause it."""
    markers: tuple[str, ...] = ()
    """A payload is one of these, so a check that refuses the first clears the kind."""
    part_of: str = ""
    """A wider kind: whatever clears that one clears this one."""
    whole_input: bool = False
    """Only the input as a whole causes it, not one named field of it."""
    numbers: bool = False
    """A number can cause it too."""


class CallModel(Entry, frozen=True, kw_only=True):
    match: Names = ()
    when: Conditions = {}
    unless: Conditions = {}


class Source(CallModel, frozen=True, kw_only=True):
    annotation: Names = ()
    threat: Threat = Threat.REMOTE
    at: str = "return"
    kinds: tuple[str, ...] = ()
    unless_route_fixed: bool = False


class Sink(CallModel, frozen=True, kw_only=True):
    kind: str
    at: Names = "arg[1]"
    unless_near: str = ""
    unless_in_file: str = ""
    if_in_file: str = ""
    confidence: Confidence = Confidence.HIGH


class Sanitizer(CallModel, frozen=True, kw_only=True):
    clears: Names = ()
    strips: str = ""
    at: str = ""


class Propagator(CallModel, frozen=True, kw_only=True):
    origin: Names = field(name="from", default=())
    to: Names = "return"
    text: bool = False
    template: str = ""


class SequenceModel(CallModel, frozen=True, kw_only=True):
    does: SequenceChange
    at: str = "arg[1]"


class Guard(CallModel, frozen=True, kw_only=True):
    at: str = "arg[1]"
    clears: Names = ()
    passes: bool = True
    equals: int | None = None
    compared: bool = False
    after: Literal["", "normalized"] = ""
    pattern: str = ""
    anchored: Literal["", "start", "both"] = ""


class Assertion(Guard, frozen=True, kw_only=True):
    """A guard that passes by returning, and otherwise throws."""


class Part(Entry, frozen=True, kw_only=True):
    match: Names
    clears: Names


class Render(CallModel, frozen=True, kw_only=True):
    template: str = "arg[1]"
    context: Names = "arg[2]"


class Setting(CallModel, frozen=True, kw_only=True):
    kind: str


class EntryPoint(Entry, frozen=True, kw_only=True):
    decorator: Names = ()
    call: Names = ()
    base: Names = ()
    shape: tuple[str, ...] = ()
    file: str = ""
    openapi: bool = False
    handler: str = "arg[*]"
    names: tuple[str, ...] = ()
    params: tuple[str, ...] = ()
    taints: str = ""
    skips: Names = ()
    threat: Threat = Threat.REMOTE
    returns: str = ""
    returns_with: Names = ()
    returns_unless: str = ""
    returns_after: str = ""
    route: str = ""
    method: str = ""


class ModelFile(Entry, frozen=True, kw_only=True):
    language: FrontEnd | None = None
    packages: tuple[str, ...] = ()
    frameworks: tuple[str, ...] = ()
    kinds: dict[str, Kind] = {}
    types: dict[str, Names] = {}
    sources: tuple[Source, ...] = ()
    sinks: tuple[Sink, ...] = ()
    sanitizers: tuple[Sanitizer, ...] = ()
    numbers: tuple[str, ...] = ()
    normalizers: tuple[str, ...] = ()
    propagators: tuple[Propagator, ...] = ()
    sequences: tuple[SequenceModel, ...] = ()
    guards: tuple[Guard, ...] = ()
    asserts: tuple[Assertion, ...] = ()
    parts: tuple[Part, ...] = ()
    conversions: tuple[str, ...] = ()
    callbacks: tuple[str, ...] = ()
    importers: tuple[str, ...] = ()
    wrappers: tuple[str, ...] = ()
    renders: tuple[Render, ...] = ()
    exits: tuple[str, ...] = ()
    entrypoints: tuple[EntryPoint, ...] = ()
    settings: tuple[Setting, ...] = ()
    properties: tuple[str, ...] = ()
    examples: tuple[str | dict[str, str], ...] = ()


def listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names
