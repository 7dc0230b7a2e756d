"""What a triage is asked to do, what it reports while it runs, and what it leaves behind."""

from collections.abc import Callable

from msgspec import Struct

from sekterm.core.events import Progress
from sekterm.core.judgements import Judgements
from sekterm.core.vocabulary import Lane, Verdict, Word
from sekterm.core.wording import counted

MODEL_LANES = (Lane.HYPOTHESIS, Lane.AGENT)


class TriageStep(Word):
    HYPOTHESIS = "hypothesis"
    AGENT = "agent"
    EVIDENCE = "evidence"
    VERDICT = "verdict"
    NORMALISE = "normalise"
    CLUSTER = "cluster"
    SCEPTIC = "sceptic"
    RANK = "rank"
    CHAINS = "chains"
    PROMOTE = "promote"
    CHECKLIST = "checklist"


class TriageOptions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    ids: tuple[str, ...] = ()
    """The candidates, or the findings, to judge. None of them means all that are undecided."""
    findings: bool = False
    lanes: tuple[Lane, ...] = ()
    auto_promote: Verdict | None = None
    budget_tokens: int | None = None
    max_candidates: int | None = None
    cache: bool = True


class CallStatus(Word):
    OK = "ok"
    UNUSABLE = "unusable"
    """The server replied, but not in the form that was asked for."""
    FAILED = "failed"


class Message(Struct, frozen=True):
    role: str
    content: str


class Call(Struct, frozen=True, kw_only=True):
    """One request to a model, and what came of it."""

    run: int
    step: str
    subject: str
    key: str
    """A digest of the model, the prompt, the evidence and the schema. A repair shares it."""
    attempt: int
    model: str
    status: CallStatus
    messages: tuple[Message, ...] = ()
    left_out: tuple[str, ...] = ()
    """The parts of the evidence that did not fit the model's window."""
    reply: str = ""
    error: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0
    id: int = 0


class Usage(Struct, frozen=True):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def cost(self, price_input: float, price_output: float) -> float | None:
        """The prices are for a million tokens. None if neither is set."""
        if not (price_input or price_output):
            return None
        return (self.input_tokens * price_input + self.output_tokens * price_output) / 1e6

    def __add__(self, other: Usage) -> Usage:
        return Usage(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
        )


class StepEstimate(Struct, frozen=True, kw_only=True):
    """The plain figures hold if every candidate survives and every reply is usable."""

    step: TriageStep
    calls: int
    input_tokens: int
    output_tokens: int
    calls_range: tuple[int, int]
    input_tokens_range: tuple[int, int]
    cached: int = 0


class Estimate(Struct, frozen=True, kw_only=True):
    candidates: int
    calls: int
    input_tokens: int
    output_tokens: int
    calls_range: tuple[int, int]
    input_tokens_range: tuple[int, int]
    cost: float | None
    """None if no prices are set."""
    steps: tuple[StepEstimate, ...]

    @property
    def text(self) -> str:
        if not self.calls:
            return "no call is needed."
        cost = "" if self.cost is None else f", costing {price(self.cost)},"
        return (
            f"about {counted(self.calls, 'call')} and {self.input_tokens:,} input tokens{cost} if "
            f"every one survives; from {self.calls_range[0]:,} calls if none does, to "
            f"{self.calls_range[1]:,} with every repair and look-up."
        )


class Judged(Struct, frozen=True):
    """A judgement was stored. `judgements` is all that now stands for the subject."""

    subject: str
    judgements: Judgements


class Notice(Struct, frozen=True):
    """One sentence for the auditor, such as a pause for a rate limit or an agent's turn."""

    text: str


type TriageEvent = Progress | Judged | Notice | Call
type Emit = Callable[[TriageEvent], None]


def ignore(event: TriageEvent) -> None:
    """For a caller that shows no events."""


class TriageSummary(Struct, frozen=True, kw_only=True):
    run: int
    verdicts: dict[Verdict, int]
    not_judged: dict[str, int]
    """How many subjects have no verdict, by reason."""
    usage: Usage
    reused: int
    cost: float | None = None
    promoted: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    cancelled: bool = False
    error: str = ""
    """Why the run failed. What finished is kept."""

    @property
    def lines(self) -> list[str]:
        """The outcome in sentences, without the error."""
        usage, judged = self.usage, sum(self.verdicts.values())
        counts = ", ".join(f"{count:,} {word}" for word, count in self.verdicts.items() if count)
        lines = [
            f"Run {self.run}{' was cancelled' if self.cancelled else ''}: {judged:,} judged"
            + (f" ({counts})." if counts else "."),
            *(f"{count:,} not judged: {reason}" for reason, count in self.not_judged.items()),
            *self.remarks,
            f"{counted(usage.calls, 'call')}, {usage.input_tokens:,} tokens in and "
            f"{usage.output_tokens:,} out"
            + ("" if self.cost is None else f", costing {price(self.cost)}")
            + (f"; {self.reused:,} answered from stored replies." if self.reused else "."),
        ]
        return lines + [f"Promoted by policy: {', '.join(self.promoted)}."] * bool(self.promoted)


def price(cost: float | None) -> str:
    """In the currency of the user's own prices."""
    return "" if cost is None else f"{cost:,.2f}" if cost >= 0.1 else f"{cost:.4f}"
