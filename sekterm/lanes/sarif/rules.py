"""What a result means: its rule, message, CWE and severity, wherever its tool put them."""

import re
from contextlib import suppress
from typing import Any

from sekterm.core.scoring import severity_of
from sekterm.core.vocabulary import Confidence, Severity
from sekterm.lanes.sarif.log import Message, Result, Rule, Run

_CWE = re.compile(r"\bcwe[-_: ]?0*([1-9]\d{0,4})\b", re.IGNORECASE)
_ARGUMENT = re.compile(r"\{\{|\}\}|\{(\d{1,4})\}")
_LINK = re.compile(r"\[([^\[\]]*)\]\(\d+\)")
_LEVELS = {"error": Severity.HIGH, "note": Severity.LOW, "none": Severity.INFO}
_LONGEST = 4000


class Rules:
    def __init__(self, run: Run) -> None:
        self._tool = run.tool
        components = (*(run.tool.extensions or ()), run.tool.driver)
        self._by_id = {rule.id: rule for each in components for rule in each.rules or ()}

    def of(self, result: Result) -> Rule:
        rule_id = result.rule_id or str(result.rule.id)
        if rule := self._by_id.get(rule_id) if rule_id else None:
            return rule
        extensions, extension = self._tool.extensions or (), result.rule.tool_component.index
        component = extensions[extension] if 0 <= extension < len(extensions) else self._tool.driver
        rules, index = component.rules or (), max(result.rule_index, result.rule.index)
        if 0 <= index < len(rules):
            return rules[index]
        return self._by_id.get(rule_id.rpartition("/")[0]) or Rule(rule_id)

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


def severity_from(result: Result, rule: Rule) -> Severity:
    for properties in (result.properties or {}, rule.properties or {}):
        for key in ("security-severity", "severity", "issue_severity"):
            if key in properties:
                with suppress(ValueError):
                    return Severity(properties[key])
                with suppress(ValueError, TypeError):
                    if key == "security-severity":
                        return severity_of(float(properties[key]))
    default = rule.default_configuration.level if rule.default_configuration else ""
    return _LEVELS.get((result.level or default).strip().lower(), Severity.MEDIUM)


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
