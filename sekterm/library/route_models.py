"""How each framework routes and guards requests. docs/routes.md describes each key."""

from functools import cache

import msgspec
import yaml
from msgspec import field

from sekterm.core.vocabulary import Word
from sekterm.library.bundled import bundled
from sekterm.library.model_schema import Entry, Kind, Names


class Duty(Word):
    """What a check in front of a handler is for. A name is tried for each in this order."""

    NOTHING = "nothing"
    CSRF_EXEMPTION = "csrf_exemption"
    CSRF = "csrf"
    THROTTLE = "throttle"
    PUBLIC = "public"
    AUTHORISATION = "authorisation"
    AUTHENTICATION = "authentication"


class Registration(Entry, frozen=True, kw_only=True):
    call: Names = ()
    decorator: Names = ()
    handler: str = "arg[-1]"
    route: str = ""
    method: str = ""
    names: tuple[str, ...] = ()
    actions: dict[str, str] = field(default_factory=dict)
    """A class's methods, each with its HTTP method and the rest of its path."""
    pairs: str = ""
    """The port of a list of paths, each paired with its handler."""


class Link(Entry, frozen=True, kw_only=True):
    """A call that makes a router, or that ties a prefix, checks or another router to one."""

    match: Names
    prefix: str = ""
    guards: Names = ()
    router: str = ""
    parent: str = ""
    scope: str = ""
    include: Names = ()
    """The scope is the first argument of this call."""
    replaces_prefix: bool = False
    path: str = ""
    ordered: bool = False
    everywhere: bool = False


class Modifier(Entry, frozen=True, kw_only=True):
    """A decorator beside a registration, or a call on its result."""

    match: Names
    route: str = ""
    method: str = ""
    guards: Names = ()
    detail: str = ""


class Carrier(Entry, frozen=True, kw_only=True):
    """A call whose arguments are the checks."""

    match: Names
    duty: Duty = Duty.NOTHING


class Default(Entry, frozen=True, kw_only=True):
    """Checks that a class attribute or, without it, a variable of the settings lists."""

    attribute: str = ""
    variable: str = ""
    key: str = ""
    package: str = ""
    duty: Duty = Duty.NOTHING


class Policy(Entry, frozen=True, kw_only=True):
    matchers: tuple[str, ...]
    rest: tuple[str, ...]


class FileRoute(Entry, frozen=True, kw_only=True):
    file: str
    """Its first group is the path."""
    reads: tuple[str, ...] = ()
    """With these, the file itself is the handler, if it reads one of them."""


class Example(Entry, frozen=True, kw_only=True):
    code: str | dict[str, str]
    routes: tuple[str, ...]


class RouteModel(Entry, frozen=True, kw_only=True):
    packages: tuple[str, ...] = ()
    frameworks: dict[str, str] = field(default_factory=dict)
    default_method: str = ""
    optional_slash: bool = False
    needs_csrf: bool = False
    decorators_wrap: bool = False
    registrations: tuple[Registration, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    files: tuple[FileRoute, ...] = ()
    provides: dict[str, tuple[str, ...]] = field(default_factory=dict)
    routers: tuple[Link, ...] = ()
    wrappers: tuple[Link, ...] = ()
    groups: tuple[Link, ...] = ()
    mounts: tuple[Link, ...] = ()
    middleware: tuple[Link, ...] = ()
    controllers: tuple[Link, ...] = ()
    policies: tuple[Policy, ...] = ()
    carriers: tuple[Carrier, ...] = ()
    defaults: tuple[Default, ...] = ()
    hooks: tuple[str, ...] = ()
    checks: dict[Duty, Names] = field(default_factory=dict)
    lookups: tuple[str, ...] = ()
    responses: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()


class Vocabulary(Entry, frozen=True, kw_only=True):
    """Regular expressions for the names that programmers choose, as lower-case words."""

    checks: dict[Duty, str]
    tests: dict[Duty, str]
    enforcing: str
    denial: str
    diversion: str
    client: str
    identity: str
    session: str
    public: str
    administrative: str
    writing: str
    login: str
    password: str
    identifier: str
    owner: str
    account: str
    trace: str
    secret: str
    credential: str
    serialising: str
    describing: str
    submitted: str
    storage: str
    signed_in: str
    limiter: str
    personal: str
    challenge: str
    client_role: str
    csrf_defence: str
    not_login: str
    password_check: str


@cache
def route_models(language: str) -> dict[str, RouteModel]:
    """By framework."""
    paths = sorted((bundled("rules") / "routes" / language).glob("*.yaml"))
    return {path.stem: _read(f"{language}/{path.name}", RouteModel) for path in paths}


@cache
def vocabulary() -> Vocabulary:
    return _read("vocabulary.yaml", Vocabulary)


@cache
def route_rules() -> dict[str, Kind]:
    return _read("rules.yaml", dict[str, Kind])


def _read[T](name: str, record: type[T]) -> T:
    text = (bundled("rules") / "routes" / name).read_bytes()
    return msgspec.convert(yaml.load(text, yaml.CSafeLoader), record)
