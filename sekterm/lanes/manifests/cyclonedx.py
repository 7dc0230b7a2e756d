"""CycloneDX bills of materials, in JSON and XML."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec import Struct, convert

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.lanes.manifests.manifest import Lines, Manifest, from_json

_TYPES = {
    "pypi": Ecosystem.PYPI,
    "npm": Ecosystem.NPM,
    "maven": Ecosystem.MAVEN,
    "golang": Ecosystem.GO,
    "composer": Ecosystem.PACKAGIST,
    "cargo": Ecosystem.CRATES,
    "gem": Ecosystem.RUBYGEMS,
    "nuget": Ecosystem.NUGET,
}
_PURL = re.compile(r"pkg:/*+(\w++)/(@?[^@?#]++)(?:@([^?#]++))?")
_PREFIX = re.compile(r"^(?:v|go)(?=\d)")
_TAGS = ("purl", "name", "version", "scope")


class _Component(Struct):
    purl: str | None = None
    name: str | None = None
    version: str | None = None
    scope: str | None = None
    components: list[_Component] | None = None


class _Bill(Struct):
    components: list[_Component] | None = None


def read_cyclonedx(manifest: Manifest) -> Iterator[Package]:
    """A file of such a name may be about anything. Only another bill of materials is a gap."""
    if "spdxVersion" in manifest.text:
        raise ValueError("it is SPDX. Export it as CycloneDX")
    if not manifest.text.strip():
        raise ValueError("it is empty")
    if "cyclonedx" not in manifest.text.lower():
        return
    if manifest.text.lstrip().startswith("<"):
        components = [
            convert({tag: each.findtext(f"{{*}}{tag}") for tag in _TAGS}, _Component)
            for each in manifest.xml().iterfind("{*}components//{*}component")
        ]
    else:
        components = list(_flatten(from_json(manifest.text, _Bill)))
    lines = Lines(manifest.text)
    for component in components:
        purl = _PURL.match((component.purl or "").strip())
        if purl and (ecosystem := _TYPES.get(purl[1].lower())):
            name = _name(ecosystem, unquote(purl[2]), component.name or "")
            version = _PREFIX.sub("", unquote(purl[3] or component.version or ""))
            line = lines.of(purl[0])
            yield Package(ecosystem, name, version, line, component.scope == "excluded")


def _name(ecosystem: Ecosystem, in_purl: str, given: str) -> str:
    """A Go module's purl may be in lower case, or leave the end of the path to its subpath."""
    if ecosystem is Ecosystem.GO and given.lower().startswith(in_purl.lower()):
        return given
    return in_purl.replace("/", ":") if ecosystem is Ecosystem.MAVEN else in_purl


def _flatten(parent: _Bill | _Component) -> Iterator[_Component]:
    for component in parent.components or ():
        yield component
        yield from _flatten(component)
