"""The route lane: what stands out among one language's routes."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from sekterm.core.candidates import Candidate, Location
from sekterm.core.events import LaneEnded
from sekterm.core.vocabulary import Lane
from sekterm.graph.routines import Site
from sekterm.graph.texts import Texts
from sekterm.lanes.shares import Outcome
from sekterm.library.route_models import route_rules
from sekterm.taint.analysis import Analysis
from sekterm.taint.routes.endpoints import Endpoint, Surface
from sekterm.taint.routes.leads import Lead, folded
from sekterm.taint.routes.leaks import leaks
from sekterm.taint.routes.reach import Reach
from sekterm.taint.routes.records import Records
from sekterm.taint.routes.sessions import Sessions
from sekterm.taint.routes.siblings import missing_guards
from sekterm.taint.routes.table import location_of, route_table

_MOST_RELATED = 12


def run(analysis: Analysis, disabled: Collection[str] = ()) -> Outcome:
    surface, reach = Surface(analysis), Reach(analysis)
    enabled = tuple(rule for rule in route_rules() if rule not in disabled)
    return Outcome(
        handled=list(route_table(surface, reach)),
        candidates=[found for found in candidates(surface, reach) if found.rule in enabled],
        ended=[LaneEnded(Lane.ROUTE, rules=enabled)],
    )


def candidates(surface: Surface, reach: Reach) -> Iterator[Candidate]:
    """One for each place and rule, though a handler may serve several routes."""
    applications: dict[str, list[Endpoint]] = {}
    for endpoint in surface.endpoints:
        applications.setdefault(surface.application(endpoint.site.routine.file), []).append(
            endpoint
        )
    leads, records = list(leaks(surface)), Records(surface)
    for endpoints in applications.values():
        sessions = Sessions(surface, reach, endpoints)
        unguarded = list(missing_guards(endpoints, sessions.logins, reach))
        # A login has to fetch the account that it is given, and a missing guard is its own lead.
        excepted = [lead.subject for lead in unguarded if isinstance(lead.subject, Endpoint)]
        leads += folded([*unguarded, *sessions.leads()])
        leads += records.leads(endpoints, [*sessions.logins, *excepted])
    found = [_candidate(lead, surface.analysis.texts) for lead in reversed(leads)]
    distinct = {(each.location, each.rule): each for each in found}
    return (distinct[key] for key in sorted(distinct))


def _candidate(lead: Lead, texts: Texts) -> Candidate:
    rule, subject = route_rules()[lead.rule], lead.subject
    location = _first_line(subject, texts)
    related = dict.fromkeys(_first_line(each, texts) for each in lead.related[:_MOST_RELATED])
    candidate = Candidate(
        lane=Lane.ROUTE,
        rule=lead.rule,
        title=rule.title,
        cwe=rule.cwe,
        severity=rule.severity,
        confidence=lead.confidence,
        location=location,
        code=texts.code(location),
        function=subject.routine.procedure.qualified if isinstance(subject, Site) else subject.name,
        reason=rule.reason,
        fix=rule.fix,
        facts=tuple(map(texts.mask, lead.facts)),
        related=tuple(each for each in related if each != location),
    )
    return texts.marked(candidate)


def _first_line(subject: Endpoint | Site, texts: Texts) -> Location:
    """A handler's first line stands for it, so that a decision outlasts edits to its body."""
    if isinstance(subject, Site):
        return texts.locate(subject)
    return replace(location_of(subject, texts), end_line=0, end_column=0)
