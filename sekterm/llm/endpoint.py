"""Where a model is served."""

from urllib.parse import urlsplit

from msgspec import Struct

from sekterm.core.addresses import is_loopback, is_web_address
from sekterm.core.errors import InputError


class Endpoint(Struct, frozen=True, kw_only=True):
    base_url: str
    model: str
    key: str = ""
    window: int = 4096
    reply_tokens: int = 0
    """Zero allows what the window leaves, and more after a reply that was cut."""
    timeout: float = 300

    def __repr__(self) -> str:
        return f"Endpoint({self.model} at {self.base_url})"


def base_url(typed: str) -> str:
    """The API's root, from a bare `host:port`, a server's address or its completions URL."""
    url = typed.strip()
    if "://" not in url:
        url = ("http://" if is_loopback(f"//{url}") else "https://") + url
    if not is_web_address(url) or " " in url:
        raise InputError(f"{typed!r} is not a model's URL. Give one like http://127.0.0.1:8080/v1.")
    parts = urlsplit(url)
    if "@" in parts.netloc or parts.query:
        raise InputError(
            "A model's URL cannot hold a password or a query. Put the key in SEKTERM_API_KEY."
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"
