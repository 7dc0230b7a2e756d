"""Search a tree for the lines and files that checklist items name, in one pass for all of them."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice

from sekterm.core.candidates import Location
from sekterm.core.checklists import MAX_SPOTS, Gathered, Gathering, Origin, Spot
from sekterm.core.errors import InputError
from sekterm.core.files import Role, TreeFile
from sekterm.core.text import window
from sekterm.core.vocabulary import Severity
from sekterm.library.required_words import required_words
from sekterm.library.rule import Rule
from sekterm.matchers.prefilter import Prefilter
from sekterm.matchers.regexes import Search
from sekterm.review.gather import reaches
from sekterm.workspace.globs import glob_matcher
from sekterm.workspace.roles import role_from_text

_FOLLOWING_LINES = 3
"""How much code after a match belongs to it, when deciding whether an answer is stale."""
_COMMENT = re.compile(r"\s*(?:#(?!\[)|//|/\*|\*\s|--\s|<!--)")
_IMPORT = re.compile(r"\s*(?:import\s+[A-Za-z{*]|from\s+\S+\s+import\s|us(?:e|ing)\s+[\w\\.]+;)")


class _File:
    def __init__(self, path: str, text: str, mask: Callable[[str], str]) -> None:
        self.path = path
        self.text = text
        self._mask = mask

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def masked(self) -> list[str]:
        return self._mask(self.text).split("\n")

    def stretch(self, line: int) -> str:
        """A line and the code that follows it, without what reformatting would change."""
        after = self.lines[line : line + 10 * _FOLLOWING_LINES]
        code = (text for text in after if text.strip() and not _COMMENT.match(text))
        return "".join([self.lines[line - 1], *islice(code, _FOLLOWING_LINES)])


class _Collector:
    """One item's results. Each regex has a list of its own, so a broad one crowds out no other."""

    def __init__(self, gathering: Gathering) -> None:
        self.gathering = gathering
        self.gaps: list[str] = []
        self._spots: dict[int, list[Spot]] = defaultdict(list)
        self._seen: set[tuple[str, int]] = set()
        self._sum = 0

    def add(self, rank: int, path: str, line: int, code: str, spot: Callable[[], Spot]) -> None:
        if (path, line) in self._seen:
            return
        self._seen.add((path, line))
        # A sum does not depend on the order of files, which a rename changes.
        plain = "".join(code.split()).encode(errors="replace")
        self._sum += int.from_bytes(hashlib.blake2b(plain, digest_size=8).digest())
        if len(self._spots[rank]) < MAX_SPOTS // 2:
            self._spots[rank].append(spot())

    def result(self) -> Gathered:
        spots = [spot for rank in sorted(self._spots) for spot in self._spots[rank]]
        return Gathered(tuple(spots), len(self._seen), f"{self._sum:x}", tuple(self.gaps))


class LineSearch:
    def __init__(
        self,
        gatherings: Sequence[Gathering],
        read: Callable[[str], str],
        mask: Callable[[str], str],
    ) -> None:
        self._collectors = [_Collector(gathering) for gathering in gatherings]
        self._read = read
        self._mask = mask
        self._searches = [
            (collector, rank, source)
            for collector in self._collectors
            for rank, source in enumerate(collector.gathering.regex)
        ]
        self._prefilter = Prefilter(
            [
                _rule(number, source, collector.gathering.unless)
                for number, (collector, _, source) in enumerate(self._searches)
            ]
        )
        self._runaway: set[str] = set()

    def run(self, files: Sequence[TreeFile], all_files: bool = False) -> list[Gathered]:
        """The results of each gathering. An earlier file's places are listed first."""
        all_files |= not any(file.role is Role.SOURCE for file in files if not file.skipped)
        for file in files:
            whole = [
                collector
                for collector in self._collectors
                if (all_files or file.role is not Role.TEST)
                and glob_matcher(collector.gathering.files)(file.path)
            ]
            searching = {
                collector
                for collector in self._collectors
                if collector.gathering.regex
                and (all_files or file.role is Role.SOURCE)
                and not file.skipped
                and reaches(collector.gathering, file.path, file.language)
            }
            if whole or searching:
                self._visit(file, whole, searching, all_files)
        return [collector.result() for collector in self._collectors]

    def _visit(
        self, file: TreeFile, whole: list[_Collector], searching: set[_Collector], all_files: bool
    ) -> None:
        try:
            source = _File(file.path, "" if file.skipped else self._read(file.path), self._mask)
        except InputError as error:
            for collector in {*whole, *searching}:
                collector.gaps.append(str(error))
            return
        if searching and (all_files or role_from_text(file, source.text) is Role.SOURCE):
            for rule, keywords in self._prefilter.select(source.text):
                collector, rank, _ = self._searches[int(rule.id)]
                if collector in searching and rule.id not in self._runaway:
                    self._search(source, rule, keywords, collector, rank)
        for collector in whole:
            rank = len(collector.gathering.regex) + file.role.rank
            collector.add(rank, file.path, 0, source.text, lambda: _whole(source, file))

    def _search(
        self, source: _File, rule: Rule, keywords: Sequence[int], collector: _Collector, rank: int
    ) -> None:
        try:
            for place in _places(source, rule, keywords):
                code = source.stretch(place.line)
                collector.add(rank, source.path, place.line, code, partial(_found, source, place))
        except TimeoutError:
            self._runaway.add(rule.id)
            collector.gaps.append(
                f"Regex {rank + 1} ran out of time in {source.path}, and was tried no further."
            )


def _rule(number: int, source: str, unless: str) -> Rule:
    return Rule(
        id=str(number),
        title="",
        severity=Severity.INFO,
        cwe=0,
        keywords=required_words(source),
        regex=source,
        ignore_case=True,
        unless=unless,
    )


def _places(source: _File, rule: Rule, keywords: Sequence[int]) -> Iterator[Location]:
    """The first match on each line. Only a regex that starts with `^` sees comments and imports."""
    text, line, position, last = source.text, 1, 0, 0
    for match in Search(rule, text).matches(keywords):
        line += text.count("\n", position, match.start())
        position = match.start()
        if line == last or "\n" in match[0]:
            continue
        last, code = line, source.lines[line - 1]
        if rule.regex.startswith("^") or not (_COMMENT.match(code) or _IMPORT.match(code)):
            column = position - text.rfind("\n", 0, position)
            indent = len(match[0]) - len(match[0].lstrip())
            yield Location(source.path, line, column + indent, line, column + len(match[0]))


def _found(source: _File, place: Location) -> Spot:
    line = source.masked[place.line - 1]
    label = window(line[place.column - 1 : place.end_column - 1], width=60)
    return Spot(place, window(line, place.column), Origin.SEARCH, label)


def _whole(source: _File, file: TreeFile) -> Spot:
    code = window(source.masked[0]) if file.role is Role.SOURCE else ""
    return Spot(Location(file.path, 1), code, Origin.FILE, file.skipped or "whole file")
