"""The ways in which a call fails, each told from what servers really send."""

import re

from sekterm.core.errors import StepError
from sekterm.core.text import one_line


class ModelError(StepError):
    """One question has no answer. Others may still get one."""


class StoppedError(ModelError):
    """No further question will get an answer."""


class BudgetError(ModelError):
    """A limit that the auditor set was reached, which is no failure."""


class ServerError(ModelError):
    """The server broke or timed out. Several in a row stop the run."""


class RateLimitError(ModelError):
    def __init__(self, message: str, wait: float | None) -> None:
        super().__init__(message)
        self.wait = wait


class WindowError(ModelError):
    """The prompt was refused or cut for its length. `window` is zero if the server gave none."""

    def __init__(self, message: str, window: int) -> None:
        super().__init__(message)
        self.window = window


class RequestError(ModelError):
    """The server does not accept the request as it was written."""


_OVERFLOW = re.compile(
    r"exceed_context_size|context[ _](length|size|window)|prompt is too long|too many tokens"
    r"|input token count|context.{0,20}overflow",
    re.IGNORECASE,
)
_WINDOW = re.compile(
    r"(?:n_ctx\W{1,4}|context length (?:is|of)(?: only)? |tokens > |allowed \()(\d{3,8})"
)
_QUOTA = re.compile(r"insufficient[_ ](quota|balance|credit)|credit balance|billing_", re.I)
_BAD_KEY = re.compile(r"api[_ ]key[_ ](not valid|invalid)|invalid[_ ]api[_ ]key", re.IGNORECASE)
_MESSAGE = re.compile(r'"(?:message|error|detail)"\s*:\s*"((?:[^"\\]|\\.){1,300})')


def classify(status: int, body: str, retry_after: str, url: str) -> ModelError:
    """Bodies are objects, lists or plain text, so they are searched and never decoded."""
    found = _MESSAGE.search(body)
    said = one_line(found[1] if found else body[:300]) or "no explanation"
    detail = f"HTTP {status}: {said}"
    if 300 <= status < 400:
        return StoppedError(
            f"{url} answered with a redirect (HTTP {status}), which sekterm never follows. "
            "Give the final URL."
        )
    if status == 402 or _QUOTA.search(body):
        return StoppedError(f"the account's quota is spent ({detail}). Add credit, then resume.")
    if status in (401, 403) or _BAD_KEY.search(body):
        return StoppedError(f"the server refused the key ({detail}). Check SEKTERM_API_KEY.")
    if status in (408, 429, 502, 503, 529):
        wait = float(retry_after) if re.fullmatch(r"\d+(\.\d+)?", retry_after) else None
        cause = "rate limit" if status == 429 else "server busy"
        return RateLimitError(f"{cause} ({detail})", wait)
    if status == 413 or _OVERFLOW.search(body):
        window = _WINDOW.search(body)
        message = f"the prompt overflows the model's context window ({detail})"
        return WindowError(message, int(window[1]) if window else 0)
    if status in (404, 405, 501):
        return StoppedError(f"no such model or API at {url} ({detail}). Check the URL and name.")
    if status in (400, 422):
        return RequestError(f"the server refused the request ({detail})")
    return ServerError(f"the server failed ({detail})")
