"""Add to a pack the definitions and callers of the names that a model asked about."""

import re
from collections.abc import Iterator, Sequence

from sekterm.core.errors import InputError
from sekterm.evidence import outline
from sekterm.evidence.pack import Pack, PackBuilder, Place, span
from sekterm.evidence.source import Source

MOST_NAMES = 3
_MOST_FILES = 20
_MOST_DEFINITIONS = 2
_MOST_CALLERS = 3
_LONGEST_DEFINITION = 40
_KEPT_AHEAD = 3


def wanted_names(asked: Sequence[str]) -> list[str]:
    """`utils.clean(x)` asks for `clean`. Nothing but a name is ever searched for."""
    last_words = (re.findall(r"[A-Za-z_]\w+", text.partition("(")[0])[-1:] for text in asked)
    return list(dict.fromkeys(word for words in last_words for word in words))[:MOST_NAMES]


def look_up(pack: Pack, names: Sequence[str], source: Source, paths: Sequence[str]) -> Pack | None:
    """None if the tree holds nothing about the names that the pack does not show already."""
    builder = PackBuilder(source, Pack(pack.parts[:_KEPT_AHEAD], pack.code))
    files = _files_naming(names, source, [*pack.code, *paths])
    found: list[Place] = []
    for name in names:
        for label, places in [*_definitions(name, source, files), *_callers(name, source, files)]:
            builder.add(label, [f"Looked up, {label}: {places[0][0]}:{places[0][1]}"], places)
            found += places
    if all(pack.line(*place) is not None for place in found):
        return None
    builder.parts += pack.parts[_KEPT_AHEAD:]
    return builder.build()


def _files_naming(names: Sequence[str], source: Source, paths: Sequence[str]) -> list[str]:
    """The files that may define a name come first, since a common name fills the list."""
    either = "|".join(map(re.escape, names))
    mention = re.compile(rf"\b(?:{either})\b")
    files = []
    for path in dict.fromkeys(paths):
        try:
            text = source.read(path)
        except InputError:
            continue
        if any(name in text for name in names):
            naming = [line for line in text.split("\n") if mention.search(line)]
            if naming:
                files.append((outline.definitions(naming).keys().isdisjoint(names), path))
    return [path for _, path in sorted(files, key=lambda file: file[0])][:_MOST_FILES]


def _definitions(name: str, source: Source, files: list[str]) -> Iterator[tuple[str, list[Place]]]:
    found = [(path, number) for path in files for number in source.definitions(path, [name])]
    for path, number in found[:_MOST_DEFINITIONS]:
        lines = outline.block(source.lines(path), number)[:_LONGEST_DEFINITION]
        yield f"a definition of {name}", span(path, lines)


def _callers(name: str, source: Source, files: list[str]) -> Iterator[tuple[str, list[Place]]]:
    call = re.compile(rf"\b{re.escape(name)}\(")
    found = [
        (path, number)
        for path in files
        for number, line in enumerate(source.lines(path), 1)
        if call.search(line) and number not in source.definitions(path, [name])
    ]
    for path, number in found[:_MOST_CALLERS]:
        function = outline.function_around(source.lines(path), number)
        near = (line for line in range(number - 8, number + 2) if line in function)
        yield f"a caller of {name}", span(path, (number, *function[:2], *near))
