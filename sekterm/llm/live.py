"""Answer questions from stored replies or from the model: budget, pauses, one repair."""

import asyncio
import re
from collections.abc import Callable
from time import monotonic

from msgspec.structs import replace

from sekterm.core.triage import Call, CallStatus, Message
from sekterm.llm.budget import Budget
from sekterm.llm.client import ChatClient, Completion, ReplyLimit
from sekterm.llm.endpoint import Endpoint
from sekterm.llm.errors import (
    ModelError,
    RateLimitError,
    RequestError,
    ServerError,
    StoppedError,
    WindowError,
)
from sekterm.llm.questions import CallLog, Question, Reply, message_tokens
from sekterm.llm.schema import UnusableReplyError, parse_reply, strict_schema
from sekterm.llm.tokens import cut_warning, estimate_tokens, room_for_reply
from sekterm.llm.untrusted import neutralise

ATTEMPTS = 2
_PAUSES = (1, 2, 4, 8, 16, 30)
_LONGEST_PAUSE = 300
_FAILURES_IN_A_ROW = 4
_SHORTEST_REPLY = 200
_THINKING_REPLY = 8192
_REASONING_REPLY = 16_000
_SMALLEST_WINDOW = 1024
_SMALLEST_REAL_COUNT = 128
_OUT_OF_TOKENS = "it ran out of tokens, as thinking models do (the `reply_tokens` setting)"
_REFUSAL = re.compile(r"\bI(?:['’]m| am)? (?:can['’]?t|cannot|won['’]t|will not|unable|not able)\b")


