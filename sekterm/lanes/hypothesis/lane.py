"""Ask for proposals once, run those that are valid, and record what each gave."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.files import Gap, GapKind
from sekterm.core.lessons import Lesson
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Confidence, Lane, Threat
from sekterm.core.wording import counted
from sekterm.evidence.pack import Pack
from sekterm.lanes.hypothesis import proposals
from sekterm.lanes.hypothesis.proposals import FORMS, PATTERN, QUERY, Proposal, Proposals
from sekterm.lanes.report import LaneReport, proposed_cwe
from sekterm.llm.questions import Ask
from sekterm.taint.analysis import Analysis
from sekterm.taint.results import flow_candidates

MOST_ROWS = 25
MOST_FLOWS = 40

Analyse = Callable[[Sequence[Lesson]], list[Analysis]]
"""One analysis for each language, with these lessons beside the auditor's."""
Search = Callable[[str, str], Sequence[Candidate]]
"""The rows of a query or, given a language, of a pattern. Raises InputError."""


async def hypothesise(
    ask: Ask,
    profile: Pack,
    analyses: Sequence[Analysis],
    analyse: Analyse,
    search: Search,
    threats: Sequence[Threat],
) -> LaneReport:
    kinds = proposals.kinds_of(analyses)
    languages = [analysis.program.language for analysis in analyses]
    fit = partial(profile.fit, closing=f"The kinds of sink: {', '.join(kinds)}.")
    reply = await ask("", fit, Proposals(()), {"form": FORMS, "kind": kinds, "language": languages})
    if isinstance(reply, str):
        failure = f"The hypothesis lane got no proposals: {reply}"
        return LaneReport((failure,), gaps=(Gap(Lane.HYPOTHESIS, GapKind.FAILED, failure),))

    outcomes: dict[Proposal, str] = dict.fromkeys(reply.value.proposals, "")
    lessons: dict[Proposal, Lesson] = {}
    found: list[Candidate] = []
    for position, proposal in enumerate(outcomes):
        try:
            proposals.check(proposal, position)
            if proposal.form in (QUERY, PATTERN):
                rows = _rows(proposal, search, languages)
                outcomes[proposal] = f"gave {counted(len(rows), 'candidate')}."
                found += rows
            else:
                lessons[proposal] = proposals.as_lesson(proposal, analyses)
        except InputError as error:
            outcomes[proposal] = f"was refused: {one_line(str(error))}"

    # They are solved together: a source may reach only a sink that was proposed beside it.
    taught = analyse(list(lessons.values())) if lessons else []
    flows, gaps = _new_flows(analyses, taught, threats)
    for proposal in lessons:
        count = sum(_relies_on(candidate, proposal) for candidate in flows)
        outcomes[proposal] = f"gave {counted(count, 'candidate')}."
    found += (_from_flow(candidate, list(lessons)) for candidate in flows)
    remarks = [f"The proposed {proposal} {outcome}" for proposal, outcome in outcomes.items()]
    remarks += (gap.message for gap in gaps)
    return LaneReport(tuple(remarks or ["The model proposed nothing."]), tuple(found), tuple(gaps))


def _rows(proposal: Proposal, search: Search, languages: Sequence[str]) -> list[Candidate]:
    language = (proposal.language or "".join(languages[:1])) if proposal.form == PATTERN else ""
    if proposal.form == PATTERN and language not in languages:
        raise InputError("its language is not one of the tree's.")
    rows = search(proposal.text, language)
    if len(rows) > MOST_ROWS:
        raise InputError(f"it is too broad, with more than {MOST_ROWS} results.")
    cwe = proposed_cwe(proposal.cwe)
    return [
        replace(
            row,
            lane=Lane.HYPOTHESIS,
            rule=f"hypothesis-cwe-{cwe}",
            title=one_line(proposal.title)[:120] or "Matches a model's hypothesis",
            cwe=cwe,
            severity=proposal.severity,
            confidence=Confidence.LOW,
            reason=proposal.reason,
            facts=(f"A model proposed the {proposal}.",),
        )
        for row in rows
    ]


def _new_flows(
    before: Sequence[Analysis], after: Sequence[Analysis], threats: Sequence[Threat]
) -> tuple[list[Candidate], list[Gap]]:
    found: list[Candidate] = []
    caps = []
    for plain, taught in zip(before, after, strict=False):
        known = {(c.location, c.rule) for c in flow_candidates(plain, plain.solve(threats)[0])}
        solver, unfinished = taught.solve(threats)
        found += (c for c in flow_candidates(taught, solver) if (c.location, c.rule) not in known)
        if unfinished:
            caps.append(f"Following the proposals stopped after {taught.budget:,} facts.")
    found.sort(key=lambda c: (c.severity.rank, c.confidence.rank, c.location, c.rule))
    if len(found) > MOST_FLOWS:
        caps.append(f"The proposals gave {len(found)} flows; the cap keeps {MOST_FLOWS}.")
    return found[:MOST_FLOWS], [Gap(Lane.HYPOTHESIS, GapKind.CAP, message) for message in caps]


def _relies_on(candidate: Candidate, proposal: Proposal) -> bool:
    end = 0 if proposal.form == proposals.SOURCE else -1
    steps = (flow.steps[end] for flow in candidate.flows)
    return any(proposal.name in f"{step.label} {step.code}" for step in steps)


def _from_flow(candidate: Candidate, lessons: Sequence[Proposal]) -> Candidate:
    facts = (f"A model proposed the {p}: {p.reason}" for p in lessons if _relies_on(candidate, p))
    return replace(
        candidate,
        lane=Lane.HYPOTHESIS,
        confidence=Confidence.MEDIUM if candidate.confidence is Confidence.HIGH else Confidence.LOW,
        facts=(*candidate.facts, *facts),
    )
