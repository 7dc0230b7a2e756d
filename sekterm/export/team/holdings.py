"""Read what the team server holds: reports, findings, checklists, standards and rules."""

import re
from collections.abc import Iterator

from msgspec import Struct

from sekterm.core.exchange import HeldFinding
from sekterm.export.team.client import TeamServer, ToolRefusal

_PAGE = 100
_PAGES = 100
_ITEM = re.compile(
    r"^- \*\*(\S+) - (.+?)\*\*(?: \((CWE-\d+)\))?: ?(.*?)(?=\n- \*\*\S+ - |\n\n(?:#|Report )|\Z)",
    re.MULTILINE | re.DOTALL,
)


class HeldReport(Struct, frozen=True):
    report_id: int
    summary: str = ""
    """Only its start."""


class HeldItem(Struct, frozen=True, omit_defaults=True):
    domain: str
    id: str
    title: str
    what_to_look_for: str
    cwe: str = ""


class HeldRule(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str = ""
    severity: str = ""
    cwe: str | None = None
    languages: tuple[str, ...] = ()
    pattern: str | None = None
    advice: str | None = None
    ignore_case: bool = True
    enabled: bool = True


class HeldStandard(Struct, frozen=True, omit_defaults=True):
    slug: str
    title: str
    description: str = ""
    technologies: tuple[str, ...] = ()
    file_patterns: tuple[str, ...] = ()
    content: str = ""


class _Findings(Struct):
    findings: list[HeldFinding]


class _Rules(Struct):
    rules: list[HeldRule]


class _Standards(Struct):
    standards: list[HeldStandard]


def reports(server: TeamServer, project: str) -> Iterator[HeldReport]:
    """The newest first."""
    if "list_security_reports" not in server.tools:
        return
    for offset in range(0, _PAGE * _PAGES, _PAGE):
        wanted = {"project": project, "limit": _PAGE, "offset": offset}
        try:
            page = server.each("list_security_reports", HeldReport, wanted)
        except ToolRefusal as refusal:
            if "not found" in str(refusal):
                return
            raise
        yield from page
        if len(page) < _PAGE:
            return


def findings_in(server: TeamServer, report_id: int) -> list[HeldFinding]:
    wanted = {"report_id": report_id, "format": "json"}
    return server.one("get_security_report", _Findings, wanted).findings


def checklist_items(server: TeamServer) -> list[HeldItem]:
    """The server gives a checklist only as Markdown."""
    if "list_checklists" not in server.tools:
        return []
    found: dict[str, HeldItem] = {}
    for domain in server.one("list_checklists", dict[str, object]):
        text = "".join(server.text("get_review_checklist", {"domain": domain}))
        for item_id, title, cwe, look_for in _ITEM.findall(text):
            found.setdefault(item_id, HeldItem(domain, item_id, title, look_for.strip(), cwe))
    return list(found.values())


def rules(server: TeamServer) -> list[HeldRule]:
    listed = server.one("list_rules", _Rules).rules if "list_rules" in server.tools else []
    return [rule for rule in listed if rule.enabled]


def standards(server: TeamServer) -> list[HeldStandard]:
    found = []
    for listed in server.each("list_development_standards", HeldStandard):
        wanted = {"technologies": [listed.slug], "format": "json"}
        matched = server.one("get_development_standards", _Standards, wanted).standards
        found += [each for each in matched if each.slug == listed.slug]
    return found