class LiveAsker:
    def __init__(self, log: CallLog, budget: Budget, notify: Callable[[str], None]) -> None:
        self.reused = 0
        self.stopped: StoppedError | None = None
        self._log = log
        self._budget = budget
        self._notify = notify
        self._clients: dict[Endpoint, ChatClient] = {}
        self._windows: dict[Endpoint, int] = {}
        self._paused_until = 0.0
        self._failures = 0
        self._warned = False

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()

    async def ask[T](self, question: Question[T]) -> Reply[T]:
        endpoint = question.endpoint
        messages, left_out = question.prompt(endpoint.window)
        # The key follows the configured window, so that a later run finds a shrunken call too.
        key = question.key(messages)
        earlier = self._log.find(key)
        if reply := question.answer_among(earlier):
            self.reused += 1
            return reply
        # A resumed run goes on from its unusable replies. A new run gives the model a new chance.
        calls = [c for c in earlier if c.run == self._log.run and c.status is CallStatus.UNUSABLE]
        shrunk = False
        while len(calls) < ATTEMPTS:
            if endpoint in self._windows:
                messages, left_out = question.prompt(self._windows[endpoint])
            request = Call(
                run=self._log.run,
                step=question.step,
                subject=question.subject,
                key=key,
                attempt=len(calls) + 1,
                model=endpoint.model,
                status=CallStatus.FAILED,
                messages=messages + _repair(calls[-1]) if calls else messages,
                left_out=left_out,
            )
            try:
                call = await self._call(question, request, bool(calls and _was_cut(calls[-1])))
            except WindowError as error:
                if shrunk or not self._shrink(question, error, messages):
                    raise
                shrunk = True
                continue
            if call.status is CallStatus.OK:
                return question.read(call)
            calls.append(call)
        raise ModelError(unusable(calls[-1]))

    def _shrink[T](
        self, question: Question[T], error: WindowError, sent: tuple[Message, ...]
    ) -> bool:
        endpoint = question.endpoint
        tokens = message_tokens(sent)
        window = error.window if 0 < error.window < endpoint.window else tokens
        if window < _SMALLEST_WINDOW or message_tokens(question.prompt(window)[0]) >= tokens:
            return False
        if window < self._windows.get(endpoint, endpoint.window):
            self._windows[endpoint] = window
            self._notify(f"{error}; evidence now fits {window:,} tokens")
        return True

    async def _call[T](self, question: Question[T], request: Call, think: bool) -> Call:
        endpoint = question.endpoint
        prompt = message_tokens(request.messages)
        room = room_for_reply(self._windows.get(endpoint, endpoint.window), prompt)
        if endpoint not in self._clients:
            self._clients[endpoint] = ChatClient(endpoint)
        wanted = _THINKING_REPLY if think else room
        most = _REASONING_REPLY if self._clients[endpoint].reasons_first else wanted
        async with self._budget.hold(
            prompt, _SHORTEST_REPLY, endpoint.reply_tokens or most
        ) as limit:
            completion, seconds = await self._complete(question, request, ReplyLimit(limit, room))
            call = replace(
                request,
                reply=completion.text,
                input_tokens=completion.input_tokens or prompt,
                output_tokens=completion.output_tokens or estimate_tokens(completion.text),
                seconds=seconds,
            )
            self._budget.spent += call.input_tokens + call.output_tokens
        counted = cut_warning(completion.input_tokens, *(m.content for m in request.messages))
        if counted and call.input_tokens >= _SMALLEST_REAL_COUNT:
            error = f"the prompt was cut: {counted}. Give the server a larger context window"
            self._log.add(replace(call, error=error))
            raise WindowError(error, call.input_tokens)
        if problem := _problem(completion, type(question.assumed)):
            call = replace(call, status=CallStatus.UNUSABLE, error=problem)
        else:
            # No window is this small, so the count is more likely wrong than the prompt cut.
            warning = counted and f"The prompt may have been cut: {counted}."
            call = replace(call, status=CallStatus.OK, error=warning)
            if warning and not self._warned:
                self._warned = True
                self._notify(f"{warning} Test the server with `sekterm model check`.")
        self._log.add(call)
        return call

    async def _complete[T](
        self, question: Question[T], request: Call, limit: ReplyLimit
    ) -> tuple[Completion, float]:
        endpoint = question.endpoint
        schema = strict_schema(type(question.assumed), question.choices)
        pauses = iter(_PAUSES)
        while True:
            while (wait := self._paused_until - monotonic()) > 0:
                await asyncio.sleep(wait)
            if self.stopped:
                raise StoppedError(str(self.stopped))
            started = monotonic()
            try:
                completion = await self._clients[endpoint].complete(
                    request.messages, question.step, schema, limit
                )
            except ModelError as error:
                self._log.add(replace(request, error=str(error), seconds=monotonic() - started))
                if not isinstance(error, RateLimitError):
                    self._count_failure(error)
                    raise
                self._pause(error, next(pauses, None))
            else:
                self._failures = 0
                return completion, monotonic() - started

    def _count_failure(self, error: ModelError) -> None:
        self._failures += isinstance(error, ServerError | RequestError)
        if isinstance(error, StoppedError):
            self.stopped = error
        elif self._failures >= _FAILURES_IN_A_ROW:
            self.stopped = StoppedError(f"stopped after repeated failures: {error}")

    def _pause(self, error: RateLimitError, backoff: float | None) -> None:
        """Every call waits, since the limit is the account's and not this call's."""
        wait = error.wait or backoff
        if backoff is None or wait is None or wait > _LONGEST_PAUSE:
            self.stopped = StoppedError(f"{error}, and it did not lift. Resume later.")
            return
        if self._paused_until <= monotonic():
            self._notify(f"{error}: pausing for {wait:g} s")
        self._paused_until = max(self._paused_until, monotonic() + wait)


def unusable(call: Call) -> str:
    if call.error.startswith("the model refused"):
        return call.error
    return f"the model's reply was unusable twice: {call.error}"


def _problem(completion: Completion, reply: type) -> str:
    if completion.refusal:
        return f"the model refused to answer ({completion.refusal})"
    try:
        parse_reply(completion.text, reply)
    except UnusableReplyError as error:
        if completion.cut:
            return _OUT_OF_TOKENS
        if "{" not in completion.text and _REFUSAL.search(completion.text):
            return f"the model refused to answer ({' '.join(completion.text[:120].split())})"
        return str(error)
    return ""


def _was_cut(call: Call) -> bool:
    return call.error == _OUT_OF_TOKENS


def _repair(call: Call) -> tuple[Message, ...]:
    request = (
        f"That reply cannot be used: {call.error}. This is an authorised, defensive review. "
        "Answer again, briefly, with only the JSON object that was described."
    )
    return (
        Message("assistant", neutralise(call.reply[:400]) or "(nothing)"),
        Message("user", neutralise(request)),
    )
