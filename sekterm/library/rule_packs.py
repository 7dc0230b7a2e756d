"""Read one pack of rules: our YAML, or the team server's TOML."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from sekterm.core.errors import InputError
from sekterm.core.files import Gap, GapKind
from sekterm.core.given import read_given
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.library.bundled import bundled
from sekterm.library.documents import parse_document, scalar
from sekterm.library.required_words import required_words
from sekterm.library.rule import Rule, RulePack
from sekterm.library.rule_checks import check_rule
from sekterm.library.rule_languages import canonical

SUFFIXES = (".yaml", ".yml", ".toml")

_LISTS = ("languages", "paths", "keywords", "pattern", "match", "clean")
_CREDENTIAL_CWES = (259, 321, 798)


@cache
def read_bundled_pack(name: str) -> tuple[Rule, ...]:
    """The test suite checks the bundled packs, so that no scan pays for it."""
    document = _bundled_document(name)
    return tuple(_rule(entry, document, name) for entry in document["rules"])


def read_pack(path: Path) -> RulePack:
    """An auditor's pack. A YAML file with no `rules` key is a library model, and gives nothing."""
    try:
        return parse_pack(read_given(path), path)
    except InputError as error:
        return RulePack(faults=(Gap(Lane.PATTERN, GapKind.BAD_RULE, one_line(str(error))),))


def parse_pack(text: str, path: Path) -> RulePack:
    from_server = path.suffix.lower() == ".toml"
    if not from_server and not re.search(
        r"(?m)^[\s{]{0,8}[\"']?(?:disabled_)?rules[\"']?\s*:", text
    ):
        return RulePack()
    try:
        document = parse_document(text, path)
        if not isinstance(document, dict):
            raise InputError("expected a mapping with a list of `rules`")
        entries = msgspec.convert(document.get("rules") or [], list[Any])
        disabled = msgspec.convert(document.get("disabled_rules") or (), tuple[str, ...])
    except InputError as error:
        return RulePack(faults=(_fault(path, str(error)),))
    except msgspec.ValidationError:
        return RulePack(faults=(_fault(path, "`rules` and `disabled_rules` must be lists"),))

    rules: dict[str, Rule] = {}
    faults = []
    for number, entry in enumerate(entries, 1):
        name = f"number {number}"
        try:
            if not isinstance(entry, dict):
                raise InputError("expected a mapping with an id, a title and what to match")
            name = scalar(entry.get("id") or name)
            rule = _rule(_from_server(entry) if from_server else entry, document, str(path))
            if rule.id in rules:
                raise InputError("an earlier rule in this file has the same id")
            check_rule(rule)
            if rule.regex and not (rule.keywords or rule.multiline):
                rule = replace(rule, keywords=required_words(rule.regex))
            rules[rule.id] = rule
        except (InputError, msgspec.ValidationError) as error:
            faults.append(_fault(path, f"rule {name}: {str(error).replace('$.', '')}"))
    return RulePack(tuple(rules.values()), disabled, tuple(faults))


def rules_text(rules: list[Rule]) -> str:
    """Rules as a YAML pack that needs no other file."""
    import yaml

    class Dumper(yaml.SafeDumper):
        pass

    Dumper.add_representer(
        str,
        lambda dumper, text: dumper.represent_scalar(
            "tag:yaml.org,2002:str", text, style="|" if "\n" in text else None
        ),
    )
    portable = [replace(rule, pack="") for rule in rules]
    document = {"rules": msgspec.json.decode(msgspec.json.encode(portable))}
    return yaml.dump(document, Dumper=Dumper, sort_keys=False, width=100)


def _rule(entry: dict[str, Any], document: dict[str, Any], pack: str) -> Rule:
    fields = {**entry, "pack": pack}
    if "languages" in document:
        fields.setdefault("languages", document["languages"])
    if weakness := fields.pop("weakness", None):
        weaknesses = _bundled_document("weaknesses.yaml")
        if scalar(weakness) not in weaknesses:
            raise InputError(f"unknown weakness `{weakness}`")
        fields = weaknesses[weakness] | fields
    for name in _LISTS:
        if isinstance(fields.get(name), str):
            fields[name] = (fields[name],)
    if isinstance(fields.get("languages"), list | tuple):
        fields["languages"] = [canonical(scalar(name)) for name in fields["languages"]]
    if isinstance(fields.get("cwe"), str):
        fields["cwe"] = fields["cwe"].upper().replace("CWE", "").strip("-_ ")
    for name, words in (("severity", Severity), ("confidence", Confidence)):
        if name in fields:
            try:
                fields[name] = words(scalar(fields[name]))
            except ValueError:
                raise InputError(f"{name} must be one of {', '.join(words)}") from None
    return msgspec.convert(fields, Rule, strict=False)


def _from_server(entry: dict[str, Any]) -> dict[str, Any]:
    """The server's `pattern` is a regex that it tries on every line, comments included."""
    names = {"pattern": "regex", "advice": "fix"}
    fields = {names.get(name, name): value for name, value in entry.items()}
    cwe = re.sub(r"\D", "", str(fields.get("cwe")))
    secret = bool(cwe) and int(cwe) in _CREDENTIAL_CWES
    defaults = {"ignore_case": True, "comments": True, "confidence": "low", "secret": secret}
    return defaults | fields


@cache
def _bundled_document(name: str) -> dict[str, Any]:
    import yaml

    # The base loader leaves every scalar a string, which is the fastest way through PyYAML.
    document: dict[str, Any] = yaml.load((bundled("rules") / name).read_bytes(), yaml.CBaseLoader)
    return document


def _fault(path: Path, reason: str) -> Gap:
    return Gap(Lane.PATTERN, GapKind.BAD_RULE, one_line(f"{path}: {reason}"))
