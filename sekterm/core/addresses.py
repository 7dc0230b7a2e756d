"""The URL of a server that the user named: a model's, the team's, or a mirror of advisories."""

from ipaddress import ip_address
from urllib.parse import urlsplit


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_server = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(has_server) and url.isprintable() and " " not in parts.netloc and "\\" not in url


def host(url: str) -> str:
    return urlsplit(url).hostname or ""


def is_loopback(url: str) -> bool:
    """Decided from the text alone: a name that resolves to this machine may stop doing so."""
    try:
        return host(url) == "localhost" or ip_address(host(url)).is_loopback
    except ValueError:
        return False
