"""The report for people: Markdown and HTML, from our templates or the auditor's own."""

import traceback
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup
from msgspec import Struct

from sekterm.core.checklists import ItemState
from sekterm.core.cwe import name_of
from sekterm.core.errors import InputError
from sekterm.core.files import FileCoverage, FileStatus
from sekterm.core.given import read_given
from sekterm.core.marks import Excerpt
from sekterm.core.report import MODEL_WRITTEN, Report, ReportFormat, by_severity
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Outcome
from sekterm.export import escaping, wording

_TEMPLATES = Path(__file__).parent / "templates"
_CHARTED_WEAKNESSES = 5
_FILTERS = {
    "words": wording.words,
    "cwe": wording.cwe_text,
    "span": wording.span,
    "numbered": lambda excerpt: "\n".join(excerpt.numbered()),
    "first_few": wording.first_few,
    "item_note": wording.item_note,
    "flows": wording.flows_of,
    "advisories": wording.advisories_of,
    "status_note": wording.status_note,
    "provenance": wording.provenance_text,
}
_MARKDOWN_FILTERS = {
    "prose": escaping.markdown_prose,
    "inline": escaping.markdown_inline,
    "code": escaping.markdown_code,
    "block": escaping.markdown_block,
}


class Bar(Struct, frozen=True):
    label: str
    count: int
    percent: int
    """Of the longest bar in its chart."""


def render(report: Report, kind: ReportFormat, template: Path | None = None) -> str:
    if template is None:
        bundled = _environment(Environment, kind).get_template(f"report{kind.suffix}")
        return bundled.render(_context(report))
    text = read_given(template)
    try:
        # Templates are passed around, so one gets the report and nothing of the machine.
        sandbox = _environment(ImmutableSandboxedEnvironment, kind)
        return sandbox.from_string(text).render(_context(report))
    except Exception as error:  # A template is a program, and can fail in any way.
        raise InputError(
            f"The template {template} fails{_at_line(error)}: {one_line(str(error))}"
        ) from error


def _environment(kind_of_environment: type[Environment], kind: ReportFormat) -> Environment:
    """`finalize` escapes every value that a template prints, so none can forget to."""
    is_html = kind is ReportFormat.HTML
    environment = kind_of_environment(
        loader=FileSystemLoader(_TEMPLATES),
        finalize=escaping.html if is_html else escaping.markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    in_html = {"prose": escaping.html_prose, "inline": escaping.html_inline, "listing": _listing}
    environment.filters.update(_FILTERS)
    environment.filters.update(in_html if is_html else _MARKDOWN_FILTERS)
    return environment


def _context(report: Report) -> dict[str, object]:
    still_open = report.having("open")
    weaknesses = Counter(name_of(each.cwe) if each.cwe else "No CWE" for each in still_open)
    domains: defaultdict[str, list[ItemState]] = defaultdict(list)
    for item in report.checklist:
        domains[item.domain].append(item)
    outcomes = Counter(item.outcome for item in report.checklist)
    return {
        "report": report,
        "project": report.project,
        "findings": report.having("open", "accepted", "fixed"),
        "severity_chart": _chart(list(by_severity(still_open).items())),
        "weakness_chart": _chart(weaknesses.most_common(_CHARTED_WEAKNESSES)),
        "outcome_chart": _chart([(outcome, outcomes[outcome]) for outcome in Outcome]),
        "domains": list(domains.items()),
        "incomplete_files": _incomplete(report.coverage.files),
        "model_written": MODEL_WRITTEN,
    }


def _chart(counts: Sequence[tuple[str, int]]) -> list[Bar]:
    longest = max((count for _, count in counts), default=0) or 1
    return [Bar(label, count, round(100 * count / longest)) for label, count in counts]


def _incomplete(files: list[FileCoverage]) -> list[tuple[FileStatus, str, list[str]]]:
    groups = defaultdict(list)
    for file in files:
        if file.status is not FileStatus.ANALYSED:
            groups[file.status, file.reason].append(file.path)
    return [(status, reason, paths) for (status, reason), paths in sorted(groups.items())]


def _listing(excerpt: Excerpt) -> Markup:
    rows = (
        f'<div data-line="{number}" class="{"hit" * is_hit}">{escaping.html(line)}</div>'
        for number, is_hit, line in excerpt.rows()
    )
    return Markup("".join(rows))


def _at_line(error: Exception) -> str:
    if isinstance(error, TemplateSyntaxError):
        return f" at line {error.lineno}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
    return f" at line {lines[-1]}" if lines else ""
