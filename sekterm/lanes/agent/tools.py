"""The host's side of each action. It serves masked text of the files in scope, and nothing else."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from time import monotonic

import regex

from sekterm.core.candidates import Candidate, Location
from sekterm.core.errors import InputError
from sekterm.core.text import one_line, window
from sekterm.core.vocabulary import Confidence, Lane
from sekterm.evidence.citations import Cited, verify
from sekterm.evidence.source import Source
from sekterm.lanes.agent.actions import Action, Turn, Verb
from sekterm.lanes.probes import Probes
from sekterm.lanes.report import proposed_cwe

_LINES_READ = 70
_MOST_ROWS = 40
_ROW_WIDTH = 160
_LONGEST_REGEX = 300
_GREP_SECONDS = 10

Shell = Callable[[str], Awaitable[str]]


class Tools:
    def __init__(self, source: Source, probes: Probes, shell: Shell | None) -> None:
        self._source = source
        self._paths = dict.fromkeys(probes.paths)
        self._query = probes.query
        self._shell = shell
        self.verbs = [verb for verb in Verb if shell or verb is not Verb.SHELL]

    async def perform(self, action: Action) -> Turn:
        try:
            if action.action is Verb.EMIT:
                return Turn(action, "It is in the queue.", candidate=self._candidate(action))
            return Turn(action, await self._result(action) or "Nothing.")
        except InputError as error:
            return Turn(action, f"Refused: {error}", refused=True)

    async def _result(self, action: Action) -> str:
        match action.action:
            case Verb.LIST:
                return self._list(action.path)
            case Verb.READ:
                return self._read(self._file(action.path), max(action.line, 1))
            case Verb.GREP:
                return self._rows(self._grep(action.text, action.path))
            case Verb.QUERY:
                return self._rows([hit.location for hit in self._query(action.text).hits])
            case Verb.SHELL:
                if self._shell is None:
                    raise InputError("there is no shell.")
                return await self._shell(action.text)
        return "Noted."

    def _file(self, typed: str) -> str:
        path = typed.strip().removeprefix("./")
        if path not in self._paths:
            raise InputError(f"`{one_line(typed)[:80]}` is no file of the tree under review.")
        return path

    def _under(self, typed: str) -> tuple[str, list[str]]:
        folder = typed.strip().removeprefix("./").removesuffix("/")
        prefix = "" if folder in ("", ".") else f"{folder}/"
        paths = [path for path in self._paths if path.startswith(prefix) or path == folder]
        if not paths:
            raise InputError(f"`{one_line(typed)[:80]}` is no folder of the tree under review.")
        return prefix, paths

    def _list(self, typed: str) -> str:
        prefix, paths = self._under(typed)
        if len(paths) <= _MOST_ROWS:
            return "\n".join(paths)
        heads = Counter("".join(path.removeprefix(prefix).partition("/")[:2]) for path in paths)
        rows = [prefix + head + f" ({n} files)" * head.endswith("/") for head, n in heads.items()]
        return _capped(sorted(rows, key=lambda row: not row.endswith(")")), 2 * _MOST_ROWS)

    def _read(self, path: str, first: int) -> str:
        lines = self._source.lines(path)
        if first > len(lines):
            raise InputError(f"{path} has {len(lines)} lines.")
        shown = enumerate(lines[first - 1 : first - 1 + _LINES_READ], first)
        rows = (f"{number}| {line[: 2 * _ROW_WIDTH]}" for number, line in shown if line.strip())
        return "\n".join((f"File: {path} ({len(lines)} lines)", *rows))

    def _grep(self, pattern: str, folder: str) -> list[Location]:
        """It matches masked lines, or a search could spell out a secret."""
        if not 0 < len(pattern) <= _LONGEST_REGEX or regex.search(r"\{[^}]*\d{3}", pattern):
            raise InputError(
                f"give a regex of up to {_LONGEST_REGEX} characters, with small counts."
            )
        deadline, found = monotonic() + _GREP_SECONDS, []
        try:
            search = regex.compile(pattern, regex.MULTILINE).search
            for path in self._under(folder)[1]:
                for number, line in enumerate(self._source.lines(path), 1):
                    if match := search(line, timeout=max(deadline - monotonic(), 0)):
                        found.append(Location(path, number, match.start() + 1))
                    if len(found) > _MOST_ROWS:
                        return found
        except (regex.error, RecursionError) as error:
            raise InputError(f"that is no regular expression: {error}.") from None
        except TimeoutError:
            raise InputError("the search took too long. Narrow it with a path.") from None
        return found

    def _rows(self, places: Sequence[Location]) -> str:
        rows = [
            f"{at}: {window(self._source.line(at.path, at.line) or '', at.column, _ROW_WIDTH)}"
            for at in places[: _MOST_ROWS + 1]
        ]
        return _capped(rows, _MOST_ROWS)

    def _candidate(self, action: Action) -> Candidate:
        place = Location(self._file(action.path), action.line)
        cited = Cited(place.path, place.line, action.quote)
        (citation,) = verify([cited], self._source, subject=place)
        if citation.problem:
            raise InputError(f"{place}: {citation.problem}.")
        cwe = proposed_cwe(action.cwe)
        return Candidate(
            lane=Lane.AGENT,
            rule=f"agent-cwe-{cwe}",
            title=one_line(action.title)[:120] or "Reported by the source agent",
            cwe=cwe,
            severity=action.severity,
            confidence=Confidence.LOW,
            location=place,
            code=window(self._source.line(place.path, place.line) or ""),
            reason=action.reason,
            facts=(
                "A model reported this. The engine checked only that its quote is on the line.",
            ),
        )


def _capped(rows: list[str], most: int) -> str:
    return "\n".join((*rows[:most], *["… and more"] * (len(rows) > most)))
