"""File names as valid Unicode, whatever their bytes.

A byte that is not UTF-8 becomes U+FFFD and its two hex digits. A real U+FFFD is spelled out
in the same way, so no file can take another's name.
"""

import os
import re

_MARK = "\ufffd"
_UNSPELLED = re.compile("[\udc80-\udcff\ufffd]")
_SPELLED = re.compile(_MARK.encode() + b"([89A-F][0-9A-F])")


def spell(name: str | bytes) -> str:
    """The tree's path for a name that the system gave."""
    if isinstance(name, str) and name.isascii():
        return name
    return _UNSPELLED.sub(_hex, os.fsencode(name).decode("utf-8", "surrogateescape"))


def system_name(path: str) -> str:
    """The inverse of `spell`."""
    if path.isascii():
        return path
    spelled = path.encode("utf-8", "surrogateescape")
    return os.fsdecode(_SPELLED.sub(lambda match: bytes([int(match[1], 16)]), spelled))


def _hex(match: re.Match[str]) -> str:
    return "".join(f"{_MARK}{byte:02X}" for byte in match[0].encode("utf-8", "surrogateescape"))
