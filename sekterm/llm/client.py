"""One chat completion from any OpenAI-compatible server. Retries belong to the caller."""

import asyncio
import json
import re
from collections.abc import Sequence
from typing import Any

import httpx2
import msgspec
from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.core.text import one_line, visible
from sekterm.core.triage import Message
from sekterm.llm.endpoint import Endpoint
from sekterm.llm.errors import (
    ModelError,
    RequestError,
    ServerError,
    StoppedError,
    WindowError,
    classify,
)

_LARGEST_BODY = 4 * 2**20
_LONGEST_TEXT = 100_000
_CONNECT_SECONDS = 10
_SHORTEST_KEY = 8
_REPLY_LIMIT = re.compile("max_(?:completion_)?tokens")
# How servers say that they do not take a part of the request at all.
_REFUSALS = {
    "max_tokens": re.compile(r"^(?=.*max_tokens).*(?:unsupported|not supported|instead)", re.I),
    "temperature": re.compile("temperature"),
    "response_format": re.compile("response_format|schema|grammar|structured output", re.I),
    "system": re.compile("system role|'system' with|roles must alternate|developer instr", re.I),
}


class ReplyLimit(Struct, frozen=True):
    wanted: int
    room: int
    """What the window is sure to leave. Some servers refuse more, and others stop there."""


class Completion(Struct, frozen=True):
    text: str
    cut: bool = False
    """The reply ran out of tokens."""
    refusal: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    """Both counts are zero if the server gave none."""


class _Part(Struct):
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message | None = None
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Body(Struct):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None


def http_client(url: str, key: str) -> httpx2.AsyncClient:
    """No proxy, `.netrc` entry or redirect may send a request anywhere that was not named.

    Only the certificates come from the environment: a company's own server has its own authority.
    """
    try:
        certificates = httpx2.create_ssl_context(trust_env=url.startswith("https:"))
    except OSError as error:
        raise InputError(f"SSL_CERT_FILE names no certificates ({_cause(error)}).") from None
    return httpx2.AsyncClient(
        verify=certificates,
        trust_env=False,
        follow_redirects=False,
        timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
        headers={"Authorization": f"Bearer {key}"} if key else {},
    )


class ChatClient:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._http = http_client(endpoint.base_url, endpoint.key)
        self._refused: set[str] = set()

    @property
    def sends_schema(self) -> bool:
        return "response_format" not in self._refused

    @property
    def reasons_first(self) -> bool:
        """As do the models that refuse `max_tokens`. Their thinking counts as output."""
        return "max_tokens" in self._refused

    async def close(self) -> None:
        await self._http.aclose()

    async def complete(
        self, messages: Sequence[Message], name: str, schema: dict[str, Any], limit: ReplyLimit
    ) -> Completion:
        """What the server refuses by name is left out from then on."""
        tokens = limit.wanted
        while True:
            sent = _REFUSALS.keys() - self._refused
            try:
                return await self._post(self._request(messages, name, schema, tokens))
            except (RequestError, WindowError) as error:
                overflows = isinstance(error, WindowError)
                named = {part for part in sent if _REFUSALS[part].search(str(error))}
                if named and not overflows:
                    self._refused |= named
                elif tokens > limit.room and (overflows or _REPLY_LIMIT.search(str(error))):
                    tokens = limit.room
                else:
                    raise

    def _request(
        self, messages: Sequence[Message], name: str, schema: dict[str, Any], tokens: int
    ) -> dict[str, Any]:
        if "system" in self._refused and messages[0].role == "system":
            system, first, *rest = messages
            messages = [Message("user", f"{system.content}\n\n{first.content}"), *rest]
        body = {
            "model": self._endpoint.model,
            "messages": messages,
            "temperature": 0,
            "max_completion_tokens" if self.reasons_first else "max_tokens": tokens,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": name, "strict": True, "schema": schema},
            },
        }
        return {name: value for name, value in body.items() if name not in self._refused}

    async def _post(self, body: dict[str, Any]) -> Completion:
        endpoint = self._endpoint
        try:
            async with (
                asyncio.timeout(endpoint.timeout),
                self._http.stream(
                    "POST",
                    f"{endpoint.base_url}/chat/completions",
                    content=msgspec.json.encode(body),
                    headers={"Content-Type": "application/json"},
                ) as response,
            ):
                text = await read_body(response, endpoint.key)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.InvalidURL) as error:
            raise StoppedError(
                f"cannot connect to the model at {endpoint.base_url} ({_cause(error)}). "
                "Start the server or correct the URL."
            ) from None
        except TimeoutError:
            raise ServerError(
                f"the model timed out after {endpoint.timeout:g} s (the `timeout` setting)"
            ) from None
        except httpx2.HTTPError as error:
            raise ServerError(f"the connection to the model broke ({_cause(error)})") from None
        if not response.is_success:
            wait = response.headers.get("Retry-After", "")
            raise classify(response.status_code, text, wait, endpoint.base_url)
        return _completion(text, endpoint.base_url)


async def read_body(response: httpx2.Response, key: str) -> str:
    """Bounded, and without the key, which some servers repeat when they refuse it."""
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > _LARGEST_BODY:
            raise ModelError(f"the server's reply is larger than {_LARGEST_BODY >> 20} MB")
    text = data.decode(errors="replace")
    return text.replace(key, "****") if len(key) >= _SHORTEST_KEY else text


def _completion(text: str, url: str) -> Completion:
    try:
        body = msgspec.convert(json.loads(text), _Body, strict=False)
    except ValueError, msgspec.ValidationError, RecursionError:
        body = _Body()
    if not body.choices:
        if body.error:
            raise classify(200, text, "", url)
        shown = one_line(text[:120]) or "an empty body, as some send when the window overflows"
        raise ServerError(f"the server's reply is not a chat completion ({shown})")
    choice, usage = body.choices[0], body.usage or _Usage()
    message = choice.message or _Message()
    cut = choice.finish_reason == "length"
    content = message.content or ""
    content = content if isinstance(content, str) else "".join(part.text for part in content)
    if not content.strip() and not cut:
        content = message.reasoning_content or message.reasoning or ""
    filtered = choice.finish_reason in ("content_filter", "refusal")
    return Completion(
        visible(content[-_LONGEST_TEXT:].replace("\r\n", "\n")),
        cut,
        one_line((message.refusal or "")[:300]) or ("its content filter" if filtered else ""),
        _count(usage.prompt_tokens),
        _count(usage.completion_tokens),
    )


def _count(reported: int | None) -> int:
    return reported if reported and 0 < reported < 2**31 else 0


def _cause(error: Exception) -> str:
    return one_line(str(error)) or type(error).__name__
