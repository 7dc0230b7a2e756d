"""Cargo.lock."""

from collections.abc import Iterator

from msgspec import Struct

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.lanes.manifests.manifest import Lines, Manifest, from_toml


class _Locked(Struct):
    name: str
    version: str
    source: str = ""
    """Empty for a crate of the tree itself."""


class _Lock(Struct):
    package: list[_Locked] = []


def read_cargo_lock(manifest: Manifest) -> Iterator[Package]:
    lines = Lines(manifest.text)
    for each in from_toml(manifest.text, _Lock).package:
        line = lines.of(f'\nname = "{each.name}"')
        if each.source:
            yield Package(Ecosystem.CRATES, each.name, each.version, line)
