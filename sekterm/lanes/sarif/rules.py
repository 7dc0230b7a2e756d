"""What a result means: its rule, message, CWE and severity, wherever its tool put them."""

import re
from contextlib import suppress
from typing import Any

from sekterm.core.scoring import severity_of
from sekterm.core.vocabulary import Confidence, Severity
from sekterm.lanes.sarif.log import Message, Reference, Result, Rule, Run

_CWE = re.compile(r"\bcwe[-_: ]?0*([1-9]\d{0,4})\b", re.IGNORECASE)
_ARGUMENT = re.compile(r"\{\{|\}\}|\{(\d{1,4})\}")
_LINK = re.compile(r"\[([^\[\]]*)\]\(\d+\)")
# SARIF has four levels, but some tools write a severity in their place.
_LEVELS = {
    **{severity.value: severity for severity in Severity},
    "error": Severity.HIGH,
    "warning": Severity.MEDIUM,
    "note": Severity.LOW,
    "none": Severity.INFO,
}
_LONGEST = 4000


class Rules:
    def __init__(self, run: Run) -> None:
        self._tool = run.tool
        components = (*(run.tool.extensions or ()), run.tool.driver)
        self._by_id = {rule.id: rule for each in components for rule in each.rules or ()}
        self._overrides = {
            (number, self._find(override.descriptor).id): override.configuration.level
            for number, invocation in enumerate(run.invocations or ())
            for override in invocation.rule_configuration_overrides or ()
        }

    def of(self, result: Result) -> Rule:
        given = result.rule
        index = max(result.rule_index, given.index)
        return self._find(Reference(result.rule_id or given.id, index, given.tool_component))

    def level(self, result: Result, rule: Rule) -> str:
        """The result's own, or else the default that SARIF gives it."""
        if not result.level and result.kind.lower() != "fail":
            return "none"
        override = self._overrides.get((result.provenance.invocation_index, rule.id))
        default = rule.default_configuration and rule.default_configuration.level
        return (result.level or override or default or "warning").strip().lower()

    def message(self, result: Result, rule: Rule) -> str:
        message = result.message
        stored = {
            **(self._tool.driver.global_message_strings or {}),
            **(rule.message_strings or {}),
        }
        text = text_of(message) or text_of(stored.get(message.id or ""))

        def fill(found: re.Match[str]) -> str:
            if found[1] is None:
                return found[0][0]
            index = int(found[1])
            is_given = index < len(message.arguments)
            return str(message.arguments[index])[:_LONGEST] if is_given else found[0]

        filled = _ARGUMENT.sub(fill, text) if message.arguments else text
        return _LINK.sub(r"\1", filled[:_LONGEST])

    def _find(self, reference: Reference) -> Rule:
        """Rules may share an id, so the index comes first, unless it points at another id."""
        extensions, extension = self._tool.extensions or (), reference.tool_component.index
        component = extensions[extension] if 0 <= extension < len(extensions) else self._tool.driver
        rules, rule_id = component.rules or (), str(reference.id)
        indexed = rules[reference.index] if 0 <= reference.index < len(rules) else None
        if indexed and rule_id in ("", indexed.id):
            return indexed
        named = self._by_id.get(rule_id) if rule_id else None
        return named or indexed or self._by_id.get(rule_id.rpartition("/")[0]) or Rule(rule_id)


def text_of(message: Message | None) -> str:
    return ((message.text or message.markdown or "") if message else "").strip()[:_LONGEST]


def cwe_of(result: Result, rule: Rule, message: str) -> int | None:
    """The first that the tool gives: tools list the closest first."""
    targets = (*(result.taxa or ()), *(each.target for each in rule.relationships or ()))
    taxa = [f"{each.tool_component.name}-{each.id} {each.id}" for each in targets]
    for place in (_tags(result.properties), taxa, _tags(rule.properties), rule.id, message):
        if found := _CWE.search(str(place)):
            return int(found[1])
    return None


def severity_from(result: Result, rule: Rule, level: str) -> Severity | None:
    """None for a level that means nothing. A score outside CVSS's range, or of 0, is no score."""
    for properties in (result.properties or {}, rule.properties or {}):
        for key in ("security-severity", "severity", "issue_severity"):
            if key in properties:
                with suppress(ValueError):
                    return Severity(properties[key])
                with suppress(ValueError, TypeError, OverflowError):
                    if key == "security-severity" and 0 < (score := float(properties[key])) <= 10:
                        return severity_of(score)
    return _LEVELS.get(level)


def confidence_from(result: Result, rule: Rule) -> Confidence:
    """Never high: that is the engine's word for what it has checked itself."""
    properties = {**(rule.properties or {}), **(result.properties or {})}
    said = [
        str(properties.get(key)).lower() for key in ("precision", "confidence", "issue_confidence")
    ]
    is_low = "low" in said or "low confidence" in str(properties.get("tags")).lower()
    return Confidence.LOW if is_low else Confidence.MEDIUM


def _tags(properties: dict[str, Any] | None) -> str:
    properties = properties or {}
    listed = properties.get("cwe")
    first = listed[0] if isinstance(listed, list) and listed else listed
    return f"cwe-{first} {listed} {properties.get('tags')}"
