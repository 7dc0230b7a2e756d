"""Requirements files, pyproject.toml, and the locks of uv, Poetry, PDM and Pipenv."""

import re
from collections.abc import Iterator

from msgspec import Struct, field

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.core.text import split_lines
from sekterm.lanes.manifests.manifest import Lines, Manifest, from_json, from_toml

_REQUIREMENT = re.compile(
    r"([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?\s*+(?:\(?\s*+([<>=!~][^;]*+)|@.*|;.*|$)"
)
_PIN = re.compile(r"(?:^|,)\s*+===?\s*+([\w.!+-]++)\s*+(?:[,)]|$)")
_AFTER_REQUIREMENT = re.compile(r"(?:^|\s)(?:#|--?[a-z]).*|\\$")
_LOCATION = re.compile(r"[\w+]+://|[.~/$]|[\w.:-]*[/\\]")
# Each artifact's URL and hash: nine tenths of a lock, and slow in a TOML parser.
_ARTIFACTS = re.compile(r"^(?: +\{ ?(?:url|file|name) = .*\},|sdist = \{.*\})$", re.MULTILINE)


class _Locked(Struct):
    name: str
    version: str = ""
    source: dict[str, object] = {}
    directory: dict[str, object] | None = None

    @property
    def is_local(self) -> bool:
        kinds = {*self.source, str(self.source.get("type"))}
        return self.directory is not None or bool(kinds & {"editable", "virtual", "directory"})


class _Lock(Struct):
    package: list[_Locked] = []
    packages: list[_Locked] = []


class _Pinned(Struct):
    version: str = ""


class _PipfileLock(Struct):
    default: dict[str, _Pinned] = {}
    develop: dict[str, _Pinned] = {}


class _PoetryGroup(Struct):
    dependencies: dict[str, object] = {}


class _Poetry(_PoetryGroup, rename="kebab"):
    dev_dependencies: dict[str, object] = {}
    group: dict[str, _PoetryGroup] = {}


class _Tools(Struct):
    poetry: _Poetry = field(default_factory=_Poetry)


class _Project(Struct, rename="kebab"):
    dependencies: list[str] = []
    optional_dependencies: dict[str, list[str]] = {}


class _Pyproject(Struct, rename="kebab"):
    project: _Project = field(default_factory=_Project)
    dependency_groups: dict[str, list[object]] = {}
    tool: _Tools = field(default_factory=_Tools)


class _Pipfile(Struct, rename="kebab"):
    packages: dict[str, object] = {}
    dev_packages: dict[str, object] = {}


def read_requirements(manifest: Manifest) -> Iterator[Package]:
    """A line that is no requirement is given as unpinned, so that coverage names it."""
    for number, line in enumerate(split_lines(manifest.text), 1):
        line = _AFTER_REQUIREMENT.sub("", line.strip()).strip()
        if line and not line.startswith("."):
            yield _requirement(line, number)


def read_lock(manifest: Manifest) -> Iterator[Package]:
    lock = from_toml(_ARTIFACTS.sub("", manifest.text), _Lock)
    lines = Lines(manifest.text)
    for each in lock.package + lock.packages:
        line = lines.of(f'\nname = "{each.name}"')
        if not each.is_local:
            yield Package(Ecosystem.PYPI, each.name, each.version, line)


def read_pipfile_lock(manifest: Manifest) -> Iterator[Package]:
    lock = from_json(manifest.text, _PipfileLock)
    lines = Lines(manifest.text)
    for development, section in ((False, lock.default), (True, lock.develop)):
        for name, pinned in section.items():
            line = lines.of(f'"{name}":')
            yield Package(Ecosystem.PYPI, name, _pin(pinned.version), line, development)


def read_pipfile(manifest: Manifest) -> Iterator[Package]:
    pipfile = from_toml(manifest.text, _Pipfile)
    lines = Lines(manifest.text)
    yield from _table(pipfile.packages, lines, False)
    yield from _table(pipfile.dev_packages, lines, True)


def read_pyproject(manifest: Manifest) -> Iterator[Package]:
    file = from_toml(manifest.text, _Pyproject)
    lines = Lines(manifest.text)
    for listed in (file.project.dependencies, *file.project.optional_dependencies.values()):
        for requirement in listed:
            yield _requirement(requirement, lines.of(requirement))
    for group in file.dependency_groups.values():
        for entry in group:
            if isinstance(entry, str):
                yield _requirement(entry, lines.of(entry), development=True)
    poetry = file.tool.poetry
    yield from _table(poetry.dependencies, lines, False)
    for table in (poetry.dev_dependencies, *(each.dependencies for each in poetry.group.values())):
        yield from _table(table, lines, True)


def _table(table: dict[str, object], lines: Lines, development: bool) -> Iterator[Package]:
    """Poetry's and Pipenv's `name = "constraint"`, where a bare version is exact."""
    for name, entry in table.items():
        wanted = str(entry.get("version", "") if isinstance(entry, dict) else entry)
        if name != "python":
            version = _pin(f"=={wanted}" if wanted[:1].isdigit() else wanted)
            yield Package(Ecosystem.PYPI, name, version, lines.of(f"\n{name} "), development)


def _requirement(text: str, line: int, development: bool = False) -> Package:
    match = None if _LOCATION.match(text) else _REQUIREMENT.match(text.strip())
    # A URL may carry a password, so it is never repeated.
    name = match[1] if match else f"the entry on line {line}"
    return Package(Ecosystem.PYPI, name, _pin(match and match[2]), line, development)


def _pin(constraint: str | None) -> str:
    match = _PIN.search(constraint or "")
    return match[1] if match else ""
