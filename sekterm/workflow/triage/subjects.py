"""Choose what a triage judges, and build the evidence for each."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from sekterm.core.candidates import Candidate
from sekterm.core.events import Progress
from sekterm.core.findings import Finding
from sekterm.core.queue import QueueEntry
from sekterm.core.triage import TriageOptions, TriageStep
from sekterm.core.vocabulary import Confidence, Lane, State
from sekterm.evidence.candidate import build_pack
from sekterm.evidence.pack import Pack
from sekterm.evidence.source import Source
from sekterm.store import candidates, queue, scans
from sekterm.store.database import Store
from sekterm.workflow.triage.plan import Subject

_PAST_DECISIONS = 3
_NO_EVIDENCE = Pack((), {})

Noted = tuple[Candidate, list[str]]


def from_queue(store: Store, options: TriageOptions) -> list[Noted]:
    """In the engine's order, which no earlier judgement changes."""
    entries = queue.entries(store)
    rejected: dict[str, list[QueueEntry]] = defaultdict(list)
    for entry in entries:
        if entry.state is State.REJECTED and entry.reason:
            rejected[entry.path].append(entry)
    wanted = set(options.ids)
    chosen = [e for e in entries if (e.id in wanted if wanted else e.undecided)]
    bodies = candidates.bodies(store, [entry.id for entry in chosen])
    return [(bodies[e.id], [e.note, _precedents(e, rejected[e.path])]) for e in chosen]


def from_findings(store: Store, findings: Sequence[Finding]) -> list[Noted]:
    """Each finding as a candidate: with today's flow if a lane still reports it."""
    ids = [candidate for finding in findings for candidate in finding.candidates]
    present = candidates.bodies(store, [entry.id for entry in queue.entries(store, ids)])
    noted: list[Noted] = []
    for finding in findings:
        if not finding.locations:
            continue
        current = next((present[key] for key in finding.candidates if key in present), None)
        saved = Candidate(
            id=finding.id,
            lane=Lane.SAVED,
            rule=finding.id,
            title=finding.title,
            cwe=finding.cwe,
            severity=finding.severity,
            confidence=Confidence.HIGH,
            location=finding.locations[0],
            code="",
            reason=finding.description,
            related=finding.locations[1:],
            facts=("This was recorded earlier, and the code may have changed since.",),
        )
        if current:
            saved = replace(saved, location=current.location, flows=current.flows)
        noted.append((saved, []))
    return noted


def with_evidence(
    noted: Sequence[Noted],
    store: Store,
    source: Source,
    notes: str,
    most: int | None,
    emit: Callable[[Progress], None],
) -> list[Subject]:
    routes = {route.label: route for route in scans.routes(store)}
    subjects = {}
    # In the order of their files, each of which is then read and masked once.
    by_file = sorted(enumerate(noted), key=lambda item: item[1][0].location)
    for done, (position, (candidate, own_notes)) in enumerate(by_file, 1):
        sink = candidate.location
        if most is not None and position >= most:
            subject = Subject(candidate, _NO_EVIDENCE, f"it is past the cap of {most} candidates")
        elif source.line(sink.path, max(sink.line, 1)) is None:
            subject = Subject(candidate, _NO_EVIDENCE, "its line cannot be read in the tree")
        else:
            subject = Subject(candidate, build_pack(candidate, source, routes, [notes, *own_notes]))
        subjects[position] = subject
        emit(Progress(TriageStep.EVIDENCE.value, done, len(noted)))
    return [subjects[position] for position in range(len(noted))]


def _precedents(entry: QueueEntry, rejected: list[QueueEntry]) -> str:
    """Only those of the same file and rule: each one changes a prompt, and so costs a call."""
    alike = [other for other in rejected if other.rule == entry.rule and other.id != entry.id]
    nearest = sorted(alike, key=lambda other: abs(other.line - entry.line))[:_PAST_DECISIONS]
    reasons = "; ".join(f"line {other.line}, {other.reason}" for other in nearest)
    return reasons and f"I rejected others in this file, which may differ from this one: {reasons}."
