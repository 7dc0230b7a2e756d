"""Maven's pom.xml, and Gradle's build scripts, version catalogues and lock files."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from msgspec import Struct

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.core.text import split_lines
from sekterm.lanes.manifests.manifest import Lines, Manifest, from_toml

_ANCESTORS = 8
_LONGEST = 256
_VARIABLE = re.compile(r"\$\{([^${}]+)\}|\$(\w+)")
_EXACT = re.compile(r"\[?(\d[\w.-]*)\]?")
_LOCKED = re.compile(r"([^:\s]+:[^:\s]+):([^=\s]+)(?:=(.*))?")
_BLOCK_COMMENT = re.compile(r"^[ \t]*/\*(?:.*?\*/|.*)", re.DOTALL | re.MULTILINE)
_ASSIGNMENT = re.compile(
    r"""^[ \t]*(?:(?:def|val|var) +)?(?:ext\.)?([\w.]+) *= *['"]?(\d[\w.-]*)['"]? *$""",
    re.MULTILINE,
)
_CONFIGURATION = r"\s*(?:dependencies\s*\{\s*)?(\w+)[ (]+(?:(?:enforcedP|p)latform\()?"
_COORDINATES = re.compile(_CONFIGURATION + r"""['"]([\w.-]+):([\w.-]+)(?::([^'":@]+))?[^'"]*['"]""")
_NAMED = re.compile(
    _CONFIGURATION + r"""group *[:=] *['"]([\w.-]+)['"], *name *[:=] *['"]([\w.-]+)['"]"""
    r"""(?:, *version *[:=] *(?:['"]([^'"]+)|([\w.]+)))?"""
)


class _Library(Struct):
    module: str = ""
    group: str = ""
    name: str = ""
    version: str | dict[str, object] = ""


class _Catalogue(Struct):
    versions: dict[str, str | dict[str, object]] = {}
    libraries: dict[str, str | _Library] = {}


def read_pom(manifest: Manifest) -> Iterator[Package]:
    """Properties and managed versions come from the parents that the tree holds."""
    family = list(_family(manifest))
    own = family[0]
    properties = {
        child.tag.rpartition("}")[2]: (child.text or "").strip()
        for pom in reversed(family)
        for child in pom.iterfind("{*}properties/*")
    }
    for key in ("groupId", "version"):
        inherited = properties[f"project.parent.{key}"] = _text(own, f"parent/{{*}}{key}")
        properties[f"project.{key}"] = _text(own, key) or inherited
    managed = {
        _pom_name(each, properties): _text(each, "version")
        for pom in reversed(family)
        for each in pom.iterfind("{*}dependencyManagement/{*}dependencies/{*}dependency")
    }
    lines = Lines(manifest.text)
    for each in own.iterfind(".//{*}dependencies/{*}dependency"):
        name = _pom_name(each, properties)
        version = _expand(_text(each, "version") or managed.get(name, ""), properties)
        line = lines.of(f">{_text(each, 'artifactId')}</artifactId>")
        yield _package(name, version, line, _text(each, "scope") == "test")


def read_gradle_script(manifest: Manifest) -> Iterator[Package]:
    text = _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), manifest.text)
    files = filter(None, map(manifest.beside, ("../gradle.properties", "gradle.properties")))
    variables = dict(_ASSIGNMENT.findall("\n".join([*(file.text for file in files), text])))
    for number, line in enumerate(split_lines(text), 1):
        found = _COORDINATES.match(line) or _NAMED.match(line)
        if found and found[1] != "exclude":
            wanted = found[4] or (variables.get(found[5], "") if found.lastindex == 5 else "")
            version = _expand(wanted, variables)
            yield _package(f"{found[2]}:{found[3]}", version, number, "test" in found[1].lower())


def read_gradle_lock(manifest: Manifest) -> Iterator[Package]:
    for number, line in enumerate(map(str.strip, split_lines(manifest.text)), 1):
        if found := _LOCKED.fullmatch(line):
            testing = all("test" in each.lower() for each in (found[3] or "").split(","))
            yield _package(found[1], found[2], number, testing)
        elif line and not line.startswith(("#", "empty=")):
            raise ValueError(f"line {number} is not group:name:version")


def read_gradle_catalogue(manifest: Manifest) -> Iterator[Package]:
    catalogue = from_toml(manifest.text, _Catalogue)
    lines = Lines(manifest.text)
    lines.of("[libraries]")
    for alias, library in catalogue.libraries.items():
        if isinstance(library, str):
            group, name, version = [*library.split(":"), "", ""][:3]
            library = _Library(group=group, name=name, version=version)
        wanted = library.version
        if isinstance(wanted, dict) and "ref" in wanted:
            wanted = catalogue.versions.get(str(wanted["ref"]), "")
        if isinstance(wanted, dict):
            wanted = str(wanted.get("strictly") or wanted.get("require") or "")
        name = library.module or f"{library.group}:{library.name}"
        yield _package(name, wanted, lines.of(f"\n{alias}"))


def _family(manifest: Manifest) -> Iterator[Element]:
    pom = manifest.xml()
    yield pom
    for _ in range(_ANCESTORS):
        relative = _text(pom, "parent/{*}relativePath") or ".."
        parent = manifest.beside(relative if relative.endswith(".xml") else f"{relative}/pom.xml")
        wanted = _text(pom, "parent/{*}artifactId")
        if parent is None or _text(pom := parent.xml(), "artifactId") != wanted:
            return
        manifest = parent
        yield pom


def _text(element: Element, path: str) -> str:
    return element.findtext(f"{{*}}{path}", "").strip()


def _pom_name(dependency: Element, properties: Mapping[str, str]) -> str:
    return _expand(f"{_text(dependency, 'groupId')}:{_text(dependency, 'artifactId')}", properties)


def _expand(text: str, variables: Mapping[str, str]) -> str:
    """One property may name another. Rounds and length are bounded, as one may name itself."""
    for _ in range(_ANCESTORS):
        if "$" not in text:
            break
        text = _VARIABLE.sub(
            lambda found: variables.get(found[1] or found[2], found[0])[:_LONGEST], text[:_LONGEST]
        )
    return text[:_LONGEST]


def _package(name: str, wanted: str, line: int, development: bool = False) -> Package:
    exact = _EXACT.fullmatch(wanted)
    return Package(Ecosystem.MAVEN, name, exact[1] if exact else "", line, development)
