"""The import lane: another tool's SARIF results, as candidates on the local tree."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from sekterm.core.candidates import Candidate, Flow, FlowStep, Location, StepKind
from sekterm.core.cwe import family, weakness
from sekterm.core.files import Gap, GapKind
from sekterm.core.text import one_line, window
from sekterm.core.vocabulary import Lane, Severity
from sekterm.core.wording import counted
from sekterm.evidence.source import Source
from sekterm.lanes.sarif.log import CodeFlow, Place, Region, Result, Rule, Run, read_runs
from sekterm.lanes.sarif.paths import PathMap, TreeIndex
from sekterm.lanes.sarif.rules import Rules, confidence_from, cwe_of, severity_from, text_of
from sekterm.workspace.tree import Workspace

_NO_PROBLEM = ("pass", "notapplicable")
_FLOWS = 4
_STEPS = 200
_TITLE_WIDTH = 100
_ABOUT_SECRETS = re.compile(r"secret|leaks|trufflehog|hard.?coded|credential", re.IGNORECASE)
_CREDENTIALS = 798
_MASKED = re.compile(r"\*{3,}")
_SECRET_LIKE = re.compile(r"""(?<=['"])[^'"\s]{4,}(?=['"])|(?<![\w+/-])(?=[\w+/-]*\d)[\w+/-]{8,}""")


class ImportedLog(Struct):
    tools: list[str] = []
    candidates: list[Candidate] = []
    gaps: list[Gap] = []
    results: int = 0
    passed: int = 0
    """Results that report no problem: a check that passed, or one absent since the baseline."""


def read_log(file: Path, workspace: Workspace, mask: Callable[[str], str]) -> ImportedLog:
    """Code is taken from the local tree, never from the log."""
    runs = read_runs(file)
    tree = TreeIndex(each.path for each in workspace.files())
    source = Source(workspace.read, mask)
    log = ImportedLog()
    for run in runs:
        _RunReader(run, tree, source).read_into(log)
    return log


class _RunReader:
    def __init__(self, run: Run, tree: TreeIndex, source: Source) -> None:
        self._run = run
        self._source = source
        self._raw = Source(source.read, str)
        self._rules = Rules(run)
        self._unknown_levels: Counter[str] = Counter()
        self._tool = window(one_line(run.tool.driver.name), width=60) or "unnamed tool"
        physical = (
            place.physical_location for each in run.results or () for place in each.locations or ()
        )
        self._paths = PathMap(run, tree, (each.artifact_location for each in physical if each))

    def read_into(self, log: ImportedLog) -> None:
        left_out: Counter[str] = Counter()
        examples: dict[str, str] = {}
        for result in self._run.results or ():
            log.results += 1
            if result.kind.lower() in _NO_PROBLEM or result.baseline_state == "absent":
                log.passed += 1
                continue
            places = list(self._locations(result.locations))
            if places:
                log.candidates.append(self._candidate(result, places))
            else:
                reason, example = self._why_unmapped(result)
                left_out[reason] += 1
                examples.setdefault(reason, example)
        if self._tool not in log.tools:
            log.tools.append(self._tool)
        for reason, count in left_out.items():
            example = f", such as {one_line(window(examples[reason]))}" if examples[reason] else ""
            message = f"{counted(count, 'result')} not imported, for {reason}{example}"
            log.gaps.append(self._gap(message, count))
        if count := self._unknown_levels.total():
            level = window(one_line(next(iter(self._unknown_levels))), width=40)
            message = f"{counted(count, 'result')} taken as medium, for a level such as `{level}`"
            log.gaps.append(self._gap(f"{message}, which SARIF does not have", count))
        if not all(each.execution_successful for each in self._run.invocations or ()):
            log.gaps.append(self._gap("it says that its run failed, so it may have missed results"))
        elif self._run.results is None:
            log.gaps.append(self._gap("it gives no list of results, so its run may have failed"))

    def _gap(self, message: str, count: int = 1) -> Gap:
        return Gap(Lane.IMPORT, GapKind.NOT_CHECKED, f"{self._tool}: {message}.", count=count)

    def _why_unmapped(self, result: Result) -> tuple[str, str]:
        for place in result.locations or ():
            if physical := place.physical_location:
                if path := self._paths.local(physical.artifact_location):
                    return "a line past the end of its file", path
                if reported := self._paths.reported(physical.artifact_location):
                    return "a file that is not in the tree", reported
        return "naming no file", ""

    def _candidate(self, result: Result, places: list[Location]) -> Candidate:
        rule = self._rules.of(result)
        rule_id = one_line(result.rule_id or rule.id or "result")[:200]
        message = self._rules.message(result, rule)
        cwe = cwe_of(result, rule, message)
        code = self._code(places[0])
        message = self._masked(message, places[0])
        if family(cwe or 0) == _CREDENTIALS or _ABOUT_SECRETS.search(f"{self._tool} {rule_id}"):
            # The other tool may know a kind of secret that our own rules do not.
            code, message = (_SECRET_LIKE.sub(_stars, text) for text in (code, message))
        suppressions = [each for each in result.suppressions or () if each.is_in_force]
        facts = [f"Reported by {self._tool}, as {rule_id}."]
        facts += [
            f"Suppressed there: {each.justification}" for each in suppressions if each.justification
        ]
        flows = [flow for each in result.code_flows or () if (flow := self._flow(each, places[0]))]
        related = dict.fromkeys([*places, *self._locations(result.related_locations)])
        return Candidate(
            lane=Lane.IMPORT,
            rule=f"{self._tool.split()[0].lower()}:{rule_id}",
            title=_title(rule, rule_id, cwe, message),
            cwe=cwe,
            severity=self._severity(result, rule),
            confidence=confidence_from(result, rule),
            location=places[0],
            code=code,
            reason=message or text_of(rule.full_description),
            fix=text_of(rule.help),
            flows=tuple(sorted(dict.fromkeys(flows), key=lambda flow: len(flow.steps))[:_FLOWS]),
            facts=tuple(facts),
            related=tuple(related)[1:_STEPS],
            suppressed=bool(suppressions),
        )

    def _severity(self, result: Result, rule: Rule) -> Severity:
        level = self._rules.level(result, rule)
        if severity := severity_from(result, rule, level):
            return severity
        self._unknown_levels[level] += 1
        return Severity.MEDIUM

    def _flow(self, flow: CodeFlow, sink: Location) -> Flow | None:
        shared = self._run.thread_flow_locations or ()
        places = [
            step.location
            or (shared[step.index].location if 0 <= step.index < len(shared) else None)
            for thread in flow.thread_flows
            for step in thread.locations
        ]
        mapped = [
            (location, text_of(place.message))
            for place in places
            if place and (location := self._location(place))
        ]
        if not mapped:
            return None
        missing = len(places) - len(mapped)
        if str(mapped[-1][0]) != str(sink) or len(mapped) == 1:
            mapped.append((sink, ""))
        missing += max(0, len(mapped) - _STEPS)
        mapped = [*mapped[:-1][: _STEPS - 1], mapped[-1]]
        kinds = [StepKind.SOURCE, *[StepKind.CALL] * (len(mapped) - 2), StepKind.SINK]
        steps = tuple(
            FlowStep(kind, place, self._code(place), self._label(label, place))
            for kind, (place, label) in zip(kinds, mapped, strict=True)
        )
        guesses = [f"{self._tool} reported this flow; the engine has not checked it."]
        if missing:
            guesses.append(f"{missing:,} of its steps are not shown.")
        return Flow(steps, guesses=tuple(guesses))

    def _code(self, place: Location) -> str:
        return window(self._source.line(place.path, place.line) or "", place.column)

    def _label(self, text: str, place: Location) -> str:
        return window(one_line(self._masked(text, place)), width=60) if text else ""

    def _masked(self, text: str, place: Location) -> str:
        """A tool may quote a secret without the code around it that gives it away."""
        lines = slice(place.line - 1, min(place.last_line, place.line + _STEPS))
        raw, masked = (each.lines(place.path)[lines] for each in (self._raw, self._source))
        for before, after in zip(raw, masked, strict=False):
            for run in _MASKED.finditer(after) if before != after else ():
                text = text.replace(before[run.start() : run.end()], run[0])
        return self._source.mask(text)

    def _locations(self, places: tuple[Place, ...] | None) -> Iterator[Location]:
        return filter(None, map(self._location, places or ()))

    def _location(self, place: Place) -> Location | None:
        physical = place.physical_location
        path = self._paths.local(physical.artifact_location) if physical else None
        if physical is None or path is None:
            return None
        lines, region = self._source.lines(path) or [""], physical.region or Region()
        line = max(region.start_line or _line_at(lines, region.char_offset), 1)
        if line > len(lines):
            return None
        last = min(max(region.end_line or line, line), len(lines))
        column = self._column(lines[line - 1], region.start_column)
        return Location(path, line, column, last, self._column(lines[last - 1], region.end_column))

    def _column(self, line: str, column: int | None) -> int:
        column = min(max(column or 0, 0), 2 * len(line) + 1)
        if column and self._run.column_kind == "utf16CodeUnits" and not line.isascii():
            return len(line.encode("utf-16-le")[: 2 * column - 2].decode("utf-16-le", "ignore")) + 1
        return min(column, len(line) + 1)


def _line_at(lines: Sequence[str], offset: int) -> int:
    for number, line in enumerate(lines, 1):
        offset -= len(line) + 1
        if offset < 0:
            return number
    return len(lines) + 1


def _title(rule: Rule, rule_id: str, cwe: int | None, message: str) -> str:
    """Some tools describe a rule by repeating its id, which reads badly in a queue."""
    known = weakness(cwe) if cwe else None
    described = text_of(rule.short_description)
    choices = (
        "" if rule_id in described else described,
        known.name if known else "",
        re.split(r"(?<=\.)\s", message, maxsplit=1)[0],
        rule.name or rule_id,
    )
    return window(one_line(next(filter(None, choices))).rstrip("."), width=_TITLE_WIDTH)


def _stars(found: re.Match[str]) -> str:
    return "*" * len(found[0])
