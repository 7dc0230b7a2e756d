"""Measure a model on vulnerable and safe twins, through the verdict step itself."""

from collections.abc import Mapping, Sequence

from sekterm.core.calibration import Calibration, Share
from sekterm.core.candidates import Candidate, Flow, FlowStep, Location, StepKind
from sekterm.core.clock import now
from sekterm.core.cwe import name_of
from sekterm.core.errors import InputError
from sekterm.core.triage import Emit
from sekterm.core.vocabulary import Confidence, Lane, Severity, Verdict
from sekterm.evidence.candidate import build_pack
from sekterm.evidence.source import Source
from sekterm.library.cases import Case
from sekterm.llm.questions import Asker
from sekterm.workflow.triage.plan import Models, Plan, Subject
from sekterm.workflow.triage.session import SURVIVING, Session, each
from sekterm.workflow.triage.verdict import judge


async def judge_cases(
    cases: Sequence[Case],
    plan: Plan,
    models: Models,
    asker: Asker,
    concurrency: int,
    emit: Emit,
) -> dict[int, Verdict | None]:
    verdicts: dict[int, Verdict | None] = {}

    async def work(number: int) -> None:
        source = source_of(cases[number])
        session = Session(plan=plan, models=models, asker=asker, source=source, paths=list)
        verdicts[number] = (await judge(session, subject_of(cases[number], source))).verdict

    await each("calibration", range(len(cases)), work, concurrency, emit)
    return verdicts


def source_of(case: Case) -> Source:
    def read(path: str) -> str:
        if path != case.path:
            raise InputError(f"{path} is no part of the case.")
        return case.code

    return Source(read)


def subject_of(case: Case, source: Source) -> Subject:
    """Both twins are reported alike, as a scanner that cannot tell them apart would."""
    start, sink = (Location(case.path, line) for line in (case.source_line, case.sink_line))
    steps = (
        FlowStep(StepKind.SOURCE, start, "", case.source),
        FlowStep(StepKind.SINK, sink, "", case.sink),
    )
    candidate = Candidate(
        id=case.path,
        lane=Lane.FLOW,
        rule="calibration",
        title=name_of(case.cwe),
        cwe=case.cwe,
        severity=Severity.HIGH,
        confidence=Confidence.MEDIUM,
        location=sink,
        code="",
        flows=(Flow(steps),),
    )
    return Subject(candidate, build_pack(candidate, source, {}))


def score(model: str, cases: Sequence[Case], verdicts: Mapping[int, Verdict | None]) -> Calibration:
    def share(vulnerable: bool, *wanted: Verdict) -> Share:
        given = [verdicts[n] for n, case in enumerate(cases) if case.vulnerable is vulnerable]
        return Share(sum(verdict in wanted for verdict in given), len(given))

    return Calibration(
        model=model,
        date=now(),
        false_alarms_removed=share(False, Verdict.FALSE_POSITIVE),
        real_bugs_lost=share(True, Verdict.FALSE_POSITIVE),
        real_bugs_confirmed=share(True, *SURVIVING),
        false_alarms_confirmed=share(False, *SURVIVING),
        not_judged=sum(verdict is None for verdict in verdicts.values()),
    )
