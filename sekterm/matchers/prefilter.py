"""One pass over a file that finds where each rule's keywords are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation

from sekterm.library.rule import Rule


class Prefilter:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._always = [number for number, rule in enumerate(rules) if not rule.keywords]
        owners: dict[bytes, list[int]] = defaultdict(list)
        for number, rule in enumerate(rules):
            for keyword in rule.keywords:
                owners[keyword.encode().lower()].append(number)
        self._owners = list(owners.values())
        self._automaton = BytesAhoCorasick(owners, implementation=Implementation.DFA)

    def select(self, text: str) -> Iterator[tuple[Rule, list[int]]]:
        """The rules that could match, in their order, each with its keywords' offsets."""
        data = text.encode(errors="replace")
        hits = self._automaton.find_matches_as_indexes(data.lower(), overlapping=True)
        offsets: dict[int, list[int]] = defaultdict(list, {number: [] for number in self._always})
        narrow = len(data) == len(text)
        byte = character = 0
        for start, keyword in sorted((start, keyword) for keyword, start, _ in hits):
            character += start - byte if narrow else len(data[byte:start].decode())
            byte = start
            for number in self._owners[keyword]:
                offsets[number].append(character)
        for number in sorted(offsets):
            yield self._rules[number], offsets[number]
