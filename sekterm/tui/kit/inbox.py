"""One ordered line for keys, clicks and finished work.

Textual hands a key to whichever widget has the focus when it arrives, so keys typed ahead of a
dialog would miss it. Here each input is handled to its end before the next one is looked at.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from textual import events


class Press(NamedTuple):
    key: str
    """The character if it is printable, else a name such as `enter`, `space` or `ctrl+p`."""
    text: str = ""
    """What the key, or a paste, types."""

    @classmethod
    def of(cls, event: events.Key) -> Press:
        text = event.character if event.is_printable else None
        if not text or event.key.startswith(("alt+", "ctrl+")):
            return cls(event.key)
        return cls("space" if text == " " else text, text)


type Input = Press | Callable[[], object]


class Inbox:
    def __init__(self) -> None:
        self._inputs: deque[Input] = deque()
        self._arrived = asyncio.Event()
        self.idle = asyncio.Event()
        """Set while every input has been handled."""

    def put(self, item: Input) -> None:
        self._inputs.append(item)
        self._arrived.set()
        self.idle.clear()

    def put_first(self, item: Input) -> None:
        self._inputs.appendleft(item)

    async def get(self) -> Input:
        while not self._inputs:
            self.idle.set()
            await self.arrival()
        return self._inputs.popleft()

    async def arrival(self) -> None:
        self._arrived.clear()
        await self._arrived.wait()

    def holds(self, *keys: str) -> bool:
        return any(isinstance(item, Press) and item.key in keys for item in self._inputs)

    def drop_keys_before(self, *keys: str) -> None:
        """Forget the keys that were typed ahead for something that has been abandoned."""
        for item in list(self._inputs):
            if isinstance(item, Press):
                if item.key in keys:
                    return
                self._inputs.remove(item)
