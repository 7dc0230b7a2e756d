"""Kinds of flaw as bits. A fact's mask holds the kinds still live, its threat and some marks."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping

from sekterm.core.vocabulary import Threat
from sekterm.library.model_schema import Kind, Names, listed

NORMALIZED = 1
"""The value is a path without `..`."""
PROTOTYPE = 2
"""The value may be a shared prototype, read through a tainted key."""
OPAQUE = 4
"""The value may be an object of which only a part is tainted."""
JOINED = 8
"""A library's parameter has been put after other text."""
_LEADS = 16
"""It has been put before other text."""
_THREAT_SHIFT = 5
_KIND_SHIFT = 8
MARKS = (1 << _KIND_SHIFT) - 1

EVERY_KIND = "all"
POLLUTION = "pollution"
XSS = "xss"

_THREATS = list(Threat)


def threat_of(mask: int) -> Threat:
    return _THREATS[(mask & MARKS) >> _THREAT_SHIFT]


class Kinds:
    def __init__(self, kinds: Mapping[str, Kind], language: str) -> None:
        self.by_name = kinds
        self.bits = {name: 1 << index for index, name in enumerate(kinds, _KIND_SHIFT)}
        self.width = _KIND_SHIFT + len(kinds)
        self.every = self._where(lambda kind: True)
        self.textual = self._where(lambda kind: not kind.numbers)
        self.whole_input = self._where(lambda kind: kind.whole_input)
        self.lost_as_text = self.whole_input | self._where(
            lambda kind: language in kind.needs_object
        )
        self.enders = {kind.ended_by: self.bits[n] for n, kind in kinds.items() if kind.ended_by}
        self.markers = {kind.markers[0]: self.bits[n] for n, kind in kinds.items() if kind.markers}
        self._prefixes = [
            (re.compile(kind.fixed_by, re.DOTALL), self.bits[name])
            for name, kind in kinds.items()
            if kind.fixed_by
        ]

    def _where(self, test: Callable[[Kind], object]) -> int:
        return sum(self.bits[name] for name, kind in self.by_name.items() if test(kind))

    def mask(self, names: Names) -> int:
        """These kinds, and the narrower ones that are part of them."""
        named = listed(names)
        if EVERY_KIND in named:
            return self.every
        return sum(
            bit
            for name, bit in self.bits.items()
            if name in named or self.by_name[name].part_of in named
        )

    def caused_by(
        self, threat: Threat, threats: Collection[Threat], only: Iterable[str] = ()
    ) -> int:
        """The mask of a new source; zero if it can cause nothing under these threat classes."""
        if threat in threats:
            kinds = self._where(lambda kind: threat in kind.threats)
        else:
            kinds = self._where(lambda kind: threat in kind.always and Threat.REMOTE in threats)
        if limit := tuple(only):
            kinds &= self.mask(limit)
        return kinds and kinds | threat.rank << _THREAT_SHIFT

    def fixed_by(self, prefix: str) -> int:
        return sum(bit for pattern, bit in self._prefixes if pattern.search(prefix))

    def as_text(self, mask: int, prefixed: bool, joined: bool = False) -> int:
        """The mask of a value once it is a piece of text, with or without something before it."""
        mask &= ~(self.lost_as_text | OPAQUE)
        if threat_of(mask) is Threat.LIBRARY and (prefixed or joined):
            mask |= JOINED if prefixed else _LEADS
        return mask & ~NORMALIZED if prefixed else mask

    def reportable(self, name: str, mask: int, doubt: int) -> bool:
        kind = self.by_name[name]
        # Whoever gives the start of a path, or of a URL, is meant to choose where it leads.
        joins, most = (JOINED, 1) if "/" in kind.characters else (JOINED | _LEADS, 2)
        unjoined = threat_of(mask) in kind.joined and (doubt > most or not mask & joins)
        return bool(mask & self.bits[name]) and not unjoined and (kind.guessed or not doubt)

    def escaping(self, replaced: Callable[[str], bool]) -> int:
        """The kinds that replacing these characters clears."""
        return self.needing(replaced) | self._where(
            lambda kind: kind.quote and replaced(kind.quote)
        )

    def needing(self, gone: Callable[[str], bool]) -> int:
        """The kinds of which every dangerous character is gone."""
        return self._where(lambda kind: kind.characters and all(map(gone, kind.characters)))
