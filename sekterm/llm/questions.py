"""A question for a model, and what any way of answering it provides."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Protocol

import msgspec
from msgspec import Struct

from sekterm.core.triage import Call, CallStatus, Message
from sekterm.llm.endpoint import Endpoint
from sekterm.llm.errors import StoppedError
from sekterm.llm.schema import Choices, UnusableReplyError, parse_reply, strict_schema
from sekterm.llm.tokens import estimate_tokens, prompt_limit


class Fitted(Struct, frozen=True):
    text: str
    left_out: tuple[str, ...] = ()


class Question[T](Struct, frozen=True, kw_only=True):
    step: str
    subject: str
    endpoint: Endpoint
    instructions: str
    fit: Callable[[int], Fitted]
    """The question's own text, in about this many tokens."""
    assumed: T
    """The reply that a dry run counts on. Its type is the type of every reply."""
    choices: Choices = {}

    def prompt(self, window: int) -> tuple[tuple[Message, ...], tuple[str, ...]]:
        """The messages for a window, and what they leave out."""
        fitted = self.fit(prompt_limit(window) - estimate_tokens(self.instructions))
        return (Message("system", self.instructions), Message("user", fitted.text)), fitted.left_out

    def key(self, messages: tuple[Message, ...]) -> str:
        asked = (self.endpoint.model, messages, strict_schema(type(self.assumed), self.choices))
        return blake2b(msgspec.json.encode(asked), digest_size=16).hexdigest()

    def read(self, call: Call) -> Reply[T]:
        value = parse_reply(call.reply, type(self.assumed))
        return Reply(value, call.left_out, call.error, call.input_tokens + call.output_tokens)

    def answer_among(self, calls: list[Call]) -> Reply[T] | None:
        """The latest stored reply, unless it was edited or another release reads it otherwise."""
        try:
            return next((self.read(c) for c in reversed(calls) if c.status is CallStatus.OK), None)
        except UnusableReplyError:
            return None


class Reply[T](Struct, frozen=True):
    value: T
    left_out: tuple[str, ...] = ()
    warning: str = ""
    tokens: int = 0

    @property
    def remarks(self) -> tuple[str, ...]:
        left_out = f"Left out to fit the window: {', '.join(self.left_out)}."
        return (left_out,) * bool(self.left_out) + (self.warning,) * bool(self.warning)


class Asker(Protocol):
    stopped: StoppedError | None
    """Why the model is out of reach for the rest of the run."""
    reused: int

    async def ask[T](self, question: Question[T]) -> Reply[T]:
        """Raises ModelError, whose message says why there is no reply."""


class Ask(Protocol):
    """One step's way to its model and its prompt."""

    async def __call__[T](
        self, subject: str, fit: Callable[[int], Fitted], assumed: T, choices: Choices
    ) -> Reply[T] | str:
        """The reply, or why there is none."""


class CallLog(Protocol):
    run: int

    def find(self, key: str) -> list[Call]:
        """The earlier calls for this key that the run may use, oldest first."""

    def add(self, call: Call) -> None:
        """Keep the call durably before returning."""


def message_tokens(messages: tuple[Message, ...]) -> int:
    return estimate_tokens(*(message.content for message in messages))


class UnkeptCalls:
    """The log of calls that belong to no project."""

    run = 0

    def find(self, key: str) -> list[Call]:
        return []

    def add(self, call: Call) -> None:
        pass
