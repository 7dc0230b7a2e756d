"""The queue's filter language: `sev:high cwe:89 path:api/ -state:rejected "some text"`.

Every term must hold. A comma between a field's values means either. A word may be cut short,
so that the queue narrows sensibly while it is typed.
"""

import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from sekterm.core.errors import InputError
from sekterm.core.queue import QueueEntry
from sekterm.core.vocabulary import Confidence, Lane, Sceptic, Severity, State, Verdict, Word
from sekterm.review.ordering import cluster_of

Test = Callable[[Any], bool]

_TERM = re.compile(r"""(-?)(?:([a-z]+):(?!:|//))?(?:"([^"]*)"?|(\S*))""", re.IGNORECASE)
_COMPARISON = re.compile(r"([<>]=?)?(.*)", re.DOTALL)
_QUOTES = str.maketrans("“”", '""')


class Field(NamedTuple):
    help: str
    read: Callable[[QueueEntry], Any]
    test: Callable[[str], Test]
    """Makes the test for one typed value."""


def _words(kind: type[Word], **aliases: Word | None) -> Callable[[str], Test]:
    names: dict[str, Word | None] = {word.value: word for word in kind} | aliases

    def test(typed: str) -> Test:
        sign, start = _COMPARISON.findall(typed)[0]
        words = set(map(names.get, _completions(start, names)))
        if sign and len(words) == 1 and (word := next(iter(words))):
            # The most urgent word has the lowest rank.
            above = {other for other in kind if other.rank < word.rank}
            words = {*(above if sign[0] == ">" else set(kind) - above - {word})}
            words |= {word} if sign.endswith("=") else set()
        return words.__contains__

    return test


def _completions(start: str, names: Iterable[str]) -> list[str]:
    found = [name for name in names if name.startswith(start.replace("-", "_"))]
    if not found:
        raise InputError(f"`{start}` is none of {', '.join(names)}.")
    return found


def _text(typed: str) -> Test:
    if "*" in typed:
        return lambda value: fnmatchcase(value.lower(), f"*{typed.removeprefix('**/')}*")
    return lambda value: typed in value.lower()


def _path(typed: str) -> Test:
    return _text(typed.replace("\\", "/").removeprefix("./"))


def _cwe(typed: str) -> Test:
    number = typed.lstrip("cwe-0")
    if number and not number.isdecimal():
        raise InputError(f"`{typed}` is no CWE. Give its number, as in cwe:89.")
    return lambda cwe: not number or str(cwe) == number


_FLAGS: dict[str, Callable[[QueueEntry], object]] = {
    "new": attrgetter("new"),
    "undecided": attrgetter("undecided"),
    "suppressed": attrgetter("suppressed"),
    "cleared": attrgetter("cleared"),
    "noted": attrgetter("note"),
    "hinted": attrgetter("hint"),
    "chained": attrgetter("judgements.chains"),
}

FIELDS = {
    "sev": Field("severity: high, >=medium", attrgetter("severity"), _words(Severity)),
    "conf": Field("the engine's confidence", attrgetter("confidence"), _words(Confidence)),
    "cwe": Field("a CWE's number", attrgetter("cwe"), _cwe),
    "path": Field("part of a path; * matches anything", attrgetter("path"), _path),
    "lane": Field("flow, pattern, regex and so on", attrgetter("lane"), _words(Lane)),
    "rule": Field("part of a rule's id", attrgetter("rule"), _text),
    "route": Field("part of a route", attrgetter("route"), _text),
    "state": Field(
        "open, deferred, promoted, rejected",
        attrgetter("state"),
        _words(State, deferred=State.REVIEWED),
    ),
    "verdict": Field(
        "the model's verdict, or none",
        attrgetter("judgements.verdict_word"),
        _words(Verdict, none=None, not_judged=None),
    ),
    "sceptic": Field(
        "upheld, refuted, inconclusive, none",
        attrgetter("judgements.sceptic_word"),
        _words(Sceptic, none=None),
    ),
    "cluster": Field("the id of a cluster's first candidate", cluster_of, _text),
}
HELP = {name: field.help for name, field in FIELDS.items()} | {"is": ", ".join(_FLAGS)}
_ALIASES = {"severity": "sev", "confidence": "conf", "file": "path", "status": "state"}


def check_complete(text: str) -> None:
    """A term that is still being typed matches everything, which no decision may rest on."""
    for term in _TERM.finditer(text.translate(_QUOTES)):
        if term[0] and not (term[3] or term[4] or "").strip(","):
            raise InputError(f"`{term[0]}` has no value. Complete the filter.")


class QueueIndex:
    """Filters one list of entries again and again, as the auditor types."""

    def __init__(self, entries: list[QueueEntry]) -> None:
        self._entries = entries
        self._columns: dict[str, tuple[list[Any], set[Any]]] = {}

    def filter(self, text: str) -> list[QueueEntry]:
        rows: Iterable[int] = range(len(self._entries))
        for minus, field, quoted, bare in _TERM.findall(text.translate(_QUOTES).lower()):
            if value := quoted or bare:
                values = [value] if quoted else list(filter(None, value.split(",")))
                rows = self._narrow(rows, _ALIASES.get(field, field), value, values, not minus)
        return [self._entries[row] for row in rows]

    def _narrow(
        self, rows: Iterable[int], name: str, value: str, values: list[str], wanted: bool
    ) -> list[int]:
        if not name:
            texts = self._texts
            return [row for row in rows if (value in texts[row]) is wanted]
        if name == "is":
            flags = [_FLAGS[flag] for start in values for flag in _completions(start, _FLAGS)]
            rows, entries = list(rows), self._entries
            flagged = {row for flag in flags for row in rows if flag(entries[row])}
            return [row for row in rows if (row in flagged) is wanted]
        if name not in FIELDS:
            if "." in value or not value[0].isdigit():
                raise InputError(f"`{name}:` is no field. Use {', '.join(HELP)}, or quote it.")
            return self._narrow(rows, "", f"{name}:{value}", [], wanted)
        tests = [FIELDS[name].test(each) for each in values]
        column, distinct = self._column(name)
        passing = {each for each in distinct if any(test(each) for test in tests) is wanted}
        return [row for row in rows if column[row] in passing]

    def _column(self, name: str) -> tuple[list[Any], set[Any]]:
        if name not in self._columns:
            column = list(map(FIELDS[name].read, self._entries))
            self._columns[name] = column, set(column)
        return self._columns[name]

    @cached_property
    def _texts(self) -> list[str]:
        return [
            f"{each.id}\n{each.title}\n{each.rule}\n{each.path}:{each.line}\n{each.function}\n"
            f"{each.code}\n{each.route}\n{each.reason}\n{each.note}".lower()
            for each in self._entries
        ]
