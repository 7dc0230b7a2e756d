"""The weaknesses that auditors meet most, by their numbers in MITRE's CWE list."""

import re
from functools import cache
from pathlib import Path

from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.core.vocabulary import Severity


class Weakness(Struct, frozen=True):
    id: int
    name: str
    severity: Severity
    """Where a new finding starts."""
    aliases: str


# Tools give one flaw any number of its row. The first stands for them all.
_KIN = (
    (22, 23, 35, 36, 73),
    (78, 77),
    (79, 80, 83, 87),
    (89, 564, 943),
    (94, 95, 96),
    (1336, 917),
    (113, 93),
    (209, 497),
    (295, 297, 599),
    (327, 326, 328, 916),
    (330, 338),
    (611, 776, 827),
    (732, 276),
    (798, 259, 321),
    (862, 285, 306),
    (1333, 730),
    (1321, 915),
    (489, 215),
)
_FAMILY = {cwe: row[0] for row in _KIN for cwe in row}


def family(cwe: int) -> int:
    return _FAMILY.get(cwe, cwe)


def weakness(cwe: int) -> Weakness | None:
    return _table().get(cwe)


def name_of(cwe: int) -> str:
    known = weakness(cwe)
    return known.name if known else f"CWE-{cwe}"


def parse_cwe(typed: str) -> int:
    """The number in `89` or `CWE-89`."""
    match = re.fullmatch(r"(?:cwe)?[\s:_-]*0*([1-9]\d{0,4})", typed.strip(), re.IGNORECASE)
    if match is None:
        raise InputError(f"`{typed}` is no CWE. Give its number, as in 89 or CWE-89.")
    return int(match[1])


def search(typed: str) -> list[Weakness]:
    """The weaknesses in which each typed word starts a word, the best match first."""
    words = [word for word in _words(typed) if word != "cwe"]
    ranked = []
    for known in _table().values():
        own = _words(f"{known.id} {known.name} {known.aliases}")
        if all(any(word.startswith(start) for word in own) for start in words):
            ranked.append((sum(word not in own for word in words), known))
    # The table lists the commonest first, and the sort is stable.
    return [known for _, known in sorted(ranked, key=lambda pair: pair[0])]


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+|\d+", text.lower())


@cache
def _table() -> dict[int, Weakness]:
    lines = Path(__file__).with_name("cwe.txt").read_text("utf-8").splitlines()
    rows = ([cell.strip() for cell in line.split("|")] for line in lines)
    return {
        int(cwe): Weakness(int(cwe), name, Severity(severity), aliases)
        for cwe, severity, name, aliases in rows
    }
