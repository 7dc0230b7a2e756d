"""Keep the audited tree's text as data inside a prompt."""

import re
from hashlib import blake2b

from sekterm.core.text import visible

# Servers turn these strings into real control tokens, wherever in a message they stand.
_CONTROL_TOKEN = re.compile(
    r"<(?=[|｜]|/?(?:s|bos|eos|pad|unk|sop|eop|think|tool_call|tool_response|(?:start|end)_of_\w+"
    r"|extra_id_\d+|SPECIAL_\d+|seed:\w+)>|</?SYS>>|\w+\|>)"
    r"|\[(?=/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS|AVAILABLE_TOOLS|THINK|gMASK)\])"
)
_LOOK_ALIKES = {"<": "‹", "[": "⟦"}


def neutralise(text: str) -> str:
    return _CONTROL_TOKEN.sub(lambda match: _LOOK_ALIKES[match[0]], visible(text))


def fence(text: str) -> str:
    """The tag is a digest of the text, so the text cannot hold it, and equal evidence is equal."""
    body = neutralise(text)
    tag = f"untrusted-{blake2b(body.encode(), digest_size=8).hexdigest()}"
    return f"<{tag}>\n{body}\n</{tag}>"
