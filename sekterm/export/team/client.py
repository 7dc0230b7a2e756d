"""A blocking connection to the team server."""

import logging
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from urllib.parse import urlsplit

import httpx2
import msgspec
from anyio.from_thread import start_blocking_portal
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from sekterm.core.errors import InputError, SektermError, StepError
from sekterm.export import http

_REPLY_LIMIT = 256 << 20


class ToolRefusal(StepError):
    """The server understood the call, and would not do it."""


class TeamServer:
    def __init__(self, url: str) -> None:
        self.url = url if urlsplit(url).path else f"{url}/mcp"
        self._token = http.server_token()
        self._status = 0
        self._stack = ExitStack()
        self.tools: dict[str, frozenset[str]] = {}
        """The parameters of each tool. They differ between the server's versions."""

    def __enter__(self) -> TeamServer:
        # The library logs tracebacks, with replies in them, for failures that are reported here.
        logging.getLogger("mcp").setLevel(logging.CRITICAL + 1)
        with self._plain_errors(), ExitStack() as stack:
            self._portal = stack.enter_context(start_blocking_portal())
            self._client = stack.enter_context(
                self._portal.wrap_async_context_manager(self._open())
            )
            for tool in self._portal.call(self._client.list_tools).tools:
                self.tools[tool.name] = frozenset(tool.input_schema.get("properties", ()))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        # Every call has been answered or reported by now, so a failed goodbye loses nothing.
        with suppress(Exception):
            self._stack.close()

    def text(self, tool: str, arguments: Mapping[str, object] | None = None) -> list[str]:
        """Each block of the reply. A list comes as one block for each of its items."""
        if tool not in self.tools:
            raise InputError(
                f"{self.url} does not offer {tool} to this token. "
                f"Check the address and {http.TOKEN_VARIABLE}."
            )
        given = (arguments or {}).items()
        known = msgspec.to_builtins({key: value for key, value in given if key in self.tools[tool]})
        with self._plain_errors():
            result = self._portal.call(self._client.call_tool, tool, known)
        blocks = [block.text for block in result.content if block.type == "text"]
        if result.is_error:
            raise ToolRefusal(f"The server refused {tool}: {http.quoted(' '.join(blocks))}")
        return blocks

    def each[T](
        self, tool: str, kind: type[T], arguments: Mapping[str, object] | None = None
    ) -> list[T]:
        blocks = self.text(tool, arguments)
        if len(blocks) == 1 and blocks[0].lstrip().startswith("["):
            blocks = [
                bytes(raw).decode() for raw in self._decode(tool, blocks[0], list[msgspec.Raw])
            ]
        return [self._decode(tool, block, kind) for block in blocks]

    def one[T](self, tool: str, kind: type[T], arguments: Mapping[str, object] | None = None) -> T:
        return self._decode(tool, "".join(self.text(tool, arguments)), kind)

    def _decode[T](self, tool: str, text: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(text, type=kind)
        except (msgspec.MsgspecError, RecursionError) as error:
            cause = http.quoted(error)
            raise StepError(f"The server's reply to {tool} cannot be read: {cause}.") from error

    @asynccontextmanager
    async def _open(self) -> AsyncIterator[Client]:
        async with httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {self._token}"},
            timeout=http.TIMEOUT,
            trust_env=http.may_use_proxy(self.url),
            event_hooks={"response": [self._note]},
        ) as connection:
            transport = streamable_http_client(
                self.url, http_client=connection, max_sse_event_size=_REPLY_LIMIT
            )
            async with Client(transport, read_timeout_seconds=http.TIMEOUT) as client:
                yield client

    async def _note(self, response: httpx2.Response) -> None:
        """The library's errors do not say which status the server gave."""
        if response.request.method == "POST":
            self._status = response.status_code

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        self._status = 0
        try:
            yield
        except SektermError:
            raise
        except Exception as error:  # The transport's failures come in groups, of many types.
            if self._status >= 300:
                raise http.refused(self.url, self._status) from None
            cause: BaseException = error
            while isinstance(cause, BaseExceptionGroup):
                cause = cause.exceptions[0]
            raise http.unreachable(self.url, cause) from None
