"""Requirements files, pyproject.toml, and the locks of uv, Poetry, PDM and Pipenv."""

import re
from collections.abc import Iterator

from msgspec import Raw, Struct, field, json
from msgspec.structs import replace

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.core.text import split_lines
from sekterm.lanes.manifests.formats import format_of
from sekterm.lanes.manifests.manifest import Lines, Manifest, from_json, from_toml

_REQUIREMENT = re.compile(
    r"([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\])?\s*+(?:\(?\s*+([<>=!~][^;]*+)|@.*|;.*|$)"
)
_PIN = re.compile(r"(?:^|,)\s*+===?\s*+([\w.!+-]++)\s*+(?:[,)]|$)")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_OPTIONS = re.compile(r"(?:^|\s)--?[A-Za-z].*")
_EDITABLE = re.compile(r"^(?:-e|--editable)[\s=]*")
_INCLUDE = re.compile(r"(?:-[rc]|--(?:requirement|constraint))[\s=]*(.+)")
_MOST_INCLUDES = 64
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
    return _requirements(manifest, [manifest.path])


def read_lock(manifest: Manifest) -> Iterator[Package]:
    lock = from_toml(_ARTIFACTS.sub("", manifest.text), _Lock)
    lines = Lines(manifest.text)
    for each in lock.package + lock.packages:
        line = lines.of(f'\nname = "{each.name}"')
        if not each.is_local:
            yield Package(Ecosystem.PYPI, each.name, each.version, line)


def read_pipfile_lock(manifest: Manifest) -> Iterator[Package]:
    """Beside `default` and `develop`, a project may have categories of its own."""
    lock = from_json(manifest.text, dict[str, Raw])
    lock.pop("_meta", None)
    lines = Lines(manifest.text)
    for category, section in lock.items():
        for name, pinned in json.decode(section, type=dict[str, _Pinned]).items():
            line = lines.of(f'"{name}":')
            yield Package(Ecosystem.PYPI, name, _pin(pinned.version), line, category == "develop")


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


def _requirements(manifest: Manifest, seen: list[str]) -> Iterator[Package]:
    for number, line in _joined_lines(manifest.text):
        if include := _INCLUDE.fullmatch(line):
            yield from _included(manifest, include[1].strip("'\""), number, seen)
        elif (text := _OPTIONS.sub("", _EDITABLE.sub("", line))) and not text.startswith("."):
            yield _requirement(text, number)


def _included(parent: Manifest, path: str, line: int, seen: list[str]) -> Iterator[Package]:
    """A file that its name does not give away as a manifest counts at the line that includes it."""
    manifest = parent.beside(path) if len(seen) <= _MOST_INCLUDES else None
    if manifest is None:
        yield _requirement("", line)
        return
    seen.append(manifest.path)
    if seen.count(manifest.path) == 1 and format_of(manifest.path) is None:
        yield from (replace(each, line=line) for each in _requirements(manifest, seen))


def _joined_lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments. A line that ends in a backslash goes on in the next."""
    parts = []
    for number, line in enumerate([*split_lines(text), ""], 1):
        line = _COMMENT.sub("", line).rstrip()
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            yield number - len(parts) + 1, "".join(parts).strip()
            parts.clear()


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
