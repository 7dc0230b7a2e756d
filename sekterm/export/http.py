"""Reach a server that the auditor named, and say plainly why that failed."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import httpx2

from sekterm.core.addresses import is_loopback, is_web_address
from sekterm.core.errors import InputError, SektermError, StepError
from sekterm.core.events import Progress
from sekterm.core.text import one_line, window

TOKEN_VARIABLE = "SEKTERM_SERVER_TOKEN"
TIMEOUT = 60.0
DOWNLOAD_LIMIT = 8 << 30


def checked_url(url: str) -> str:
    """The address without a final slash. It is stored and shown, so it may hold no secret."""
    if not is_web_address(url.strip()):
        raise InputError("The address is no URL. Give one such as https://HOST:PORT.")
    parts = urlsplit(url.strip())
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError("The address holds a login or a query. Give only its host and path.")
    return parts.geturl().rstrip("/")


def server_token() -> str:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not token:
        raise InputError(f"There is no token for the server. Put it in {TOKEN_VARIABLE}.")
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError(
            f"{TOKEN_VARIABLE} holds a space or an odd character. Give the token alone."
        )
    return token


def may_use_proxy(url: str) -> bool:
    """A proxy would read the token out of plain HTTP, and has no business with this machine."""
    return url.startswith("https:") and not is_loopback(url)


def quoted(reply: object) -> str:
    """A server's words, short enough for a message, and without the token if it echoed that."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    text = str(reply).replace(token, "[token]") if token else str(reply)
    return window(one_line(text[:2000]), width=300)


def refused(url: str, status: int, reply: str = "") -> SektermError:
    if status in (401, 403):
        return InputError(f"{url} refused the token ({status}). Check {TOKEN_VARIABLE}.")
    if 300 <= status < 400:
        return InputError(
            f"{url} redirects, and the token does not follow. Give the final address."
        )
    if status in (404, 405):
        return InputError(f"{url} answered {status}. Check the address.")
    return StepError(f"{url} answered {status}. {quoted(reply) or 'Try again later.'}")


def unreachable(url: str, error: BaseException) -> StepError:
    if isinstance(error, httpx2.TimeoutException | TimeoutError):
        return StepError(f"{url} did not answer in time. Try again when it is less busy.")
    cause = quoted(error) or type(error).__name__
    return StepError(f"Cannot reach {url}: {cause}. Check the address, and that the server is up.")


def download(url: str, file: Path, on_progress: Callable[[Progress], None]) -> None:
    url = checked_url(url)
    try:
        with httpx2.stream("GET", url, timeout=TIMEOUT, follow_redirects=True) as response:
            if not response.is_success:
                raise StepError(f"{url} answered {response.status_code}. Check the address.")
            size = response.headers.get("content-length", "")
            total = int(size) if size.isdecimal() else 0
            with file.open("wb") as output:
                for chunk in response.iter_bytes(1 << 20):
                    output.write(chunk)
                    if output.tell() > DOWNLOAD_LIMIT:
                        raise StepError(
                            f"{url} is over {DOWNLOAD_LIMIT >> 30} GB. Check the address."
                        )
                    on_progress(Progress(f"Download {file.name}", output.tell() >> 20, total >> 20))
    except httpx2.HTTPError as error:
        raise unreachable(url, error) from error
    except OSError as error:
        raise StepError(f"Cannot save {url}: {error.strerror}. Free some space.") from error
