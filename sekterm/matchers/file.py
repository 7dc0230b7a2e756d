"""Run the pattern and regex rules on one file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from sekterm.core.candidates import Candidate, Location
from sekterm.core.errors import InputError
from sekterm.core.files import Gap, GapKind, Role, TreeFile
from sekterm.core.text import window
from sekterm.core.vocabulary import Confidence
from sekterm.library.rule import Rule, RuleSet
from sekterm.library.rule_languages import lineage
from sekterm.matchers.markers import apply_markers
from sekterm.matchers.patterns import Syntax, enclosing_function
from sekterm.matchers.placeholders import looks_generated
from sekterm.matchers.prefilter import Prefilter
from sekterm.matchers.regexes import Search
from sekterm.matchers.secrets import Masker, find_secrets
from sekterm.matchers.source import Source
from sekterm.workspace.globs import glob_matcher
from sekterm.workspace.notebooks import with_plain_quotes

MATCHES_PER_FILE = 1000
"""For one rule."""
RUNAWAYS_ALLOWED = 3
"""A rule that ran out of time on this many files is not tried on more."""

_PROSE = ("markdown", "text")


class FileMatches(Struct, frozen=True):
    candidates: tuple[Candidate, ...] = ()
    gaps: tuple[Gap, ...] = ()


class _Hit(NamedTuple):
    location: Location
    function: str = ""
    related: tuple[Location, ...] = ()


class FileMatcher:
    """Build one for each worker: it compiles a rule only when a file first needs it."""

    def __init__(self, ruleset: RuleSet) -> None:
        self._rules = ruleset.rules
        self._secrets = ruleset.secrets
        self._prefilters: dict[tuple[str, ...], Prefilter] = {}
        self._by_language: dict[tuple[str, bool], Prefilter] = {}
        self._runaways: Counter[str] = Counter()

    def match(self, file: TreeFile, text: str, secrets_only: bool = False) -> FileMatches:
        plain = with_plain_quotes(text) if file.language == "notebook" else text
        selected = list(self._prefilter(file.language, secrets_only).select(plain))
        if not selected:
            return FileMatches()
        scan = _FileScan(file, text, plain, secrets_only or file.language in _PROSE)
        found: list[tuple[Rule, _Hit]] = []
        gaps = []
        for rule, keywords in selected:
            hits: list[_Hit] = []
            problem = self._run(rule, scan.hits(rule, keywords), hits)
            if rule.once and hits:
                hits = [hits[0]._replace(related=tuple(hit.location for hit in hits[1:]))]
            found += ((rule, hit) for hit in hits)
            if problem:
                kind, reason = problem
                gaps.append(Gap(rule.lane, kind, f"Rule {rule.id} {reason}", file.path))
        if not found:
            return FileMatches(gaps=tuple(gaps))

        masked = self.mask(text).split("\n")
        found.sort(key=lambda pair: (pair[1].location, pair[0].id))
        candidates = (_candidate(rule, hit, masked, file.role) for rule, hit in found)
        return FileMatches(
            tuple(apply_markers(candidate, scan.source.lines) for candidate in candidates),
            tuple(gaps),
        )

    def mask(self, text: str) -> str:
        """As `mask_secrets`, with the auditor's own secret rules too, enabled or not."""
        return self._masker.mask(text)

    @cached_property
    def _masker(self) -> Masker:
        return Masker((*self._secrets, *self._rules), holds_bundled=bool(self._secrets))

    def _run(self, rule: Rule, run: Iterator[_Hit], hits: list[_Hit]) -> tuple[GapKind, str] | None:
        """Fill `hits`, and say why they are incomplete if they are."""
        runaway = GapKind.CAP, "was stopped: its regex took too long."
        if self._runaways[rule.id] >= RUNAWAYS_ALLOWED:
            return runaway
        try:
            hits.extend(islice(run, MATCHES_PER_FILE))
            if next(run, None):
                return GapKind.CAP, f"was stopped after {MATCHES_PER_FILE} matches in one file."
        except TimeoutError:
            self._runaways[rule.id] += 1
            return runaway
        except InputError as error:
            return GapKind.BAD_RULE, f"did not run: {error}."
        return None

    def _prefilter(self, language: str, secrets_only: bool) -> Prefilter:
        key = language, secrets_only
        if key not in self._by_language:
            names = lineage(language)
            rules = [
                rule
                for rule in self._rules
                if not names.isdisjoint(rule.languages)
                and (rule.secret or rule.every_file or not secrets_only)
            ]
            # Many languages have the same rules, and so share one automaton.
            ids = tuple(rule.id for rule in rules)
            if ids not in self._prefilters:
                self._prefilters[ids] = Prefilter(rules)
            self._by_language[key] = self._prefilters[ids]
        return self._by_language[key]


