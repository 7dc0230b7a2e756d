"""CycloneDX bills of materials, in JSON and XML."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec import Struct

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


class _Component(Struct):
    purl: str | None = None
    version: str | None = None
    components: "list[_Component] | None" = None


def read_cyclonedx(manifest: Manifest) -> Iterator[Package]:
    if "cyclonedx" not in manifest.text.lower():
        return
    if manifest.text.lstrip().startswith("<"):
        listed = manifest.xml().iterfind("{*}components//{*}component")
        components = [
            _Component(each.findtext("{*}purl"), each.findtext("{*}version")) for each in listed
        ]
    else:
        components = list(_flatten(from_json(manifest.text, _Component)))
    lines = Lines(manifest.text)
    for component in components:
        purl = _PURL.match((component.purl or "").strip())
        if purl and (ecosystem := _TYPES.get(purl[1].lower())):
            name = unquote(purl[2]).replace("/", ":" if ecosystem is Ecosystem.MAVEN else "/")
            version = unquote(purl[3] or component.version or "").removeprefix("v")
            yield Package(ecosystem, name, version, lines.of(purl[0]))


def _flatten(parent: _Component) -> Iterator[_Component]:
    for component in parent.components or ():
        yield component
        yield from _flatten(component)
