"""Read and write the checklist items and standards of one pack: our YAML, or the server's TOML."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.checklists import Item
from sekterm.core.cwe import parse_cwe
from sekterm.core.errors import InputError
from sekterm.core.route_filter import route_filter
from sekterm.core.standards import Standard
from sekterm.core.text import one_line
from sekterm.library.documents import check_id, parse_document, scalar
from sekterm.library.rule_checks import compiled
from sekterm.library.rule_languages import KNOWN, canonical

Fields = dict[str, Any]

_OURS = re.compile(r"""(?m)^[\s{]{0,8}["']?(checklists?|standards?|domain)["']?\s*:""")
_MISSPELLED = {"checklists": "checklist", "items": "checklist", "standard": "standards"}
_EVIDENCE_LISTS = ("rules", "lanes", "cwes", "queries", "routes", "regex", "files")
_SHARED_LISTS = ("languages", "paths")


class GuidePack(Struct, frozen=True):
    items: tuple[Item, ...] = ()
    standards: tuple[Standard, ...] = ()
    faults: tuple[str, ...] = ()
    """One for each pack that was refused."""


def parse_guides(text: str, path: Path) -> GuidePack:
    """Any fault refuses the whole pack. One that holds only rules or models gives nothing."""
    if path.suffix.lower() != ".toml" and not _OURS.search(text):
        return GuidePack()
    try:
        document = parse_document(text, path)
        if not isinstance(document, dict):
            raise InputError("expected a mapping with a `checklist` or a list of `standards`")
        for wrong, right in _MISSPELLED.items():
            if wrong in document:
                raise InputError(f"unknown key `{wrong}`; write `{right}`")
        name = one_line(str(path))
        items = _entries(
            document, "checklist", "id", lambda entry: _checked(read_item(entry, document, name))
        )
        standards = _entries(document, "standards", "slug", lambda entry: _standard(entry, name))
    except InputError as error:
        raise InputError(one_line(f"{path}: {error}")) from None
    return GuidePack(items, standards)


def read_item(entry: Fields, document: Fields, pack: str) -> Item:
    fields = {"domain": document.get("domain")} | entry | {"pack": pack}
    if "what_to_look_for" in fields:
        fields["look_for"] = fields.pop("what_to_look_for")
    fields = {name: _tidy(value) for name, value in fields.items() if value not in (None, "")}
    if isinstance(domain := fields.get("domain"), str):
        # A stray spelling would make a checklist of its own, which no review chooses.
        domain = unicodedata.normalize("NFKC", domain).lower().rstrip(".")
        fields["domain"] = "general" if domain == "*" else domain
    if "cwe" in fields:
        fields["cwe"] = parse_cwe(scalar(fields["cwe"]))
    if "asvs" in fields:
        fields["asvs"] = scalar(fields["asvs"]).lstrip("Vv")
    if isinstance(evidence := fields.get("evidence", {}), dict):
        shared = {name: document[name] for name in _SHARED_LISTS if name in document}
        fields["evidence"] = _evidence(shared | evidence)
    return msgspec.convert(fields, Item)


def checklist_text(items: Iterable[Item]) -> str:
    """Items as a YAML pack that needs no other file."""
    import yaml

    entries = msgspec.json.decode(msgspec.json.encode([replace(item, pack="") for item in items]))
    return yaml.safe_dump({"checklist": entries}, sort_keys=False, allow_unicode=True, width=100)


def standards_text(standards: Iterable[Standard]) -> str:
    """Standards as a pack that the team server imports."""
    import tomlkit

    tables = tomlkit.aot()
    for standard in standards:
        fields = msgspec.to_builtins(standard)
        del fields["pack"]
        tables.append(fields | {"content": tomlkit.string(standard.content, multiline=True)})
    return tomlkit.dumps({"standards": tables})


def _entries[T](
    document: Fields, key: str, name: str, read: Callable[[Fields], T]
) -> tuple[T, ...]:
    entries = document.get(key) or []
    if not isinstance(entries, list):
        raise InputError(f"`{key}` must be a list")
    found: dict[str, T] = {}
    for number, entry in enumerate(entries, 1):
        label = f"number {number}"
        try:
            if not isinstance(entry, dict):
                raise InputError(f"expected a mapping with `{name}` and `title`")
            label = scalar(entry.get(name) or label).strip()
            if label.lower() in found:
                raise InputError(f"an earlier entry in this file has the same {name}")
            found[label.lower()] = read(entry)
        except (InputError, msgspec.ValidationError) as error:
            raise InputError(f"{key} entry {label}: {str(error).replace('$.', '')}") from None
    return tuple(found.values())


def _evidence(fields: Fields) -> Fields:
    for name in (*_EVIDENCE_LISTS, *_SHARED_LISTS):
        if isinstance(fields.get(name), str | int):
            fields[name] = [fields[name]]
    for name, spell in (("cwes", parse_cwe), ("languages", canonical), ("lanes", str.lower)):
        if isinstance(fields.get(name), list):
            fields[name] = [spell(scalar(value)) for value in fields[name]]
    return fields


def _checked(item: Item) -> Item:
    check_id(item.id)
    if not re.fullmatch(r"\w[\w.+#-]{0,39}", item.domain):
        raise InputError("a domain is one word of up to 40 letters, digits, dots and dashes")
    if not (item.title and item.look_for):
        raise InputError("`title` and `look_for` must not be blank")
    evidence = item.evidence
    if unknown := sorted(set(evidence.languages) - KNOWN):
        raise InputError(f"unknown language `{unknown[0]}`; use {', '.join(sorted(KNOWN))}")
    for source in filter(None, (*evidence.regex, evidence.unless)):
        compiled(source, True)
    for text in evidence.routes:
        route_filter(text)
    return item


def _standard(entry: Fields, pack: str) -> Standard:
    """The slug and the lengths are held to the server's limits, so that an export fits it."""
    fields = {name: _tidy(value) for name, value in entry.items()} | {"pack": pack}
    for name in ("technologies", "file_patterns"):
        if isinstance(fields.get(name), str):
            fields[name] = [fields[name]]
    standard = msgspec.convert(fields, Standard)
    if not re.fullmatch(r"[a-z0-9][a-z0-9._+-]{0,49}", standard.slug.lower()):
        raise InputError("a slug is up to 50 letters, digits and . _ + -")
    for name, least, most in (("title", 1, 200), ("description", 0, 500), ("content", 1, 50_000)):
        if not least <= len(getattr(standard, name)) <= most:
            raise InputError(f"`{name}` must have {least} to {most:,} characters")
    return replace(
        standard,
        slug=standard.slug.lower(),
        technologies=tuple(name.strip().lower() for name in standard.technologies),
    )


def _tidy(value: object) -> object:
    return value.strip() if isinstance(value, str) else value
