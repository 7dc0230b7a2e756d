"""Bring the team server's checklists, standards, rules and saved findings here."""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import tomlkit
from msgspec import Struct
from msgspec.structs import replace

from sekterm.audit.anchors import masker
from sekterm.audit.findings import findings
from sekterm.audit.packs import import_pack
from sekterm.audit.project import Project
from sekterm.audit.push import link_of, remember_name, save_link, server_name, server_url
from sekterm.audit.queue import add_candidates
from sekterm.core.errors import InputError
from sekterm.core.exchange import HeldFinding
from sekterm.core.files import Gap, GapKind
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Lane
from sekterm.evidence.source import Source
from sekterm.export.team import holdings
from sekterm.export.team.client import TeamServer
from sekterm.export.team.findings import uid_of
from sekterm.lanes.saved import as_candidate

PACK = "team-server.toml"


class Pulled(Struct, frozen=True, kw_only=True):
    items: int
    standards: int
    rules: int
    rules_without_pattern: int
    findings: int
    gaps: list[Gap]


def pull(project: Project, url: str, name: str | None = None, everywhere: bool = False) -> Pulled:
    """Nothing is stored until all has been read. A later pull replaces the pack of this one."""
    url, name = server_url(project, url), server_name(project, name)
    with TeamServer(url) as team:
        standards = holdings.standards(team)
        items, rules = holdings.checklist_items(team), holdings.rules(team)
        held = [
            finding
            for report in holdings.reports(team, name)
            for finding in holdings.findings_in(team, report.report_id)
        ]
    usable = [rule for rule in rules if rule.pattern]
    pack = {"checklist": items, "standards": standards, "rules": usable}
    if any(pack.values()):
        with TemporaryDirectory(dir=project.cache) as folder:
            file = Path(folder, PACK)
            tables = msgspec.to_builtins({key: rows for key, rows in pack.items() if rows})
            file.write_text(tomlkit.dumps(tables), encoding="utf-8")
            import_pack(project, file, everywhere)
    ours = {finding.uid for finding in findings(project)}
    standing = [
        each
        for each in held
        if each.superseded_by is None
        and each.status in ("open", "accepted")
        and uid_of(each) not in ours
    ]
    queued, gaps = _enqueue(project, standing)
    remember_name(project, name)
    return Pulled(
        items=len(items),
        standards=len(standards),
        rules=len(usable),
        rules_without_pattern=len(rules) - len(usable),
        findings=queued,
        gaps=gaps,
    )


def _enqueue(project: Project, held: list[HeldFinding]) -> tuple[int, list[Gap]]:
    source = Source(project.workspace.read, masker(project))
    placed, candidates, gaps = [], [], []
    for each in held:
        author = f"the team server, as finding {each.id}, {each.status} there"
        try:
            candidates.append(as_candidate(each, source, Lane.SAVED, author))
            placed.append(each)
        except InputError as error:
            message = f"The server's finding {each.id}, {each.title}, is not in the queue: {error}."
            gaps.append(Gap(Lane.SAVED, GapKind.NOT_CHECKED, one_line(source.mask(message))))
    ids = add_candidates(project, candidates, gaps, origin="team server")
    link = link_of(project)
    pulled = {key: each.identity for key, each in zip(ids, placed, strict=True)}
    save_link(project, replace(link, pulled=link.pulled | pulled))
    return len(placed), gaps
