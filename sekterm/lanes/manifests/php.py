"""composer.lock."""

from collections.abc import Iterator

from msgspec import Struct

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.lanes.manifests.manifest import Lines, Manifest, from_json


class _Locked(Struct):
    name: str
    version: str = ""
    autoload: dict[str, object] | list[object] = []


class _Lock(Struct, rename="kebab"):
    packages: list[_Locked]
    packages_dev: list[_Locked] | None = None


def read_composer_lock(manifest: Manifest) -> Iterator[Package]:
    lock = from_json(manifest.text, _Lock)
    lines = Lines(manifest.text)
    for development, section in ((False, lock.packages), (True, lock.packages_dev or [])):
        for each in section:
            is_branch = each.version.startswith("dev-") or each.version.endswith("-dev")
            version = "" if is_branch else each.version.removeprefix("v")
            line = lines.of(f'"name": "{each.name}"')
            yield Package(
                Ecosystem.PACKAGIST, each.name, version, line, development, _namespaces(each)
            )


def _namespaces(locked: _Locked) -> tuple[str, ...]:
    autoload = locked.autoload if isinstance(locked.autoload, dict) else {}
    tables = (autoload.get("psr-4"), autoload.get("psr-0"))
    return tuple(name for table in tables if isinstance(table, dict) for name in table if name)
