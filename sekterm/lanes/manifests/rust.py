"""Cargo.lock."""

import tomllib
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.lanes.manifests.manifest import Lines, Manifest


class _Locked(Struct):
    name: str
    version: str
    source: str = ""
    """Empty for a crate of the tree itself."""


class _Lock(Struct):
    package: list[_Locked] = []


def read_cargo_lock(manifest: Manifest) -> Iterator[Package]:
    lines = Lines(manifest.text)
    for each in msgspec.convert(tomllib.loads(manifest.text), _Lock).package:
        line = lines.of(f'\nname = "{each.name}"')
        if each.source:
            yield Package(Ecosystem.CRATES, each.name, each.version, line)
