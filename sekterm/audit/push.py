"""Send the audit to a server: first a plan that the auditor can read, then exactly that."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from sekterm.audit.project import Project
from sekterm.audit.report import gather
from sekterm.audit.scan import rules_run
from sekterm.core.addresses import host, is_loopback
from sekterm.core.errors import InputError, StepError
from sekterm.core.exchange import Link, PushOutcome, Server
from sekterm.core.findings import Finding
from sekterm.core.projects import normalise_name
from sekterm.core.text import one_line
from sekterm.core.wording import counted
from sekterm.export import defectdojo, http

if TYPE_CHECKING:
    from sekterm.export.team.plan import TeamPlan

_LISTED = 20


class PushPlan(Struct, frozen=True, kw_only=True):
    url: str
    name: str
    lines: tuple[str, ...]
    """What will be sent, and what the server cannot hold."""
    empty: bool
    needs_consent: bool
    """Whether code would go to a host that the auditor has not yet allowed for this project."""
    content: TeamPlan | defectdojo.Upload


def plan_push(
    project: Project, server: Server, url: str, name: str | None = None, close_missing: bool = False
) -> PushPlan:
    """Reads from the team server, and sends it nothing but the project's name."""
    url, name = server_url(project, url, server), server_name(project, name)
    report = gather(project)
    content: TeamPlan | defectdojo.Upload
    if server is Server.DEFECTDOJO:
        content, empty = defectdojo.prepare(report, name, close_missing), False
        closing = "are closed" if close_missing else "stay as they are"
        lines = [f"To the product {name} at {url}, as SARIF. Its other findings {closing}."]
        lines += _listing(report.having("open", "accepted", "false_positive"))
    elif close_missing:
        raise InputError("--close-missing is for DefectDojo. The team server takes only proposals.")
    else:
        from sekterm.export.team.client import TeamServer
        from sekterm.export.team.plan import plan

        with TeamServer(url) as team:
            content = plan(team, name, report, rules_run(project), link_of(project))
        empty = not content.parts and not content.proposals
        lines = [f"To the project {name} at {url}:"]
        if content.parts:
            engagement = report.project
            about = filter(None, (engagement.review, engagement.branch, engagement.commit[:10]))
            lines.append(f"{counted(len(content.parts), 'report')} ({', '.join(about)}).")
            lines += _listing(report.standing)
        lines += [f"A proposal to set {each.id} to {each.status}." for each in content.proposals]
    if empty:
        lines = [f"Nothing to send: the project {name} at {url} already has this audit."]
    else:
        lines += ["What the server cannot hold:"] * bool(content.notes)
        lines += [f"  {note}" for note in content.notes]
    if url.startswith("http:") and not is_loopback(url):
        lines.append("The address is plain HTTP, so the token and the code are not encrypted.")
    return PushPlan(
        url=url,
        name=name,
        lines=tuple(map(_one_line, lines)),
        empty=empty,
        needs_consent=not empty and not project.consents.allows(url),
        content=content,
    )


def push(project: Project, plan: PushPlan, allow_remote: bool = False) -> PushOutcome:
    if plan.needs_consent and not allow_remote:
        raise InputError(
            f"Findings hold code, and {host(plan.url)} is not this machine. "
            "Pass --allow-remote to allow that host for this project."
        )
    if allow_remote:
        project.consents.grant(plan.url)
    if isinstance(plan.content, defectdojo.Upload):
        lines = [
            f"DefectDojo holds the findings in test {defectdojo.send(plan.url, plan.content)}."
        ]
    else:
        lines = [] if plan.empty else list(_send(project, plan.url, plan.name, plan.content))
    remember_name(project, plan.name)
    return PushOutcome(tuple(lines))


def server_url(project: Project, typed: str, server: Server = Server.SECURITY_REVIEW) -> str:
    url = typed or (project.settings.server_url if server is Server.SECURITY_REVIEW else "")
    if not url:
        raise InputError("There is no address for the server. Give --url.")
    return http.checked_url(url)


def server_name(project: Project, typed: str | None = None) -> str:
    if typed and not normalise_name(typed):
        raise InputError(f"`{typed}` is no name for a project. Use letters or digits.")
    return normalise_name(typed or project.details.server_name) or project.name


def remember_name(project: Project, name: str) -> None:
    if name != project.details.server_name:
        project.update(server_name=name)


def link_of(project: Project) -> Link:
    with project.store.write():
        link = project.store.get("server", Link) or Link(os.urandom(4).hex())
        save_link(project, link)
    return link


def save_link(project: Project, link: Link) -> None:
    project.store.put("server", link)


def _send(project: Project, url: str, name: str, content: TeamPlan) -> Iterator[str]:
    from sekterm.export.team import send
    from sekterm.export.team.client import TeamServer
    from sekterm.export.team.plan import held_findings, proposal_key

    link = link_of(project)
    with TeamServer(url) as team:
        yield from send.save(team, content.parts)
        held = held_findings(team, name, link, content.proposals) if content.proposals else {}
        # A finding that is sent again as open may be proposed again later.
        proposed = {key: link.proposed[key] for key in link.proposed.keys() - content.reopened}
        save_link(project, replace(link, proposed=proposed))
        for proposal in content.proposals:
            if proposal.uid not in held:
                raise StepError(f"The server does not show {proposal.id}, so it takes no proposal.")
            send.propose(team, held[proposal.uid].id, proposal)
            proposed[proposal_key(team, name, proposal.uid)] = proposal.status
            save_link(project, replace(link, proposed=proposed))
            yield f"Proposed {proposal.status} for {proposal.id}; a person decides on the server."


def _listing(findings: Sequence[Finding]) -> list[str]:
    lines = [
        f"{counted(len(findings), 'finding')}, with code excerpts in which secrets are masked:"
    ]
    for each in findings[:_LISTED]:
        place = each.locations[0] if each.locations else ""
        lines.append(f"  {each.id} {each.severity}: {each.title} {place}")
    more = len(findings) - _LISTED
    return [*lines, f"  and {more:,} more"] if more > 0 else lines if findings else ["No finding."]


def _one_line(line: str) -> str:
    return "  " * line.startswith(" ") + one_line(line)
