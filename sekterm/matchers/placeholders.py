"""Tell a credential from a placeholder, a reference, a label or a hash."""

import re
from itertools import pairwise

_REFERENCE = re.compile(
    r"""
    \$[{(] | \{\{ | \{% | <% | \#\{ | %\( | \{\w*\} | <[\w -]+> | \.\.\. | …
    | ^\$[A-Za-z_]\w*$ | ^%\w+%?$ | ^@[\w.]+@$ | ^__\w+__$ | ^\[.*\]$ | ^ENC[\[(]
    | ^(?:vault|arn|urn|op|env|file|classpath|secretsmanager|ssm):
    | ^\$(?:2[abxy]?|argon2\w*|pbkdf2[\w-]*|scrypt|apr1|[156yP])\$ | ^pbkdf2[_:] | ^\{\w+\}
    """,
    re.VERBOSE,
)
_STAND_IN = re.compile(
    r"""
    example | sample | placeholder | dummy | fake | redacted | mock | foobar | invalid
    | your[-_ ]?(?:own|api|app|access|auth|client|db|secret|pass|token|key|[a-z]+[-_ ])
    | (?:insert|enter|put|replace|add)[-_ ] | [-_ ]here$ | ^(?:todo|tbd|n/?a|none|null|nil)$
    | ^my[-_]?(?:pass(?:word)?|token|api[-_]?key)$
    | x{4} | \*{3} | •
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RUN = re.compile(r"(.)\1{5}|abcdef|12345|qwert|deadbeef|test", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z][a-z]{3,}|[A-Z]{4,}")


def is_placeholder(value: str) -> bool:
    """True for what stands for a credential: a variable, a hash, or `your-key-here`."""
    if not value.strip("xXyYzZ0*#?._- "):
        return True
    if _REFERENCE.match(value) or (_REFERENCE.search(value[:120]) and not _is_dense(value)):
        return True
    # A long key holds any short word by chance, so only its start is read.
    return _STAND_IN.search(value[:40]) is not None


def looks_generated(value: str) -> bool:
    """True for a value that a machine drew, as opposed to one typed into a test or a manual."""
    head = value[:80]
    if len(value) < 16 or len(set(head)) < 10 or _RUN.search(head):
        return False
    changes = sum(_shape(left) != _shape(right) for left, right in pairwise(head))
    in_words = sum(map(len, _WORD.findall(head)))
    return changes >= len(head) / 4 and in_words < len(head) * 0.7


def _is_dense(value: str) -> bool:
    """A generated password can hold `$(` or `{%` by chance."""
    return looks_generated(value) and "}" not in value and len(set(value)) >= 24


def _shape(character: str) -> tuple[bool, bool]:
    return character.isdigit(), character.isupper()
