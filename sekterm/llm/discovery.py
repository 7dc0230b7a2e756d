"""Ask a server what it is, which models it has, and how large their window is."""

import asyncio
from collections.abc import Sequence

import httpx2
import msgspec
from msgspec import Struct

from sekterm.core.models import FoundServer
from sekterm.core.text import one_line
from sekterm.llm.client import http_client, read_body
from sekterm.llm.errors import ModelError, StoppedError, classify

_KINDS = {
    "library": "Ollama",
    "llamacpp": "llama.cpp",
    "organization_owner": "LM Studio",
    "vllm": "vLLM",
}
_LOCAL_SECONDS = 2
_SECONDS = 15


class _Model(Struct):
    id: str
    owned_by: str | None = None
    max_model_len: int | None = None


class _Models(Struct):
    data: list[_Model] | None


class _Slot(Struct):
    n_ctx: int = 0


class _Properties(Struct):
    default_generation_settings: _Slot
    total_slots: int = 1


async def discover(urls: Sequence[str]) -> list[FoundServer]:
    """No key is sent: whatever listens on these ports was not named by the user."""

    async def probe(url: str) -> FoundServer | None:
        try:
            return await inspect(url, "", _LOCAL_SECONDS)
        except ModelError:
            return None

    return [server for server in await asyncio.gather(*map(probe, urls)) if server]


async def inspect(url: str, key: str, seconds: float = _SECONDS) -> FoundServer:
    try:
        async with asyncio.timeout(seconds), http_client(url, key) as http:
            listed = msgspec.json.decode(await _get(http, f"{url}/models", key), type=_Models)
            models = listed.data or []
            kind = next((_KINDS[m.owned_by] for m in models if m.owned_by in _KINDS), "a server")
            window = min((model.max_model_len or 0 for model in models), default=0)
            slots = 1 if kind in ("Ollama", "LM Studio") else 0
            if kind == "llama.cpp":
                window, slots = await _llama_sizes(http, url, key)
    except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError) as error:
        raise StoppedError(
            f"Cannot reach {url} ({one_line(str(error)) or 'timed out'}). "
            "Start the server or correct the URL."
        ) from None
    except msgspec.DecodeError:
        raise StoppedError(f"{url} gives no list of models. Is it the API's root?") from None
    names = tuple(one_line(model.id) for model in models if "embed" not in model.id.lower())
    return FoundServer(kind, url, names, window, slots)


async def _llama_sizes(http: httpx2.AsyncClient, url: str, key: str) -> tuple[int, int]:
    try:
        text = await _get(http, f"{url.removesuffix('/v1')}/props", key)
        properties = msgspec.json.decode(text, type=_Properties)
    except ModelError, msgspec.DecodeError:
        return 0, 1
    return properties.default_generation_settings.n_ctx, properties.total_slots


async def _get(http: httpx2.AsyncClient, url: str, key: str) -> str:
    async with http.stream("GET", url) as response:
        text = await read_body(response, key)
    if not response.is_success:
        raise classify(response.status_code, text, "", url)
    return text