class _FileScan:
    def __init__(self, file: TreeFile, text: str, plain: str, full_of_fakes: bool) -> None:
        self.source = Source(file.path, plain)
        self._syntax = Syntax(file.path, file.language, text)
        self._full_of_fakes = full_of_fakes
        self._secret_ends: set[int] = set()
        self._fixtures: set[str] = set()

    def hits(self, rule: Rule, keywords: Sequence[int]) -> Iterator[_Hit]:
        search = Search(rule, self.source.text)
        hits = self._lines(rule, search, keywords) if rule.regex else self._nodes(rule, search)
        for hit in hits:
            if search.admits_context(self.source.lines, hit.location.line, hit.location.last_line):
                yield hit

    def _admits(self, rule: Rule, search: Search) -> bool:
        if rule.paths and not glob_matcher(rule.paths)(self.source.path):
            return False
        return search.admits_file()

    def _lines(self, rule: Rule, search: Search, keywords: Sequence[int]) -> Iterator[_Hit]:
        spans = (
            self._secrets(rule, search, keywords) if rule.secret else self._spans(search, keywords)
        )
        last_line = 0
        for start, end in spans:
            if not (rule.comments or rule.secret) and self.source.in_comment_line(start):
                continue
            # Most keywords lead to no match, so the dearer tests of the whole file come second.
            if not last_line and not self._admits(rule, search):
                return
            location = self.source.locate(start, end)
            if location.line != last_line:
                last_line = location.line
                yield _Hit(location)

    def _parses_as(self, rule: Rule) -> bool:
        """False for markup rules on a component file, of which only the script is parsed."""
        markup = {"html", "angular"}.issuperset(rule.languages)
        return bool(self._syntax.grammar) and markup == (self._syntax.grammar == "html")

    def _nodes(self, rule: Rule, search: Search) -> Iterator[_Hit]:
        if not (self._parses_as(rule) and self._admits(rule, search)):
            return
        for node in self._syntax.find(rule, search):
            start, end = node.range().start.index, node.range().end.index
            yield _Hit(self.source.locate(start, max(end, start + 1)), enclosing_function(node))

    def _spans(self, search: Search, keywords: Sequence[int]) -> Iterator[tuple[int, int]]:
        return (match.span() for match in search.matches(keywords))

    def _secrets(
        self, rule: Rule, search: Search, keywords: Sequence[int]
    ) -> Iterator[tuple[int, int]]:
        """A credential is reported once, by the first rule that finds it.

        In a test or a manual it must look generated, and its repeats are left out.
        """
        for number, (span, (start, end)) in enumerate(find_secrets(search, keywords)):
            if not number and not self._admits(rule, search):
                return
            if self._full_of_fakes:
                value = self.source.text[start:end]
                if value in self._fixtures or not looks_generated(value):
                    continue
                self._fixtures.add(value)
            if end not in self._secret_ends:
                self._secret_ends.add(end)
                yield span


def _candidate(rule: Rule, hit: _Hit, masked: Sequence[str], role: Role) -> Candidate:
    fixture = rule.secret and role is Role.TEST
    facts = ["It is in a test file, so it may protect nothing real."] if fixture else []
    if hit.related:
        facts.append(f"The file does this in {len(hit.related) + 1} places.")
    return Candidate(
        lane=rule.lane,
        rule=rule.id,
        title=rule.title,
        cwe=rule.cwe,
        severity=rule.severity,
        confidence=Confidence.LOW if fixture else rule.confidence,
        location=hit.location,
        code=window(masked[hit.location.line - 1], hit.location.column),
        function=hit.function,
        reason=rule.reason,
        fix=rule.fix,
        facts=tuple(facts),
        related=hit.related,
    )
