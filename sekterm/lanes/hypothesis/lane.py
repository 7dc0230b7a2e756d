"""Ask for proposals once, run those that are valid, and record what each gave."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.files import Gap, GapKind
from sekterm.core.lessons import Lesson
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Confidence, Lane
from sekterm.core.wording import counted
from sekterm.evidence.source import Source
from sekterm.lanes.hypothesis import proposals
from sekterm.lanes.hypothesis.profile import profile_pack
from sekterm.lanes.hypothesis.proposals import FORMS, PATTERN, QUERY, Proposal, Proposals
from sekterm.lanes.probes import Probes
from sekterm.lanes.report import LaneReport, proposed_cwe
from sekterm.llm.questions import Ask
from sekterm.query.candidates import as_candidates
from sekterm.query.guide import GRAMMAR

MOST_ROWS = 25
MOST_FLOWS = 40


async def hypothesise(ask: Ask, probes: Probes, source: Source, notes: str) -> LaneReport:
    profile = probes.profile()
    if not profile.languages:
        return LaneReport(("The hypothesis lane found no code that the flow engine reads.",))
    kinds = profile.sink_kinds
    closing = f"The kinds of sink: {', '.join(kinds)}.\n\n{GRAMMAR}"
    fit = partial(profile_pack(profile, source, notes).fit, closing=closing)
    reply = await ask("", fit, Proposals(()), {"form": FORMS, "kind": kinds})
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
                rows = _rows(proposal, probes)
                outcomes[proposal] = f"gave {counted(len(rows), 'candidate')}."
                found += rows
            else:
                lesson = proposals.as_lesson(proposal, kinds, probes.paths)
                probes.check_lesson(lesson)
                lessons[proposal] = lesson
        except InputError as error:
            outcomes[proposal] = f"was refused: {one_line(str(error))}"

    # They are solved together: a source may reach only a sink that was proposed beside it.
    flows, gaps = _new_flows(list(lessons.values()), probes)
    for proposal in lessons:
        count = sum(_relies_on(candidate, proposal) for candidate in flows)
        outcomes[proposal] = f"gave {counted(count, 'candidate')}."
    found += (_from_flow(candidate, list(lessons)) for candidate in flows)
    remarks = [f"The proposed {proposal} {outcome}" for proposal, outcome in outcomes.items()]
    remarks += (gap.message for gap in gaps)
    return LaneReport(tuple(remarks or ["The model proposed nothing."]), tuple(found), tuple(gaps))


def _rows(proposal: Proposal, probes: Probes) -> list[Candidate]:
    text = proposal.text
    result = (
        probes.query(text) if proposal.form == QUERY else probes.pattern(text, proposal.language)
    )
    if len(result.hits) > MOST_ROWS:
        raise InputError(f"it is too broad, with more than {MOST_ROWS} results.")
    cwe = proposed_cwe(proposal.cwe)
    rows = as_candidates(
        result.hits,
        lane=Lane.HYPOTHESIS,
        rule=f"hypothesis-cwe-{cwe}",
        title=one_line(proposal.title)[:120] or "Matches a model's hypothesis",
        cwe=cwe,
        severity=proposal.severity,
        message=proposal.reason,
    )
    return [replace(row, facts=(f"A model proposed the {proposal}.",)) for row in rows]


def _new_flows(lessons: Sequence[Lesson], probes: Probes) -> tuple[list[Candidate], list[Gap]]:
    found = probes.flows_with(lessons) if lessons else []
    found.sort(key=lambda c: (c.severity.rank, c.confidence.rank, c.location, c.rule))
    cap = f"The proposals gave {len(found)} flows, and the cap keeps {MOST_FLOWS}."
    return found[:MOST_FLOWS], [Gap(Lane.HYPOTHESIS, GapKind.CAP, cap)] * (len(found) > MOST_FLOWS)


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
