"""What the steps of one triage share."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from sekterm.core.events import Progress
from sekterm.core.judgements import AnyJudgement, Judgements
from sekterm.core.triage import Emit, TriageStep, ignore
from sekterm.core.vocabulary import Sceptic, Verdict
from sekterm.evidence.source import Source
from sekterm.llm.errors import BudgetError, ModelError
from sekterm.llm.questions import Asker, Fitted, Question, Reply
from sekterm.llm.schema import Choices
from sekterm.workflow.triage.plan import Models, Plan, Subject

Made = tuple[Subject, AnyJudgement]

SURVIVING = (Verdict.CONFIRMED, Verdict.LIKELY)


@dataclass(kw_only=True)
class Session:
    plan: Plan
    models: Models
    asker: Asker
    source: Source
    paths: Callable[[], Sequence[str]]
    """The files in which a look-up may search."""
    concurrency: int = 1
    emit: Emit = ignore
    keep: Callable[[Sequence[Made]], None] = lambda made: None
    subjects: Sequence[Subject] = ()
    """The most severe first."""
    judged: dict[str, Judgements] = field(default_factory=dict)
    remarked: list[str] = field(default_factory=list)
    """The remarks of the finished steps. A verdict's failure is its subject's own reason."""
    failures: Counter[tuple[TriageStep, str]] = field(default_factory=Counter)
    set_aside: Counter[tuple[TriageStep, str]] = field(default_factory=Counter)

    def of(self, subject: Subject) -> Judgements:
        return self.judged.get(subject.id) or Judgements()

    def survivors(self) -> list[Subject]:
        return [subject for subject in self.subjects if self.of(subject).verdict_word in SURVIVING]

    def unrefuted(self) -> list[Subject]:
        return [s for s in self.survivors() if self.of(s).sceptic_word is not Sceptic.REFUTED]

    def record(self, *made: Made) -> None:
        for subject, judgement in made:
            self.judged[subject.id] = self.of(subject).including(judgement)
        self.keep(made)

    def remarks(self, step: TriageStep) -> tuple[str, ...]:
        """What a step could not use, and how often."""
        counts = (self.failures + self.set_aside).items()
        return tuple(f"{step}: {reason} ({count})" for (at, reason), count in counts if at is step)

    def author(self, step: TriageStep) -> tuple[str, str]:
        """The model and the prompt's digest, for a judgement of this step."""
        model = self.plan.sceptic_model if step is TriageStep.SCEPTIC else self.plan.model
        return model, self.plan.prompts.digest(step)

    async def ask[T](
        self,
        step: TriageStep,
        subject: str,
        fit: Callable[[int], Fitted],
        assumed: T,
        choices: Choices,
    ) -> Reply[T] | str:
        """The reply, or why there is none."""
        question = Question(
            step=step.value,
            subject=subject,
            endpoint=self.models.sceptic if step is TriageStep.SCEPTIC else self.models.verdict,
            instructions=self.plan.prompts.texts[step],
            fit=fit,
            assumed=assumed,
            choices=choices,
        )
        try:
            return await self.asker.ask(question)
        except ModelError as error:
            counts = self.set_aside if isinstance(error, BudgetError) else self.failures
            counts[step, str(error)] += 1
            return str(error)

    async def each[T](
        self, step: TriageStep, items: Sequence[T], work: Callable[[T], Awaitable[None]]
    ) -> None:
        await each(step.value, items, work, self.concurrency, self.emit)


async def each[T](
    task: str,
    items: Sequence[T],
    work: Callable[[T], Awaitable[None]],
    concurrency: int,
    emit: Callable[[Progress], None],
) -> None:
    """Start the items in order, a bounded number at a time."""
    waiting = iter(items)
    done = 0

    async def worker() -> None:
        nonlocal done
        for item in waiting:
            await work(item)
            done += 1
            emit(Progress(task, done, len(items)))
            # Stored replies never wait, and a request to cancel must still get its turn.
            await asyncio.sleep(0)

    if not items:
        return
    emit(Progress(task, 0, len(items)))
    workers = [asyncio.create_task(worker()) for _ in range(min(concurrency, len(items)))]
    try:
        await asyncio.gather(*workers)
    finally:
        for running in workers:
            running.cancel()
        await asyncio.wait(workers)
