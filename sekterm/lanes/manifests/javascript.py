"""package.json, and the locks of npm, pnpm, Yarn and Bun."""

import re
from collections.abc import Iterator

from msgspec import Struct

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.core.text import split_lines
from sekterm.lanes.manifests.manifest import Lines, Manifest, from_json

_EXACT = re.compile(r"=?v?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)")
_LOCAL = ("workspace:", "file:", "link:", "portal:")
# `/name/1.0.0_peer` in pnpm 5, `/name@1.0.0(peer)` in 6, and the same with no slash in 9.
# Another registry's host may stand before the first slash.
_PNPM_KEY = re.compile(r"(?:[^/@]*/)?((?:@[^/@]+/)?[^/@\s]+)[/@](\d[^\s_(]*|[a-z+]+:.*)(?:[_(].*)?")
_PNPM_FIELD = re.compile(r"""    (name|version|dev): ['"]?([^'"]+)['"]?""")
_BUN_ENTRY = re.compile(r'":\s*\[\s*"(@?[^"@]+@[^"]*)"')
_YARN_VERSION = re.compile(r'  "?version"?:? "?([^"]+)"?')


class _Installed(Struct):
    name: str = ""
    version: str = ""
    dev: bool = False
    link: bool = False


class _Nested(Struct):
    version: str = ""
    dev: bool = False
    dependencies: dict[str, _Nested] = {}


class _NpmLock(Struct):
    packages: dict[str, _Installed] | None = None
    dependencies: dict[str, _Nested] = {}


class _PackageJson(Struct, rename="camel"):
    dependencies: dict[str, str] | None = None
    optional_dependencies: dict[str, str] | None = None
    dev_dependencies: dict[str, str] | None = None


def read_package_json(manifest: Manifest) -> Iterator[Package]:
    file = from_json(manifest.text, _PackageJson)
    lines = Lines(manifest.text)
    for section in (file.dependencies, file.optional_dependencies, file.dev_dependencies):
        for name, wanted in (section or {}).items():
            if not wanted.startswith(_LOCAL):
                yield _package(
                    name, wanted, lines.of(f'"{name}":'), section is file.dev_dependencies
                )


def read_npm_lock(manifest: Manifest) -> Iterator[Package]:
    lock = from_json(manifest.text, _NpmLock)
    lines = Lines(manifest.text)
    if lock.packages is None:
        yield from _nested(lock.dependencies, lines)
        return
    for folder, each in lock.packages.items():
        _, installed, name = folder.rpartition("node_modules/")
        if installed and not each.link:
            wanted = f"npm:{each.name}@{each.version}" if each.name else each.version
            yield _package(name, wanted, lines.of(f'"{folder}":'), each.dev)


def read_pnpm_lock(manifest: Manifest) -> Iterator[Package]:
    """A package from git or a tarball has its name and version in fields, and not in its key."""
    if "lockfileVersion" not in manifest.text:
        raise ValueError("it has no lockfileVersion")
    for number, key, fields in _pnpm_entries(manifest):
        parsed = _PNPM_KEY.fullmatch(key)
        name, wanted = parsed.groups() if parsed else (f"the entry on line {number}", "")
        if not key.startswith(_LOCAL) and not wanted.startswith(_LOCAL):
            name, wanted = fields.get("name", name), fields.get("version", wanted)
            yield _package(name, wanted, number, fields.get("dev") == "true")


def read_yarn_lock(manifest: Manifest) -> Iterator[Package]:
    """Yarn 1's own format and the YAML of later versions differ only in quotes and colons."""
    name, wanted, start = "", "", 0
    for number, line in _lock_lines(manifest):
        if not line.startswith(" "):
            if not line.endswith(":"):
                raise ValueError(f"line {number} begins no entry")
            name, wanted = _split(line[:-1].split(",")[0].strip('"'))
            start = number
        elif found := _YARN_VERSION.fullmatch(line):
            if name == "__metadata" or wanted.startswith(_LOCAL):
                continue
            real, aliased = _split(wanted.removeprefix("npm:"))
            is_alias = wanted.startswith("npm:") and aliased
            yield _package(name, f"npm:{real}@{found[1]}" if is_alias else found[1], start)


def read_bun_lock(manifest: Manifest) -> Iterator[Package]:
    """Searched, since its trailing commas are no JSON. Each entry begins with `name@version`."""
    header, _, packages = manifest.text.partition('"packages"')
    if "lockfileVersion" not in header or not manifest.text.rstrip().endswith("}"):
        raise ValueError("it has no lockfileVersion, or is cut short")
    lines = Lines(manifest.text)
    for entry in _BUN_ENTRY.finditer(packages):
        name, wanted = _split(entry[1])
        if not wanted.startswith((*_LOCAL, "root:")):
            yield _package(name, wanted, lines.of(f'"{entry[1]}"'))


def _pnpm_entries(manifest: Manifest) -> list[tuple[int, str, dict[str, str]]]:
    """Read by line: pnpm writes one layout, and a YAML parser takes seconds over a large lock."""
    entries: list[tuple[int, str, dict[str, str]]] = []
    section = ""
    for number, line in _lock_lines(manifest):
        if not line.startswith(" "):
            section = line
        elif section == "packages:" and not line.startswith("   "):
            entries.append((number, line.removesuffix(" {}").strip(" :'\""), {}))
        elif section == "packages:" and entries and (field := _PNPM_FIELD.fullmatch(line)):
            entries[-1][2][field[1]] = field[2]
    return entries


def _lock_lines(manifest: Manifest) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(split_lines(manifest.text), 1):
        if line.startswith("<<<<<<<"):
            raise ValueError(f"line {number} begins a merge conflict")
        if line.lstrip(" ").startswith("\t") and line.strip():
            raise ValueError(f"line {number} is indented with a tab")
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.rstrip()


def _nested(dependencies: dict[str, _Nested], lines: Lines) -> Iterator[Package]:
    for name, each in dependencies.items():
        if not each.version.startswith(_LOCAL):
            yield _package(name, each.version, lines.of(f'"{name}": {{'), each.dev)
        yield from _nested(each.dependencies, lines)


def _package(name: str, wanted: str, line: int, development: bool = False) -> Package:
    """An alias installs one package under the name by which the code imports it."""
    real, wanted = _split(wanted[4:]) if wanted.startswith("npm:") else (name, wanted)
    exact = _EXACT.fullmatch(wanted.strip())
    return Package(Ecosystem.NPM, real, exact[1] if exact else "", line, development, (name,))


def _split(specifier: str) -> tuple[str, str]:
    """`name@range`, where a scoped name begins with an `@` of its own."""
    name, _, wanted = specifier[1:].partition("@")
    return specifier[:1] + name, wanted
