"""Take a file's secrets out of its instructions. Only constants change, so no code can hide."""

import re

from sekterm.ir.instructions import Const, Module
from sekterm.ir.walk import walk


def mask_constants(module: Module, text: str, masked: str) -> Module:
    """`masked` is the text with a `*` for each character of each secret; empty if it has none."""
    runs = (text[run.start() : run.end()] for run in re.finditer(r"\*+", masked))
    # An escape is spelt otherwise in the constant, so each stretch between escapes stands alone.
    pieces = {piece for run in runs for piece in re.split(r"\\.|[\"'`*]", run) if len(piece) > 3}
    if pieces:
        secret = re.compile("|".join(map(re.escape, sorted(pieces, key=len, reverse=True))))
        for item in walk(module.body, into_functions=True):
            if isinstance(item, Const) and isinstance(item.value, str):
                item.value = secret.sub(lambda found: "*" * len(found[0]), item.value)
    return module
