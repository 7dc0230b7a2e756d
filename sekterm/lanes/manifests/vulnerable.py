"""One candidate for each version of a package that has advisories against it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from sekterm.core.candidates import Candidate, Location
from sekterm.core.dependencies import Affected, Ecosystem, Package
from sekterm.core.files import Gap
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.lanes.manifests.inventory import Listing, not_checked
from sekterm.lanes.manifests.usage import ImportedNames
from sekterm.lanes.manifests.versions import clearing_version, is_affected, next_fix, ordered
from sekterm.store.advisories import affecting

_VULNERABLE_COMPONENT = 1395
_MALICIOUS_CODE = 506


def vulnerable_packages(
    pinned: Sequence[Listing], database: Path, imported: frozenset[str]
) -> Iterator[Candidate | Gap]:
    releases: defaultdict[tuple[Ecosystem, str, str], list[Listing]] = defaultdict(list)
    for path, package in pinned:
        ecosystem = package.ecosystem
        releases[ecosystem, ecosystem.key(package.name), package.version].append((path, package))
    advisories = {
        ecosystem: affecting(
            database, ecosystem, {key for of, key, _ in releases if of is ecosystem}
        )
        for ecosystem in {ecosystem for ecosystem, _, _ in releases}
    }
    imports = ImportedNames(imported)
    for (ecosystem, key, version), listings in releases.items():
        known = advisories[ecosystem].get(key, [])
        if hits := [each for each in known if is_affected(each, version)]:
            yield _candidate(listings, hits, clearing_version(known, version), imports)
        elif known and ordered(ecosystem, version) is None:
            path, package = listings[0]
            yield not_checked(path, [package], f"its version does not follow {ecosystem}'s rules")


def _candidate(
    listings: list[Listing], hits: list[Affected], upgrade: str, imports: ImportedNames
) -> Candidate:
    package = listings[0][1]
    name, version = package.name, package.version
    key = package.ecosystem.key(name)
    places = list(dict.fromkeys(Location(path, each.line) for path, each in listings))
    flaws = sorted(_flaws(hits), key=lambda flaw: (_severity(flaw).rank, flaw[0].id))
    malicious = any(each.id.startswith("MAL-") for each in hits)
    development = all(each.development for _, each in listings)
    is_imported = imports.has(package)
    if malicious or is_imported:
        confidence = Confidence.HIGH
    else:
        confidence = Confidence.LOW if development else Confidence.MEDIUM
    facts = [_usage(package, is_imported, hits, imports)]
    if development:
        facts.append("It is needed only in development.")
    facts += [_describe(flaw, version) for flaw in flaws]
    counted = "1 advisory" if len(flaws) == 1 else f"{len(flaws)} advisories"
    unfixed = sum(not any(next_fix(each, version) for each in flaw) for flaw in flaws)
    return Candidate(
        lane=Lane.DEPENDENCY,
        rule=f"vulnerable-dependency/{key}",
        title=f"{'Malicious' if malicious else 'Vulnerable'} dependency: {name} {version}",
        cwe=_MALICIOUS_CODE if malicious else _VULNERABLE_COMPONENT,
        severity=_severity(flaws[0]),
        confidence=confidence,
        location=places[0],
        code=f"{name} {version}",
        function=f"{package.ecosystem}:{key}",
        reason=f"{name} {version} has {counted}: {', '.join(flaw[0].id for flaw in flaws)}.",
        fix=_advice(name, upgrade, unfixed),
        facts=tuple(facts),
        related=tuple(places[1:]),
    )


def _flaws(hits: list[Affected]) -> list[list[Affected]]:
    """Several databases describe one flaw, and name each other as aliases."""
    flaws: list[list[Affected]] = []
    by_name: dict[str, list[Affected]] = {}
    for hit in hits:
        names = (hit.id, *hit.aliases)
        flaw = next((by_name[name] for name in names if name in by_name), [])
        if not flaw:
            flaws.append(flaw)
        flaw.append(hit)
        by_name.update(dict.fromkeys(names, flaw))
    return flaws


def _rating(flaw: list[Affected]) -> Severity | None:
    ratings = (each.severity for each in flaw if each.severity)
    return min(ratings, key=lambda severity: severity.rank, default=None)


def _severity(flaw: list[Affected]) -> Severity:
    return _rating(flaw) or Severity.MEDIUM


def _describe(flaw: list[Affected], version: str) -> str:
    first = flaw[0]
    others = sorted({name for each in flaw for name in (each.id, *each.aliases)} - {first.id})
    aliases = f" ({', '.join(others)})" if others else ""
    fix = next(filter(None, (next_fix(each, version) for each in flaw)), "")
    fixed = f"fixed in {fix}" if fix else "no fixed version"
    return f"{first.id}{aliases}, {_rating(flaw) or 'unrated'}, {fixed}: {first.summary}"


def _usage(
    package: Package, is_imported: bool | None, hits: list[Affected], imports: ImportedNames
) -> str:
    if flawed := imports.among(module for hit in hits for module in hit.modules):
        return f"The code imports {', '.join(flawed)}, which an advisory names."
    if is_imported is None:
        return f"Whether the code imports {package.name} is not known."
    if is_imported:
        return f"The code imports {package.name}."
    return f"No import of {package.name} was found; another package may still use it."


def _advice(name: str, upgrade: str, unfixed: int) -> str:
    if not upgrade:
        return f"No fixed version is known. Replace {name}, or avoid the flawed feature."
    rest = f" No fixed version is known for {unfixed} of the advisories." if unfixed else ""
    return f"Upgrade {name} to {upgrade} or later.{rest}"
