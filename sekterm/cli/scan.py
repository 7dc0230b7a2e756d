"""`sekterm scan`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from sekterm.audit import queue
from sekterm.audit import scan as scanning
from sekterm.audit.project import Project
from sekterm.cli import trees
from sekterm.cli.candidates import queue_json, queue_table
from sekterm.cli.options import Json
from sekterm.cli.printing import say, write_output
from sekterm.cli.progress import progress_bars
from sekterm.core.errors import StepError
from sekterm.core.files import FileStatus, GapKind
from sekterm.core.output import json_text
from sekterm.core.queue import QueueEntry
from sekterm.core.scans import ScanOptions, ScanResult
from sekterm.core.vocabulary import DEFAULT_THREATS, ReviewType, Severity, State, Word
from sekterm.core.wording import counted
from sekterm.review.coverage import skipped_files
from sekterm.store import candidates, scans

MAX_NAMED_GAPS = 8
_URGENT_GAPS = (GapKind.BAD_RULE, GapKind.FAILED)


class Format(Word):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"


def scan(
    ctx: typer.Context,
    tree: trees.Tree = None,
    form: Annotated[Format, typer.Option("--format", help="How to print them.")] = Format.TEXT,
    as_json: Json = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
    review: trees.Review = None,
    diff: Annotated[
        str | None,
        typer.Option(
            metavar="REF", help="Keep the candidates that touch a line changed since REF."
        ),
    ] = None,
    include: trees.Include = None,
    exclude: trees.Exclude = None,
    threats: trees.Threats = None,
    rules: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Also run these rules and models.")
    ] = None,
    all_files: trees.AllFiles = None,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Analyse every file anew.")] = False,
    reuse: trees.Reuse = False,
) -> None:
    """Run the deterministic lanes and store the candidates. It never calls a model.

    The project keeps the review type, scope and threat classes until you change them.
    """
    if diff == "":
        raise typer.BadParameter("give a branch, a tag or a commit.", param_hint="--diff")
    project = trees.project_to_scan(ctx, tree, reuse)
    options = ScanOptions(diff=diff or "", rule_folders=tuple(rules or ()), use_cache=not no_cache)
    changes = trees.choices(project, review, include, exclude, threats, all_files)
    with progress_bars() as show:
        result = scanning.scan(project, options, show, choices=changes)
    entries = queue.entries(project, result.ids)
    write_output(_render(project, entries, Format.JSON if as_json else form), output)
    say("\n".join(_summary(project, result, entries)))
    if result.failures:
        raise StepError(f"{result.failure_text}\nEarlier candidates and other lanes' are kept.")


def _render(project: Project, entries: list[QueueEntry], form: Format) -> str:
    if form is Format.JSON:
        return json_text(queue_json(project, entries))
    if form is Format.TEXT:
        return f"{queue_table(entries)}\n" if entries else ""
    from sekterm.export.sarif import candidates_sarif

    bodies = candidates.bodies(project.store, [entry.id for entry in entries])
    rejected = {entry.id: entry.reason for entry in entries if entry.state is State.REJECTED}
    return candidates_sarif(bodies.values(), scans.gaps(project.store), rejected)


def _summary(project: Project, result: ScanResult, entries: list[QueueEntry]) -> list[str]:
    files, gaps = scans.files(project.store), scans.gaps(project.store)
    analysed = [file for file in files if file.status is not FileStatus.SKIPPED]
    partial = sum(file.status is FileStatus.PARTIAL for file in analysed)
    lines = [_found(project, result, entries)]
    if analysed:
        lines.append(
            f"Analysed {len(analysed):,} of {counted(len(files), 'file')}, "
            f"{counted(sum(file.lines for file in analysed), 'line')}"
            + (f"; {counted(partial, 'file')} only in part." if partial else ".")
        )
    else:
        lines.append(f"There is nothing to analyse in {project.root}.")
    lines += [f"  Skipped {s.files:,}: {s.reason}" for s in skipped_files(files)[:MAX_NAMED_GAPS]]
    urgent = [gap for gap in gaps if gap.kind in _URGENT_GAPS]
    for gap in urgent[:MAX_NAMED_GAPS]:
        place = f"{gap.path}: " if gap.path and gap.path not in gap.message else ""
        lines.append(f"  {place}{gap.message}")
    if gaps or len(analysed) < len(files) or partial:
        known = f" and the {counted(len(gaps), 'gap')}" if gaps else ""
        lines.append(f"`sekterm coverage` lists the files{known}.")
    if choices := _choices(project):
        lines.append(f"This project scans with {choices}.")
    return lines


def _found(project: Project, result: ScanResult, entries: list[QueueEntry]) -> str:
    diff = scanning.last_diff(project)
    where = f" on lines changed since {diff}" if diff else ""
    counts = Counter(entry.severity for entry in entries)
    severities = ", ".join(f"{counts[each]:,} {each}" for each in Severity if counts[each])
    found = f"{counted(len(entries), 'candidate')}{where}: {severities}."
    changes = {
        "new": sum(entry.new for entry in entries),
        "no longer detected": result.gone,
        "cleared by a lesson": result.cleared,
    }
    since = ", ".join(f"{count:,} {what}" for what, count in changes.items() if count)
    none = f"No candidates{where}, which says only that no rule or flow matched."
    return (found if entries else none) + (f" Since the last scan: {since}." if since else "")


def _choices(project: Project) -> str:
    """The lasting choices that differ from the defaults, so that none narrows a scan unseen."""
    details = project.details
    scope = details.scope
    flags = [f"--include '{glob}'" for glob in scope.include]
    flags += [f"--exclude '{glob}'" for glob in scope.exclude]
    flags += ["--all-files"] * scope.all_files
    if details.review is not ReviewType.CODEBASE:
        flags.append(f"--review {details.review}")
    if set(details.threats) != set(DEFAULT_THREATS):
        flags.append(f"--threats {','.join(details.threats)}")
    return " ".join(flags)
