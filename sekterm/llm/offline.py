"""Answer questions with no call: for a replay, and for a dry run."""

from collections import Counter, defaultdict

from sekterm.core.triage import CallStatus, Usage
from sekterm.llm.errors import BudgetError, ModelError, StoppedError
from sekterm.llm.live import unusable
from sekterm.llm.questions import CallLog, Question, Reply, message_tokens

_TYPICAL_REPLY = 200


class ReplayAsker:
    def __init__(self, log: CallLog) -> None:
        self.stopped: StoppedError | None = None
        self.reused = 0
        self._log = log

    async def ask[T](self, question: Question[T]) -> Reply[T]:
        calls = self._log.find(question.key(question.prompt(question.endpoint.window)[0]))
        if reply := question.answer_among(calls):
            self.reused += 1
            return reply
        if not calls:
            raise BudgetError("the replayed run has no reply to this prompt")
        last = calls[-1]
        raise ModelError(unusable(last) if last.status is CallStatus.UNUSABLE else last.error)


class DryAsker:
    """Counts what would be sent, and goes on with each question's assumed reply."""

    def __init__(self, log: CallLog, budget: int | None) -> None:
        self.stopped: StoppedError | None = None
        self.reused = 0
        self.planned: dict[str, Usage] = defaultdict(Usage)
        self.cached: Counter[str] = Counter()
        self._log = log
        self._left = budget

    async def ask[T](self, question: Question[T]) -> Reply[T]:
        messages, _ = question.prompt(question.endpoint.window)
        if reply := question.answer_among(self._log.find(question.key(messages))):
            self.cached[question.step] += 1
            return reply
        usage = Usage(1, message_tokens(messages), _TYPICAL_REPLY)
        if self._left is not None:
            self._left -= usage.tokens
            if self._left < 0:
                raise BudgetError("the budget is spent")
        self.planned[question.step] += usage
        return Reply(question.assumed)
