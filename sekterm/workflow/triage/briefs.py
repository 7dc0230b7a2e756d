"""Several subjects in one prompt, a few lines each, under letters that the engine gives them."""

from collections.abc import Callable, Mapping, Sequence
from string import ascii_uppercase

from sekterm.llm.questions import Fitted
from sekterm.llm.tokens import cut_to
from sekterm.llm.untrusted import fence
from sekterm.workflow.triage.plan import Subject
from sekterm.workflow.triage.session import Session

NONE = "none"
_FRAME_TOKENS = 60
_LONGEST_BRIEF = 260


def lettered(subjects: Sequence[Subject]) -> dict[str, Subject]:
    return dict(zip(ascii_uppercase, subjects, strict=False))


def briefs(session: Session, subjects: Mapping[str, Subject]) -> Callable[[int], Fitted]:
    def fit(tokens: int) -> Fitted:
        each = min((tokens - _FRAME_TOKENS) // len(subjects), _LONGEST_BRIEF)
        texts = (cut_to(f"{label}: {_brief(session, s)}", each) for label, s in subjects.items())
        return Fitted(fence("\n\n".join(texts)))

    return fit


def _brief(session: Session, subject: Subject) -> str:
    candidate, judged = subject.candidate, session.of(subject)
    sink = candidate.location
    lines = [
        f"{candidate.title} at {sink}, {judged.verdict_word}, "
        + (judged.rating.vector if judged.rating else candidate.severity),
        subject.pack.line(sink.path, sink.line) or "",
    ]
    for flow in candidate.flows[:1]:
        stops = dict.fromkeys(step.function or step.location.path for step in flow.steps)
        lines.append(f"From {flow.route or flow.threat} through {' > '.join(stops)}")
    lines.append(judged.verdict.reason if judged.verdict else "")
    return "\n  ".join(" ".join(line.split())[:300] for line in lines if line)
