"""Every pinned package of the tree, and a gap for each that cannot be checked."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from pathlib import PurePosixPath

from msgspec import Struct

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.core.errors import InputError
from sekterm.core.files import Gap, GapKind
from sekterm.core.text import one_line, window
from sekterm.core.vocabulary import Lane
from sekterm.lanes.manifests.formats import Format, read_packages
from sekterm.lanes.manifests.manifest import Manifest

_NAMED = 5

type Listing = tuple[str, Package]
"""A package, and the path of the file that lists it."""


class Inventory(Struct):
    pinned: list[Listing] = []
    gaps: list[Gap] = []


def take_inventory(
    manifests: Mapping[str, Format], read: Callable[[str], str], known: Collection[Ecosystem]
) -> Inventory:
    """`known` are the ecosystems for which there are advisories."""
    inventory = Inventory()
    listed = {}
    for path, kind in manifests.items():
        if kind.reader:
            try:
                listed[path] = read_packages(kind, Manifest(path, read(path), read))
            except InputError as error:
                message = f"Its packages were not checked: {str(error).rstrip('.')}."
                inventory.gaps.append(Gap(Lane.DEPENDENCY, GapKind.FAILED, message, path))
    # A manifest's ranges are no gap if a file beside or above it pins the same packages.
    pins = {
        (folder, package.ecosystem, package.ecosystem.key(package.name))
        for path, packages in listed.items()
        for folder in [PurePosixPath(path).parent]
        for package in packages
        if package.version
    }
    pinning = {(folder, ecosystem) for folder, ecosystem, _ in pins}
    for path, kind in manifests.items():
        folders = list(PurePosixPath(path).parents)
        if not kind.reader and pinning.isdisjoint((each, kind.ecosystem) for each in folders):
            reason = "Its packages were not checked: no lock file that sekterm reads pins them."
            inventory.gaps.append(Gap(Lane.DEPENDENCY, GapKind.NOT_CHECKED, reason, path))
        unchecked = defaultdict(list)
        for package in listed.get(path, ()):
            ecosystem = package.ecosystem
            if ecosystem not in known:
                unchecked[f"the database has no {ecosystem} advisories"].append(package)
            elif package.version:
                inventory.pinned.append((path, package))
            elif pins.isdisjoint(
                (each, ecosystem, ecosystem.key(package.name)) for each in folders
            ):
                unchecked["no exact version is pinned"].append(package)
        inventory.gaps += [not_checked(path, each, reason) for reason, each in unchecked.items()]
    return inventory


def not_checked(path: str, packages: list[Package], reason: str) -> Gap:
    names = ", ".join(window(one_line(each.name), width=60) for each in packages[:_NAMED])
    more = f" and {len(packages) - _NAMED:,} more" if len(packages) > _NAMED else ""
    message = f"{names}{more}: not checked, as {reason}."
    return Gap(Lane.DEPENDENCY, GapKind.NOT_CHECKED, message, path, packages[0].line, len(packages))
