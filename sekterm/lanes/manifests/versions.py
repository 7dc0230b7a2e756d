"""Whether a version is affected, by OSV's rules and each ecosystem's own order."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from sekterm.core.dependencies import Affected, Boundary, Ecosystem

_SCHEMES = {
    Ecosystem.PYPI: "PypiVersion",
    Ecosystem.NPM: "SemverVersion",
    Ecosystem.MAVEN: "MavenVersion",
    Ecosystem.GO: "SemverVersion",
    Ecosystem.CRATES: "SemverVersion",
    Ecosystem.RUBYGEMS: "RubygemsVersion",
    Ecosystem.NUGET: "NugetVersion",
}
# univers orders Composer's versions as semver's, but `-p1` follows its release.
_COMPOSER = re.compile(r"v?(\d+(?:\.\d+)*)[._-]?([a-z]*)((?:[.-]?\d++)*)")
_STABILITIES = {
    word: rank
    for rank, words in enumerate(("dev", "alpha a", "beta b", "rc", "stable", "patch pl p"))
    for word in words.split()
}
# To Maven, though not to univers, `5.2.0.RELEASE` is `5.2.0`.
_MAVEN_RELEASE = re.compile(r"[.-]?release$", re.IGNORECASE)
_LONGEST = 128


@lru_cache(maxsize=65536)
def ordered(ecosystem: Ecosystem, version: str) -> Any:
    """A value that sorts as the ecosystem sorts versions, or None for what is no version."""
    version = version.partition("+")[0]
    if len(version) > _LONGEST:
        return None
    if ecosystem is Ecosystem.PACKAGIST:
        return _composer(version)
    if ecosystem is Ecosystem.MAVEN:
        version = _MAVEN_RELEASE.sub("", version)
    from univers import versions

    try:
        return getattr(versions, _SCHEMES[ecosystem])(version).value
    except Exception:  # Each of univers's schemes raises an error of its own.
        return None


def is_affected(affected: Affected, version: str) -> bool:
    if version in affected.versions:
        return True
    ecosystem = affected.ecosystem
    ours = ordered(ecosystem, version)
    if ours is None:
        return False
    if any(_in_range(ecosystem, events, ours) for events in affected.ranges):
        return True
    # A list may spell the same version another way, such as 2.0 for 2.0.0.
    stem = version.removeprefix("v").partition("+")[0].rstrip(".0")
    alike = (each for each in affected.versions if each.removeprefix("v").startswith(stem))
    return any(ordered(ecosystem, each) == ours for each in alike)


def next_fix(affected: Affected, version: str) -> str:
    """The first fixed version after an affected one; empty if there is none."""
    ecosystem = affected.ecosystem
    ours = ordered(ecosystem, version)
    later = [
        event.fixed
        for events in affected.ranges
        for event in events
        if event.fixed and ours is not None
        if (fixed := ordered(ecosystem, event.fixed)) is not None and fixed > ours
    ]
    return min(later, key=lambda each: ordered(ecosystem, each), default="")


def clearing_version(known: Sequence[Affected], version: str) -> str:
    """The lowest later version that leaves no advisory with a fix; empty if there is none."""
    ecosystem, upgrade = known[0].ecosystem, version
    while fixes := [
        fix for each in known if is_affected(each, upgrade) and (fix := next_fix(each, upgrade))
    ]:
        upgrade = max(fixes, key=lambda each: ordered(ecosystem, each))
    return "" if upgrade == version else upgrade


def _composer(version: str) -> tuple[list[int], int, list[int]] | None:
    found = _COMPOSER.fullmatch(version.lower())
    if found is None or (stability := _STABILITIES.get(found[2] or "stable")) is None:
        return None
    release, suffix = (list(map(int, re.findall(r"\d+", found[part]))) for part in (1, 3))
    return release + [0] * (4 - len(release)), stability, suffix


def _in_range(ecosystem: Ecosystem, events: Sequence[Boundary], ours: Any) -> bool:
    """The last event at or below the version decides, as it would after sorting them."""
    inside = any(event.introduced == "0" for event in events)
    passed = []
    under_limit = []
    for event in events:
        at = ordered(ecosystem, event.version) if event.introduced != "0" else None
        if event.limit:
            under_limit.append(at is None or ours < at)
        elif at is not None and (at < ours if event.last_affected else at <= ours):
            # At one version, a fix comes before an introduction, and a last affected after it.
            passed.append((at, 2 if event.last_affected else 1 if event.introduced else 0))
    if passed:
        inside = max(passed)[1] == 1
    return inside and (not under_limit or any(under_limit))
