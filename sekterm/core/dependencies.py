"""Third-party packages, and the advisories against them."""

import re
from enum import StrEnum

from msgspec import Struct

from sekterm.core.vocabulary import Severity


class Ecosystem(StrEnum):
    """Spelled as OSV spells them."""

    PYPI = "PyPI"
    NPM = "npm"
    MAVEN = "Maven"
    GO = "Go"
    PACKAGIST = "Packagist"
    CRATES = "crates.io"
    RUBYGEMS = "RubyGems"
    NUGET = "NuGet"

    def key(self, name: str) -> str:
        """One spelling for all the names that the registry takes for the same package."""
        if self is Ecosystem.PYPI:
            return re.sub(r"[-_.]+", "-", name).lower()
        return name.lower() if self in (Ecosystem.PACKAGIST, Ecosystem.NUGET) else name


class Package(Struct, frozen=True):
    ecosystem: Ecosystem
    name: str
    version: str
    """Empty if the manifest does not pin one."""
    line: int
    development: bool = False
    modules: tuple[str, ...] = ()
    """The names by which code imports it, where the manifest gives them."""


class Boundary(Struct, frozen=True, omit_defaults=True):
    """One of OSV's events. Exactly one field is set."""

    introduced: str = ""
    fixed: str = ""
    last_affected: str = ""
    limit: str = ""

    @property
    def version(self) -> str:
        return self.introduced or self.fixed or self.last_affected or self.limit


class Affected(Struct, frozen=True, array_like=True):
    """What one advisory says about one package."""

    id: str
    ecosystem: Ecosystem
    name: str
    aliases: tuple[str, ...]
    summary: str
    severity: Severity | None
    ranges: tuple[tuple[Boundary, ...], ...]
    versions: tuple[str, ...]
    modules: tuple[str, ...]
    """The parts of the package that hold the flaw, where the advisory names them."""


class Advisory(Struct, frozen=True):
    id: str
    modified: str
    affected: tuple[Affected, ...]
    """Empty for one that was withdrawn, so that importing it removes the earlier copy."""


class AdvisoryStock(Struct, frozen=True):
    """How much of one ecosystem the offline database holds, and how fresh it is."""

    ecosystem: Ecosystem
    advisories: int
    newest: str
    """The day of the latest change to any of them; empty if most carry no date."""
    imported: str
