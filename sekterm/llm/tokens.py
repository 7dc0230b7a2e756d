"""How many tokens a text takes, without the model's tokeniser."""

_BYTES_PER_TOKEN = 3.5
_TEMPLATE_TOKENS = 6
_REPLY_RESERVE = 900
_MARGIN = 1.15
_LONGEST_PROMPT = 12_000


def estimate_tokens(*messages: str) -> int:
    return sum(round(len(text.encode()) / _BYTES_PER_TOKEN) + _TEMPLATE_TOKENS for text in messages)


def cut_to(text: str, tokens: int) -> str:
    data, size = text.encode(), int(max(tokens, 0) * _BYTES_PER_TOKEN)
    return text if len(data) <= size else data[:size].decode(errors="ignore") + "…"


def prompt_limit(window: int) -> int:
    """The estimate that a prompt may reach and still leave room for a reply and its repair."""
    return min(int((window - min(_REPLY_RESERVE, window // 3)) / _MARGIN), _LONGEST_PROMPT)


def room_for_reply(window: int, prompt_tokens: int) -> int:
    return max(window - int(prompt_tokens * _MARGIN), min(_REPLY_RESERVE, window // 3) // 2)
