"""How many tokens a text takes, without the model's tokeniser."""

import re

_BYTES_PER_TOKEN = 3.5
_TEMPLATE_TOKENS = 6
_REPLY_RESERVE = 900
_MARGIN = 1.15
_LONGEST_PROMPT = 12_000
_USUAL_REPLY = 2048
_LEAST_SHARE_COUNTED = 0.6
_RUN = re.compile(r"(.)\1{2,}")


def estimate_tokens(*messages: str) -> int:
    return sum(round(len(text.encode()) / _BYTES_PER_TOKEN) + _TEMPLATE_TOKENS for text in messages)


def cut_to(text: str, tokens: int) -> str:
    data, size = text.encode(), int(max(tokens, 0) * _BYTES_PER_TOKEN)
    return text if len(data) <= size else data[:size].decode(errors="ignore") + "…"


def prompt_limit(window: int) -> int:
    """The estimate that a prompt may reach and still leave room for a reply and its repair."""
    return min(int((window - min(_REPLY_RESERVE, window // 3)) / _MARGIN), _LONGEST_PROMPT)


def room_for_reply(window: int, prompt_tokens: int) -> int:
    """What the window leaves, up to the most that a reply without thinking needs."""
    left = window - int(prompt_tokens * _MARGIN)
    return min(max(left, min(_REPLY_RESERVE, window // 3) // 2), _USUAL_REPLY)


def cut_warning(counted: int, *messages: str) -> str:
    """Some servers drop the start of a long prompt in silence. Only their count tells.

    Indentation, ruled lines and other scripts take far fewer tokens than their bytes suggest.
    """
    expected = sum(len(_RUN.sub(r"\1", text)) for text in messages) / _BYTES_PER_TOKEN
    if not 0 < counted < expected * _LEAST_SHARE_COUNTED:
        return ""
    return f"the server counted {counted:,} of about {expected:,.0f} prompt tokens"
