"""go.mod."""

import re
from collections.abc import Iterator

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.core.text import split_lines
from sekterm.lanes.manifests.manifest import Manifest

STANDARD_LIBRARY = "stdlib"
_TOOLCHAIN = re.compile(r"go(\d+\.\d+\.\d+)")


def read_go_mod(manifest: Manifest) -> Iterator[Package]:
    """The `go` line is only a minimum, so the standard library's version is `toolchain`'s."""
    required: list[tuple[str, str, int]] = []
    replaced: dict[tuple[str, ...], tuple[list[str], int]] = {}
    for number, verb, words in _directives(manifest.text):
        if verb == "require":
            if len(words) != 2:
                raise ValueError(f"line {number} is not a module and a version")
            required.append((words[0], words[1], number))
        elif verb == "replace" and "=>" in words:
            arrow = words.index("=>")
            replaced[tuple(words[:arrow])] = words[arrow + 1 :], number
        elif verb == "toolchain" and (found := _TOOLCHAIN.match(words[0])):
            yield Package(Ecosystem.GO, STANDARD_LIBRARY, found[1], number)
    for name, version, number in required:
        unreplaced = [name, version], number
        target, line = replaced.get((name, version)) or replaced.get((name,), unreplaced)
        # A replacement with no version is a folder of the tree.
        if len(target) == 2:
            yield Package(
                Ecosystem.GO, target[0], target[1].removeprefix("v"), line, False, (name,)
            )


def _directives(text: str) -> Iterator[tuple[int, str, list[str]]]:
    block = ""
    for number, line in enumerate(split_lines(text), 1):
        words = line.partition("//")[0].replace('"', "").replace("(", " (").split()
        if words == [")"]:
            block = ""
        elif words[1:] == ["("]:
            block = words[0]
        elif block and words:
            yield number, block, words
        elif words[1:] and words[1] not in ("(", "()"):
            yield number, words[0], words[1:]
    if block:
        raise ValueError(f"its {block} block is not closed")
