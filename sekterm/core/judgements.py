"""What a model proposed about a candidate or a finding, after the engine validated it."""

from hashlib import blake2b

from msgspec import Struct
from msgspec.structs import replace

from sekterm.core.candidates import Candidate
from sekterm.core.vocabulary import Outcome, Sceptic, Severity, Verdict


class Citation(Struct, frozen=True, omit_defaults=True):
    path: str
    line: int
    quote: str
    problem: str = ""
    """Why the engine does not accept it; empty if it reread the line and found the quote."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def verified(self) -> bool:
        return not self.problem


class Answer(Struct, frozen=True):
    question: str
    answer: str


class Judgement(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="step"):
    model: str = ""
    prompt: str = ""
    """A digest of the prompt file that asked for it."""
    reason: str = ""
    remarks: tuple[str, ...] = ()
    """What the engine changed, left out or looked up, one sentence each."""


class VerdictJudgement(Judgement, frozen=True, kw_only=True, tag="verdict"):
    verdict: Verdict | None = None
    """None means not judged, and `reason` says why."""
    answers: tuple[Answer, ...] = ()
    citations: tuple[Citation, ...] = ()
    looked_up: tuple[str, ...] = ()


class ScepticJudgement(Judgement, frozen=True, kw_only=True, tag="sceptic"):
    attacked: Verdict
    outcome: Sceptic | None = None
    """None means that the call failed, and `reason` says why."""
    citations: tuple[Citation, ...] = ()


class Rating(Judgement, frozen=True, kw_only=True, tag="normalise"):
    """The model's CWE and metrics, with the vector and the score that the engine made of them."""

    cwe: int | None
    vector: str
    score: float
    severity: Severity


class Cluster(Judgement, frozen=True, kw_only=True, tag="cluster"):
    anchor: str
    """The id of the first candidate with this root cause, which may be the subject itself."""


class Rank(Judgement, frozen=True, kw_only=True, tag="rank"):
    position: int
    """From 1, with no gap and no tie within one run."""


class Chain(Struct, frozen=True):
    title: str
    members: tuple[str, ...]
    severity: Severity
    reason: str


class Chains(Judgement, frozen=True, kw_only=True, tag="chains"):
    chains: tuple[Chain, ...] = ()


AnyJudgement = VerdictJudgement | ScepticJudgement | Rating | Cluster | Rank | Chains


class Judgements(Struct, frozen=True, omit_defaults=True):
    """The latest of each judgement on one subject. All of them rest on `verdict`."""

    verdict: VerdictJudgement | None = None
    sceptic: ScepticJudgement | None = None
    rating: Rating | None = None
    cluster: Cluster | None = None
    rank: Rank | None = None
    chains: tuple[Chain, ...] = ()

    @property
    def verdict_word(self) -> Verdict | None:
        return self.verdict.verdict if self.verdict else None

    @property
    def sceptic_word(self) -> Sceptic | None:
        return self.sceptic.outcome if self.sceptic else None

    @property
    def not_judged(self) -> str:
        """Why there is no verdict; empty if there is one."""
        if self.verdict is None:
            return "no model has been asked"
        return "" if self.verdict.verdict else self.verdict.reason

    def including(self, judgement: AnyJudgement) -> Judgements:
        match judgement:
            case VerdictJudgement():
                return Judgements(judgement)
            case ScepticJudgement():
                failed = self.sceptic_word and not judgement.outcome
                return self if failed else replace(self, sceptic=judgement)
            case Rating():
                return replace(self, rating=judgement)
            case Cluster():
                return replace(self, cluster=judgement)
            case Rank():
                return replace(self, rank=judgement)
            case Chains():
                return replace(self, chains=judgement.chains)


class ItemProposal(Judgement, frozen=True, kw_only=True, tag="checklist"):
    """An outcome for a checklist item. It counts for nothing until the auditor accepts it."""

    item: str
    outcome: Outcome
    citations: tuple[Citation, ...] = ()


def basis(candidate: Candidate) -> str:
    """A digest of what a judgement rests on. Moved lines keep it; a changed flow does not."""
    parts = [candidate.rule, candidate.code]
    for flow in candidate.flows:
        parts += [step.code for step in flow.steps]
        parts += [check.code for check in flow.checks]
    return blake2b("".join("\0".join(parts).split()).encode(), digest_size=8).hexdigest()
