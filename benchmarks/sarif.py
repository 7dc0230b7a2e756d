"""Read any scanner's SARIF 2.1.0 log into findings, for both scorers."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urlparse

Json = dict[str, Any]

# "CWE-89: ..." (Semgrep), "external/cwe/cwe-089" (CodeQL, Bandit), "CWE-89" (rule ids).
_CWE = re.compile(r"\bcwe[-_: ]?(\d+)", re.IGNORECASE)


class Span(NamedTuple):
    path: str
    first: int
    last: int


@dataclass(frozen=True)
class Finding:
    """One SARIF result. Paths are relative to the checkout."""

    tool: str
    rule: str
    path: str  # empty when the result names no file
    line: int | None
    end_line: int | None
    cwes: tuple[int, ...]  # the result's own, or else its rule's, in the tool's order
    rule_cwes: tuple[int, ...]
    origin: str | None  # file in which the reported data flow starts
    spans: tuple[Span, ...]  # the primary location, then every code-flow step
    active: bool  # failing and not suppressed


def read_sarif(log: Path, checkout: Path) -> list[Finding]:
    """Read every result of every run. Which of them count is each scorer's own rule."""
    runs = json.loads(log.read_text(encoding="utf-8-sig"))["runs"]
    return [finding for run in runs for finding in _read_run(run, checkout.resolve())]


def _read_run(run: Json, checkout: Path) -> Iterator[Finding]:
    driver = run["tool"]["driver"]
    components = [driver, *run["tool"].get("extensions", [])]
    rules = {rule["id"]: rule for part in components for rule in part.get("rules", [])}
    for result in run.get("results") or []:
        rule = result.get("ruleId") or result.get("rule", {}).get("id", "")
        if not rule and result.get("ruleIndex", -1) >= 0:
            rule = driver["rules"][result["ruleIndex"]]["id"]
        rule_cwes = _cwes(rules.get(rule, {}))
        place = (result.get("locations") or [{}])[0]
        steps = [
            step.get("location", {})
            for flow in result.get("codeFlows", [])
            for thread in flow.get("threadFlows", [])
            for step in thread.get("locations", [])
        ]
        region = _region(place)
        yield Finding(
            tool=driver["name"],
            rule=rule,
            path=_path(place, run, checkout) or "",
            line=region.get("startLine"),
            end_line=region.get("endLine", region.get("startLine")),
            cwes=_cwes(result) or rule_cwes or _numbers(_CWE.findall(rule)),
            rule_cwes=rule_cwes,
            origin=_path(steps[0], run, checkout) if steps else None,
            spans=tuple(span for at in (place, *steps) if (span := _span(at, run, checkout))),
            active=result.get("kind", "fail") == "fail" and not result.get("suppressions"),
        )


def _cwes(item: Json) -> tuple[int, ...]:
    """The CWE numbers in a rule's or a result's tags, `cwe` property and taxa."""
    properties = item.get("properties", {})
    found = _CWE.findall(" ".join(properties.get("tags", [])))
    declared = properties.get("cwe", [])
    for value in declared if isinstance(declared, list) else [declared]:
        found += re.findall(r"\d+", str(value))[:1]
    targets = [relation["target"] for relation in item.get("relationships", [])]
    for taxon in [*item.get("taxa", []), *targets]:
        taxon_id = str(taxon.get("id", ""))
        in_cwe = taxon.get("toolComponent", {}).get("name", "").upper() == "CWE"
        found += [taxon_id] if in_cwe and taxon_id.isdigit() else _CWE.findall(taxon_id)
    return _numbers(found)


def _numbers(found: list[str]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(map(int, found)))


def _region(location: Json) -> Json:
    return dict(location.get("physicalLocation", {}).get("region", {}))


def _span(location: Json, run: Json, checkout: Path) -> Span | None:
    path, region = _path(location, run, checkout), _region(location)
    if not path or "startLine" not in region:
        return None
    return Span(path, region["startLine"], region.get("endLine", region["startLine"]))


def _path(location: Json, run: Json, checkout: Path) -> str | None:
    """The location's file: the longest tail of its URI that exists in the checkout."""
    artifact = location.get("physicalLocation", {}).get("artifactLocation", {})
    if "uri" not in artifact and "index" in artifact:
        artifact = run["artifacts"][artifact["index"]]["location"]
    if "uri" not in artifact:
        return None
    uri: str = artifact["uri"]
    raw = urlparse(uri).path if uri.startswith("file:") else uri
    for text in (unquote(raw), raw):  # some tools do not percent-encode
        parts = PurePosixPath(text.replace("\\", "/").lstrip("/")).parts
        for start in range(len(parts)):
            if checkout.joinpath(*parts[start:]).is_file():
                return "/".join(parts[start:])
    return raw
