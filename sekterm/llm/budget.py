"""A limit on tokens, spent in the order in which calls ask for it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sekterm.llm.errors import BudgetError


class Budget:
    def __init__(self, tokens: int | None, spent: int = 0) -> None:
        self.spent = spent
        self._tokens = tokens
        self._held = 0
        self._closed = False
        self._turn = asyncio.Lock()
        self._released = asyncio.Event()

    @asynccontextmanager
    async def hold(self, prompt: int, least_reply: int, most_reply: int) -> AsyncIterator[int]:
        """Set a call's tokens aside, and yield how long its reply may be.

        The first call that does not fit closes the budget, so that a short prompt about a minor
        candidate never goes before a long one about a severe candidate.
        """
        if self._tokens is None:
            yield most_reply
            return
        async with self._turn:
            while self._held and self.spent + self._held + prompt + most_reply > self._tokens:
                self._released.clear()
                await self._released.wait()
            reply = min(most_reply, self._tokens - self.spent - self._held - prompt)
            self._closed |= reply < min(least_reply, most_reply)
            if self._closed:
                raise BudgetError(f"the budget of {self._tokens:,} tokens is spent")
            self._held += prompt + reply
        try:
            yield reply
        finally:
            self._held -= prompt + reply
            self._released.set()
