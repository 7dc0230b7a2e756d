"""One pass over a file that finds where each rule's keywords are."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation

from sekterm.library.rule import Rule

_PIECE = 1 << 18
"""Characters searched at once, which bounds the memory that a file full of keywords takes."""


class Prefilter:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._always = [number for number, rule in enumerate(rules) if not rule.keywords]
        owners: dict[bytes, list[int]] = defaultdict(list)
        for number, rule in enumerate(rules):
            for keyword in rule.keywords:
                owners[keyword.encode().lower()].append(number)
        self._owners = list(owners.values())
        self._longest = max(map(len, owners), default=0)
        self._automaton = BytesAhoCorasick(owners, implementation=Implementation.DFA)

    def select(self, text: str) -> Iterator[tuple[Rule, Sequence[int]]]:
        """The rules that could match, in their order, each with its keywords' offsets."""
        offsets: dict[int, array[int]] = defaultdict(lambda: array("q"))
        for base in range(0, len(text), _PIECE):
            for start, keyword in self._hits(text[base : base + _PIECE + self._longest]):
                if start < _PIECE:
                    for number in self._owners[keyword]:
                        offsets[number].append(base + start)
        for number in sorted({*offsets, *self._always}):
            yield self._rules[number], offsets[number]

    def _hits(self, text: str) -> list[tuple[int, int]]:
        """Each keyword's offset, in characters, and its number."""
        data = text.encode(errors="replace")
        found = self._automaton.find_matches_as_indexes(data.lower(), overlapping=True)
        hits = sorted((start, keyword) for keyword, start, _ in found)
        if len(data) > len(text):
            byte = character = 0
            for index, (start, keyword) in enumerate(hits):
                character += len(data[byte:start].decode())
                byte = start
                hits[index] = character, keyword
        return hits
