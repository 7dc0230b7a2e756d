"""Escape as a key of its own, however quickly the next key follows it."""

import os
import string
from typing import Any, NamedTuple, cast

from textual import constants
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

_DELAY_SECONDS = 0.025
_START_SEQUENCES = "[O"


class _Key(NamedTuple):
    value: str


def separate_escape() -> None:
    """A terminal sends `esc 2` exactly as it sends alt+2, which Textual would read as `™`.

    It also drops the escape of `esc enter`, which would confirm a dialog that was being closed.
    No event tells of either, so its private table is the only place to put this right.
    """
    names = {key: key for key in string.ascii_letters + string.digits + string.punctuation + " "}
    sequences = cast(dict[str, Any], ANSI_SEQUENCES_KEYS)
    for character, name in (names | {"\r": "enter", "\x10": "ctrl+p", "\x06": "ctrl+f"}).items():
        if character not in _START_SEQUENCES:
            sequences[f"\x1b{character}"] = (_Key("escape"), _Key(name))
    if "ESCDELAY" not in os.environ:
        vars(constants)["ESCAPE_DELAY"] = _DELAY_SECONDS
